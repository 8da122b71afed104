import html
import re

import pytest
from django.contrib.auth.models import User
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from forms import FORMS, paragraphs
from sample_corpus import SECOND_WAIVER, TERMS, WAIVER, document, point, service, tables

from smallprint.cases import load_catalogue
from smallprint.fetching.sources import Reader
from smallprint.jobs.refreshing import KEPT, refresh, refreshable
from smallprint.model.folder import load_model
from smallprint.store.models import Document, Point, ReviewRules, Service
from smallprint.store.review import decisions, editing
from smallprint.web.users import add_user

HOSTILE = "<img src=x onerror=alert(1)>"
REVIEW_PAGES = [
    f"/review/{page}"
    for page in (
        *("", "next/", "points/1/", "services/", "services/1/", "disagreements/", "rules/"),
        *("triage/", "audit/", "auto-approval/", "retraining/"),
    )
]


@pytest.mark.parametrize(
    "path", [*REVIEW_PAGES, "/review/points/1/decide/", "/review/audit/1/", "/add/"]
)
def test_strangers_are_sent_to_sign_in(visitor, path):
    assert visitor.get(path).url == visitor.post(path).url == f"/login/?next={path}"


@pytest.mark.parametrize("path", ["/services/", "/compare/"])
def test_a_list_does_not_repeat_a_name_that_is_a_domain(visitor, load, path):
    load(services=[service(1, name="acme.example", url="acme.example,acme.test")], points=[])
    listed = visitor.get(path).text
    assert (listed.count("acme.example"), listed.count("acme.test")) == (1, 1)


def test_a_document_that_could_not_be_refreshed_says_so_and_tells_curators_why(curator, load):
    load(points=[])
    assert "out of date" not in curator.get("/documents/1/").text
    Document.objects.update(problem="/srv/terms.md is gone.")
    pages = [client.get("/documents/1/").text for client in (curator, Client())]
    assert [("out of date" in p, "/srv/" in p) for p in pages] == [(True, True), (True, False)]


def test_a_post_from_elsewhere_changes_nothing(curator, load):
    load(points=[point(1, "pending")])
    forger = Client(enforce_csrf_checks=True)
    forger.cookies = curator.cookies
    assert (
        forger.post("/review/points/1/decide/", {"action": "approve", "revision": 0}).status_code
        == 403
    )
    assert Client().post("/documents/1/", {"case": 201, "quote": WAIVER}).status_code == 302
    assert Point.objects.get().status == "pending"


def test_guessing_passwords_is_throttled(visitor):
    add_user("curator", "a long passphrase")

    def attempt(password, address="192.0.2.1"):
        fields = {"username": "curator", "password": password}
        return visitor.post("/login/", fields, REMOTE_ADDR=address).status_code

    assert [attempt("") for _ in range(5)] == [200] * 5
    assert attempt("a long passphrase") == 429
    assert attempt("a long passphrase", "192.0.2.2") == 302


def test_others_text_stays_text_on_every_page(curator, load):
    quote = f"<svg onload=alert(1)> &lt;img src=x&gt; {WAIVER}"
    load(
        cases=[tables()["cases"][0] | {"title": HOSTILE, "description": "&lt;img src=x&gt;"}],
        services=[service(1, name=HOSTILE, url=HOSTILE)],
        documents=[document(1, quote, name=HOSTILE, url="javascript:alert(1)")],
        points=[point(1, "pending", quote), point(2, "approved", quote)],
    )
    pages = [
        curator.get(path) for path in (*REVIEW_PAGES, "/services/", "/services/1/", "/documents/1/")
    ]
    for page in [*pages, curator.post("/", {"text": quote})]:
        assert page.status_code == 200
        assert not re.search('<img|<svg|href="javascript', page.text)
        assert "default-src 'none'" in page["Content-Security-Policy"]


def test_a_check_stores_nothing_until_a_curator_adds_it(visitor, curator, driftwood):
    def check(client):
        pdf = FORMS["one-column.pdf"](paragraphs(driftwood.read_text("utf-8")))
        return client.post("/", {"files": SimpleUploadedFile("terms.pdf", pdf)}).text

    page = check(visitor)
    assert ("Machine estimate: E" in page, "page 2" in page, "Add to the store" in page) == (
        True,
        True,
        False,
    )
    assert set(re.findall('href="#(quote-\\d+)', page)) == set(re.findall('id="(quote-\\d+)', page))
    kept = html.unescape(re.search('name="kept" value="([^"]+)', check(curator))[1])
    assert not Service.objects.exists()
    assert curator.post("/add/", {"name": "Driftwood", "kept": kept + "x"}).status_code == 400
    page = curator.post("/add/", {"name": "Driftwood", "kept": kept}, follow=True).text
    assert "Machine estimate: E" in page
    assert Point.objects.filter(case=117, status="pending").exists()
    assert Document.objects.get().path is None


def test_the_server_fetches_no_private_address_and_opens_no_file(visitor, site, driftwood, network):
    for address in (site.serve("/terms", TERMS), site.host, driftwood, f"file://{driftwood}"):
        assert visitor.post("/", {"address": address}).status_code == 422
    assert not network.connections


def test_what_came_from_the_web_app_is_refreshed_under_the_guard(visitor, load, site):
    load(documents=[document(1, url=site.serve("/terms", TERMS))])
    Document.objects.update(guarded=True)
    assert list(refresh(refreshable([]), Reader())) == [{KEPT: 1}]
    assert not site.requests


def test_checks_are_limited(visitor):
    statuses = [visitor.post("/", {"text": "404 Not Found"}).status_code for _ in range(21)]
    assert statuses == [422] * 20 + [429]


def test_a_second_look_gives_nothing_away(curator, load):
    load(points=[point(1, "pending")])
    before = curator.get("/review/points/1/", headers={"X-Requested-With": "fetch"}).text
    decisions.change_rules(ReviewRules(pk=1, second_look_percent=100))
    decisions.approve(1, "other")
    assert curator.get("/review/next/", headers={"X-Requested-With": "fetch"}).text == before
    curator.post("/review/points/1/decide/", {"action": "wrong", "revision": 0})
    assert "other: approve" in curator.get("/review/disagreements/").text
    decisions.approve(1, "third")
    assert "other: approve" not in curator.get("/review/disagreements/").text


def test_the_history_has_what_each_edit_replaced(curator, load):
    def replaced():
        page = curator.get("/review/points/1/").text
        return re.findall(r"The (?:Case|quote) was: (?:<.*?>“)?([^”<]*)", page)

    load(points=[point(1, "pending")])
    editing.edit(1, "other", 0, 117, SECOND_WAIVER, None, load_catalogue())
    editing.edit(1, "other", 1, 339, "", None, load_catalogue())
    assert replaced() == [WAIVER, "No class actions"]
    decisions.approve(1, "curator").reviews.filter(action="approve").update(detail="[not JSON")
    assert replaced() == [WAIVER, "No class actions"]


def test_a_service_is_listed_until_it_is_marked_reviewed(curator, load):
    load(services=[service(1), service(2)], points=[point(1, "pending")])
    decisions.approve(1, "curator")
    page = curator.get("/review/services/").text
    assert re.findall(r"Service \d|ready to mark", page) == ["Service 1", "ready to mark"]
    curator.post("/review/services/1/", {"reviewed": ""})
    for path in ("/review/services/", "/review/services/?graded"):
        assert "Service 1" not in curator.get(path).text


@pytest.mark.parametrize("value", ["\0", "9" * 30, "nan", "-1"])
def test_odd_parameters_break_no_page(store, load, value):
    load(points=[point(1, "pending")])
    client = Client()
    client.force_login(User.objects.create(username="curator"))
    query = dict.fromkeys("q name page case topic rating service min_score after".split(), value)
    for path in (*REVIEW_PAGES, "/services/"):
        assert client.get(path, query, follow=True).status_code == 200
    assert client.get("/services/9999999999/").status_code == 404


def test_an_estimate_quotes_the_accuracy_on_test_services(visitor, driftwood):
    grades = load_model().manifest.test["grades"]
    page = visitor.post("/", {"text": driftwood.read_text("utf-8")}).text
    assert f"On {grades['services']} services" in page
    assert f"grade {grades['exact']:.0%} of the time" in page

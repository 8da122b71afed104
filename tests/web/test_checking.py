"""Checking and adding through the web form. Sites are on loopback, under public-looking names."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from forms import paragraphs, web_page
from hypothesis import given
from hypothesis import strategies as st
from sample_corpus import TERMS
from selectolax.lexbor import LexborHTMLParser

from smallprint.fetching import connections
from smallprint.report import Document as ReportDocument
from smallprint.store.models import Document, Point, Service
from smallprint.web import wording
from smallprint.web.bounded import fetching, limits
from smallprint.web.pasted_links import links_in
from smallprint.web.users import add_user

LINK = "http://driftwood.example/tos"
PASSWORD = "a long passphrase"


@pytest.fixture
def shop(site, network, monkeypatch, driftwood, quietpost):
    """The guard stays on, and takes this one address, which leads to loopback, for public."""
    network.add("driftwood.example", site, "192.0.2.1")
    monkeypatch.setattr(connections, "is_public_address", "192.0.2.1".__eq__)
    site.serve("/", "<footer><a href=/tos>Terms</a> <a href=/data>Privacy Policy</a></footer>")
    site.redirect("/tos", "/legal/terms")
    site.serve("/legal/terms", web_page(paragraphs(driftwood.read_text("utf-8"))))
    site.serve("/data", quietpost.read_bytes(), headers={"Content-Type": "text/plain"})
    return site


def parsed(response, status=200):
    assert response.status_code == status
    return LexborHTMLParser(response.text)


def submit(client, page, **typed):
    """Send the page's form as a browser would."""
    form = page.css_first("main form")
    fields = {each.attrs["name"]: each.attrs.get("value") or "" for each in form.css("input")}
    return client.post(form.attrs["action"], fields | typed, follow=True)


def remarks(page, case_id):
    return page.css_first(f'article:has(a[href="#quote-{case_id}"]) .quiet').text()


@pytest.mark.parametrize("field", ["address", "text"])
def test_a_link_is_checked_and_added(curator, shop, field):
    page = parsed(curator.post("/", {field: f" {LINK}\r\n"}))
    assert "Read from http://driftwood.example/legal/terms" in page.text()
    assert "Class action" in page.css_first("#quote-117").text()
    assert not Service.objects.exists()
    assert "Machine estimate: E" in submit(curator, page, name="Driftwood").text
    assert [*Document.objects.values_list("url", "guarded")] == [(LINK, True)]
    assert Point.objects.filter(case=117, status="pending", service__name="Driftwood").exists()


@pytest.mark.parametrize("field", ["address", "text"])
def test_a_domain_is_checked_and_added(curator, shop, field):
    urls = ["http://driftwood.example/legal/terms", "http://driftwood.example/data"]
    page = parsed(curator.post("/", {field: "driftwood.example"}))
    assert [heading.text() for heading in page.css(".policy h2")] == urls
    assert remarks(page, 117).endswith(f"in {urls[0]}")
    submit(curator, page)
    assert [*Service.objects.values_list("name", "url")] == [("driftwood.example",) * 2]
    assert [*Document.objects.order_by("pk").values_list("url", flat=True)] == urls
    assert set(Point.objects.values_list("document__url", flat=True)) == set(urls)


@pytest.mark.parametrize("field", ["address", "text"])
def test_a_link_or_redirect_to_a_private_address_is_not_followed(visitor, shop, field):
    shop.redirect("/moved", shop.url("/data"))
    for link in (shop.url("/data"), "http://driftwood.example/moved"):
        assert "not a public address" in parsed(visitor.post("/", {field: link}), 422).text()
    assert shop.paths == ["/moved"]


def test_a_heavy_page_is_not_read_nor_a_heavy_site_searched(visitor, shop, monkeypatch):
    shop.serve("/heavy", "<p>we" * (limits.LIGHT_TAGS + 1))
    page = parsed(visitor.post("/", {"address": "http://driftwood.example/heavy"}), 422)
    assert "too large to check by its address" in page.text()
    monkeypatch.setattr(fetching, "MAX_SITE_BYTES", 1)
    assert visitor.post("/", {"address": "driftwood.example"}).status_code == 422
    assert "/tos" not in shop.paths


def test_frames_and_chapters_are_followed_within_the_same_bounds(visitor, shop, monkeypatch):
    def check(frame, status):
        shop.serve("/outer", f"<h1>Terms of Service</h1><iframe src='{frame}'></iframe>")
        return parsed(visitor.post("/", {"address": "http://driftwood.example/outer"}), status)

    assert "Class action" in check("/tos", 200).css_first("#quote-117").text()
    assert "not a public address" in check(shop.url("/data"), 422).text()
    assert "/data" not in shop.paths
    shop.serve("/heavy", "<p>we" * (limits.LIGHT_TAGS + 1))
    assert "too large to check by its address" in check("/heavy", 422).text()
    monkeypatch.setattr(fetching, "MAX_SITE_BYTES", 1)
    assert "too large to check by its address" in check("/tos", 422).text()


def test_no_fetch_starts_after_the_checks_time(visitor, shop, monkeypatch):
    monkeypatch.setattr(limits, "MAX_SECONDS", 0)
    assert "took too long" in parsed(visitor.post("/", {"address": LINK}), 422).text()
    assert not shop.requests


def test_each_quote_names_its_file_if_there_are_several(visitor, driftwood, quietpost):
    def check(*paths):
        files = [SimpleUploadedFile("policy.txt", path.read_bytes()) for path in paths]
        return parsed(visitor.post("/", {"files": files}))

    page = check(quietpost, driftwood)
    assert remarks(page, 117).endswith("in policy.txt (document 2)")
    assert page.css(".policy h2")[1].text() == "policy.txt (document 2)"
    assert "policy.txt" not in remarks(check(driftwood), 117)


def test_refusals_are_in_a_visitors_words(visitor, shop):
    shop.serve("/app", '<!doctype html><div id="root"></div><script src=app.js></script>')
    shop.serve("/embed", "<h1>Terms</h1><p>Read on.</p><div id=terms-embed></div><script></script>")
    for address, cause in [
        ("http://driftwood.example/embed", "fills it in. Open the policy in your browser"),
        ("http://driftwood.example/app", "JavaScript fills it. Open the policy in your browser"),
        ("http://driftwood.example/gone", "answered “Not Found”. Check the URL"),
        ("https://driftwood.example/tos", "Could not connect"),
    ]:
        for text, status in (("", 422), (TERMS, 200)):
            page = parsed(visitor.post("/", {"address": address, "text": text}), status)
            note = page.css_first(".note").text()
            assert cause in note
            assert not any(word in note for word in ("_", "--", "404", "unreachable", "proxy"))
    assert "smallprint " not in visitor.get("/login/").text


@pytest.mark.parametrize(
    ("message", "told"),
    [
        ("It is not trusted. Name it in SSL_CERT_FILE.", "It is not trusted. Open the policy"),
        ("Use `smallprint scan`.", "Open the policy"),
        ("https://a.example/A_B--c answered 599. Wait.", "https://a.example/A_B--c answered with"),
        ("This is not text but image/png. Save it.", "This is not text. Save it."),
    ],
)
def test_only_operators_advice_is_replaced(message, told):
    document = ReportDocument(source="", status="unreadable", message=message)
    assert wording.reason(document).startswith(told)


@pytest.mark.parametrize(
    ("text", "links"),
    [
        (f"<{LINK}>", [LINK]),
        (f"“{LINK}”.", [LINK]),
        (f"[Terms of use]({LINK})", [LINK]),
        (f"Terms of Service | Driftwood\n{LINK}", [LINK]),
        (f"- {LINK}\n- {LINK}_(old)\n- {LINK}", [LINK, f"{LINK}_(old)"]),
        ("driftwood.example/terms", ["driftwood.example/terms"]),
        (f"We sell your data, as {LINK} says.", []),
        (f"{TERMS} {LINK}", []),
        ("Write to help@driftwood.example", []),
        ("terms.pdf", []),
        (" ", []),
    ],
)
def test_links_are_told_from_clauses(text, links):
    assert links_in(text) == links


@given(st.lists(st.sampled_from([LINK, "a.example", *"[]()<>. \n\0\ud800", "Terms"])).map("".join))
def test_a_link_is_one_word_of_the_text(text):
    assert all(link.split() == [link] and link.rstrip(")") in text for link in links_in(text))


@pytest.mark.parametrize("lost", [["sessionid"], ["csrftoken"], ["sessionid", "csrftoken"]])
def test_nothing_is_lost_when_the_sign_in_or_the_form_has_expired(visitor, lost):
    client = Client(enforce_csrf_checks=True)
    client.force_login(add_user("curator", PASSWORD))
    token = parsed(client.get("/")).css_first("[name=csrfmiddlewaretoken]").attrs["value"]
    page = parsed(client.post("/", {"text": TERMS, "csrfmiddlewaretoken": token}))
    for cookie in lost:
        del client.cookies[cookie]
    page = parsed(submit(client, page, name="Driftwood <&>"), 403)
    if "sessionid" in lost:
        page = parsed(submit(client, page, username="curator", password="mistyped"))
    assert not Service.objects.exists()
    assert "Added." in submit(client, page, username="curator", password=PASSWORD).text
    assert [*Document.objects.values_list("service__name", "current__text")] == [
        ("Driftwood <&>", TERMS)
    ]
    assert client.get("/add/").url == "/"


def test_a_missing_name_or_a_wait_to_sign_in_loses_nothing(curator):
    page = parsed(submit(curator, parsed(curator.post("/", {"text": TERMS})), name=" "), 400)
    kept = page.css_first("[name=kept]").attrs["value"]
    curator.logout()
    for status in (403, *[200] * 5, 429):
        page = parsed(submit(curator, page, name="Driftwood", username="nobody"), status)
    assert "Too many attempts" in page.text()
    assert page.css_first("[name=kept]").attrs["value"] == kept


@pytest.mark.parametrize("path", ["/", "/draft/"])
def test_an_expired_form_gives_the_text_back(visitor, path):
    page = parsed(Client(enforce_csrf_checks=True).post(path, {"text": TERMS}), 403)
    assert (page.css_first("textarea").text(), page.css("article")) == (TERMS, [])

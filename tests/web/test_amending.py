"""Adding to, renaming and removing what is in the store, and forms that outlast a sign-in."""

import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from forms import FORMS, paragraphs
from sample_corpus import SECOND_WAIVER, TERMS, WAIVER, document, point, service
from selectolax.lexbor import LexborHTMLParser

from smallprint.cases import load_catalogue
from smallprint.jobs.batch import engine_scope, run_locally
from smallprint.jobs.refreshing import refreshable
from smallprint.store import amending
from smallprint.store.models import Change, Document, Point, Review, ReviewRules, Service
from smallprint.store.planning import documents_with_work
from smallprint.store.review import decisions, editing
from smallprint.store.review.estimates import machine_estimates
from smallprint.web.users import add_user

PASSWORD = "a long passphrase"


def submit(client, response, **typed):
    """Send the page's first form as a browser would."""
    form = LexborHTMLParser(response.text).css_first("main form")
    inputs = (*form.css("input"), *form.css("option[selected]"))
    fields = {e.attrs.get("name") or "document-0": e.attrs.get("value") or "" for e in inputs}
    address = form.attrs.get("action") or response.request["PATH_INFO"]
    return client.post(address, fields | typed, follow=True)


def add(client, text, **typed):
    return submit(client, client.post("/", {"text": text}), **{"name": "Driftwood"} | typed)


def test_a_pasted_copy_and_a_next_edition_double_nothing(curator, driftwood, quietpost):
    terms = driftwood.read_text("utf-8")
    pdf = SimpleUploadedFile("terms.pdf", FORMS["one-column.pdf"](paragraphs(terms)))
    submit(curator, curator.post("/", {"files": pdf}), name="Driftwood")
    add(curator, quietpost.read_text("utf-8"))
    points, approved = Point.objects.count(), Point.objects.exclude(case=117).first()
    decisions.approve(approved.public_id, "other")
    assert "is in the store already" in add(curator, terms, name="driftwood ").text
    page = add(curator, re.sub(r"8\.2 .*", "", terms)).text
    assert "is now the text of “terms.pdf”" in page
    assert "Lost:" in page
    assert "under “Disputes”, in terms.pdf" in page
    assert (Document.objects.count(), Change.objects.count()) == (2, 1)
    assert Point.objects.count() == points
    assert Point.objects.get(pk=approved.pk).status == "approved"
    assert Point.objects.get(case=117).status == "pending-not-found"


def test_a_doubt_is_put_to_the_curator_even_across_a_sign_in(curator, load, quick_passwords):
    load(services=[service(1, name="Driftwood")])
    assert 'value="Driftwood"' in curator.post("/", {"text": TERMS}).text
    asked = add(curator, TERMS.replace("Terms of Service", "Terms for Sellers"))
    assert (asked.status_code, Document.objects.get().current.text) == (409, TERMS)
    assert "A new version of “Terms” (document 1)" in asked.text
    add_user("other", PASSWORD)
    curator.logout()
    signing_in = submit(curator, asked, **{"document-0": "1"})
    submit(curator, signing_in, username="other", password=PASSWORD)
    assert Document.objects.get().current.text.startswith("Terms for Sellers")


def test_renaming(curator, visitor, load):
    load(services=[service(1), service(2)])
    for name in ("", "two\nlines", "x" * 201, "service 2"):
        assert curator.post("/review/services/1/amend/", {"name": name}).status_code == 400
    curator.post("/review/services/1/amend/", {"name": "<Lantern>"})
    curator.post("/review/documents/1/amend/", {"name": "House rules"})
    assert "&lt;Lantern&gt;</a>: House rules" in visitor.get("/documents/1/").text
    assert "Lantern" in visitor.get("/services/", {"q": "lantern"}).text
    assert "Renamed from “Terms” to “House rules”" in curator.get("/review/amendments/").text


@pytest.mark.parametrize("kind", ["services", "documents"])
def test_what_is_removed_vanishes_but_its_decisions_stay(curator, visitor, load, engine, kind):
    def seen():
        return [
            visitor.get("/documents/1/").status_code == 200,
            "No class actions" in visitor.get("/services/1/").text,
            visitor.get("/api/v1/points/1").status_code == 200,
            "/review/points/2/" in curator.get("/review/").text,
            bool(machine_estimates([Service.objects.get().pk], engine)),
            bool(refreshable([])),
        ]

    points = [point(1, "pending"), point(2, "pending", SECOND_WAIVER)]
    load(documents=[document(1, url="https://s1.example/terms")], points=points)
    list(run_locally(engine, scope := engine_scope(engine), documents_with_work(scope)))
    decisions.approve(1, "other")
    asked = curator.get(f"/review/{kind}/1/remove/")
    assert all(seen())
    removed = submit(curator, asked)
    assert not any(seen())
    assert "/review/points/1/" in removed.text
    assert "Approve, by other" in curator.get("/review/points/1/").text
    curator.post("/review/points/2/decide/", {"action": "approve", "revision": 0})
    curator.post("/review/points/2/edit/", {"case": 339, "revision": 0})
    assert Review.objects.count() == 1
    submit(curator, removed, restore="")
    assert all(seen())


def test_a_later_import_undoes_no_renaming_or_removal(store, load):
    load()
    amending.rename(Service.objects.get(), "Driftwood", "curator")
    amending.remove(Document.objects.get(), "curator")
    later = {"name": "Changed", "status": None, "updated_at": "2099-01-01"}
    load(services=[service(1, **later)], documents=[document(1, **later)])
    assert Service.objects.get().name == "Driftwood"
    assert Document.objects.values_list("name", "status").get() == ("Changed", "deleted")


def test_a_removed_document_is_not_examined_matched_or_doubled(curator, load, engine):
    load(services=[service(1, name="Driftwood")])
    curator.post("/review/documents/1/remove/")
    assert documents_with_work(engine_scope(engine)) == []
    assert "Added." in add(curator, TERMS).text
    refused = curator.post("/review/documents/1/amend/", {"restore": ""})
    assert "added again" in refused.text
    amending.remove(Document.objects.live().get(), "curator")
    curator.post("/review/documents/1/amend/", {"restore": ""})
    assert Document.objects.live().get().public_id == 1


def test_only_its_author_withdraws_a_point_and_only_until_it_is_decided(curator, load):
    def withdrawn(author, *approvers):
        id = editing.submit(1, author, next(cases), WAIVER, None, load_catalogue()).public_id
        for approver in approvers:
            decisions.approve(id, approver)
        submit(curator, curator.get(f"/review/points/{id}/withdraw/"))
        return Point.objects.get(public_id=id).status

    load()
    cases = iter([117, 117, 339])
    assert withdrawn("curator") == "deleted"
    assert "Points (0)" in curator.get("/documents/1/").text
    assert [*Review.objects.order_by("pk").values_list("action", flat=True)] == [
        "submit",
        "withdraw",
    ]
    assert (withdrawn("other"), withdrawn("curator", "other")) == ("pending", "approved")


RULES = {"blocker": 3, "bad": 1, "neutral": 1, "good": 1, "second_look_percent": 0}


@pytest.mark.parametrize("lost", [["sessionid"], ["csrftoken"], ["sessionid", "csrftoken"]])
def test_every_form_outlasts_the_sign_in(visitor, load, quick_passwords, lost):
    load(points=[point(1, "pending"), point(2, "pending", SECOND_WAIVER)])
    client = Client(enforce_csrf_checks=True)
    client.force_login(add_user("curator", PASSWORD))
    for path, fields, saved in [
        ("/documents/1/", {"case": 201, "quote": WAIVER}, Point.objects.filter(case=201)),
        ("/review/rules/", RULES, ReviewRules.objects.filter(blocker=3)),
        ("/review/services/1/", {"reviewed": ""}, Service.objects.exclude(marked_by=None)),
        ("/review/services/1/amend/", {"name": "<&>"}, Service.objects.filter(name="<&>")),
        ("/review/points/2/edit/", {"case": 339}, Point.objects.filter(case=339)),
        (
            "/review/points/1/decide/",
            {"action": "approve", "revision": 0},
            Point.objects.filter(status="approved"),
        ),
    ]:
        token = LexborHTMLParser(client.get("/").text).css_first("[name=csrfmiddlewaretoken]")
        for cookie in lost:
            del client.cookies[cookie]
        page = client.post(path, fields | {"csrfmiddlewaretoken": token.attrs["value"]})
        if "sessionid" in lost:
            page = submit(client, page, username="curator", password="mistyped")
            page = submit(client, page, username="curator", password=PASSWORD)
        assert not saved.exists()
        assert (submit(client, page).status_code, saved.exists()) == (200, True)


def test_a_sign_in_never_leads_to_a_405(curator, load):
    load(points=[point(1)])
    for path in ("points/1/decide/", "points/1/edit/", "audit/1/"):
        assert curator.get(f"/review/{path}", follow=True).status_code == 200


def test_a_form_from_another_site_is_not_offered_again(curator):
    client = Client(enforce_csrf_checks=True)
    client.cookies = curator.cookies
    fields, elsewhere = RULES | {"csrfmiddlewaretoken": "x"}, {"Origin": "https://other.example"}
    assert "Send it again" not in client.post("/review/rules/", fields, headers=elsewhere).text

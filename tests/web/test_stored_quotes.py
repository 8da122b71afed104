"""A stored quote reads as it does in a report, and a retired Case's Points are not shown."""

import pytest
from sample_corpus import document, point, service, tables
from selectolax.lexbor import LexborHTMLParser

from smallprint.jobs.batch import engine_scope, run_locally
from smallprint.store.models import Document, Point
from smallprint.store.review import editing, statistics
from smallprint.web.passages import context_of

PAGE = (
    "<h2>Your data</h2><p>We will never:</p><ul><li>sell your personal data</li></ul>"
    "<h2>Disputes</h2><p>You waive your right to a class action.</p>"
)
SELLING = "[We will never:] “sell your personal data”"


def text_of(client, path):
    return " ".join(LexborHTMLParser(client.get(path).text).text().split())


def test_a_queued_quote_has_its_lead_in_heading_and_level(visitor, curator, load, engine):
    load(documents=[document(1, PAGE)])
    list(run_locally(engine, engine_scope(engine), [Document.objects.get().pk]))
    assert f"{SELLING} Strong · under “Your data”" in text_of(visitor, "/services/1/")
    remarks = "Queued as strong · under “Your data”"
    assert f"{SELLING} {remarks}" in text_of(curator, "/review/services/1/")
    assert f"[We will never:] sell your personal data {remarks}" in text_of(curator, "/review/")


def test_an_imported_quote_has_them_too_and_no_piece_of_a_tag(visitor, load, smallprint):
    load(documents=[document(1, PAGE)], points=[point(1, quote="li>sell your personal data</l")])
    assert f"{SELLING} Under “Your data”" in text_of(visitor, "/services/1/")
    found = visitor.get("/api/v1/points/1").json()
    assert (found["lead_in"], found["heading"]) == ("We will never:", "Your data")
    assert found["quote"] == PAGE[found["start"] : found["end"]]
    listed = smallprint("audit").stdout
    assert (SELLING in listed, "Under “Your data”" in listed) == (True, True)


def test_an_edited_quote_has_its_own_context(visitor, load, engine):
    load(documents=[document(1, PAGE)])
    list(run_locally(engine, engine_scope(engine), [Document.objects.get().pk]))
    id = Point.objects.get(case=193).public_id
    editing.edit(id, "curator", 0, 193, "You waive your right", None, engine.catalogue)
    page = text_of(visitor, "/services/1/")
    assert ("“You waive your right”" in page, "We will never" in page) == (True, False)


@pytest.mark.parametrize("padding", range(0, 60, 12))
def test_a_cards_passage_is_not_cut_inside_a_tag(sqlite_store, load, padding):
    links = '<a href="https://acme.example/a-long-address" rel="nofollow">Link</a>' * 30
    text = f"{links}{'x' * padding}<p>We sell data.</p>{'x' * padding}{links}"
    load(documents=[document(1, text)], points=[point(1, quote="We sell data.")])
    _, paragraphs = context_of(Point.objects.get(), text)
    assert not set("<>=") & set("".join(run.text for each in paragraphs for run in each.runs))


def test_a_retired_case_is_neither_shown_nor_counted(visitor, load):
    gone = {"title": "An old statement", "classification": "blocker"}
    load(
        topics=[*tables()["topics"], {"id": 55, "title": "Deprecated"}],
        cases=[*tables()["cases"], {"id": 900, "topic_id": 55, **gone}, {"id": 179, **gone}],
        services=[service(1, is_comprehensively_reviewed=True)],
        points=[
            *(point(1), point(2, case_id=900), point(3, case_id=179)),
            point(4, "pending", case_id=900),
        ],
    )
    pages = ("/services/1/", "/documents/1/", "/api/v1/points", "/service/v3?id=1&show_all=true")
    for page in (visitor.get(path).text for path in pages):
        assert ("No class actions" in page, "An old statement" in page) == (True, False)
    assert visitor.get("/api/v1/points/2").status_code == 404
    assert visitor.get("/api/v1/services/1").json()["reviewed_grade"] == "D"
    assert visitor.get("/appdb/version/v2").json()[0]["rating"] == "D"
    assert statistics.count_today().pending == 0

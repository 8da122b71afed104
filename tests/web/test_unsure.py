"""A model with probabilities, on a store that an earlier model may have filled."""

import json
from importlib import import_module

import pytest
from django.apps import apps
from sample_corpus import WAIVER, document
from selectolax.lexbor import LexborHTMLParser
from tiny_model import MIXED_TERMS, tiny_model_with_odds

from smallprint.jobs.audit import audit_quotes
from smallprint.jobs.batch import engine_scope, run_locally
from smallprint.jobs.diff import compare_waiting
from smallprint.store.changes import changes_of
from smallprint.store.models import Audit, Change, Document, Point, Reason, Triage
from smallprint.store.review import decisions
from smallprint.store.review.triage import triage_pending
from smallprint.web import checking

RANGE = "C or D (best estimate D)"


@pytest.fixture
def odds(sqlite_store, load):
    """The engine of the server, whose store has one Document."""
    load(documents=[document(1, MIXED_TERMS)])
    tiny_model_with_odds().save(sqlite_store / "model")
    return checking.engine()


def run(engine):
    list(run_locally(engine, engine_scope(engine), Document.objects.values_list("pk", flat=True)))


def grade(visitor):
    grade = visitor.get("/api/v1/services/1").json()["provisional_machine_grade"]
    return grade["letter"], "".join(grade["range"]), grade["good"], grade["bad"], grade["blocker"]


def test_a_check_marks_only_what_is_shown(visitor, odds):
    text = MIXED_TERMS.replace("Disputes", "Disputes &lt;img src=x&gt;")
    page = LexborHTMLParser(visitor.post("/", {"text": text}).text)
    assert f"Machine estimate: {RANGE}" in page.text()
    assert "commonest letter would match 44%" in page.text()
    assert "volunteers' grade" not in page.text()
    assert ("under “Disputes <img src=x>”" in page.text(), page.css("img")) == (True, [])
    assert len(page.css("#unsure:not([open]) article")) == 3
    assert len(page.css("mark")) == 3


def test_the_draft_editor_advises_on_what_is_shown(visitor, odds):
    response = visitor.post("/draft/", {"text": MIXED_TERMS})
    page = LexborHTMLParser(response.text)
    marked = [MIXED_TERMS[start:end] for start, end, _ in json.loads(page.css("#marks")[0].text())]
    assert (len(marked), WAIVER in marked) == (3, False)
    assert RANGE in page.css_first("#headline").text()
    assert "class action" not in page.css_first("#problems").text()
    assert WAIVER in page.css_first("#unsure:not([open])").text()
    assert "reach C (1)" in page.css_first("#route").text()


def test_a_service_has_its_reports_grade_and_every_finding_is_queued(visitor, odds):
    run(odds)
    assert grade(visitor) == ("D", "CD", 1, 2, 0)
    assert Point.objects.filter(case=118, status="pending").exists()
    assert RANGE in visitor.get("/services/").text
    page = LexborHTMLParser(visitor.get("/services/1/").text)
    assert "model-labelled reading" in page.text()
    assert len(page.css("#unsure:not([open]) li")) == 3
    assert WAIVER not in page.css_first("details[open]").text()
    assert len(LexborHTMLParser(visitor.get("/documents/1/").text).css("mark")) == 3


def test_only_a_decline_moves_the_estimate(visitor, odds):
    run(odds)
    ids = dict(Point.objects.values_list("case", "public_id"))
    decisions.approve(ids[118], "curator")  # A blocker that the model never shows.
    decisions.decline(ids[149], "curator", Reason.DUPLICATE)
    assert grade(visitor) == ("D", "CD", 1, 2, 0)
    decisions.decline(ids[339], "curator", Reason.WRONG)
    assert grade(visitor) == (None, "", 1, 1, 0)


def test_an_earlier_models_points_keep_their_levels_until_a_run(visitor, odds, engine):
    run(engine)
    Point.objects.filter(case=149).update(level="possible")
    assert grade(visitor) == ("C", "C", 2, 2, 1)
    page = LexborHTMLParser(visitor.get("/services/1/").text)
    assert "another version of the model" in page.text()
    assert not any(words in page.text() for words in ("likely to be right", "model-labelled"))
    assert "liability" in page.css_first("#unsure").text()
    run(odds)
    assert grade(visitor) == ("D", "CD", 1, 2, 0)
    page = LexborHTMLParser(visitor.get("/services/1/").text)
    assert "another version of the model" not in page.text()
    assert "liability" not in page.css_first("#unsure").text()


def test_a_mixed_service_has_a_letter_alone(visitor, odds, load, engine):
    run(odds)
    load(documents=[document(2, WAIVER)])
    list(run_locally(engine, engine_scope(engine), [Document.objects.get(public_id=2).pk]))
    assert grade(visitor) == ("D", "D", 1, 3, 0)


def test_history_and_feeds_do_not_accuse_when_unsure(visitor, odds, load):
    load(documents=[document(1, f"{MIXED_TERMS}\n\nWe may read your private messages.")])
    load(documents=[document(1, MIXED_TERMS.replace(WAIVER, ""))])
    load(documents=[document(1, MIXED_TERMS)])
    _, both, unsure = compare_waiting(odds)
    assert unsure.notable  # It added a clause, whatever the model makes of that.
    title = changes_of(unsure).added[0].title
    for path in ("/changes/", "/changes/feed.atom", "/services/1/changes/", f"/changes/{both.pk}/"):
        page = visitor.get(path).text
        assert (title in page, "1 unsure change is left out" in page) == (False, True)
    assert WAIVER in visitor.get(f"/changes/{unsure.pk}/?unsure").text


@pytest.mark.parametrize(("level", "shown"), [("possible", False), ("likely", True)])
def test_a_change_stored_without_shown_goes_by_its_level(visitor, odds, load, level, shown):
    load(documents=[document(1, MIXED_TERMS.replace(WAIVER, ""))])
    (change,) = compare_waiting(odds)
    stored = json.loads(change.summary)
    (finding,) = stored["removed"]
    del stored["edits"], stored["edit_count"]
    del finding["shown"], finding["probability"], finding["heading"]
    del stored["grade"]["old"]["range"], stored["grade"]["new"]["range"]
    finding["level"] = level
    Change.objects.update(summary=json.dumps(stored), notable=True)
    migration = import_module("smallprint.store.migrations.0006_probabilities")
    migration.unlist_unsure_changes(apps, None)
    changes = changes_of(change := Change.objects.get())
    assert (changes.removed[0].shown, change.notable) == (shown, shown)
    assert changes.grade.new.range == ("D",)
    assert ("class action" in visitor.get("/services/1/changes/").text) == shown


def test_triage_uses_the_models_probability(odds):
    run(odds)
    audit_quotes(odds, Point.objects.all(), lambda items, *_: items)
    chances = dict(Audit.objects.values_list("point__case", "probability"))
    assert (chances[117], chances[339]) == pytest.approx((0.5, 0.95), abs=0.03)
    Audit.objects.filter(point__case=339).update(probability=0.0)
    triage_pending()
    assert (
        Triage.objects.get(point__case=339).chance == 0 < Triage.objects.get(point__case=149).chance
    )


def test_a_check_opens_with_a_summary_whose_links_lead_to_quotes(visitor, odds):
    logs = "We keep server logs for 30 days."
    page = LexborHTMLParser(visitor.post("/", {"text": f"{MIXED_TERMS}\n\n{logs}"}).text)
    links = page.css(".report-summary a")
    quotes = {link.text(): page.css_first(link.attributes["href"]).text() for link in links}
    assert quotes["30 days (server logs)"] == logs
    assert "arbitration" in quotes[odds.catalogue[339].title]
    assert odds.catalogue[117].title not in page.css_first(".report-summary").text()
    assert logs not in [unsure.text() for unsure in page.css("span.unsure")]

import json

import pytest
from django.contrib.auth.models import User
from django.test import Client
from sample_corpus import MADE, TERMS, document, point, service

from smallprint.cases import load_catalogue
from smallprint.errors import ReviewError
from smallprint.jobs.audit import audit_quotes
from smallprint.store.models import Point, Reason, Review
from smallprint.store.review import audit, decisions, editing

CLOSING = "We may close your account at any time, for any reason and without notice."
FRENCH = "Vous renoncez à votre droit de participer à une action collective contre nous."
TEXT = f"{TERMS}\n\n{CLOSING}\n\n{FRENCH}"
UNSEEN = 999_999


@pytest.fixture
def planted(load):
    """Points 2 and 5 are wrong, and only 5 is of a service that the model was trained on."""

    def plant(trained, **more):
        own = {"service_id": UNSEEN, **more}
        load(
            services=[service(UNSEEN), service(trained)],
            documents=[document(1, TEXT, service_id=UNSEEN)],
            points=[
                point(1, **own),
                point(2, quote=CLOSING, **own),
                point(3, quote=FRENCH, **own),
                point(4, "pending", CLOSING[:-1], **own),
                point(5, quote="Our office opens at nine.", service_id=trained, document_id=None),
                point(6, **own) | {"quote_text": None},
            ],
        )

    return plant


@pytest.fixture
def audited(planted, engine):
    def run(**more):
        planted(engine.model.manifest.trained_on_services[0], **more)
        audit_quotes(engine, audit.auditable(), lambda items, *_: items)
        return sorted(point.public_id for point in audit.doubted())

    return run


def test_the_command_lists_wrong_points_with_a_better_case(store, planted, engine, smallprint):
    planted(engine.model.manifest.trained_on_services[0])
    result = smallprint("audit", "--format", "json")
    rows = {row["point_id"]: row for row in json.loads(result.stdout)}
    assert {id: (row["better_case_id"], row["trained_on"]) for id, row in rows.items()} == {
        2: (201, False),
        5: (None, True),
    }
    assert (
        "doubts 2 of the 3 approved Points that it can judge, and cannot judge 2" in result.stderr
    )
    assert Point.objects.filter(status="approved").count() == 5
    assert smallprint("audit", "--limit", 1).stdout.startswith(f"Point {next(iter(rows))},")


def test_a_quote_is_scored_once_until_it_changes(sqlite_store, audited, engine):
    audited()
    assert audit_quotes(engine, audit.auditable(), lambda items, *_: items) == 0
    Point.objects.filter(public_id=1).update(quote_text=CLOSING, start=None, end=None)
    assert audited() == [1, 2, 5]


def test_curators_answer_each_doubt_once(sqlite_store, audited):
    audited()
    (curator := Client()).force_login(User.objects.create(username="curator"))
    page = curator.get("/review/audit/").text
    assert ("Fits better" in page, page.count("was trained on")) == (True, 1)
    curator.post("/review/audit/5/", {"action": "confirm"})
    curator.post("/review/audit/2/", {"action": "move", "case": 201})
    moved = Point.objects.get(public_id=2)
    assert (moved.status, moved.case_id) == ("pending", 201)
    assert "reopened it" in curator.get("/review/points/2/").text
    assert (
        "is pending now"
        in curator.post("/review/audit/2/", {"action": "confirm"}, follow=True).text
    )
    decisions.approve(2, "curator")
    assert audited() == []


def test_an_import_does_not_undo_a_reopening(store, audited):
    audited()
    audit.reopen(2, "curator", load_catalogue())
    assert audited(updated_at="2099" + MADE[4:]) == [5]
    assert Point.objects.get(public_id=2).status == "pending"
    assert decisions.decline(2, "curator", Reason.WRONG).status == "declined"


def test_a_confirmation_outlasts_the_first_approvers_undo(sqlite_store, audited):
    audited()
    decisions.approve(4, "first")
    audit.confirm(4, "second")
    assert decisions.undo(4, "first").status == "approved"


def test_a_move_that_fails_reopens_nothing(sqlite_store, audited):
    audited()
    with pytest.raises(ReviewError, match="no live Case"):
        audit.reopen(2, "curator", load_catalogue(), 1)
    assert audited() == [2, 5]


def test_a_page_that_others_have_overtaken_changes_nothing(sqlite_store, audited):
    def answer(id, action, **fields):
        return curator.post(f"/review/audit/{id}/", {"action": action, **fields}, follow=True).text

    audited()
    (curator := Client()).force_login(User.objects.create(username="curator"))
    audit.confirm(2, "other")
    audit.reopen(5, "other", load_catalogue())
    decisions.approve(5, "other")
    editing.edit(4, "other", 0, 339, "", None, load_catalogue())
    decisions.approve(4, "other")
    before = Review.objects.count()
    assert "confirmed by other already" in answer(2, "reopen")
    assert "confirmed by other already" in answer(2, "move", case=201)
    assert "reopened by other already" in answer(5, "reopen")
    assert "just edited" in answer(4, "confirm", revision=0)
    audit.confirm(2, "other")
    assert Review.objects.count() == before


def test_a_doubt_goes_when_its_claim_changes(sqlite_store, audited, engine):
    audited()
    audit_quotes(engine, Point.objects.all(), lambda items, *_: items)
    editing.edit(4, "curator", 0, 201, "", None, load_catalogue())
    decisions.approve(4, "curator")
    Point.objects.filter(public_id=2).update(case=201)  # As an import would.
    assert ([point.public_id for point in audit.doubted()], audit.count_unaudited()) == ([5], 2)

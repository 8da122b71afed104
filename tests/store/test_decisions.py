from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from sample_corpus import SECOND_WAIVER, TERMS, WAIVER, document, point

from smallprint.cases import load_catalogue
from smallprint.errors import ReviewError
from smallprint.store.models import Point, Reason, Review, ReviewRules, Verdict
from smallprint.store.opening import open_store
from smallprint.store.review import editing
from smallprint.store.review.decisions import approve, change_rules, decline, undo
from smallprint.store.review.queue import Filters, disagreements, points_at, waiting


def queue(reviewer, after=None, **filters):
    return [p.public_id for p in points_at(waiting(reviewer, Filters(**filters), 99, after))]


@pytest.fixture
def pending(store, load):
    load(points=[point(1, "pending", ml_score=0.9)])
    change_rules(ReviewRules(pk=1, second_look_percent=0))


def test_a_late_decision_is_kept_and_overwrites_nothing(pending):
    decline(1, "first", Reason.DUPLICATE)
    late = approve(1, "second")
    assert (late.status, late.decline_reason, late.disputed) == ("declined", "duplicate", True)
    with pytest.raises(ReviewError, match="no decision of yours"):
        undo(1, "third")
    settled = undo(1, "first")
    assert (settled.status, settled.decline_reason, settled.disputed) == ("approved", None, False)
    assert list(settled.reviews.order_by("pk").values_list("reviewer", "action")) == [
        ("first", "decline"),
        ("second", "approve"),
        ("first", "undo"),
    ]


def test_a_decision_sent_twice_counts_once(pending):
    approve(1, "first")
    approve(1, "first")
    assert Review.objects.count() == 1
    with pytest.raises(ReviewError, match="already"):
        decline(1, "first", Reason.WRONG)


def test_redundant_approvals(pending):
    change_rules(ReviewRules(pk=1, bad=3))
    assert approve(1, "first").status == approve(1, "second").status == "pending"
    assert (queue("first"), queue("third")) == ([], [1])
    change_rules(ReviewRules(pk=1, bad=2))
    assert Point.objects.get().status == "approved"
    change_rules(ReviewRules(pk=1, bad=5))
    assert approve(1, "third").status == "approved"


def test_a_sample_comes_up_for_one_other_curator(pending):
    change_rules(ReviewRules(pk=1, second_look_percent=100))
    approve(1, "first")
    assert (queue("first"), queue("second")) == ([], [1])
    assert decline(1, "second", Reason.WRONG).status == "approved"
    assert queue("third") == []
    assert decline(1, "third", Reason.WRONG).status == "declined"


@pytest.mark.parametrize("approves", [True, False])
def test_an_undo_after_the_quote_has_gone(pending, load, approves):
    approve(1, "first") if approves else decline(1, "first", Reason.WRONG)
    load(documents=[document(1, "We love you.")])
    assert undo(1, "first").status == "pending-not-found"


def test_an_edit_voids_what_others_saw_and_survives_an_import(pending, load):
    change_rules(ReviewRules(pk=1, bad=2))
    approve(1, "first")
    edited = editing.edit(
        1, "second", 0, 339, SECOND_WAIVER.replace(" ", "\n"), None, load_catalogue()
    )
    assert (edited.quote_text, edited.start) == (SECOND_WAIVER, TERMS.index(SECOND_WAIVER))
    assert WAIVER in edited.reviews.latest("pk").detail
    assert queue("first") == [1]
    with pytest.raises(ReviewError, match="just edited"):
        approve(1, "third", revision=0)
    load(points=[point(1, "pending", ml_score=0.8)])
    assert Point.objects.values_list("case", "quote_text").get() == (339, SECOND_WAIVER)


def test_a_missed_point_needs_someone_else(pending):
    added = editing.submit(1, "first", 201, "close your account", None, load_catalogue()).public_id
    assert (queue("first"), queue("second", unscored=True)) == ([1], [added])
    with pytest.raises(ReviewError, match="someone else"):
        approve(added, "first")
    for case, quote, cause in [
        (117, WAIVER, "already has"),
        (117, "We sing", "not in"),
        (1, "We", "no live"),
    ]:
        with pytest.raises(ReviewError, match=cause):
            editing.submit(1, "first", case, quote, None, load_catalogue())


def test_the_queue_is_in_order_of_score_and_filters(store, load):
    scores = {1: 0.5, 2: None, 3: 0.9, 4: 0.5}
    hidden = [point(5), point(6, "pending", document_id=2)]
    load(
        documents=[document(1), document(2, status="deleted")],
        points=[point(id, "pending", ml_score=score) for id, score in scores.items()] + hidden,
    )
    assert queue("me") == queue("me", case=117, topic=42, rating="bad", service=1) == [3, 1, 4, 2]
    assert queue("me", waiting("me", Filters(), 2)[-1]) == [4, 2]
    assert (queue("me", min_score=0.6), queue("me", max_score=0.6)) == ([3], [1, 4])
    assert queue("me", rating="good") == queue("me", service=2) == []


def test_ten_curators_at_once_lose_no_decision(store, load):
    load(points=[point(id, "pending") for id in range(1, 6)])

    def work(number):
        for id in range(1, 6):
            approve(id, str(number)) if number > 2 else decline(id, str(number), Reason.WRONG)
        connection.close()

    with ThreadPoolExecutor(10) as pool:
        list(pool.map(work, range(10)))
    assert Verdict.objects.count() == Review.objects.count() == 50
    assert set(Point.objects.values_list("status", "disputed")) == {("approved", True)}


@pytest.mark.parametrize(("needed", "status"), [(1, "approved"), (2, "pending")])
def test_undoing_the_tie_break_restores_what_stood_before(pending, needed, status):
    change_rules(ReviewRules(pk=1, bad=needed))
    approve(1, "first")
    decline(1, "second", Reason.WRONG)
    assert decline(1, "third", Reason.WRONG).status == "declined"
    assert undo(1, "third").status == status
    with pytest.raises(ReviewError):
        editing.edit(1, "first", 0, 117, SECOND_WAIVER, None, load_catalogue())


@pytest.mark.parametrize("at_first", [1, 2])
def test_stricter_rules_take_no_approval_back(pending, at_first):
    change_rules(ReviewRules(pk=1, bad=at_first))
    approve(1, "first")
    change_rules(ReviewRules(pk=1, bad=1))
    change_rules(ReviewRules(pk=1, bad=3))
    assert decline(1, "second", Reason.WRONG).status == "approved"
    assert approve(1, "third").status == undo(1, "third").status == "approved"
    assert decline(1, "third", Reason.WRONG).status == "declined"
    assert undo(1, "third").status == undo(1, "second").status == "approved"
    undo(1, "first")
    assert approve(1, "first").status == "pending"


def test_an_approval_from_an_earlier_release_outlasts_stricter_rules(pending):
    approve(1, "first")
    change_rules(ReviewRules(pk=1, bad=2))
    MigrationExecutor(connection).migrate([("store", "0006_probabilities")])
    open_store()
    decline(1, "second", Reason.WRONG)
    assert undo(1, "second").status == "approved"


def test_a_disagreement_is_listed_until_a_majority_settles_it(pending):
    change_rules(ReviewRules(pk=1, bad=3))
    listed = []
    for name, approves in enumerate([True, False, True, True, False, False, False]):
        approve(1, str(name)) if approves else decline(1, str(name), Reason.WRONG)
        listed.append(disagreements().exists())
    assert listed == [False, True, True, False, False, True, False]
    assert Point.objects.get().disputed

from collections import Counter

import pytest
from sample_corpus import document, point, service

from smallprint.store.models import DailyCount, Reason
from smallprint.store.review import statistics
from smallprint.store.review.decisions import approve, decline
from smallprint.store.review.statistics import Agreement, Outcomes, krippendorff_alpha


def test_alpha_matches_krippendorffs_worked_example():
    coders = ("123321412...", "1233224125.3", ".3332342251.", "12332441251.")
    units = zip(*coders, strict=True)
    codings = Counter(tuple(unit.count(value) for value in "12345") for unit in units)
    assert krippendorff_alpha(codings) == pytest.approx(0.743, abs=0.0005)


@pytest.mark.parametrize(
    ("codings", "alpha"),
    [
        ({}, None),
        ({(2, 0): 5, (0, 1): 5}, None),
        ({(2, 0): 1, (0, 3): 1}, 1),
        ({(1, 1): 2}, -0.5),
    ],
)
def test_alpha_at_its_edges(codings, alpha):
    assert krippendorff_alpha(codings) == alpha


def test_agreement_rests_on_points_decided_twice(store, load):
    load(points=[point(id, "pending") for id in range(1, 5)])
    for id in (1, 2, 4):
        approve(id, "first")
    approve(1, "second")
    decline(2, "second", Reason.WRONG)
    decline(3, "first", Reason.WRONG)
    decline(3, "second", Reason.DUPLICATE)
    agreement = statistics.agreement()
    assert agreement["all"] == agreement["bad"] == Agreement(pytest.approx(4 / 9), 3, 2)
    assert agreement["good"] == Agreement(None, 0, 0)


def test_redundant_points_are_left_out_of_approval_rates(store, load):
    pending = [point(id, "pending", ml_score=0.95) for id in range(1, 6)]
    load(points=[*pending, point(6, "declined", ml_score=0.49), point(7, "approved-not-found")])
    approve(1, "first")
    for id, reason in enumerate(Reason, 2):
        decline(id, "first", reason)
    approvals = statistics.approvals()
    assert approvals.by_case == {117: approvals.overall} == {117: Outcomes(2, 2, 2)}
    assert approvals.overall.rate == 0.5
    filled = {floor: band for floor, band in approvals.by_score.items() if band.rate is not None}
    assert filled == {0.0: Outcomes(0, 1, 0), 0.95: Outcomes(1, 1, 2)}


def test_a_day_keeps_its_last_count(store, load):
    reviewed = [service(id, is_comprehensively_reviewed=True) for id in (1, 2)]
    load(
        services=[*reviewed, service(3, status="deleted")],
        documents=[document(1), document(2, status="deleted"), document(3, service_id=3)],
        points=[
            point(1, "pending"),
            point(2, "pending", document_id=2),
            point(3, "pending", document_id=3, service_id=3),
        ],
    )
    counts = DailyCount.objects.values_list("pending", "services", "graded")
    statistics.note_today()
    assert counts.get() == (1, 2, 0)
    approve(1, "first")
    statistics.note_today()
    assert counts.get() == (0, 2, 1)

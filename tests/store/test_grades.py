from collections import Counter
from itertools import combinations

from hypothesis import given
from hypothesis import strategies as st
from sample_corpus import point, service

from smallprint.store.models import Case, Point, Service
from smallprint.store.review import editing, grades

RATINGS = st.lists(st.sampled_from(["good", "good", "bad", "blocker", "neutral"]), max_size=7)


def test_a_grade_needs_twenty_approvals_or_the_flag(store, load):
    def shown():
        letters = grades.reviewed_grades(list(Service.objects.order_by("public_id")))
        assert Service.objects.filter(grades.is_reviewed()).count() == sum(
            map(bool, letters.values())
        )
        return list(letters.values())

    points = [point(id, service_id=1 + (id > 20)) for id in range(1, 40)]
    load(services=[service(1), service(2)], points=[*points, point(40, "pending", service_id=2)])
    assert shown() == ["E", None]
    editing.mark_reviewed(2, "curator", True)
    load(services=[service(2, name="Renamed")])
    assert shown() == ["E", "E"]


@given(RATINGS, RATINGS)
def test_the_decisive_points_settle_the_grade(approved, pending):
    points = [
        Point(pk=n, case=Case(id=n, classification=r)) for n, r in enumerate(approved + pending)
    ]
    for each in points:
        each.position = each.pk
    outlook = grades.outlook(points[: len(approved)], points[len(approved) :])
    sure = approved + [grades.rating_of(each) for each in outlook.decisive]
    others = [grades.rating_of(each) for each in outlook.others]
    assert len(sure + others) == len(points)
    for size in range(len(others) + 1):
        for chosen in combinations(others, size):
            assert grades.letter_of(Counter([*sure, *chosen])) == outlook.settled


@given(RATINGS, st.lists(st.integers(0, 8), max_size=6))
def test_no_approvals_take_a_grade_beyond_its_outlook(approved, pending_cases):
    ratings = [*approved, *["good", "bad", "blocker"] * 3]
    points = [
        Point(pk=n, case=Case(id=id, classification=ratings[id]))
        for n, id in enumerate([*range(len(approved)), *pending_cases])
    ]
    for each in points:
        each.position = each.pk
    pending = points[len(approved) :]
    outlook = grades.outlook(points[: len(approved)], pending)
    for size in range(len(pending) + 1):
        for chosen in combinations(map(grades.rating_of, pending), size):
            letter = grades.letter_of(Counter([*approved, *chosen]))
            assert not letter or (outlook.best or "A") <= letter <= (outlook.worst or "E")

import pytest

from smallprint.cases import UNQUOTABLE, load_catalogue
from smallprint.grading import grade_letter


@pytest.mark.parametrize(
    ("good", "bad", "blocker", "letter"),
    [
        (0, 0, 0, None),
        (0, 0, 1, "E"),
        (2, 12, 0, "E"),
        (2, 11, 0, "D"),
        (0, 1, 0, "D"),
        (20, 0, 3, "D"),
        (3, 3, 0, "C"),
        (4, 0, 0, "C"),
        (6, 1, 0, "B"),
        (5, 0, 0, "A"),
        (8, 0, 1, "A"),
    ],
)
def test_the_grade_is_tosdrs_formula(good, bad, blocker, letter):
    assert grade_letter(good, bad, blocker) == letter


def test_the_catalogue_has_every_live_case_under_its_own_title():
    assert len({case.title for case in load_catalogue().values()}) == 237
    assert load_catalogue().keys() >= UNQUOTABLE


def test_contradictions_go_both_ways():
    assert 396 in load_catalogue()[193].opposites
    for case in load_catalogue().values():
        assert all(case.id in load_catalogue()[other].opposites for other in case.opposites)

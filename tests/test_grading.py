import pytest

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

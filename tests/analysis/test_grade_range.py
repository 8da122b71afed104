from itertools import product
from math import prod

import pytest
from hypothesis import given
from hypothesis import strategies as st

from smallprint.analysis.grade_range import letter_chances, letter_range
from smallprint.grading import LETTERS, grade_letter

RATINGS = ("good", "bad", "blocker")
FINDINGS = st.lists(st.tuples(st.sampled_from([*RATINGS, "neutral"]), st.floats(0, 1)), max_size=7)


def test_sure_findings_give_one_letter():
    assert letter_range("C", [("good", 0.999)] * 3 + [("bad", 0.999)], 0.9) == ("C",)


def test_a_finding_that_could_tip_the_grade_widens_the_range():
    findings = [("good", 1)] * 2 + [("bad", 1)] * 2
    assert letter_range("C", [*findings, ("bad", 0.4)], 0.9) == ("C", "D")
    assert letter_range("C", [*findings, ("bad", 0.05)], 0.9) == ("C",)


def test_the_range_reaches_from_the_letter_to_where_the_probability_is():
    assert letter_range("B", [("bad", 1)] * 3, 0.9) == ("B", "C", "D")


@given(FINDINGS)
def test_chances_equal_those_of_trying_every_outcome(findings):
    expected = dict.fromkeys([*LETTERS, None], 0)
    for outcome in product((False, True), repeat=len(findings)):
        pairs = list(zip(findings, outcome, strict=True))
        right = [rating for (rating, _), is_right in pairs if is_right]
        chance = prod(p if is_right else 1 - p for (_, p), is_right in pairs)
        expected[grade_letter(*map(right.count, RATINGS))] += chance
    del expected[None]
    assert letter_chances(findings) == pytest.approx(expected, abs=1e-3)


@given(st.sampled_from(LETTERS), FINDINGS, st.floats(0, 1))
def test_a_range_is_neighbouring_letters_around_the_letter(letter, findings, coverage):
    letters = letter_range(letter, findings, coverage)
    assert letter in letters
    assert "".join(letters) in "ABCDE"

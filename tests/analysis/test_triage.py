import math
from collections import Counter
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from smallprint.analysis import triage
from smallprint.analysis.triage import Claim, place_claims
from smallprint.grading import grade_letter

ratings = st.sampled_from(["good", "bad", "blocker", "neutral"])


def letter(counts):
    return grade_letter(counts["good"], counts["bad"], counts["blocker"])


@settings(max_examples=60)
@given(st.lists(ratings, max_size=12), st.lists(st.tuples(ratings, st.floats(0, 1)), max_size=5))
def test_the_chances_match_going_through_every_outcome(approved, claims):
    def by_enumeration(row):
        (rating, own), others, total = claims[row], claims[:row] + claims[row + 1 :], 0
        for share, passed in product(triage._PROGRESS, product((0, 1), repeat=len(others))):
            pairs = list(zip(others, passed, strict=True))
            have = Counter(approved + [r for (r, _), yes in pairs if yes])
            chance = math.prod(share * p if yes else 1 - share * p for (_, p), yes in pairs)
            total += chance * (letter(have) != letter(have + Counter([rating])))
        return own * total / len(triage._PROGRESS)

    expected = [by_enumeration(row) for row in range(len(claims))]
    assert triage.grade_chances(Counter(approved), claims).tolist() == pytest.approx(expected)


def test_what_can_move_a_grade_comes_first_and_duplicates_last():
    claims = [
        Claim(1, 152, "neutral", approved=True),
        Claim(2, 152, "neutral", approval_chance=0.99),
        Claim(3, 163, "neutral", approval_chance=0.99),
        Claim(4, 117, "bad", approval_chance=0.2),
        Claim(5, 117, "bad", approval_chance=0.3),
        Claim(6, 118, "blocker", approval_chance=0.9),
    ]
    placings = sorted(place_claims(claims), key=lambda placing: placing.position)
    assert [(p.key, p.duplicate_of) for p in placings] == [
        *((key, None) for key in (6, 5, 3)),
        (2, 1),
        (4, 5),
    ]

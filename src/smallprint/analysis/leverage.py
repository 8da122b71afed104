"""The chance that deciding a claim changes a service's grade."""

from collections import Counter
from collections.abc import Sequence
from functools import cache

import numpy as np

from smallprint.grading import grade_letter
from smallprint.model.arrays import Floats
from smallprint.model.scorer import to_logit, to_score

_COUNTED = ("good", "bad", "blocker")
# How much of the rest has been reviewed by the time that a claim is, since nobody knows.
_PROGRESS = (0.125, 0.375, 0.625, 0.875)
# Scores overstate certainty, at both ends.
_FLATTENING = 0.6

_letter_code = np.vectorize(cache(lambda *counts: ord(grade_letter(*counts) or "-")))


def approval_chance(score: float | None, threshold: float | None) -> float:
    """A rough guess: even at the Case's threshold, and for a quote that has no score."""
    if score is None or threshold is None:
        return 0.5
    return to_score(_FLATTENING * (to_logit(score) - to_logit(threshold)))


def grade_chances(approved: Counter[str], claims: Sequence[tuple[str, float]]) -> Floats:
    """For each (rating, chance of approval): the chance that it passes and moves the letter."""
    ratings, approvals = np.array([r for r, _ in claims]), np.array([p for _, p in claims])
    rows = [np.flatnonzero(ratings == rating) for rating in _COUNTED]
    counts = (approved[r] + np.arange(len(own) + 1) for r, own in zip(_COUNTED, rows, strict=True))
    letters = _letter_code(*np.meshgrid(*counts, indexing="ij"))
    chances = np.zeros(len(claims))
    for progress in _PROGRESS:
        spreads = [_count_spreads(progress * approvals[own]) for own in rows]
        for axis, own in enumerate(rows):
            turns = np.moveaxis(np.diff(letters, axis=axis) != 0, axis, 0)
            second, third = (spread[-1] for other, spread in enumerate(spreads) if other != axis)
            chances[own] += spreads[axis][:-1, :-1] @ (turns @ third @ second)
    return np.asarray(approvals * chances / len(_PROGRESS))


def _count_spreads(chances: Floats) -> Floats:
    """Row i has the chance of each number of approvals without claim i. The last row has all."""
    spreads = np.zeros((len(chances) + 1, len(chances) + 1))
    spreads[:, 0] = 1
    for row, chance in enumerate(chances):
        moved = chance * spreads
        moved[row] = 0
        spreads += np.roll(moved, 1, axis=1) - moved
    return spreads

"""Order one service's pending Points by the chance that deciding each changes its grade."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from smallprint.grading import grade_letter
from smallprint.model.arrays import Floats
from smallprint.model.scorer import to_logit, to_score

# Claims are sorted by position, which is the negated chance of changing the grade. Claims that
# cannot change it, and then duplicates, come later: their positions start at these values.
_NO_EFFECT, _DUPLICATES = 1.0, 3.0
_COUNTED = ("good", "bad", "blocker")
# Nobody knows what share of the other claims will be reviewed before a given one, so the chance is
# averaged over these shares.
_PROGRESS = (0.125, 0.375, 0.625, 0.875)
# Without calibration, high and low scores are overconfident, so their logits are scaled down.
_FLATTENING = 0.6

_letter_code = np.vectorize(cache(lambda *counts: ord(grade_letter(*counts) or "-")))


@dataclass(frozen=True)
class Claim:
    """An undecided or approved Point, by its key. A `sampled` one checks auto-approval."""

    key: int
    case: int | None
    rating: str
    approved: bool = False
    approval_chance: float = 0.5
    sampled: bool = False


@dataclass(frozen=True)
class Placing:
    key: int
    position: float
    chance: float = 0.0
    duplicate_of: int | None = None


def place_claims(claims: Sequence[Claim]) -> Iterator[Placing]:
    """Give each undecided claim its position in the review order.

    A Case's leading claim is its approved one, or else its sampled one, or else the one most likely
    to be approved. Its other undecided claims are duplicates.
    """
    leaders: dict[int, Claim] = {}
    for claim in sorted(claims, key=lambda c: (-c.approved, -c.sampled, -c.approval_chance, c.key)):
        leader = leaders.setdefault(claim.case or -claim.key, claim)
        if leader is not claim and not claim.approved:
            position = _DUPLICATES + 1 - claim.approval_chance
            yield Placing(claim.key, position, duplicate_of=leader.key)
    fresh = [claim for claim in leaders.values() if not claim.approved]
    approved = Counter(claim.rating for claim in claims if claim.approved)
    chances = grade_chances(approved, [(claim.rating, claim.approval_chance) for claim in fresh])
    for claim, chance in zip(fresh, chances.round(9).tolist(), strict=True):
        yield Placing(claim.key, -chance, chance) if chance > 0 else without_effect(claim)


def without_effect(claim: Claim) -> Placing:
    return Placing(claim.key, _NO_EFFECT + 1 - claim.approval_chance)


def approval_chance(
    score: float | None, threshold: float | None, probability: float | None = None
) -> float:
    """Return the model's probability, or a rough guess for a model that gives none.

    The guess is 0.5 at the threshold or without a score.
    """
    if probability is not None:
        return probability
    if score is None or threshold is None:
        return 0.5
    return to_score(_FLATTENING * (to_logit(score) - to_logit(threshold)))


def grade_chances(approved: Counter[str], claims: Sequence[tuple[str, float]]) -> Floats:
    """Return the chance that each claim is approved and changes the grade.

    Each claim is a pair of its rating and its chance of approval.
    """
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
    """Return the probability of each possible number of approvals.

    Row i leaves out claim i. The last row includes every claim.
    """
    spreads = np.zeros((len(chances) + 1, len(chances) + 1))
    spreads[:, 0] = 1
    for row, chance in enumerate(chances):
        moved = chance * spreads
        moved[row] = 0
        spreads += np.roll(moved, 1, axis=1) - moved
    return spreads

"""The letters that a grade plausibly has, given the chance that each finding is right."""

from collections.abc import Sequence
from functools import reduce
from itertools import product

import numpy as np

from smallprint.grading import LETTERS, Letter, grade_letter

_COUNTED = ("good", "bad", "blocker")
_NEGLIGIBLE = 1e-4


def letter_range(
    letter: Letter, findings: Sequence[tuple[str, float]], coverage: float
) -> tuple[Letter, ...]:
    """Return the fewest neighbouring letters, `letter` among them, whose chance is `coverage`.

    Each finding is a rating and a probability, and is taken to be independent of the others.
    """
    chances, place = letter_chances(findings), LETTERS.index(letter)
    needed = min(coverage, 1 - _NEGLIGIBLE) * sum(chances.values())
    ranges = [
        (LETTERS[first:stop], sum(chances[each] for each in LETTERS[first:stop]))
        for first, stop in product(range(place + 1), range(place + 1, len(LETTERS) + 1))
    ]
    enough = (pair for pair in ranges if pair[1] >= needed)
    return min(enough, key=lambda pair: (len(pair[0]), -pair[1]))[0]


def letter_chances(findings: Sequence[tuple[str, float]]) -> dict[Letter, float]:
    chances = dict.fromkeys(LETTERS, 0.0)
    counts = (_count_chances([p for r, p in findings if r == rating]) for rating in _COUNTED)
    for (good, p_good), (bad, p_bad), (blocker, p_blocker) in product(*counts):
        if letter := grade_letter(good, bad, blocker):
            chances[letter] += p_good * p_bad * p_blocker
    return chances


def _count_chances(probabilities: Sequence[float]) -> list[tuple[int, float]]:
    """Return each plausible number of right findings, with its chance."""
    chances = reduce(lambda so_far, p: np.convolve(so_far, [1 - p, p]), probabilities, np.ones(1))
    return [(count, p) for count, p in enumerate(chances.tolist()) if p >= _NEGLIGIBLE]

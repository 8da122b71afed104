"""Group unmatched units into passages, and pair each with the one that it became."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from rapidfuzz.distance import LCSseq
from rapidfuzz.process import cdist

from smallprint.text.edits.matching import BARE_VALUE, Unmatched
from smallprint.text.edits.units import Unit, Word
from smallprint.text.edits.vocabulary import FILLER_WORDS, MODALS, NEGATIONS

MAX_PASSAGE_CHARS = 1_500
# A statement and its opposite should pair up, so the words that tell them apart do not count.
_UNTELLING = FILLER_WORDS | NEGATIONS | {*MODALS, "do", "does"}
_STEM_LETTERS = 5
# The likeness that makes a pair: anywhere, and between the same two unchanged units.
_ALIKE, _ALIKE_IN_PLACE = 0.55, 0.3
# A passage is compared only with those near its place, so that time stays linear.
_AT_ONCE, _REACH, _CANDIDATES, _ROUNDS = 100, 300, 4, 3


@dataclass(frozen=True, slots=True, eq=False)
class Stretch:
    """Neighbouring unmatched units of one paragraph."""

    gap: int
    units: tuple[Unit, ...]

    @property
    def words(self) -> list[Word]:
        return [word for unit in self.units for word in unit.words]


def stretches(side: Sequence[Unmatched]) -> list[Stretch]:
    groups: list[list[Unmatched]] = []
    for each in side:
        if groups and _continues(groups[-1], each):
            groups[-1].append(each)
        else:
            groups.append([each])
    return [Stretch(group[0].gap, tuple(each.unit for each in group)) for group in groups]


def _continues(group: Sequence[Unmatched], following: Unmatched) -> bool:
    first, unit = group[0].unit, following.unit
    return (
        following.row == group[-1].row + 1
        and (first.document, first.paragraph) == (unit.document, unit.paragraph)
        and unit.end - first.start <= MAX_PASSAGE_CHARS
    )


def pair_up(old: Sequence[Stretch], new: Sequence[Stretch]) -> dict[Stretch, Stretch]:
    """Return the new stretch for each old one that has a likely successor."""
    pairs: dict[Stretch, Stretch] = {}
    taken: set[Stretch] = set()
    # Copies of one passage all want the same few successors, so the losers get another round.
    for _ in range(_ROUNDS):
        ours, theirs = [s for s in old if s not in pairs], [s for s in new if s not in taken]
        if not (ours and theirs and (candidates := sorted(_candidates(ours, theirs)))):
            break
        for _, row, column in candidates:
            if ours[row] not in pairs and theirs[column] not in taken:
                pairs[ours[row]] = theirs[column]
                taken.add(theirs[column])
    # If one passage stands where one other stood, it replaced it, whatever its words.
    counts = Counter(each.gap for each in old), Counter(each.gap for each in new)
    lone = {each.gap: each for each in new if counts[1][each.gap] == 1 and each not in taken}
    for each in old:
        if counts[0][each.gap] == 1 and each not in pairs and each.gap in lone:
            pairs[each] = lone[each.gap]
    return pairs


def _candidates(old: Sequence[Stretch], new: Sequence[Stretch]) -> Iterator[tuple[float, int, int]]:
    """Yield the best successors of each old stretch, as a cost and both indexes."""
    ids: dict[str, int] = {}
    stems = [[_stems(each, ids) for each in side] for side in (old, new)]
    sizes = [np.array([len(each) for each in side]) for side in stems]
    gaps = [np.array([each.gap for each in side]) for side in (old, new)]
    expected = np.searchsorted(_places(gaps[1]), _places(gaps[0]))
    for first in range(0, len(old), _AT_ONCE):
        rows = slice(first, first + _AT_ONCE)
        near = np.arange(
            max(expected[first] - _REACH, 0), min(expected[rows][-1] + _REACH, len(new))
        )
        # What two sorted sets have in common is their longest common subsequence.
        shared = cdist(stems[0][rows], [stems[1][n] for n in near], scorer=LCSseq.similarity)
        ours, theirs = sizes[0][rows, None], sizes[1][near]
        likeness = shared / np.sqrt(ours * theirs)
        in_place = gaps[0][rows, None] == gaps[1][near]
        alike = likeness >= np.where(in_place, _ALIKE_IN_PLACE, _ALIKE)
        distance = np.abs(near - expected[rows, None]) / len(new)
        cost = np.where(alike, 0.01 * distance - likeness - 0.1 * in_place, np.inf)
        for row, columns in enumerate(np.argsort(cost, kind="stable")[:, :_CANDIDATES].tolist()):
            yield from (
                (float(cost[row, n]), first + row, int(near[n])) for n in columns if alike[row, n]
            )


def _stems(stretch: Stretch, ids: dict[str, int]) -> list[int]:
    keys = [word.key for word in stretch.words]
    if BARE_VALUE.fullmatch("".join(keys)):
        return [ids.setdefault(f"a value in gap {stretch.gap}", len(ids))]
    telling = [key for key in keys if key not in _UNTELLING] or keys
    return sorted({ids.setdefault(key[:_STEM_LETTERS], len(ids)) for key in telling})


def _places(gaps: np.ndarray) -> np.ndarray:
    """Spread the stretches of each gap evenly over it."""
    first, stop = np.searchsorted(gaps, gaps), np.searchsorted(gaps, gaps, side="right")
    return np.asarray(gaps + (np.arange(len(gaps)) - first) / (stop - first))

"""What is gathered about an edit before it is ranked."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from smallprint.analysis.diff.changes import FactChange
from smallprint.cases import Case
from smallprint.text.edits.differences import Difference, Swap
from smallprint.text.edits.minor import Triviality

OLD, NEW = 0, 1


class Proof(NamedTuple):
    """A Case that one side of an edit proves. `decisive` means that it was gained or lost by it."""

    case: Case
    side: int
    chance: float
    shown: bool
    decisive: bool


@dataclass(eq=False)
class Draft:
    difference: Difference
    trivialities: list[Triviality | None]
    proofs: list[Proof] = field(default_factory=list)
    facts: list[FactChange] = field(default_factory=list)

    @property
    def telling_swaps(self) -> list[Swap]:
        pairs = zip(self.difference.swaps, self.trivialities, strict=True)
        return [swap for swap, triviality in pairs if not triviality]


class Places:
    """Finds the drafts at a place in one version."""

    def __init__(self, drafts: Sequence[Draft], side: int) -> None:
        present = [(units, d) for d in drafts if (units := d.difference.sides[side])]
        present.sort(key=lambda each: (each[0][0].document, each[0][0].start))
        self._drafts = [draft for _, draft in present]
        self._starts = [(units[0].document, units[0].start) for units, _ in present]
        self._ends = [(units[0].document, units[-1].end) for units, _ in present]

    def within(self, document: int, start: int, end: int) -> list[Draft]:
        first = bisect_right(self._ends, (document, start))
        return self._drafts[first : bisect_left(self._starts, (document, end))]

"""The span dataset: texts, each with what is known about it for some Cases."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import IntEnum

import numpy as np

from smallprint.errors import SmallprintError
from smallprint.model.arrays import Floats, Integers


class Kind(IntEnum):
    """What is known about one span and one Case. Where two apply, the higher one holds."""

    UNMARKED = 0
    # Docbot's negatives that nobody has read: any of them may be a missed positive.
    REVIEWED_DOCUMENT = 1
    POSITIVE_DOCUMENT = 2
    BESIDE = 3
    SAME_TOPIC = 4
    # Unread too, and mined for its likeness to the Case's positives.
    LOOK_ALIKE = 5
    # A pending Point or an unsure judgment: never a label, and never a negative.
    UNKNOWN = 6
    DECLINED = 7
    OPPOSITE = 8
    FLIPPED = 9
    NO_EVIDENCE = 10
    DENIES = 11
    WRITTEN_DENIAL = 12
    WRITTEN_CLAIM = 13
    SUPPORTS = 14
    APPROVED = 15


FIRST_READ = Kind.UNKNOWN
FIRST_POSITIVE = Kind.WRITTEN_CLAIM
WRITTEN = (Kind.WRITTEN_CLAIM, Kind.WRITTEN_DENIAL)
DENIALS = (Kind.OPPOSITE, Kind.FLIPPED, Kind.DENIES, Kind.WRITTEN_DENIAL)


def weights_by_kind(default: float, weights: Mapping[str, float]) -> Floats:
    """Return a table that an array of kinds can index. `weights` names kinds in lower case."""
    names = [kind.name.lower() for kind in Kind]
    if unknown := weights.keys() - names:
        raise SmallprintError(
            f'The recipe gives a weight to "{min(unknown)}", which is no kind of span.'
        )
    return np.array([weights.get(name, default) for name in names], np.float32)


@dataclass
class SpanDataset:
    """One entry for each distinct text. `sentences` holds the parts of the longer positives."""

    case_ids: list[int]
    labels: defaultdict[str, dict[int, Kind]] = field(default_factory=lambda: defaultdict(dict))
    sentences: dict[str, list[str]] = field(default_factory=dict)

    def add(self, text: str, case_id: int, kind: Kind) -> None:
        if text:
            self.labels[text][case_id] = max(kind, self.labels[text].get(case_id, kind))

    def positives(self) -> list[tuple[str, int, Kind]]:
        return [
            (text, case_id, kind)
            for text, labels in self.labels.items()
            for case_id, kind in labels.items()
            if kind >= FIRST_POSITIVE
        ]

    def table(self) -> tuple[list[str], Integers]:
        """Return the texts, and their kinds with one row a text and one column a Case."""
        columns = {case_id: column for column, case_id in enumerate(self.case_ids)}
        kinds = np.zeros((len(self.labels), len(columns)), np.int8)
        for row, labels in zip(kinds, self.labels.values(), strict=True):
            for case_id, kind in labels.items():
                row[columns[case_id]] = kind
        return list(self.labels), kinds

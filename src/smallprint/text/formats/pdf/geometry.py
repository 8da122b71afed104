"""Text with its place on a page. Lengths are in points; baselines grow down the page."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from operator import attrgetter

from msgspec import Struct
from msgspec.structs import replace

from smallprint.text.blocks import MARKER
from smallprint.text.unsaid import STROKE

_FINISHED = re.compile(r"(?:[.:;!?][\"”’')\]]*|[;,] (?:and|or))$")


class Fragment(Struct, array_like=True, frozen=True, gc=False):
    """Words on one baseline with only spaces between them, measured along their `angle`."""

    text: str
    left: float
    right: float
    baseline: float
    size: float
    first_word_width: float
    bold: bool = False
    angle: int = 0
    unmapped: bool = False

    @property
    def width(self) -> float:
        return self.right - self.left


class Page(Struct, frozen=True):
    """`dots` are shapes that may be bullets. `is_picture` marks an image with little or no text."""

    fragments: list[Fragment]
    dots: list[tuple[float, float]] = []
    is_picture: bool = False


class Column(Struct, frozen=True):
    """Lines from the top down. `shift` is how far it stands right of the page's first column."""

    lines: list[Fragment]
    page: int
    shift: float = 0


class TableRow(Struct, frozen=True):
    """Each cell is a list of lines."""

    cells: list[list[str]]
    page: int


Row = list[Fragment]


def rows_of(fragments: Iterable[Fragment]) -> list[Row]:
    """Group fragments that share a baseline, from the top down and from left to right."""
    rows: list[Row] = []
    for fragment in sorted(fragments, key=attrgetter("baseline")):
        if rows and step(rows[-1][0], fragment) < 0.4 * min(fragment.size, rows[-1][0].size):
            rows[-1].append(fragment)
        else:
            rows.append([fragment])
    return [sorted(row, key=attrgetter("left")) for row in rows]


def as_line(row: Row) -> Fragment:
    if len(row) == 1:
        return row[0]
    return replace(
        max(row, key=lambda fragment: len(fragment.text)),
        text=" ".join(fragment.text for fragment in row),
        left=row[0].left,
        right=max(fragment.right for fragment in row),
        first_word_width=row[0].first_word_width,
    )


def lines_of(fragments: Iterable[Fragment]) -> list[Fragment]:
    return [as_line(row) for row in rows_of(fragments)]


def step(above: Fragment, below: Fragment) -> float:
    return below.baseline - above.baseline


def body_size(fragments: Iterable[Fragment]) -> float:
    characters: Counter[float] = Counter()
    for fragment in fragments:
        characters[fragment.size] += len(fragment.text)
    return max(characters, key=characters.__getitem__, default=1)


def quantile(values: Sequence[float], share: float) -> float:
    return sorted(values)[int(len(values) * share)]


def is_finished(text: str) -> bool:
    return _FINISHED.search(text[-16:].replace(STROKE, "")) is not None


def runs_on(above: Fragment, below: Fragment) -> bool:
    """Whether the words alone show that a sentence goes on from one line to the next."""
    return below.text[0].islower() and not is_finished(above.text) and not MARKER.match(below.text)

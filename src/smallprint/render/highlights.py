"""Cut a document into paragraphs, and those into runs that the same findings cover."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Generic, Protocol, TypeVar

from smallprint.text.blocks import BULLET, find_blocks, unwrap
from smallprint.text.markup import GAP, mask


class Spanned(Protocol):
    @property
    def start(self) -> int: ...
    @property
    def end(self) -> int: ...
    @property
    def shown(self) -> bool: ...


@dataclass(frozen=True)
class Highlight:
    """`key` joins a marked quote to its entry in the list beside the text."""

    key: int | str
    start: int
    end: int
    rating: str
    title: str
    shown: bool = True


T = TypeVar("T", bound=Spanned)


@dataclass(frozen=True)
class Run(Generic[T]):
    """`findings` keeps the report's order, worst first. `starts` are those that begin here."""

    text: str
    findings: list[T]
    starts: list[T]

    @property
    def marked(self) -> list[T]:
        """Only shown findings are highlighted. The others can still be linked to."""
        return [finding for finding in self.findings if finding.shown]


@dataclass(frozen=True)
class Paragraph(Generic[T]):
    start: int
    bulleted: bool
    runs: list[Run[T]]


def highlight(text: str, findings: Sequence[T]) -> list[Paragraph[T]]:
    view = unwrap(mask(text))
    paragraphs = []
    unstarted = list(findings)
    for block in find_blocks(view):
        inside = [f for f in findings if f.start < block.end and block.start < f.end]
        # A volunteer's quote can start inside an HTML tag, before the text of its first paragraph.
        starting = [f for f in inside if f in unstarted]
        unstarted = [f for f in unstarted if f not in starting] if starting else unstarted
        edges = {
            edge for f in inside for edge in (f.start, f.end) if block.start < edge < block.end
        }
        runs = [
            Run(
                text=view[start:end].replace(GAP, ""),
                findings=[f for f in inside if f.start < end and start < f.end],
                starts=[f for f in inside if f in starting and max(f.start, block.start) == start],
            )
            for start, end in pairwise([block.start, *sorted(edges), block.end])
        ]
        paragraphs.append(Paragraph(block.start, block.marker == BULLET, runs))
    return paragraphs

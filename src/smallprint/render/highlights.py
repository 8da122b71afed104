"""Cut a document into paragraphs, and those into runs that the same findings cover."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from smallprint.report import Finding
from smallprint.text.blocks import BULLET, find_blocks, unwrap
from smallprint.text.markup import GAP, mask


@dataclass(frozen=True)
class Run:
    """`findings` keeps the report's order, worst first. `starts` are those that begin here."""

    text: str
    findings: list[Finding]
    starts: list[Finding]


@dataclass(frozen=True)
class Paragraph:
    bulleted: bool
    runs: list[Run]


def highlight(text: str, findings: Sequence[Finding]) -> list[Paragraph]:
    view = unwrap(mask(text))
    paragraphs = []
    for block in find_blocks(view):
        inside = [f for f in findings if f.start < block.end and block.start < f.end]
        edges = {
            edge for f in inside for edge in (f.start, f.end) if block.start < edge < block.end
        }
        runs = [
            Run(
                text=view[start:end].replace(GAP, ""),
                findings=[f for f in inside if f.start < end and start < f.end],
                starts=[f for f in inside if f.start == start],
            )
            for start, end in pairwise([block.start, *sorted(edges), block.end])
        ]
        paragraphs.append(Paragraph(block.marker == BULLET, runs))
    return paragraphs

"""Measure the stretches of a page that its elements cover."""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate

from smallprint.text.formats.page_blocks import PageBlock, Region

_NOT_A_CLAUSE = re.compile(
    r"(?:©|(?:\(c\)|copyright)\W{1,5}(?:c\W+)?\d{4}).{0,120}"
    r"|.{0,60}©.{0,60}|.{0,80}all rights reserved\.?"
    r"|.{0,80}protected by (?:re|h)captcha.{0,100}|.{0,80}\{\{.*",
    re.IGNORECASE,
)


def is_prose(block: PageBlock) -> bool:
    """Whether the block is running text, rather than a label or a row of links."""
    own = len(block.text) - block.linked
    ends = block.text.rstrip("\"'”’) |").endswith((".", ":", ";", "!"))
    return own >= (25 if ends else 100) and not _NOT_A_CLAUSE.fullmatch(block.text)


class Measures:
    """Each measure takes a range of blocks, and returns their total in constant time."""

    def __init__(self, blocks: Sequence[PageBlock]) -> None:
        self.blocks = blocks
        self.characters = self.total(lambda block: len(block.text))
        self.prose = self.total(lambda block: len(block.text) * is_prose(block))
        self.paragraphs = self.total(is_prose)
        self.linked = self.total(lambda block: block.linked)
        self.links = self.total(lambda block: len(block.controls))
        self.headings = self.total(lambda block: block.kind == "heading")
        self.titles = self.total(lambda block: block.prefix == "# ")

    def total(self, measure: Callable[[PageBlock], int]) -> Callable[[range], int]:
        sums = [0, *accumulate(map(measure, self.blocks))]
        return lambda blocks: sums[blocks.stop] - sums[blocks.start]

    def holds_most(self, blocks: range, share: float) -> bool:
        return self.prose(blocks) > share * self.prose(range(len(self.blocks)))


def covered(regions: Iterable[Region]) -> set[int]:
    """Return the indexes of the regions' blocks."""
    indexes: set[int] = set()
    for region in reversed(list(regions)):  # Outer regions come last, and cover the inner ones.
        if region.blocks.start not in indexes:
            indexes.update(region.blocks)
    return indexes

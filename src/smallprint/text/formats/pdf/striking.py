"""Take out the words that the worker found struck through, once they have served the layout."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from msgspec import structs

from smallprint.text.blocks import MARKER
from smallprint.text.formats.pdf.geometry import TableRow
from smallprint.text.formats.pdf.paragraphs import Paragraph
from smallprint.text.unsaid import STROKE

_STRUCK = re.compile(rf"(?: ?\S?{STROKE})+")


def without_struck_out(blocks: Iterable[Paragraph | TableRow]) -> Iterator[Paragraph | TableRow]:
    for block in blocks:
        if isinstance(block, TableRow):
            cells = [list(filter(None, map(_standing, cell))) for cell in block.cells]
            if any(cells):
                yield TableRow(cells, block.page)
        elif not any(STROKE in line.fragment.text for line in block):
            yield block
        else:
            lines = [
                replace(line, fragment=structs.replace(line.fragment, text=text))
                for line in block
                if (text := _standing(line.fragment.text))
            ]
            # An item's bullet or number is often left unstruck.
            if not all(MARKER.fullmatch(line.fragment.text) for line in lines):
                yield lines


def _standing(text: str) -> str:
    """Keep the space before the struck words only if a word follows them directly."""

    def gap(struck: re.Match[str]) -> str:
        return " " * (" " in struck[0] and text[struck.end() : struck.end() + 1].isalnum())

    return _STRUCK.sub(gap, text).strip() if STROKE in text else text

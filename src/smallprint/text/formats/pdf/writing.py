"""Write paragraphs and table rows as one text, noting where each page starts."""

from collections.abc import Iterator

from smallprint.text.blocks import BULLET, MARKER
from smallprint.text.content import Extracted
from smallprint.text.formats.pdf.geometry import TableRow
from smallprint.text.formats.pdf.hyphens import Hyphens
from smallprint.text.formats.pdf.paragraphs import Line, Paragraph

_MOST_NESTING = 8


def write(blocks: list[Paragraph | TableRow], page_count: int) -> Extracted:
    pieces: list[str] = []
    page_starts = [0]
    length = 0
    for page, piece in _pieces(blocks):
        page_starts += [length] * (page + 1 - len(page_starts))
        pieces.append(piece)
        length += len(piece)
    page_starts += [length] * (page_count - len(page_starts))
    return Extracted("".join(pieces), tuple(page_starts))


def _pieces(blocks: list[Paragraph | TableRow]) -> Iterator[tuple[int, str]]:
    """Yield each piece of text with its page. Separators get page 0, so that they start no page."""
    hyphens = Hyphens(text for block in blocks for text in _texts(block))
    open_items: list[float] = []
    previous = None
    for index, block in enumerate(blocks):
        kind = "row" if isinstance(block, TableRow) else _marker(block[0])
        if index:
            yield 0, "\n" if kind == previous and kind in ("row", BULLET) else "\n\n"
        previous = kind
        if isinstance(block, TableRow):
            cells = ("".join(_unwrap(cell, hyphens)) for cell in block.cells)
            yield block.page, f"| {' | '.join(cells)} |"
            continue
        first = block[0]
        # Numbers are often aligned on the right, so one list's items start up to an em apart.
        while open_items and first.indent < open_items[-1] + first.fragment.size:
            open_items.pop()
        yield first.column.page, "  " * min(len(open_items), _MOST_NESTING) if kind else ""
        if kind:
            open_items.append(first.indent)
        pages = (line.column.page for line in block)
        yield from zip(pages, _unwrap(_texts(block), hyphens), strict=True)


def _marker(line: Line) -> str | None:
    match = MARKER.match(line.fragment.text)
    return match.lastgroup if match else None


def _texts(block: Paragraph | TableRow) -> list[str]:
    if isinstance(block, TableRow):
        return [text for cell in block.cells for text in cell]
    return [line.fragment.text for line in block]


def _unwrap(lines: list[str], hyphens: Hyphens) -> Iterator[str]:
    for line, following in zip(lines, [*lines[1:], ""], strict=False):
        text = "".join(hyphens.joint(line, following)) if following else line
        yield text.replace("\xad", "")

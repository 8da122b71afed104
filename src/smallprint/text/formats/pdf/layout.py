"""Turn the fragments on a PDF's pages into a text in reading order."""

from collections import deque
from collections.abc import Iterator

from smallprint.text.content import Extracted
from smallprint.text.formats.pdf.cleaning import clean_page
from smallprint.text.formats.pdf.columns import split_columns
from smallprint.text.formats.pdf.furniture import strip_furniture
from smallprint.text.formats.pdf.geometry import Column, Page, Row, TableRow, as_line, runs_on
from smallprint.text.formats.pdf.paragraphs import Paragraph, find_paragraphs
from smallprint.text.formats.pdf.spacing import Spacing, join_justified
from smallprint.text.formats.pdf.striking import without_struck_out
from smallprint.text.formats.pdf.tables import split_tables
from smallprint.text.formats.pdf.writing import write

_Block = Paragraph | TableRow


def lay_out(pages: list[Page]) -> Extracted:
    cleaned = [clean_page(page) for page in pages]
    spacing = Spacing([rows for rows, _ in cleaned])
    bodies, running_clauses = strip_furniture([rows for rows, _ in cleaned], spacing)
    parts: list[Column | TableRow] = []
    notes: list[_Block] = []
    seen: set[tuple[str, ...]] = set()
    for page, (rows, next_rows) in enumerate(zip(bodies, [*bodies[1:], []], strict=True)):
        end = _footnotes_start(rows, next_rows)
        parts += _parts(rows[:end], page, spacing)
        for note in (rows[end:], running_clauses.get(page, []), *cleaned[page][1]):
            if (wording := tuple(as_line(row).text for row in note)) not in seen:
                seen.add(wording)
                notes += find_paragraphs(_parts(note, page, spacing), spacing)
    blocks = _with_notes(find_paragraphs(parts, spacing), notes)
    return write(list(without_struck_out(blocks)), len(pages))


def _parts(rows: list[Row], page: int, spacing: Spacing) -> list[Column | TableRow]:
    return [
        part
        for column, shift in split_columns(list(map(join_justified, rows)), spacing)
        for part in split_tables(column, page, shift, spacing)
    ]


def _footnotes_start(rows: list[Row], next_rows: list[Row]) -> int:
    """Find footnotes: small type between the halves of a sentence that spans two pages."""
    if next_rows:
        following = next_rows[0][0]
        for index in reversed(range(len(rows))):
            if (line := as_line(rows[index])).size > 0.92 * following.size:
                return index + 1 if runs_on(line, following) else len(rows)
    return len(rows)


def _with_notes(body: Iterator[_Block], notes: list[_Block]) -> Iterator[_Block]:
    """Put each page's notes after the last paragraph that ends on it."""
    waiting = deque(notes)
    for block in body:
        first, last = _pages(block)
        while waiting and (page := _pages(waiting[0])[0]) < last and page <= first:
            yield waiting.popleft()
        yield block
    yield from waiting


def _pages(block: _Block) -> tuple[int, int]:
    if isinstance(block, TableRow):
        return block.page, block.page
    return block[0].column.page, block[-1].column.page

"""Services side by side in a terminal. Colour only repeats what the words say."""

import re
import textwrap
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from rich.cells import cell_len, chop_cells, set_cell_size
from rich.text import Text

from smallprint.analysis.side_by_side.table import SideBySide
from smallprint.render.side_by_side.caveats import NOT_A_NO, left_out_words, legend, problems
from smallprint.render.side_by_side.outline import Entry, Line, outline
from smallprint.report import NOTICE

_NARROWEST, _WIDEST = 20, 160
_NARROWEST_COLUMN, _WIDEST_COLUMN, _NARROWEST_TITLE, _GAP = 13, 22, 28, 2
_MOST_VALUES, _TALLEST_CELL = 4, 3
# A narrow column has room only for the part of an address that tells it from the others.
_SCHEME = re.compile(r"^(https?://)?(www\.)?")
_RATING_STYLES = {"blocker": "red", "bad": "yellow", "good": "green"}


def to_terminal(table: SideBySide, width: int, closing: Sequence[str], *, quotes: bool) -> Text:
    """With `quotes`, every value is given, and has a footnote."""
    page = outline(table, None if quotes else _MOST_VALUES)
    grid = _Grid(page.names, min(max(width, _NARROWEST), _WIDEST), quotes)
    graded = (f"{name}: {grade}" for name, grade in zip(grid.names, page.grades, strict=True))
    lines = [
        *(line for words in graded for line in grid.paragraph(words, "bold", hanging=3)),
        *grid.paragraph(f"{NOTICE} {NOT_A_NO}", "dim"),
        *(line for problem in problems(table) for line in grid.paragraph(problem, "red")),
    ]
    for section in page.sections:
        heading = f"{section.heading.upper()} ({len(section.lines)})"
        lines += [Text(), *grid.header(heading)]
        lines += (each for line in section.lines for each in grid.row(line))
    if quotes and page.notes:
        lines += [Text(), Text("QUOTES", "bold")]
        for note in page.notes:
            words = f"[{note.number}] {note.service}: {note.quote} ({note.place})"
            lines += grid.paragraph(words, hanging=4)
    hints = [
        "" if quotes or not page.notes else "Add --quotes for every value and its quote.",
        f"{left_out_words(table)} Add --unsure for those too." if table.left_out else "",
    ]
    lines.append(Text())
    for words in filter(None, (*legend(table), *closing, *hints)):
        lines += grid.paragraph(words, "dim")
    return Text("\n").join([*lines, Text()])


class _Grid:
    """Columns of equal width. A row that they cannot hold becomes a list, with a line a service."""

    def __init__(self, names: Sequence[str], width: int, quotes: bool) -> None:
        self.names = [f"{number}. {name}" for number, name in enumerate(names, 1)]
        self._labels = [f"{n}. {_SCHEME.sub('', name)}" for n, name in enumerate(names, 1)]
        self._width, self._quotes = width, quotes
        share = (width - _NARROWEST_TITLE) // len(names)
        self._has_titles_beside = share >= _NARROWEST_COLUMN
        self._column = min(
            share if self._has_titles_beside else width // len(names), _WIDEST_COLUMN
        )
        self._title = width - self._column * len(names)
        self._has_columns = self._column >= _NARROWEST_COLUMN

    def paragraph(
        self, words: str, style: str = "", indent: int = 0, hanging: int = 0
    ) -> list[Text]:
        first, *rest = _wrapped(words, self._width - indent - hanging)
        lines = [" " * indent + first, *(" " * (indent + hanging) + line for line in rest)]
        return [Text(line, style) for line in lines]

    def header(self, heading: str) -> Iterator[Text]:
        if not self._has_columns:
            yield Text(heading, "bold")
            return
        names = [_shortened(name, self._column - _GAP) for name in self._labels]
        yield from self._across(heading, "bold", [([name], "bold") for name in names])
        yield Text("-" * self._width, "dim")

    def row(self, line: Line) -> Iterator[Text]:
        rating = line.row.rating
        title = f"{line.title} ({rating})" if rating else line.title
        style = _RATING_STYLES.get(rating or "", "")
        cells = [(self._words(e), "" if e.state == "found" else "dim") for e in line.entries]
        room = max(self._column - _GAP, _NARROWEST_COLUMN - 1)
        wrapped = [(_wrapped(words, room), tone) for words, tone in cells]
        is_tall = any(len(lines) > _TALLEST_CELL for lines, _ in wrapped)
        # An address that is broken over two lines cannot be copied.
        breaks_a_word = any(cell_len(word) > room for words, _ in cells for word in words.split())
        if self._has_columns and not (line.row.kind == "fact" and (is_tall or breaks_a_word)):
            yield from self._across(title, style, wrapped)
            return
        yield from self.paragraph(title, style)
        for entry, (words, tone) in zip(line.entries, cells, strict=True):
            yield from self.paragraph(f"{entry.service}: {words}", tone, indent=4, hanging=2)

    def _across(
        self, title: str, style: str, cells: Sequence[tuple[list[str], str]]
    ) -> Iterator[Text]:
        titles = []
        if self._has_titles_beside:
            first, *rest = _wrapped(title, self._title - _GAP - 2)
            titles = [first, *(f"  {line}" for line in rest)]
        else:
            yield from self.paragraph(title, style)
        for own, *parts in zip_longest(titles, *(lines for lines, _ in cells), fillvalue=""):
            text = Text.assemble((set_cell_size(own, self._title), style))
            for part, (_, tone) in zip(parts, cells, strict=True):
                text.append(set_cell_size(part, self._column), tone)
            text.rstrip()
            yield text

    def _words(self, entry: Entry) -> str:
        values = [
            f"{value.words} [{value.note.number}]" if self._quotes and value.note else value.words
            for value in entry.values
        ]
        words = "; ".join(values) + (f" and {entry.more} more" if entry.more else "")
        return f"{words} ({entry.remark})" if entry.remark else words


def _wrapped(words: str, width: int) -> list[str]:
    """Some scripts' characters take two places, which `textwrap` does not know."""
    lines = textwrap.wrap(words, width, break_on_hyphens=False)
    return [part for line in lines for part in chop_cells(line, max(width, 2))] or [""]


def _shortened(name: str, width: int) -> str:
    return name if cell_len(name) <= width else f"{set_cell_size(name, width - 1)}…"

"""Find the rows of a document's Markdown and HTML tables, each with its table's header."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from smallprint.text.markup import clean

_ROW = re.compile(
    r"(?:^|(?<=\r)) {0,3}(?P<piped>\|[^\r\n]*)"
    r"|<tr\b[^<>]*>(?P<tagged>(?:[^<]|<(?!/?(?:tr|table)\b))*+)",
    re.IGNORECASE | re.MULTILINE,
)
_PIPE = re.compile(r"(?<!\\)\|")
_CELL_TAG = re.compile(r"<t[dh]\b[^<>]*>", re.IGNORECASE)
_RULE = re.compile(r"[-=:| ]*-[-=:| ]*")
_BETWEEN_ROWS = re.compile(r"(?:\s|</?(?:tr|tbody|thead|tfoot)\b[^<>]*>)*+", re.IGNORECASE)
_LONGEST_HEADER_CELL_WORDS, _LONGEST_ROW_CHARS = 14, 5_000

_NO = re.compile(
    r"(?:no|n|none|never|false|(?:we |it is )?(?:do )?(?:not|never|don't)(?: \w+){1,3}"
    r"|[✗✘✖✕❌🚫☒].?)"
    r"(?:[.!*]*| ?[-.,;:(] ?(?!.*\b(?:but|except|unless|however)\b).*)",
    re.IGNORECASE,
)
_YES = re.compile(r"(?:yes|y|true|sometimes)\b|[✓✔✅☑]", re.IGNORECASE)
_ASKS_IF_DONE = re.compile(r"collect|gather|obtain|\bused?\?|\bdo we\b|\bappl(?:y|ies)", re.I)
# A no in these columns leaves the rest of the row true: the data is collected, but not sold.
_ASKS_ABOUT_SHARING = re.compile(r"\bs(?:old|ell|ale|har)|disclos|third|recipient", re.I)
_ASKS_SOMETHING_ELSE = re.compile(
    r"requir|mandatory|option|essential|necessary|\bopt|consent|encrypt|sensitive|linked|retention"
    r"|expir|duration|disable|turn|refuse|control|choice",
    re.IGNORECASE,
)
_DEFINITION_COLUMNS = re.compile(
    r"(?:terms?|words?|phrase)\|.*|[^|]*\|(?:meaning|definition|what it means)s?", re.I
)


@dataclass(frozen=True)
class TableRow:
    """`header` is empty if the table has none. A header row has its own cells as `header`."""

    start: int
    end: int
    cells: tuple[str, ...]
    header: tuple[str, ...]

    @property
    def is_header(self) -> bool:
        return self.cells == self.header

    @property
    def defines_a_term(self) -> bool:
        return bool(_DEFINITION_COLUMNS.fullmatch("|".join(self.header)))

    @cached_property
    def is_denied(self) -> bool:
        """Whether the row is answered no, as in "Biometric data | Collected: No"."""
        columns = [
            (name, cell)
            for name, cell in self._named_cells[1:]
            if (_NO.fullmatch(cell) or _YES.match(cell)) and not _ASKS_SOMETHING_ELSE.search(name)
        ]
        deciding = [
            cell
            for name, cell in columns
            if _ASKS_IF_DONE.search(name) and not _ASKS_ABOUT_SHARING.search(name)
        ] or [
            cell
            for name, cell in columns
            if len(self.cells) == 2 or not _ASKS_ABOUT_SHARING.search(name)
        ]
        return bool(deciding) and not any(map(_YES.match, deciding))

    @cached_property
    def text(self) -> str:
        return " | ".join(f"{name}: {cell}" if name else cell for name, cell in self._named_cells)

    @property
    def _named_cells(self) -> list[tuple[str, str]]:
        names = self.header if len(self.header) == len(self.cells) else ("",) * len(self.cells)
        return list(zip(names, self.cells, strict=True))


def table_rows(text: str) -> Iterator[TableRow]:
    """Yield them in order. A row with one cell, or a very long one, only lays out the page."""
    header: tuple[str, ...] | None = None
    previous_end = 0
    for match in _ROW.finditer(text):
        between = text[previous_end : match.start()]
        if not _BETWEEN_ROWS.fullmatch(between) or _starts_a_table(text, match):
            header = None
        previous_end = match.end()
        if len(match[0]) > _LONGEST_ROW_CHARS or _RULE.fullmatch(match["piped"] or ""):
            continue
        cells = _cells(match)
        if len(cells) > 1 and any(cells):
            if header is None:
                header = cells if _could_be_a_header(cells) else ()
            yield TableRow(match.start(), match.end(), cells, header)


def _starts_a_table(text: str, row: re.Match[str]) -> bool:
    """In Markdown, a rule of dashes follows the header."""
    following = text[row.end() : row.end() + 40].split(maxsplit=0)
    return bool(row["piped"] and following and re.match(r"\|[ :]*--", following[0]))


def _cells(row: re.Match[str]) -> tuple[str, ...]:
    if row["piped"]:
        cells = _PIPE.split(row["piped"].rstrip().removeprefix("|").removesuffix("|"))
    else:
        cells = _CELL_TAG.split(row["tagged"])[1:]
    return tuple(map(clean, cells))


def _could_be_a_header(cells: tuple[str, ...]) -> bool:
    return not any(
        len(cell.split()) > _LONGEST_HEADER_CELL_WORDS
        or cell.endswith(".")
        or _NO.fullmatch(cell)
        or _YES.match(cell)
        for cell in cells[1:]
    )

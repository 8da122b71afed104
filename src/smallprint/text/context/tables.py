"""Find the rows of a document's Markdown and HTML tables, each with its table's header."""

import re
from collections.abc import Iterator

from smallprint.text.context.rows import TableRow, says_no, says_yes
from smallprint.text.languages import ENGLISH, Words
from smallprint.text.markup import clean

_ROW = re.compile(
    r"(?<![^\r\n]) {0,3}(?P<piped>\|[^\r\n]*)"
    r"|<tr\b[^<>]*>(?P<tagged>(?:[^<]|<(?!/?(?:tr|table)\b))*+)",
    re.IGNORECASE,
)
_PIPE = re.compile(r"(?<!\\)\|")
_CELL_TAG = re.compile(r"<t[dh]\b[^<>]*>", re.IGNORECASE)
_PLAIN_WORDS = re.compile(r"(?:[A-Za-z0-9,.;()/?]++ ?)*+")
_LETTERS = re.compile(r"[^\W\d_]{2}")
_RULE_FOLLOWS = re.compile(r"(?:\r?\n|\r) {0,3}\|[ :]*-+[ :]*\|")
_BETWEEN_ROWS = re.compile(r"(?:\s|</?(?:tr|tbody|thead|tfoot)\b[^<>]*>)*+", re.IGNORECASE)
# A row that is too long to join is written as paragraphs, and the table goes on after it.
_ENDS_A_TABLE = re.compile(r"[\r\n]#|</?table|:\s*+\Z", re.IGNORECASE)
_COLUMN_NAME = Words(r"\b<tables.column_names>|\?$")
_LONGEST_HEADER_CELL_WORDS, _LONGEST_ROW_CHARS = 20, 5_000


def table_rows(text: str, language: str = ENGLISH) -> Iterator[TableRow]:
    """Yield them in order. A row with one cell, or a very long one, only lays out the page."""
    if "|" not in text and "<tr" not in text and "<TR" not in text:
        return
    header: tuple[str, ...] = ()
    previous_end, is_first, goes_on = 0, True, False
    for match in _ROW.finditer(text):
        if not _BETWEEN_ROWS.fullmatch(between := text[previous_end : match.start()]):
            is_first = True
            goes_on = len(between) < _LONGEST_ROW_CHARS and not _ENDS_A_TABLE.search(between)
        previous_end = match.end()
        if len(match[0]) > _LONGEST_ROW_CHARS or not _LETTERS.search(match[0]):
            continue
        if len(cells := _cells(match)) < 2:
            continue
        could_be_header = _is_marked_as_header(text, match) or (
            is_first and _names_columns(cells, language)
        )
        if could_be_header and not _has_an_answer(cells, language):
            header = cells
        elif is_first and not (goes_on and _has_an_answer(cells, language)):
            header = ()
        is_first = False
        yield TableRow(match.start(), match.end(), cells, header, language)


def _cells(row: re.Match[str]) -> tuple[str, ...]:
    if row["piped"]:
        cells = _PIPE.split(row["piped"].rstrip().removeprefix("|").removesuffix("|"))
    else:
        cells = _CELL_TAG.split(row["tagged"])[1:]
    # Cleaning is slow, and most cells have no markup.
    return tuple(
        cell if _PLAIN_WORDS.fullmatch(cell) else clean(cell) for cell in map(str.strip, cells)
    )


def _is_marked_as_header(text: str, row: re.Match[str]) -> bool:
    if row["piped"]:
        return bool(_RULE_FOLLOWS.match(text, row.end()))
    return "<td" not in row["tagged"].lower()


def _has_an_answer(cells: tuple[str, ...], language: str) -> bool:
    # "Collected" and "No." can also be the names of columns.
    answers = cells[1:] if cells[0] == "No." or " " in cells[0] else cells
    return any(
        says_no(cell, language) or says_yes(cell, language)
        for cell in answers
        if cell.lower() != "collected"
    )


def _names_columns(cells: tuple[str, ...], language: str) -> bool:
    """Extracted tables do not mark their headers, so only the words can tell."""
    words = [len(cell.split()) for cell in cells]
    if max(words) > _LONGEST_HEADER_CELL_WORDS or any(cell.endswith(".") for cell in cells[1:]):
        return False
    named = [not cell or bool(_COLUMN_NAME[language].search(cell)) for cell in cells]
    terse = max(words) <= 2 or (words[-1] <= 3 and any(named))
    return terse or 2 * sum(named) > len(cells)

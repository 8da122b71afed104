"""Services side by side as plain text, which each output format must still escape."""

from collections.abc import Iterator
from dataclasses import dataclass
from textwrap import shorten
from typing import cast

from smallprint.analysis.side_by_side.column import Cell, Column, Quoted, State
from smallprint.analysis.side_by_side.table import AGREEMENTS, Agreement, Row, SideBySide
from smallprint.render.certainty import grade_badge, grade_words
from smallprint.render.facts import FACT_LABELS, fact_in_words, value_in_words
from smallprint.render.outline import line_at, printable
from smallprint.report import Fact, FactKind
from smallprint.text.quote_contexts import plain_quote

_HEADINGS: dict[Agreement, str] = {
    "different": "Differences",
    "unclear": "May differ",
    "same": "Alike",
}
_STATES: dict[State, str] = {
    "found": "Found",
    "unsure": "Unsure",
    "not_found": "Not found",
    "not_checked": "Not checked",
    "not_read": "Not read",
}
_OF_DATA = {"data_collected": "Collected", "data_not_collected": "Says it is not collected"}
_LONGEST_HEADING = 120


@dataclass(frozen=True)
class Note:
    """A quote, numbered in the order in which the table first refers to it."""

    number: int
    service: str
    quote: str
    place: str
    language: str | None


@dataclass(frozen=True)
class Value:
    words: str
    quoted: Quoted | None = None
    note: Note | None = None


@dataclass(frozen=True)
class Entry:
    """One cell in words. `more` counts the values that are left out."""

    service: str
    column: Column
    state: State
    values: list[Value]
    remark: str
    more: int


@dataclass(frozen=True)
class Line:
    row: Row
    title: str
    entries: list[Entry]


@dataclass(frozen=True)
class Section:
    heading: str
    lines: list[Line]


@dataclass(frozen=True)
class Outline:
    names: list[str]
    grades: list[str]
    sections: list[Section]
    notes: list[Note]


def outline(table: SideBySide, most_values: int | None = None) -> Outline:
    names = [one_line(column.name) for column in table.columns]
    notes: dict[tuple[str, int, int, int], Note] = {}

    def noted(service: str, column: Column, words: str, quoted: Quoted | None) -> Value:
        if not quoted:
            return Value(words)
        key = (service, quoted.document, quoted.start, quoted.end)
        if key not in notes:
            place, language = _place(column, quoted), column.documents[quoted.document].language
            notes[key] = Note(len(notes) + 1, service, _quote(quoted), place, language)
        return Value(words, quoted, notes[key])

    def entry(service: str, column: Column, row: Row, cell: Cell) -> Entry:
        stated = list(_stated(column, row, cell))
        values = [noted(service, column, *each) for each in stated[:most_values]]
        remark = _remark(column, row, cell)
        return Entry(service, column, cell.state, values, remark, len(stated) - len(values))

    def line(row: Row) -> Line:
        cells = zip(names, table.columns, row.cells, strict=True)
        return Line(row, title_of(row), [entry(n, column, row, cell) for n, column, cell in cells])

    sections = [
        Section(_HEADINGS[agreement], [line(r) for r in table.rows if r.agreement == agreement])
        for agreement in AGREEMENTS
    ]
    return Outline(
        names,
        [_grade(column) for column in table.columns],
        [section for section in sections if section.lines],
        list(notes.values()),
    )


def title_of(row: Row) -> str:
    match row.kind:
        case "grade":
            return "Provisional grade"
        case "reviewed_grade":
            return "Reviewed grade"
        case "fact":
            return FACT_LABELS[cast(FactKind, row.id)]
        case "data_type":
            return f"Your data: {value_in_words('data_collected', row.id)}"
    return one_line(row.title)


def one_line(text: str) -> str:
    return printable(" ".join(text.split()))


def _grade(column: Column) -> str:
    """Say a service's grade beside its name, since the row of grades comes last if they agree."""
    if column.stored and column.stored.reviewed_grade:
        return f"reviewed grade {column.stored.reviewed_grade}"
    if not (column.grade and column.grade.letter):
        return "no grade" if column.is_read else "not read"
    words = f"provisional grade {grade_badge(column.grade)}"
    return words if column.is_complete else f"{words}, partly read"


def _stated(column: Column, row: Row, cell: Cell) -> Iterator[tuple[str, Quoted | None]]:
    """Yield each of the cell's values in words, with its quote."""
    if row.kind == "grade" and column.is_read:
        yield (column.grade and grade_words(column.grade)) or "No grade", None
    elif row.kind == "reviewed_grade":
        yield (column.stored and column.stored.reviewed_grade) or "Not reviewed", None
    elif not cell.quotes:
        yield _STATES[cell.state], None
    for quoted in cell.quotes:
        if isinstance(quoted, Fact):
            yield _OF_DATA.get(quoted.kind) or one_line(fact_in_words(quoted)), quoted
        else:
            yield _STATES[cell.state], quoted


def _remark(column: Column, row: Row, cell: Cell) -> str:
    if row.kind == "reviewed_grade":
        return ""
    if cell.reviewed:
        return "reviewed"
    if cell.outweighed:
        return "outweighed"
    if row.kind == "case" and cell.quotes:
        language = column.documents[cell.quotes[0].document].language
        if any(each.experimental and each.language == language for each in column.languages):
            return "experimental"
    depends_on_all = cell.state == "not_found" or row.kind == "grade"
    return "partly read" if depends_on_all and column.is_read and not column.is_complete else ""


def _quote(quoted: Quoted) -> str:
    quote = f"“{plain_quote(quoted.quote)}”"
    return one_line(f"[{quoted.lead_in}] {quote}" if quoted.lead_in else quote)


def _place(column: Column, quoted: Quoted) -> str:
    document = column.documents[quoted.document]
    place = document.source
    if column.stored:
        place += f" (document {column.stored.document_ids[quoted.document]})"
    elif quoted.page:
        place += f", page {quoted.page}"
    elif not (document.extractor or document.url):
        place += f":{line_at(document.text or '', quoted.start)}"
    if quoted.heading:
        place += f", under “{shorten(quoted.heading, _LONGEST_HEADING, placeholder='…')}”"
    return one_line(place)

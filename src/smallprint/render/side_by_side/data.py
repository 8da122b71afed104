"""Services side by side for programs and spreadsheets: JSON and CSV."""

import csv
import io
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import Any

from smallprint.analysis.side_by_side.column import Column
from smallprint.analysis.side_by_side.table import Row, SideBySide
from smallprint.files import inert_cell
from smallprint.render.side_by_side.caveats import NOT_A_NO
from smallprint.render.side_by_side.outline import Entry, outline, title_of
from smallprint.report import NOTICE

SCHEMA = 1
_DOCUMENT_KEYS = ("source", "status", "message", "language", "url")


def to_json(table: SideBySide, model: str, cannot_vouch_for: Sequence[int]) -> dict[str, Any]:
    return {
        "schema": SCHEMA,
        "notice": f"{NOTICE} {NOT_A_NO}",
        "model": model,
        "services": [_service(column) for column in table.columns],
        "rows": [_row(row) for row in table.rows],
        "left_out": table.left_out,
        "cannot_vouch_for": list(cannot_vouch_for),
    }


def to_csv(table: SideBySide) -> str:
    """The services' values are next to each other, and then come their quotes."""
    page = outline(table)
    quotes = (f"{name}: quote" for name in page.names)
    rows: list[list[object]] = [
        ["agreement", "kind", "id", "title", "rating", *page.names, *quotes]
    ]
    for line in (line for section in page.sections for line in section.lines):
        about = [line.row.agreement, line.row.kind, line.row.id, line.title, line.row.rating]
        cells = [*map(_values, line.entries), *("\n".join(_quotes(e)) for e in line.entries)]
        rows.append([*about, *cells])
    file = io.StringIO()
    csv.writer(file).writerows([inert_cell(cell) for cell in row] for row in rows)
    return f"\N{BYTE ORDER MARK}{file.getvalue()}"  # Without the mark, Excel does not read UTF-8.


def _service(column: Column) -> dict[str, Any]:
    return {
        "name": column.name,
        "complete": column.is_complete,
        "grade": column.grade and asdict(column.grade),
        "documents": [{key: getattr(d, key) for key in _DOCUMENT_KEYS} for d in column.documents],
        "languages": [asdict(each) for each in column.languages],
        "stored": column.stored and asdict(column.stored),
    }


def _row(row: Row) -> dict[str, Any]:
    return {
        "kind": row.kind,
        "id": row.id,
        "title": title_of(row),
        "rating": row.rating,
        "agreement": row.agreement,
        "cells": [asdict(cell) for cell in row.cells],
    }


def _values(entry: Entry) -> str:
    words = "\n".join(value.words for value in entry.values)
    return f"{words} ({entry.remark})" if entry.remark else words


def _quotes(entry: Entry) -> Iterator[str]:
    return (f"{value.note.quote} ({value.note.place})" for value in entry.values if value.note)

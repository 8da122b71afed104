"""A scan as one long table: a row for each finding, Fact and Answer."""

import json
import os
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import IO, Any

from smallprint.files import write_spreadsheet
from smallprint.scanning.item import Item, Key
from smallprint.scanning.matrix import outcome, plain_cell

_OWN_COLUMNS = (
    *("id", "source", "status", "provisional_grade", "type", "key", "title", "rating"),
    *("found", "shown", "probability", "score", "value", "days", "subject"),
    *("quote", "lead_in", "heading", "document", "page", "start", "end", "message"),
)
_CLASH_PREFIX = "input_"
_DURATION = re.compile(r"(PT?)(\d+(?:\.\d+)?)([A-Z])")
_DAYS = {"PY": 365, "PM": 365 / 12, "PW": 7, "PD": 1, "PTH": 1 / 24, "PTM": 1 / 1440}

Row = dict[str, Any]


class RowTable:
    """Rows wait in a temporary file, so that a large scan's quotes do not fill the memory."""

    def __init__(self, waiting: IO[bytes]) -> None:
        self._waiting = waiting
        self._offsets: dict[Key, int] = {}

    def add(self, item: Item, report: Mapping[str, Any]) -> None:
        self._offsets[item.key] = self._waiting.seek(0, os.SEEK_END)
        self._waiting.write(json.dumps(_rows(report)).encode() + b"\n")

    def write(self, path: Path, items: Sequence[Item]) -> None:
        """Write the rows in the order of `items`, with the columns of the items' own tables."""
        carried = list(dict.fromkeys(name for item in items for name in item.other_cells))
        header = [*_OWN_COLUMNS, *_without_clashes(carried)]
        write_spreadsheet(path, header, (row for i in items for row in self._cells(i, carried)))

    def _cells(self, item: Item, carried: Sequence[str]) -> Iterator[list[object]]:
        self._waiting.seek(self._offsets[item.key])
        others = [plain_cell(item.other_cells.get(name)) for name in carried]
        for row in json.loads(self._waiting.readline()):
            row |= {"id": plain_cell(item.id), "source": item.source}
            own = (row.get(name) for name in _OWN_COLUMNS)
            yield [*(int(cell) if isinstance(cell, bool) else cell for cell in own), *others]


def _rows(report: Mapping[str, Any]) -> list[Row]:
    """Each unread document has a row, and so has an input that would otherwise have none."""
    documents, whole = report["documents"], outcome(report)
    rows = [
        *(each | {"type": "finding", "key": each["case_id"]} for each in report["findings"]),
        *map(_fact_row, report["facts"]),
        *(
            each | {"type": "answer", "key": each["question"], "title": each["statement"]}
            for each in report.get("answers", ())
        ),
        *(
            {"type": "unread", "document": index, "message": document["message"]}
            for index, document in enumerate(documents)
            if document["status"] != "ok"
        ),
    ] or [{"type": "nothing", "document": 0}]
    common = {"status": whole.status, "provisional_grade": whole.letter}
    return [row | common | {"document": documents[row["document"]]["source"]} for row in rows]


def _fact_row(fact: Row) -> Row:
    title = fact["kind"].replace("_", " ").capitalize().replace("Ai ", "AI ")
    return fact | {"type": "fact", "key": fact["kind"], "title": title, "days": _days(fact)}


def _days(fact: Row) -> float | None:
    """A spreadsheet can neither sort nor average values such as P6M and P30D."""
    parts = _DURATION.fullmatch(str(fact["value"]))
    if not parts or not (unit := _DAYS.get(parts[1] + parts[3])):
        return None
    days = round(float(parts[2]) * unit, 3)
    return int(days) if days.is_integer() else days


def _without_clashes(names: Sequence[str]) -> Iterator[str]:
    """Letter case does not tell names apart, because databases and pivot tables ignore it."""
    taken = set(_OWN_COLUMNS)
    given = {name.casefold() for name in names}
    for name in names:
        free = name
        while free.casefold() in taken or (free != name and free.casefold() in given):
            free = _CLASH_PREFIX + free
        taken.add(free.casefold())
        yield free

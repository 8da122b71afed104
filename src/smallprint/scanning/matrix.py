"""A scan as one table for a spreadsheet: a row for each document and a column for each Case."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from smallprint.files import write_spreadsheet
from smallprint.scanning.item import Item
from smallprint.text.language import ENGLISH

# An earlier packaged model reported on these Cases, so programs may expect their columns.
FORMER_COLUMNS = (131, 192, 196, 213, 305, 322, 327, 385)


@dataclass(frozen=True, slots=True)
class Outcome:
    """A report, reduced to what the table needs.

    `status` is the first document status that is not "ok", or else "ok". `read` means that at least
    one document was read.
    """

    status: str
    read: bool
    letter: str | None
    found: tuple[int, ...]
    not_checked: tuple[int, ...] = ()


def outcome(report: Mapping[str, Any]) -> Outcome:
    statuses = [document["status"] for document in report["documents"]]
    # The columns are the Cases that are checked in English, so only other languages leave gaps.
    foreign = any(each["language"] != ENGLISH for each in report.get("languages", ()))
    return Outcome(
        status=next((status for status in statuses if status != "ok"), "ok"),
        read="ok" in statuses,
        letter=report["grade"]["letter"],
        found=tuple(finding["case_id"] for finding in report["findings"] if finding["found"]),
        not_checked=tuple(report["not_checked"]) if foreign else (),
    )


def plain_cell(value: object) -> object:
    """A JSON table can hold lists and objects, which are written as JSON."""
    return value if isinstance(value, str | int | float | None) else json.dumps(value)


def write_matrix(
    path: Path, rows: Iterable[tuple[Item, Outcome]], covered: Sequence[int], former: Sequence[int]
) -> None:
    """A cell is 1 for found, 0 for not found, and empty when the Case was not checked."""
    cases = sorted({*covered, *former})

    def cells(item: Item, outcome: Outcome) -> list[object]:
        checked = set(covered).difference(outcome.not_checked) if outcome.read else ()
        found = [int(case in outcome.found) if case in checked else None for case in cases]
        return [plain_cell(item.id), item.source, outcome.status, outcome.letter, *found]

    header = ["id", "source", "status", "provisional_grade", *(f"case_{case}" for case in cases)]
    write_spreadsheet(path, header, (cells(*row) for row in rows))

"""The corpus folder that a candidate learns from: the store, and what only a corpus holds."""

import hashlib
import json
from collections.abc import Callable
from pathlib import Path

from smallprint.store.models import Point, Reason, Status
from smallprint.store.transfer.folder import export_folder
from smallprint.training.tables import Row, read_table

_BY_DOCUMENT = ("judgments", "validation")


def labels_hash() -> str:
    """Changes when a label does. Pending Points, duplicates and machine approvals are none."""
    labels = Point.objects.filter(status__in=(Status.APPROVED, Status.DECLINED)).exclude(
        decline_reason__in=(Reason.DUPLICATE, Reason.BETTER_QUOTE)
    )
    digest = hashlib.sha256()
    for row in labels.order_by("pk").values_list("pk", "case", "status", "quote_text").iterator():
        digest.update(ascii(row).encode())
    return digest.hexdigest()[:16]


def write_material(folder: Path, supplement: Path | None) -> None:
    """Rows that point into a text are taken from `supplement` only if the store has that text."""
    export_folder(folder, with_history=False)
    if not supplement:
        return
    same = {id for id, _ in _texts(folder) & _texts(supplement)}
    _copy("quotes", supplement, folder, lambda row: True)
    for table in _BY_DOCUMENT:
        _copy(table, supplement, folder, lambda row: row.get("document_id") in same)


def _texts(folder: Path) -> set[tuple[int, int]]:
    return set(read_table(folder, "documents", lambda row: (row["id"], hash(row.get("text")))))


def _copy(table: str, source: Path, target: Path, wanted: Callable[[Row], bool]) -> None:
    rows = filter(wanted, read_table(source, table, dict, required=False))
    (target / f"{table}.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))

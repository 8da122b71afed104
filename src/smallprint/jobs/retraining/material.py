"""Build the corpus that a candidate learns from: the store, plus a supplementary corpus."""

import hashlib
import json
from functools import partial
from pathlib import Path

from django.db.models import Q

from smallprint.corpus.tables import JsonRow, find_table, numbered_rows, read_table
from smallprint.store.models import Point, Reason, Review, Status
from smallprint.store.transfer.folder import export_folder
from smallprint.text.language import ENGLISH


def labels_hash() -> str:
    """Return a hash that changes whenever a training label does.

    Pending Points, duplicates and machine approvals are not labels. Nor are Points in other
    languages, which the English model does not learn from.
    """
    labels = Point.objects.filter(status__in=(Status.APPROVED, Status.DECLINED)).exclude(
        decline_reason__in=(Reason.DUPLICATE, Reason.BETTER_QUOTE)
    )
    labels = labels.filter(Q(document__current__language=ENGLISH) | Q(document=None))
    digest = hashlib.sha256()
    for row in labels.order_by("pk").values_list("pk", "case", "status", "quote_text").iterator():
        digest.update(ascii(row).encode())
    return digest.hexdigest()[:16]


def supplement_hash(folder: Path) -> str:
    """Hash the content of the tables that retraining reads from a supplementary corpus.

    The folder's path and its compression do not affect the hash.
    """
    digest = hashlib.sha256()
    for table in ("documents", "judgments", "quotes", "validation"):
        digest.update(table.encode())
        if path := find_table(folder, table):
            for _, row in numbered_rows(path):
                digest.update(json.dumps(row, sort_keys=True).encode())
    return digest.hexdigest()[:16]


def write_material(folder: Path, supplement: Path | None) -> None:
    """Export the store, and add the supplement's quotes, judgments and validation labels.

    Rows with offsets into a text are added only if the store has the same text.
    """
    export_folder(folder, with_history=False)
    if not supplement:
        return
    same = {id for id, _ in _texts(folder) & _texts(supplement)}
    rows = partial(read_table, supplement, parse=dict, required=False)
    judgments, labels = (
        [row for row in rows(name=table) if row.get("document_id") in same]
        for table in ("judgments", "validation")
    )
    tables = {
        "quotes": rows(name="quotes"),
        "judgments": judgments,
        "validation": _overruled(labels),
    }
    for table, kept in tables.items():
        (folder / f"{table}.jsonl").write_text("".join(json.dumps(row) + "\n" for row in kept))


def _texts(folder: Path) -> set[tuple[int, int]]:
    return set(read_table(folder, "documents", lambda row: (row["id"], hash(row.get("text")))))


def _overruled(labels: list[JsonRow]) -> list[JsonRow]:
    """Replace the supplement's labels wherever curators here have decided or reopened a Point."""
    rows = {row["document_id"]: row for row in labels}
    covered = {int(case) for row in labels for case in (*row["positive"], *row["negative"])}
    met = Q(decided_here=True) | Q(reviews__action=Review.Action.REOPEN)
    ours = Point.objects.filter(met, case__in=covered, document__isnull=False)
    for id, case in ours.values_list("document__public_id", "case").distinct():
        points = Point.objects.filter(document__public_id=id, case=case)
        approved = points.filter(status=Status.APPROVED, start__isnull=False)
        spans = list(approved.values_list("start", "end"))
        row = rows.setdefault(id, {"document_id": id, "positive": {}, "negative": []})
        row["positive"].pop(str(case), None)
        if spans:
            row["positive"][str(case)] = spans
            row["negative"] = [other for other in row["negative"] if other != case]
        elif points.filter(decline_reason=Reason.WRONG).exists():
            row["negative"] = sorted({*row["negative"], case})
    return [row for row in rows.values() if row["positive"] or row["negative"]]

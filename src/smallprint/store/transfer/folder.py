"""Import rows from any source, and import and export corpus folders."""

import json
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

from smallprint.corpus.rows import Row
from smallprint.corpus.tables import (
    MANIFEST,
    find_table,
    numbered_rows,
    require_known_format,
)
from smallprint.corpus.writing import is_export, write_corpus
from smallprint.errors import CorpusError
from smallprint.store.transfer import history
from smallprint.store.transfer.columns import TABLES
from smallprint.store.transfer.document_merger import DocumentMerger
from smallprint.store.transfer.merger import MODELS, REFERENCES, Merger, id_field
from smallprint.store.transfer.point_merger import PointMerger
from smallprint.store.transfer.service_merger import ServiceMerger
from smallprint.store.writing import snapshot, writing

_HISTORY = {
    "versions": (history.earlier_versions, history.merge_versions),
    "reviews": (history.reviews, history.merge_reviews),
    "records": (history.records, history.merge_records),
}
_OF_THE_TEXT = {"text": "current__text", "extractor": "current__extractor"}

Outcomes = dict[str, Counter[str]]


def merge_table(
    table: str, rows: Iterable[Row], *, pulled: bool = False, exported: bool = False
) -> Counter[str]:
    """Return how many rows were "new", "changed" and "unchanged". Call this inside `writing`."""
    if table == "documents":
        return DocumentMerger(table, pulled).merge(rows)
    # An export may have names that were stored before there was a limit.
    if table == "services" and not exported:
        return ServiceMerger(table, pulled).merge(rows)
    return (PointMerger if table == "points" else Merger)(table, pulled).merge(rows)


def import_tables(rows_of: Callable[[str], Iterable[Row]], *, exported: bool = False) -> Outcomes:
    """Merge all five tables in one transaction, so that an error leaves the store unchanged."""
    with writing():
        return {table: merge_table(table, rows_of(table), exported=exported) for table in TABLES}


def import_folder(folder: Path) -> Outcomes:
    require_known_format(folder)

    def rows_of(table: str) -> Iterator[Row]:
        if not (path := find_table(folder, table)):
            raise CorpusError(f"{folder} is not a corpus folder: it has no {table}.jsonl(.gz).")
        return (Row(f"{path}, line {line}", cells) for line, cells in numbered_rows(path))

    with writing():
        outcomes = import_tables(rows_of, exported=is_export(folder))
        for table, (_, merge) in _HISTORY.items():
            if (folder / MANIFEST).exists() and find_table(folder, table):
                outcomes[table] = merge(rows_of(table))
    return outcomes


def export_folder(folder: Path, *, with_history: bool = True) -> dict[str, int]:
    """Write the store to a new folder, or over an earlier export. Return each table's size."""
    with snapshot():
        tables = {table: _rows(table) for table in TABLES}
        tables |= {table: rows() for table, (rows, _) in _HISTORY.items() if with_history}
        return write_corpus(folder, tables)


def _rows(name: str) -> Iterator[dict[str, Any]]:
    table = TABLES[name]
    columns = [*table.core, *(column for column in table.columns if column not in table.core)]
    sources = _OF_THE_TEXT | {"id": id_field(name)}
    sources |= {key: f"{key[:-3]}__{id_field(other)}" for key, other in REFERENCES.items()}
    rows = MODELS[name].objects.order_by(id_field(name))
    selected = rows.values_list("extra", *(sources.get(column, column) for column in columns))
    for extra, *cells in selected.iterator(20 if name == "documents" else 2_000):
        row = zip(columns, cells, strict=True)
        kept = {key: cell for key, cell in row if cell is not None or key in table.core}
        yield kept | json.loads(extra or "{}")

"""Import and export corpus folders."""

import gzip
import json
import shutil
import tempfile
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from importlib import metadata
from pathlib import Path
from typing import Any

from smallprint.errors import CorpusError
from smallprint.store.transfer import history
from smallprint.store.transfer.merger import MODELS, REFERENCES, id_field
from smallprint.store.transfer.merging import merge_table
from smallprint.store.transfer.rows import TABLES, Row, spell_moment
from smallprint.store.writing import snapshot, writing
from smallprint.training.tables import (
    FORMAT,
    MANIFEST,
    find_table,
    numbered_rows,
    require_known_format,
)

CREDIT = (
    "Points, Cases and Topics derive from the work of ToS;DR's contributors (https://tosdr.org). "
    "Documents remain their publishers'."
)
LICENCE = "CC BY-SA 3.0 (https://creativecommons.org/licenses/by-sa/3.0/)"
CHANGES = (
    "Rows with ids from 1500000000 were made in Smallprint, and statuses may have been changed "
    "there. Points with an ml_score were suggested by a model, and pending or machine-approved "
    "ones are not labels."
)
_HISTORY = {
    "versions": (history.earlier_versions, history.merge_versions),
    "reviews": (history.reviews, history.merge_reviews),
    "records": (history.records, history.merge_records),
}
_SMALL_TABLES = ("topics", "cases", "services")
_OF_THE_TEXT = {"text": "current__text", "extractor": "current__extractor"}

Outcomes = dict[str, Counter[str]]


def import_tables(rows_of: Callable[[str], Iterable[Row]]) -> Outcomes:
    """Merge all five tables or, after any error, nothing."""
    with writing():
        return {table: merge_table(table, rows_of(table)) for table in TABLES}


def import_folder(folder: Path) -> Outcomes:
    require_known_format(folder)

    def rows_of(table: str) -> Iterator[Row]:
        if not (path := find_table(folder, table)):
            raise CorpusError(f"{folder} is not a corpus folder: it has no {table}.jsonl(.gz).")
        return (Row(f"{path}, line {line}", cells) for line, cells in numbered_rows(path))

    with writing():
        outcomes = import_tables(rows_of)
        for table, (_, merge) in _HISTORY.items():
            if (folder / MANIFEST).exists() and find_table(folder, table):
                outcomes[table] = merge(rows_of(table))
    return outcomes


def export_folder(folder: Path, *, with_history: bool = True) -> dict[str, int]:
    """Write the store to a new folder, or over an earlier export. Return each table's size."""
    _require_ours(folder)
    folder.mkdir(parents=True, exist_ok=True)
    partial = Path(tempfile.mkdtemp(prefix=".partial-", dir=folder))
    try:
        with snapshot():
            tables = {table: _rows(table) for table in TABLES}
            tables |= {table: rows() for table, (rows, _) in _HISTORY.items() if with_history}
            sizes = {table: _write(partial, table, rows) for table, rows in tables.items()}
        manifest = {
            "format": FORMAT,
            "made_by": f"smallprint {metadata.version('smallprint')}",
            "credit": CREDIT,
            "licence": LICENCE,
            "changes": CHANGES,
            "rows": sizes,
        }
        (partial / MANIFEST).write_text(json.dumps(manifest, indent=2) + "\n", "utf-8")
        for file in sorted(partial.iterdir(), key=lambda file: file.name == MANIFEST):
            file.replace(folder / file.name)
    finally:
        shutil.rmtree(partial)
    return sizes


def _require_ours(folder: Path) -> None:
    if not folder.exists() or all(path.name.startswith(".") for path in folder.iterdir()):
        return
    try:
        ours = json.loads((folder / MANIFEST).read_bytes())["made_by"].startswith("smallprint")
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        ours = False
    if not ours:
        raise CorpusError(f"{folder} holds something other than an export. Choose a new folder.")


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


def _write(folder: Path, table: str, rows: Iterable[dict[str, Any]]) -> int:
    encode, count = json.JSONEncoder(default=spell_moment).encode, 0
    path = folder / f"{table}.jsonl{'' if table in _SMALL_TABLES else '.gz'}"
    with (
        path.open("wb") if table in _SMALL_TABLES else gzip.GzipFile(path, "wb", 4, mtime=0) as file
    ):
        for row in rows:
            file.write(encode(row).encode() + b"\n")
            count += 1
    return count

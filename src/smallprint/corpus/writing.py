"""Write a corpus folder. An earlier export is replaced only once the new one is complete."""

import gzip
import json
import shutil
import tempfile
from collections.abc import Iterable, Mapping
from importlib import metadata
from pathlib import Path
from typing import Any

from smallprint.corpus.rows import spell_moment
from smallprint.corpus.tables import FORMAT, MANIFEST, JsonRow
from smallprint.errors import CorpusError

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
_SMALL_TABLES = ("topics", "cases", "services")


def write_corpus(folder: Path, tables: Mapping[str, Iterable[JsonRow]]) -> dict[str, int]:
    """Write to a new folder, or over an earlier export. Return each table's size."""
    _require_ours(folder)
    folder.mkdir(parents=True, exist_ok=True)
    partial = Path(tempfile.mkdtemp(prefix=".partial-", dir=folder))
    try:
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

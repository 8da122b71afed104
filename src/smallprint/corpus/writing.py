"""Write a corpus folder. An earlier export is replaced only once the new one is complete."""

import gzip
import json
import os
import shutil
from collections.abc import Iterable, Mapping
from importlib import metadata
from pathlib import Path
from typing import Any

from smallprint.corpus.rows import spell_moment
from smallprint.corpus.tables import FORMAT, MANIFEST, JsonRow
from smallprint.errors import CorpusError
from smallprint.files import remove_abandoned, scratch_folder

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
LEFT_OUT = (
    "accounts and tokens, curators' names and standing decisions, the Rules, auto-approval's "
    "settings, services' histories and ranks, documents' file paths and original files, Facts, "
    "the results of audit and triage, crawls' outcomes, which alerts were sent, who renamed or "
    "removed what, the dashboard's counts, and how far pulls and pushes have got"
)
_SMALL_TABLES = ("topics", "cases", "services")


def write_corpus(folder: Path, tables: Mapping[str, Iterable[JsonRow]]) -> dict[str, int]:
    """Write to a new folder, or over an earlier export. Return each table's size."""
    _require_ours(folder)
    folder.mkdir(parents=True, exist_ok=True)
    remove_abandoned(folder, ".partial-")  # Earlier releases wrote there.
    with scratch_folder(_place_to_write(folder.resolve())) as partial:
        sizes = {table: _write(partial / _file_name(table), rows) for table, rows in tables.items()}
        manifest = {
            "format": FORMAT,
            "made_by": f"smallprint {metadata.version('smallprint')}",
            "credit": CREDIT,
            "licence": LICENCE,
            "changes": CHANGES,
            "left_out": LEFT_OUT,
            "rows": sizes,
        }
        (partial / MANIFEST).write_text(json.dumps(manifest, indent=2) + "\n", "utf-8")
        for name in (*map(_file_name, tables), MANIFEST):
            shutil.move(partial / name, folder / name)
    return sizes


def _place_to_write(folder: Path) -> Path:
    """Beside the dataset, so that a killed export leaves nothing in it, if files can move there."""
    beside = os.access(folder.parent, os.R_OK | os.W_OK) and not os.path.ismount(folder)
    return folder.parent if beside else folder


def is_export(folder: Path) -> bool:
    try:
        made_by = json.loads((folder / MANIFEST).read_bytes())["made_by"]
        return bool(made_by.startswith("smallprint"))
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return False


def _require_ours(folder: Path) -> None:
    used = folder.exists() and not all(path.name.startswith(".") for path in folder.iterdir())
    if used and not is_export(folder):
        raise CorpusError(f"{folder} holds something other than an export. Choose a new folder.")


def _file_name(table: str) -> str:
    return f"{table}.jsonl{'' if table in _SMALL_TABLES else '.gz'}"


def _write(path: Path, rows: Iterable[dict[str, Any]]) -> int:
    encode, count = json.JSONEncoder(default=spell_moment).encode, 0
    with gzip.GzipFile(path, "wb", 4, mtime=0) if path.suffix == ".gz" else path.open("wb") as file:
        for row in rows:
            file.write(encode(row).encode() + b"\n")
            count += 1
    return count

"""ToS;DR's database dumps, as rows for the store."""

import logging
import shutil
import subprocess
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from smallprint.corpus.rows import Row
from smallprint.errors import CorpusError
from smallprint.store.transfer.columns import TABLES
from smallprint.tosdr.copy_blocks import Block, find_blocks, opened
from smallprint.tosdr.intake import Placeholders

_RECORDS = "docbot_records"
_WANTED = (*TABLES, _RECORDS)
_ENDINGS = (".sql", ".dump", ".backup")
_RENAMED = {
    "quoteText": "quote_text",
    "quoteStart": "quote_start",
    "quoteEnd": "quote_end",
    "oldId": "old_id",
    "model_version": "docbot_version",
    "xpath": "selector",
}

log = logging.getLogger(__name__)


@contextmanager
def open_dump(path: Path) -> Iterator[Callable[[str], Iterable[Row]]]:
    """Yield a function that gives a table's rows. Ask it for parents before their children."""
    placeholders = Placeholders()

    def rows_of(table: str) -> Iterator[Row]:
        for block in blocks:
            if block.table == table:
                columns = [_RENAMED.get(column, column) for column in block.columns]
                rows = replace(block, columns=columns).rows()
                yield from (row for row in rows if not placeholders.include(table, row.cells))

    with tempfile.TemporaryDirectory() as scratch:
        blocks = [block for file in _files(path) for block in _blocks(file, Path(scratch))]
        tables = {block.table for block in blocks}
        if not tables & TABLES.keys():
            raise CorpusError(
                f"{path} has no rows of {', '.join(TABLES)}. Give a corpus folder, the output of "
                "pg_dump, a folder of .sql files, or the top folder of an archive's clone. "
                "For a policy use `smallprint add`, and for a list of sites `smallprint crawl`."
            )
        if _RECORDS in tables:
            log.info("Passed over %s: they do not say which text was examined.", _RECORDS)
        yield rows_of


def _files(path: Path) -> list[Path]:
    if not path.is_dir() or (path / "toc.dat").exists():
        return [path]
    files = (file for file in path.iterdir() if file.is_file() and not file.name.startswith("."))
    return sorted(
        file for file in files if file.name.lower().removesuffix(".gz").endswith(_ENDINGS)
    )


def _blocks(path: Path, scratch: Path) -> Iterator[Block]:
    if not _is_archive(path):
        return find_blocks(path, str(path), _WANTED)
    script = _restore(path, Path(tempfile.mkdtemp(dir=scratch)))
    return find_blocks(script, f"{path} (as pg_restore prints it)", _WANTED)


def _is_archive(path: Path) -> bool:
    if path.is_dir():
        return True
    with opened(path) as file:
        return file.read(8).startswith((b"PGDMP", b"toc.dat\0"))


def _restore(path: Path, scratch: Path) -> Path:
    """Turn an archive into plain SQL. Given a file to write, pg_restore uses no database."""
    if not (program := shutil.which("pg_restore")):
        raise CorpusError(
            f"{path} is a pg_restore archive. Install PostgreSQL's client programs, "
            "or import the result of: pg_restore --file dump.sql ARCHIVE"
        )
    archive, script = path.absolute(), scratch / "dump.sql"
    if path.suffix == ".gz":
        with opened(path) as packed, (archive := scratch / "archive").open("wb") as unpacked:
            shutil.copyfileobj(packed, unpacked)
    tables = (f"--table={table}" for table in _WANTED)
    command = [program, "--data-only", *tables, f"--file={script}", str(archive)]
    result = subprocess.run(command, capture_output=True, text=True, errors="replace")
    if result.returncode:
        raise CorpusError(
            f"{path} cannot be read ({result.stderr.strip()[:300]}). "
            "Use a pg_restore as new as the pg_dump that made it, or get the dump again."
        )
    return script

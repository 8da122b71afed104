"""A backup's file: gzipped lines of JSON. docs/backup.md describes the format."""

import gzip
import hashlib
import json
import os
import zlib
from base64 import b64encode
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from importlib import metadata
from io import BufferedIOBase
from itertools import chain, islice
from pathlib import Path
from typing import Any

import msgspec

from smallprint.errors import BackupError
from smallprint.files import scratch_folder

FORMAT, _KIND = 1, "smallprint backup"
_GZIP_START = b"\x1f\x8b"
# Until a file is known to be a whole backup, it is read in pieces of at most this size.
_PIECE_BYTES = 1_000_000
_UNPACKING_ERRORS = (gzip.BadGzipFile, EOFError, zlib.error)


class Table(msgspec.Struct):
    """`last_id` is the highest id that was ever given out, even if that row is gone."""

    name: str
    columns: list[str]
    rows: int
    last_id: int | None


class Contents(msgspec.Struct):
    """The migrations that the store had, and its tables in the order of their rows."""

    migrations: list[tuple[str, str]]
    tables: list[Table]


def write_backup(path: Path, contents: Contents, rows: Iterable[Sequence[object]]) -> None:
    """Write the file, which appears only once it is whole."""
    about = {
        "kind": _KIND,
        "format": FORMAT,
        "made_by": f"smallprint {metadata.version('smallprint')}",
        "made_at": datetime.now(UTC),
    }
    encode = json.JSONEncoder(default=_spell, separators=(",", ":")).encode
    path, digest = path.resolve(), hashlib.sha256()
    path.parent.mkdir(parents=True, exist_ok=True)
    with scratch_folder(path.parent) as scratch:
        partial = scratch / "backup"
        partial.touch(0o600)  # It holds the hashes of passwords.
        with partial.open("wb") as file:
            with gzip.GzipFile("", "wb", 4, file, mtime=0) as packed:
                for value in chain([about | msgspec.to_builtins(contents)], rows):
                    packed.write(line := encode(value).encode() + b"\n")
                    digest.update(line)
                packed.write(_last_line(digest.hexdigest()))
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)


class Backup:
    """An open file that has been checked from end to end."""

    def __init__(self, path: Path, lines: BufferedIOBase) -> None:
        self.path, self._lines = path, lines
        if not (header := _header(lines)):
            raise _not_a_backup(path)
        if isinstance(header.get("format"), int) and header["format"] > FORMAT:
            raise self.too_new()
        self._check_sum()
        try:
            self.contents = msgspec.convert(header, Contents)
        except msgspec.ValidationError as error:
            raise self.damaged(str(error)) from error
        lines.seek(0)
        lines.readline()

    def rows(self, table: Table) -> Iterator[list[Any]]:
        """Yield a table's rows. The tables must be read in their order."""
        return map(json.loads, islice(self._lines, table.rows))

    def damaged(self, cause: str) -> BackupError:
        return _damaged(self.path, cause)

    def too_new(self) -> BackupError:
        return BackupError(f"A later release of Smallprint wrote {self.path}. Upgrade to it.")

    def _check_sum(self) -> None:
        self._lines.seek(0)
        digest, last = hashlib.sha256(), b""
        while piece := self._lines.readline(_PIECE_BYTES):
            digest.update(last)
            last = piece
        if last != _last_line(digest.hexdigest()):
            raise self.damaged("it has been cut short, edited or saved again as text")


@contextmanager
def open_backup(path: Path) -> Iterator[Backup]:
    if not path.is_file():
        raise _not_a_backup(path)
    with _unpacked(path) as lines:
        try:
            backup = Backup(path, lines)
        except _UNPACKING_ERRORS as error:
            raise _damaged(path, str(error)) from error
        yield backup


def is_backup(path: Path) -> bool:
    """Whether the file begins as a backup does."""
    if path.is_file():
        with suppress(*_UNPACKING_ERRORS), _unpacked(path) as lines:
            return bool(_header(lines))
    return False


@contextmanager
def _unpacked(path: Path) -> Iterator[BufferedIOBase]:
    """Some browsers and archivers unpack a file on the way, which does it no harm."""
    with path.open("rb") as file:
        yield gzip.GzipFile(fileobj=file) if file.peek().startswith(_GZIP_START) else file


def _header(lines: BufferedIOBase) -> dict[str, Any] | None:
    try:
        header = json.loads(lines.readline(_PIECE_BYTES))
    except (ValueError, RecursionError):
        return None
    return header if isinstance(header, dict) and header.get("kind") == _KIND else None


def _last_line(sha256: str) -> bytes:
    return f'{{"sha256":"{sha256}"}}\n'.encode()


def _spell(value: object) -> str:
    """Spell a value that JSON has no type for, as its field's `to_python` reads it."""
    return b64encode(value).decode() if isinstance(value, bytes | memoryview) else str(value)


def _not_a_backup(path: Path) -> BackupError:
    return BackupError(
        f"{path} is not a backup, or its start is damaged. `restore` reads the file that "
        "`smallprint backup` wrote, unchanged. For an export or ToS;DR's dumps, use `import`."
    )


def _damaged(path: Path, cause: str) -> BackupError:
    return BackupError(f"{path} is damaged ({cause}). Nothing was restored. Use another copy.")

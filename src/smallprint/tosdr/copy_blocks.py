"""Read the COPY blocks in a plain SQL file, gzipped or not. No SQL is ever run."""

import codecs
import gzip
import re
import zlib
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from io import BufferedIOBase
from pathlib import Path

from smallprint.corpus.rows import Row
from smallprint.errors import CorpusError

_TABLE = r'\s+(?:"?public"?\.)?(?P<table>[^\s(]+)\s*'
_COPY = re.compile(rf"COPY{_TABLE}(?:\((?P<columns>.*)\))?\s*FROM\s+stdin(?P<options>.*);", re.I)
_INSERT = re.compile(rf"INSERT\s+INTO{_TABLE}", re.I)
_END = b"\\."
_ESCAPE = re.compile(rb"\\(?:([0-7]{1,3})|x([0-9A-Fa-f]{1,2})|(.))", re.S)
_CONTROLS = {b"b": b"\b", b"f": b"\f", b"n": b"\n", b"r": b"\r", b"t": b"\t", b"v": b"\v"}
_REDO = "Make the dump again with pg_dump's default options, which write COPY blocks"


@dataclass(frozen=True)
class Block:
    """One COPY block. The statement is on line `line`, and the rows start at byte `offset`."""

    path: Path
    source: str
    table: str
    columns: list[str]
    line: int
    offset: int

    def rows(self) -> Iterator[Row]:
        with opened(self.path) as file:
            file.seek(self.offset)
            for number, line in enumerate(file, self.line + 1):
                if (data := line.rstrip(b"\r\n")) == _END:
                    return
                yield self._row(f"{self.source}, line {number}", data.split(b"\t"))

    def _row(self, where: str, fields: list[bytes]) -> Row:
        if len(fields) != len(self.columns):
            raise CorpusError(
                f"{where}: the row has {len(fields)} fields, but {self.table} has "
                f"{len(self.columns)} columns. Mend the line, or get the dump again."
            )
        try:
            return Row(where, dict(zip(self.columns, map(_decode, fields), strict=True)))
        except UnicodeDecodeError as error:
            raise CorpusError(
                f"{where}: the row is not UTF-8. Make the dump with pg_dump --encoding=UTF8."
            ) from error


@contextmanager
def opened(path: Path) -> Iterator[BufferedIOBase]:
    with path.open("rb") as file:
        try:
            yield gzip.GzipFile(fileobj=file) if file.peek().startswith(b"\x1f\x8b") else file
        except (gzip.BadGzipFile, EOFError, zlib.error) as error:
            raise CorpusError(f"{path} is damaged ({error}). Get the dump again.") from error


def find_blocks(path: Path, source: str, tables: Collection[str]) -> Iterator[Block]:
    """Yield the blocks of these tables. `source` is what messages call the file."""
    with opened(path) as file:
        lines = enumerate(file, 1)
        for number, line in lines:
            where = f"{source}, line {number}"
            statement = line.removeprefix(codecs.BOM_UTF8).decode(errors="replace")
            if (insert := _INSERT.match(statement)) and _name(insert["table"]) in tables:
                raise CorpusError(f"{where}: INSERT statements cannot be read. {_REDO}.")
            if not (copy := _COPY.match(statement)):
                continue
            table, offset = _name(copy["table"]), file.tell()
            if not any(row.startswith(_END) and row.rstrip() == _END for _, row in lines):
                raise CorpusError(
                    f"{where}: the file ends inside the rows of {table}, which start here. "
                    "Get the whole dump again."
                )
            if table not in tables:
                continue
            if not copy["columns"] or copy["options"].strip():
                raise CorpusError(f"{where}: COPY must name columns and have no options. {_REDO}.")
            columns = [_name(column) for column in copy["columns"].split(",")]
            yield Block(path, source, table, columns, number, offset)


def _name(identifier: str) -> str:
    return identifier.strip().strip('"')


def _decode(field: bytes) -> str | None:
    # Numeric escapes stand for bytes, so they are undone before decoding UTF-8.
    return None if field == b"\\N" else _ESCAPE.sub(_unescape, field).decode()


def _unescape(escape: re.Match[bytes]) -> bytes:
    octal, hexadecimal, character = escape.groups()
    if character:
        return _CONTROLS.get(character, character)
    return bytes([int(octal, 8) & 0xFF if octal else int(hexadecimal, 16)])

"""Read the text of a list of sites, as Tranco gives it or as a spreadsheet saves it."""

import gzip
import zipfile
import zlib
from pathlib import Path

from smallprint.errors import CorpusError
from smallprint.text.content import Content, RefusedError
from smallprint.text.decoding import decode

_ZIP, _GZIP = b"PK\x03\x04", b"\x1f\x8b"
_LIST_SUFFIXES = (".csv", ".tsv", ".txt")


def read_list(path: Path, max_bytes: int) -> str:
    with path.open("rb") as file:
        start = file.peek(len(_ZIP))
        try:
            if start.startswith(_ZIP) or path.suffix.lower() == ".zip":
                data = _unzipped(path, max_bytes + 1)
            else:
                data = (gzip.GzipFile(fileobj=file) if start.startswith(_GZIP) else file).read(
                    max_bytes + 1
                )
        except (zipfile.BadZipFile, gzip.BadGzipFile, zlib.error, EOFError, RuntimeError) as error:
            raise CorpusError(
                f"{path} cannot be unzipped ({error}). Give the .csv file."
            ) from error
    if len(data) > max_bytes:
        raise CorpusError(f"{path} holds more than {max_bytes:,} bytes. Give a shorter list.")
    if data.isascii() and b"\0" not in data:
        return data.decode()  # This avoids guessing the encoding of a million rows.
    try:
        return decode(Content(data=data, name=path.name)).removeprefix("\ufeff")
    except RefusedError as error:
        raise CorpusError(f"{path} is not readable text. Save it as CSV in UTF-8.") from error


def _unzipped(path: Path, most: int) -> bytes:
    with zipfile.ZipFile(path) as archive:
        members = [m for m in archive.infolist() if not m.filename.startswith("__MACOSX/")]
        # A table wins over a text file, which may be its README.
        by_suffix = ([m for m in members if m.filename.lower().endswith(s)] for s in _LIST_SUFFIXES)
        lists = next(filter(None, by_suffix), [])
        if len(lists) != 1:
            raise CorpusError(
                f"{path} must hold exactly one .csv file, of rank,domain rows. "
                "Save a spreadsheet as CSV, and unpack any other zip file first."
            )
        # With other compression methods, zipfile inflates more than the size that is asked for.
        if lists[0].compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise zipfile.BadZipFile("unusual compression")
        with archive.open(lists[0].filename) as file:
            return file.read(most)

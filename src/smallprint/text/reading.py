"""Turn a file or a stream into a document's text, or into a status that says why not."""

import hashlib
import os
import re
from pathlib import Path
from typing import BinaryIO

import chardet

from smallprint.report import Document, Status

MAX_BYTES = 8_000_000
MAX_CHARACTERS = 2_000_000
TEXT_SUFFIXES = (".txt", ".md", ".markdown", ".text")
PAGE_SUFFIXES = (".html", ".htm", ".xhtml", ".mhtml")

_SAVE_AS_TEXT = "Save or paste the policy as plain text, and give that."
_SPLIT_IT = "Split it into smaller files, and give them together."
# On a short text, encodings that nobody saves English in can win over Windows-1252.
_ERAS = chardet.EncodingEra.MODERN_WEB | chardet.EncodingEra.LEGACY_MAC
_LOOK_ALIKES = ("mac-latin2", "mac-iceland", "mac-turkish", "mac-greek", "mac-cyrillic")
_PAGE_OR_RTF = re.compile(r"\s*(?:<\?xml|<!doctype html|<html|<head|<body|\{\\rtf)", re.IGNORECASE)


def read_file(path: str | os.PathLike[str]) -> Document:
    source = os.fspath(path)
    try:
        with Path(source).open("rb") as file:
            return read_stream(file, source)
    except IsADirectoryError:
        problem = "This is a folder. Name the files in it, or use `smallprint scan`."
    except FileNotFoundError:
        is_url = source.lower().startswith(("http://", "https://"))
        problem = (
            f"URLs are not fetched. {_SAVE_AS_TEXT}" if is_url else "No such file. Check the path."
        )
    except (OSError, ValueError) as error:
        problem = f"The file cannot be opened: {getattr(error, 'strerror', error)}."
    return _refuse(source, "unreadable", problem)


def read_stream(stream: BinaryIO, source: str) -> Document:
    data = stream.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        return _refuse(source, "too_large", f"The limit is {MAX_BYTES:,} bytes. {_SPLIT_IT}")
    detected = chardet.detect(
        data,
        prefer_superset=True,
        max_bytes=len(data) or 1,
        encoding_era=_ERAS,
        exclude_encodings=_LOOK_ALIKES,
    )
    encoding, kind = detected["encoding"], detected["mime_type"]
    not_text = f"This is not text but {kind}. {_SAVE_AS_TEXT}"
    if kind in ("application/pdf", "application/octet-stream"):
        return _refuse(source, "unreadable", not_text)
    try:
        # A policy that opens with "BMW" or "OTTO" has the magic bytes of an image or a font.
        text = data.decode(encoding or "utf-8")
    except UnicodeDecodeError as error:
        damaged = f"Byte {error.start:,} is not valid {encoding}. Save the file again as UTF-8."
        return _refuse(source, "unreadable", damaged if encoding else not_text)
    name = source.lower()
    if not name.endswith(TEXT_SUFFIXES) and (
        name.endswith(PAGE_SUFFIXES) or _PAGE_OR_RTF.match(text)
    ):
        return _refuse(source, "unreadable", f"This is a web page or rich text. {_SAVE_AS_TEXT}")
    return read_text(text, source)


def read_text(text: str, source: str) -> Document:
    if len(text) > MAX_CHARACTERS:
        return _refuse(
            source, "too_large", f"The limit is {MAX_CHARACTERS:,} characters. {_SPLIT_IT}"
        )
    try:
        sha256 = hashlib.sha256(text.encode()).hexdigest()
    except UnicodeEncodeError as error:
        damage = f"Character {error.start:,} is half of a surrogate pair."
        return _refuse(source, "unreadable", f"{damage} Decode the text again from its bytes.")
    return Document(source=source, status="ok", sha256=sha256, text=text)


def _refuse(source: str, status: Status, message: str) -> Document:
    return Document(source=source, status=status, message=message)

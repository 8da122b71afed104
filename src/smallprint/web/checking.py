"""Analyse what a visitor gives. Nothing is stored, and every fetch goes through the guard."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest

from smallprint.analysis.engine import Engine
from smallprint.fetching.sources import Reader, Reading
from smallprint.model.folder import default_folder
from smallprint.report import Report
from smallprint.text.reading import load_stream, read_content, read_pasted
from smallprint.web import throttling

PASTED = "Pasted text"


def engine() -> Engine:
    """Return the current default model's engine, so that promotion and rollback need no restart."""
    return _engine(default_folder())


@lru_cache(1)
def _engine(folder: Path) -> Engine:
    loaded = Engine(folder, cache_scores=True)
    loaded.load()
    return loaded


def check(
    request: HttpRequest,
    *,
    text: str = "",
    address: str = "",
    files: Sequence["UploadedFile[bytes]"] = (),
    all_cases: bool = False,
) -> Report:
    """Report on the given text, files and address as one service's. Raises `TooManyError`."""
    with throttling.CHECKS.turn(request):
        readings = [Reading(read_pasted(text, PASTED))] if text.strip() else []
        readings += map(_uploaded, files)
        if address.strip():
            with Reader(public_only=True) as reader:
                readings += reader.read_address(address)
        return engine().report([reading.document for reading in readings], all_cases=all_cases)


def _uploaded(file: "UploadedFile[bytes]") -> Reading:
    name = file.name or "Uploaded file"
    return Reading(read_content(load_stream(file.open("rb"), name), name))  # type: ignore[arg-type]

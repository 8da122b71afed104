"""Analyse what a visitor gives. Nothing is stored, and every fetch goes through the guard."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path

from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest

from smallprint.analysis.engine import Engine
from smallprint.model.folder import default_folder
from smallprint.report import Report
from smallprint.text.reading import load_stream, read_content, read_pasted
from smallprint.text.sources import Reader, Reading
from smallprint.web import throttling

PASTED = "Pasted text"
# Fewer than the server's threads, so that curators are still served.
_AT_ONCE, _DRAFTS_AT_ONCE = threading.BoundedSemaphore(4), threading.BoundedSemaphore(2)
_DRAFT_WAIT_SECONDS = 0.5


def engine() -> Engine:
    """The default model's, so that a promotion or a rollback needs no restart."""
    return _engine(default_folder())


@lru_cache(1)
def _engine(folder: Path) -> Engine:
    loaded = Engine(folder, remember=True)
    loaded.load_scorer()
    return loaded


def check(
    request: HttpRequest,
    *,
    text: str = "",
    address: str = "",
    files: Sequence["UploadedFile[bytes]"] = (),
    all_cases: bool = False,
) -> Report:
    """Report on whichever are given, as one service's. Raises `TooManyError`."""
    with _turn(request):
        readings = [Reading(read_pasted(text, PASTED))] if text.strip() else []
        readings += map(_uploaded, files)
        if address.strip():
            with Reader(public_only=True) as reader:
                readings += reader.read_address(address)
        return engine().report([reading.document for reading in readings], all_cases=all_cases)


def grade_accuracy() -> dict[str, float] | None:
    """Return "services", "exact" and "within_one", if the model has them.

    Those on validation come second, because the level that counts was chosen to make them high.
    """
    manifest = engine().model.manifest
    measured: dict[str, dict[str, float]] = manifest.validation.get("grades_by_level", {})
    figures = manifest.test.get("grades") or measured.get(manifest.grade_level)
    return figures if figures and figures.get("services") else None


@contextmanager
def turn_to_draft(request: HttpRequest) -> Iterator[None]:
    """Drafts come with every edit, so they have limits of their own."""
    throttling.spend(throttling.DRAFT_EDITS, "edits", throttling.client(request))
    if not _DRAFTS_AT_ONCE.acquire(timeout=_DRAFT_WAIT_SECONDS):
        raise throttling.TooManyError("drafts at once", 3)
    try:
        yield
    finally:
        _DRAFTS_AT_ONCE.release()


@contextmanager
def _turn(request: HttpRequest) -> Iterator[None]:
    throttling.spend(throttling.CHECKS, "checks", throttling.client(request))
    if not _AT_ONCE.acquire(blocking=False):
        raise throttling.TooManyError("checks at once", 5)
    try:
        yield
    finally:
        _AT_ONCE.release()


def _uploaded(file: "UploadedFile[bytes]") -> Reading:
    name = file.name or "Uploaded file"
    return Reading(read_content(load_stream(file.open("rb"), name), name))  # type: ignore[arg-type]

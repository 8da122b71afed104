"""Report on many unrelated files, a few at a time, in flat memory."""

import os
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

from smallprint.analysis.engine import Engine
from smallprint.report import Report
from smallprint.text.reading import PAGE_SUFFIXES, TEXT_SUFFIXES, read_file

# The encoder spreads each document over every core. These fill its pauses between rounds.
_DOCUMENTS_AT_ONCE = 3
# A policy that cannot be read must show up as a failure, not go missing.
_DOCUMENT_SUFFIXES = (*TEXT_SUFFIXES, *PAGE_SUFFIXES, ".pdf", ".doc", ".docx", ".odt", ".rtf")


def find_files(paths: Sequence[Path], leave_out: Path) -> tuple[list[Path], int]:
    """Return the named files and the documents in the named folders, and how many others."""
    found: dict[str, Path] = {}
    passed_over = 0
    for path in paths:
        for file in _walk(path) if path.is_dir() else [path]:
            if file == path or file.suffix.lower() in _DOCUMENT_SUFFIXES or file.is_dir():
                found.setdefault(identity(file), file)
            else:
                passed_over += 1
    found.pop(identity(leave_out), None)
    return list(found.values()), passed_over


def identity(path: str | Path) -> str:
    """Return one name for a file however its folder was spelt."""
    return str(Path(os.path.realpath(Path(path).parent), Path(path).name))


def scan(engine: Engine, files: Iterable[Path], *, all_cases: bool) -> Iterator[Report]:
    """Yield one report for each file, in their order."""

    def report(file: Path) -> Report:
        return engine.report([read_file(file)], all_cases=all_cases)

    pool = ThreadPoolExecutor(_DOCUMENTS_AT_ONCE)
    pending: deque[Future[Report]] = deque()
    try:
        for file in files:
            pending.append(pool.submit(report, file))
            if len(pending) > 2 * _DOCUMENTS_AT_ONCE:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def _walk(folder: Path) -> Iterator[Path]:
    """Yield the visible files, and folders that cannot be listed, to be reported as failures."""
    unlisted: list[OSError] = []
    for parent, folders, names in os.walk(folder, onerror=unlisted.append):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        yield from (Path(parent, name) for name in sorted(names) if not name.startswith("."))
    yield from (Path(error.filename) for error in unlisted)

"""Find the user's data folder, and write files so that nobody ever sees half of one."""

import codecs
import csv
import os
import re
import shutil
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

import platformdirs

# Some spreadsheets split cells at a semicolon or a tab, whatever the file uses.
_FORMULA_START = re.compile(r"(?:^|[;\t\r\n])(?=[ \t\r\n\"]{0,99}[-+=@＝＋－＠])")
_SCRATCH_PREFIX, _IN_USE = ".smallprint-partial-", "in-use.lock"


def home_folder() -> Path:
    chosen = os.environ.get("SMALLPRINT_HOME")
    return Path(chosen).expanduser() if chosen else platformdirs.user_data_path("smallprint")


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Yield a file that takes the place of `path` only if the block succeeds."""
    partial = path.with_name(f".{path.name}.{os.getpid()}.partial")
    try:
        with partial.open("wb") as file:
            if path.exists():
                partial.chmod(path.stat().st_mode)
            yield file
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def write_atomically(path: Path, content: bytes) -> None:
    with replacing(path) as file:
        file.write(content)


@contextmanager
def scratch_folder(parent: Path) -> Iterator[Path]:
    """Yield a hidden, private folder. If the process is killed, the next one here removes it."""
    from filelock import FileLock

    remove_abandoned(parent)
    folder = Path(tempfile.mkdtemp(prefix=_SCRATCH_PREFIX, dir=parent))
    try:
        with FileLock(folder / _IN_USE):
            yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def remove_abandoned(parent: Path, prefix: str = _SCRATCH_PREFIX) -> None:
    """Remove the scratch folders that no living process holds."""
    from filelock import FileLock

    for folder in parent.glob(f"{prefix}*"):
        # The lock's timeout is an OSError too.
        with suppress(OSError):
            if not folder.is_symlink():
                with FileLock(folder / _IN_USE, blocking=False):
                    pass
                shutil.rmtree(folder)


def write_spreadsheet(path: Path, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Write CSV that opens as UTF-8 in Excel, and in which no text can run as a formula."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path) as file:
        table = csv.writer(codecs.getwriter("utf-8-sig")(file, "replace"))
        table.writerow(map(inert_cell, header))
        table.writerows([inert_cell(cell) for cell in row] for row in rows)


def inert_cell(cell: object) -> object:
    """Put an apostrophe before text that a spreadsheet would run as a formula."""
    return _FORMULA_START.sub(r"\g<0>'", cell) if isinstance(cell, str) else cell

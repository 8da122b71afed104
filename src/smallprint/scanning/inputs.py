"""List what a scan covers."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from smallprint.scanning.item import Item, identity
from smallprint.scanning.tables import TABLE_SUFFIXES, Columns, read_table
from smallprint.text.reading import DOCUMENT_SUFFIXES

# Word keeps "~$terms.docx" beside a file that is open.
_HIDDEN = (".", "~$")


def find_items(
    paths: Sequence[Path], columns: Columns, leave_out: Sequence[Path]
) -> tuple[list[Item], int]:
    """Return the items to scan, and the number of files that were skipped.

    The items are the named files, the rows of named tables, and the documents in named folders.
    """
    files: dict[str, Path] = {}
    passed_over = 0
    for path in paths:
        for file in _walk(path) if path.is_dir() else [path]:
            if file == path or file.suffix.lower() in DOCUMENT_SUFFIXES or file.is_dir():
                files.setdefault(identity(file), file)
            else:
                passed_over += 1
    for output in leave_out:
        files.pop(identity(output), None)
    items = []
    for place, file in files.items():
        if file.name.lower().endswith(TABLE_SUFFIXES):
            items += read_table(file, columns)
        else:
            items.append(Item(source=str(file), path=place))
    return items, passed_over


def _walk(folder: Path) -> Iterator[Path]:
    """Yield the visible files, and then any unlistable folders so that they show as failures."""
    unlisted: list[OSError] = []
    for parent, folders, names in os.walk(folder, onerror=unlisted.append):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        files = (Path(parent, name) for name in sorted(names) if not name.startswith(_HIDDEN))
        yield from (file for file in files if not file.is_fifo())
    yield from (Path(error.filename) for error in unlisted)

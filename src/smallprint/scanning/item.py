"""One thing to scan: a file, or a table's row with a text or an address."""

import hashlib
import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from smallprint.fetching.sources import Reader
from smallprint.report import Document
from smallprint.text.content import RefusedError
from smallprint.text.reading import load_file, read_pasted

Key = tuple[str, str | None]


@dataclass(frozen=True, slots=True, kw_only=True)
class Item:
    """`path` is the file's `identity`, and `row` tells a table's rows apart from run to run.

    `other_cells` has the rest of a table's row, by the columns' names as they were written.
    """

    source: str
    path: str
    row: str | None = None
    id: object = None
    text: str | None = field(default=None, repr=False)
    address: str | None = None
    problem: str | None = None
    other_cells: Mapping[str, object] = field(default_factory=dict, compare=False)

    @property
    def key(self) -> Key:
        return self.path, self.row

    def fingerprint(self) -> str | None:
        """Return a hash of the input, or None for a file that cannot be opened."""
        if self.row is not None:
            data = (self.text or self.address or "").encode(errors="surrogatepass")
        elif not Path(self.source).is_file():
            return None  # Reading a pipe would use it up.
        else:
            try:
                data = load_file(self.source).data
            except RefusedError:
                return None
        return hashlib.sha256(data).hexdigest()

    def read(self, reader: Reader) -> list[Document]:
        if self.problem:
            return [Document(source=self.source, status="unreadable", message=self.problem)]
        if self.address:
            return [reading.document for reading in reader.read_address(self.address)]
        if self.row is not None:
            return [read_pasted(self.text or "", self.source)]
        return [reader.read_file(self.source).document]


def identity(path: str | Path) -> str:
    """Return one canonical name for a file, however the path to its folder was written."""
    return str(Path(os.path.realpath(Path(path).parent), Path(path).name))

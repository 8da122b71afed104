"""A crawl's list: each site once, best rank first."""

import sqlite3
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from smallprint.errors import CorpusError
from smallprint.jobs.crawl.rows import read_rows
from smallprint.store.transfer.list_files import read_list

MAX_BYTES = 200_000_000
_KEEP_BEST_RANK = """
    INSERT INTO sites VALUES (?, ?, ?) ON CONFLICT (name) DO UPDATE SET rank = excluded.rank
    WHERE rank IS NULL OR excluded.rank < rank
"""


@dataclass(frozen=True, slots=True)
class Listed:
    name: str
    rank: int | None


class SiteList:
    """The sites are sorted in a temporary database, so that millions take little memory.

    `bad_lines` counts the lines that name no site, and `first_bad_line` is the first one's number.
    `unranked` counts the sites that lack a rank, if any other has one.
    """

    def __init__(self, path: Path, limit: int | None = None) -> None:
        self.bad_lines = self.first_bad_line = 0
        self._database = sqlite3.connect("")
        self._database.execute("CREATE TABLE sites (name PRIMARY KEY, rank, line) WITHOUT ROWID")
        self._database.executemany(_KEEP_BEST_RANK, self._good_rows(read_list(path, MAX_BYTES)))
        counts = self._database.execute("SELECT count(*), count(rank) FROM sites")
        listed, ranked = counts.fetchone()
        self.unranked: int = listed - ranked if ranked else 0
        if not listed:
            self.close()
            raise CorpusError(
                f"{path} names no site. Give one domain a line, or rows such as 1,site.example."
            )
        self._length: int = listed if limit is None else min(limit, listed)

    def close(self) -> None:
        self._database.close()

    def __len__(self) -> int:
        return self._length

    def __iter__(self) -> Iterator[Listed]:
        query = "SELECT name, rank FROM sites ORDER BY rank IS NULL, rank, line LIMIT ?"
        return (Listed(*row) for row in self._database.execute(query, [self._length]))

    def _good_rows(self, text: str) -> Iterator[tuple[str, int | None, int]]:
        for row in read_rows(text):
            if row.site:
                yield row.site, row.rank, row.line
            else:
                self.bad_lines += 1
                self.first_bad_line = self.first_bad_line or row.line

"""Read a present-day folder's documents that exist both in English and in other languages."""

import re
from bisect import bisect_right
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from pathlib import Path

from smallprint.corpus.tables import read_table

_FILLED_LINE = re.compile(r"^.*\S", re.MULTILINE)


@dataclass(frozen=True, slots=True)
class Edition:
    """A translation and its English original. Their non-empty lines correspond one to one."""

    name: str
    language: str
    text: str
    english: str

    @staticmethod
    def line_finder(text: str) -> Callable[[int], int]:
        """Return a function that says which of the text's non-empty lines an offset is on."""
        starts = [line.start() for line in _FILLED_LINE.finditer(text)]
        return lambda offset: bisect_right(starts, offset)


def read_editions(folders: Sequence[Path], split: str, languages: Collection[str]) -> list[Edition]:
    rows = [
        row
        for folder in folders
        for row in read_table(
            folder,
            "translations",
            lambda row: (row["name"], row["language"], row["text"], row["split"]),
            required=False,
        )
    ]
    english = {name: text for name, language, text, _ in rows if language == "en"}
    return [
        Edition(name, language, text, english[name])
        for name, language, text, its_split in rows
        if its_split == split and language in languages and name in english
    ]

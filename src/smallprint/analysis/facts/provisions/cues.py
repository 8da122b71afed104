"""Patterns that are compiled when a sentence first needs them, and the text that they read."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property

from smallprint.analysis.facts.eligibility import LONGEST_ROW_CHARS
from smallprint.text.sentences import Sentence


class Cue:
    """A regular expression for folded text. It starts at the edge of a word."""

    def __init__(self, pattern: str) -> None:
        self._source = rf"(?<![^\W\d])(?:{pattern})"

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        return re.compile(self._source)

    def is_in(self, *texts: str) -> bool:
        return any(map(self.pattern.search, texts))

    def opens(self, text: str) -> bool:
        return bool(self.pattern.match(text))


def fold(text: str) -> str:
    """Return the text in lower case, at the same length. Only "İ" would grow."""
    return text.replace("İ", "I").lower()


def mentioning(sentences: Sequence[Sentence], keywords: Sequence[str]) -> Iterator[tuple[int, str]]:
    """Yield the index and folded text of each sentence with a keyword. Most have none."""
    for index, sentence in enumerate(sentences):
        text = fold(sentence.text)
        for keyword in keywords:
            if keyword in text:
                yield index, text
                break


def headings(sentence: Sentence) -> str:
    return fold(f"{sentence.context.outer_heading} | {sentence.context.heading}")


def cells(sentence: Sentence) -> list[tuple[str, str]]:
    """Return the cells of the sentence's row, each after its column's name if it has one."""
    row = sentence.context.row[:LONGEST_ROW_CHARS]
    parts = (cell.partition(": ") for cell in row.split(" | ") if cell)
    return [(name, cell) if colon else ("", name) for name, colon, cell in parts]

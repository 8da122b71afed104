"""Find a quote in a text that may have been rewrapped, marked up or edited around it."""

import re
from functools import cached_property

from smallprint.text.markup import GAP, clean, mask

Offsets = tuple[int, int]

_WORD = re.compile(r"[^\W_]+")
# Markup can come between a sentence's last word and its full stop.
_CLOSING = re.compile(rf"(?:{GAP}{{0,200}}[.!?;:)\"”’]){{0,3}}")
_LONGEST_LOOSE_QUOTE = 5_000


class QuoteFinder:
    def __init__(self, text: str) -> None:
        self.text = text

    def find(self, quote: str, near: int | None = None, *, loosely: bool = True) -> Offsets | None:
        """Return the occurrence nearest to the offset `near`, or the first if none is given."""
        near = near or 0
        if quote and near >= 0 and self.text.startswith(quote, near):
            return near, near + len(quote)
        spans = self.occurrences(quote, loosely=loosely)
        return min(spans, key=lambda span: abs(span[0] - near), default=None)

    def occurrences(self, quote: str, *, loosely: bool = True) -> list[Offsets]:
        """Return the exact occurrences or, failing any, those with the same words in order."""
        if not quote.strip():
            return []
        exact, start = [], self.text.find(quote)
        while start >= 0:
            exact.append((start, start + len(quote)))
            start = self.text.find(quote, start + len(quote))
        return exact or (self._same_words(quote) if loosely else [])

    def _same_words(self, quote: str) -> list[Offsets]:
        words = _WORD.findall(clean(quote)) if len(quote) <= _LONGEST_LOOSE_QUOTE else []
        if not words or not self._words.issuperset(word.lower() for word in words):
            return []
        pattern = re.compile(r"\b" + r"[\W_]++".join(words) + r"\b", re.IGNORECASE)
        return [
            (match.start(), closing.end())
            for match in pattern.finditer(self._masked)
            if (closing := _CLOSING.match(self._masked, match.end()))
        ]

    @cached_property
    def _masked(self) -> str:
        return mask(self.text)

    @cached_property
    def _words(self) -> set[str]:
        return set(_WORD.findall(self._masked.lower()))

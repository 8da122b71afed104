"""Tell whether two texts are one policy, whatever file or page each came from."""

import calendar
import re
import unicodedata
from functools import cached_property
from itertools import islice

from smallprint.text.diff import bare_words
from smallprint.text.markup import clean

_WORD = re.compile(r"[^\W\d_]+")
_LIST_MARKER = re.compile(r"^[ \t#*_]{0,20}(?:(?:\d{1,2}\.){1,4}|\w\))[ \t]", re.MULTILINE)
_PHRASE_WORDS, _TITLE_WORDS, _OPENING_WORDS = 4, 12, 40
_EDITION_WORDS = {
    *(month.casefold() for month in (*calendar.month_name, *calendar.month_abbr)),
    *"after as before copy current date draft edition effective final first last latest".split(),
    *"modified nd new next of old on one previous rd rev revised second st th third".split(),
    *"three two updated v version".split(),
}


class Likeness:
    """A text, ready to be compared with others."""

    def __init__(self, text: str) -> None:
        self._text = text

    def is_same(self, other: "Likeness") -> bool:
        """Whether only layout, list markers, punctuation and letter case differ."""
        return self._bare == other._bare

    def share(self, other: "Likeness") -> float:
        """Return the share of the longer text's phrases that the shorter has too.

        An excerpt, or terms that include a whole privacy policy, therefore get a small one.
        """
        longer = max(len(self._phrases), len(other._phrases), 1)
        return len(self._phrases & other._phrases) / longer

    def has_title_of(self, other: "Likeness") -> bool:
        return bool(self._title) and self._title == other._title

    def is_titled_otherwise(self, other: "Likeness") -> bool:
        """Whether the titles tell the texts apart, as those of terms for buyers and sellers do."""
        if not (self._title and other._title):
            return False
        found = self._title <= other._opening, other._title <= self._opening
        # A copy that lacks the title starts with a line from a little further on.
        return not (all(found) if self._title & other._title else any(found))

    @cached_property
    def _plain(self) -> str:
        return unicodedata.normalize("NFKC", clean(_LIST_MARKER.sub("", self._text)))

    @cached_property
    def _bare(self) -> str:
        return bare_words(self._plain)

    @cached_property
    def _phrases(self) -> set[int]:
        words = _WORD.findall(self._plain.casefold())
        shifted = (islice(words, n, None) for n in range(_PHRASE_WORDS))
        return set(map(hash, zip(*shifted, strict=False)))

    @cached_property
    def _title(self) -> set[str]:
        line = next(filter(None, map(clean, self._text[:2_000].splitlines())), "")
        is_title = len(line.split()) <= _TITLE_WORDS and not line.endswith(".")
        return undated_words(line) if is_title else set()

    @cached_property
    def _opening(self) -> set[str]:
        return set(_WORD.findall(self._plain[:2_000].casefold())[:_OPENING_WORDS])


def undated_words(name: str) -> set[str]:
    """Return the words of a title or an address, less those that tell its editions apart."""
    return set(_WORD.findall(unicodedata.normalize("NFKC", name).casefold())) - _EDITION_WORDS

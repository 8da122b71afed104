"""Tell other companies' names from the service's own, and from capitalised ordinary words."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property

from smallprint.analysis.facts.practices.english.companies import (
    NO_COMPANY,
    ORDINARY_ENDINGS,
    WELL_KNOWN,
)
from smallprint.analysis.facts.practices.phrases import Mark
from smallprint.text.sentences import Sentence

_CAPITALISED = re.compile(r"[A-Z]\w+")
_OWN_NAME = re.compile(r'\([^()]{0,60}"(?i:we|us)\b|(?i:privacy (?:policy|notice)|terms of)')
_INTRODUCES_ITSELF = re.compile(
    r"\b(?:[Ww]e(?:,| here)? at|[Aa]t(?= \w+,? (?:we|our)\b)) ([A-Z]\w+)"
)
_ACRONYM = re.compile(r"[A-Z\d]+(?:s|v\d+)?")
_OPENING_SENTENCES, _OPENING_CHARS, _CHARS_BEFORE_WE = 12, 3_000, 50
# A service names itself more often than it names any other company.
_FEWEST_OWN_MENTIONS, _SHARE_OF_THE_COMMONEST = 6, 0.6


class Companies:
    """The names in one document."""

    def __init__(self, sentences: Sequence[Sentence]) -> None:
        self._sentences = sentences

    def subjects_among(self, words: Sequence[str]) -> list[Mark[str]]:
        """Return where the words name the service, as "we", or a well-known company."""
        return [
            Mark("we" if word in self._own else "others", at, at + 1)
            for at, word in enumerate(words)
            if word in self._own or word in WELL_KNOWN
        ]

    def is_own(self, word: str) -> bool:
        return word.lower() in self._own

    def is_another_company(self, word: str) -> bool:
        """Whether a capitalised word can begin the name of a company other than the service."""
        lower = word.lower().partition(".")[0]
        if lower in self._own:
            return False
        if lower in WELL_KNOWN:
            return True
        is_an_acronym = _ACRONYM.fullmatch(word)
        return not (is_an_acronym or lower.endswith(ORDINARY_ENDINGS) or self._is_ordinary(lower))

    def is_known_to_be_another(self, word: str) -> bool:
        """Any name may be the service's own, in a document that never shows which that is."""
        first = _CAPITALISED.match(word)
        return bool(self._own and first and self.is_another_company(first[0]))

    def _is_ordinary(self, lower: str) -> bool:
        return lower in NO_COMPANY or not self._words.isdisjoint((lower, lower.removesuffix("s")))

    @cached_property
    def _text(self) -> str:
        return " ".join(sentence.text for sentence in self._sentences)

    @cached_property
    def _words(self) -> set[str]:
        return {word.strip(',.;:()"') for word in set(self._text.split())}

    @cached_property
    def _own(self) -> set[str]:
        counts = Counter(map(str.lower, _CAPITALISED.findall(self._text)))
        names = {word: times for word, times in counts.items() if not self._is_ordinary(word)}
        fewest = max(_FEWEST_OWN_MENTIONS, _SHARE_OF_THE_COMMONEST * max(names.values(), default=0))
        own = {word for word, times in names.items() if times >= fewest}
        if own - WELL_KNOWN:
            own -= WELL_KNOWN  # Many a small site names Google as often as itself.
        own.update(map(str.lower, _INTRODUCES_ITSELF.findall(self._text, 0, _OPENING_CHARS)))
        for sentence in self._sentences[:_OPENING_SENTENCES]:
            if match := _OWN_NAME.search(sentence.text):
                before = sentence.text[: match.start()][-_CHARS_BEFORE_WE:]
                own.update(map(str.lower, _CAPITALISED.findall(before)))
        return own - NO_COMPANY

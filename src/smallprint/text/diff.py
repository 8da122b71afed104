"""Tell whether two texts say the same, and which sentences differ."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence

from smallprint.text.languages import ENGLISH, Words
from smallprint.text.markup import clean
from smallprint.text.sentences import Sentence

_LINK_PARAMETERS = re.compile(r"(\b(?:https?://|www\.)[^\s?#]{1,500})[?#][^\s)>\"]*[^\s)>\".,;]")
# Markdown characters are ignored too, because which ones survive cleaning depends on where lines
# were wrapped.
_LAYOUT = re.compile(r"[\s#>*_|•-]+")
_WORDS_AND_AMOUNTS = re.compile(r"[^\W_]+|(?<=\d)[.,](?=\d)|[%$€£]")
_NUMBERING = re.compile(
    r"(?i:(?<!\w)\((?:[a-z0-9]|[ivx]{2,4})\)(?! (?:day|week|month|year|business|calendar|working)))"
    r"|(?i:\b(?:section|article|clause)s? |§ ?)\d{1,2}(?:\.\d{1,2})*\b"
    r"|^\d{1,2} (?=[A-Z])"
)
_NEGATION = Words("<lists.negation>")
# A new layout can join or cut sentences, so they are also compared in runs of up to this many.
_LONGEST_RUN = 6


def wording(text: str) -> str:
    """Return the text without its markup, whitespace and link parameters."""
    words = unicodedata.normalize("NFKC", clean(_LINK_PARAMETERS.sub(r"\1", text)))
    return _LAYOUT.sub("", words)


def bare_words(sentence: str) -> str:
    """Return a sentence without its spacing, punctuation, numbering, case and link parameters."""
    unnumbered = _NUMBERING.sub("", _LINK_PARAMETERS.sub(r"\1", sentence)).casefold()
    return "".join(_WORDS_AND_AMOUNTS.findall(unnumbered))


def differing_sentences(
    old: Sequence[Sentence], new: Sequence[Sentence]
) -> tuple[set[Sentence], set[Sentence]]:
    """Return the sentences only in `old` and those only in `new`, ignoring layout and order."""
    before, after = _Side(old), _Side(new)
    return before.missing_from(after), after.missing_from(before)


class _Side:
    def __init__(self, sentences: Sequence[Sentence]) -> None:
        self._sentences = sentences
        self._language = sentences[0].language if sentences else ENGLISH
        self._words = [bare_words(sentence.text) for sentence in sentences]
        self._runs = {words for _, words in self._every_run()}
        self._text = "".join(self._words)
        self._leading = {sentence.lead_in for sentence in sentences}
        self._lead_ins = defaultdict[str, set[str]](set)
        for words, sentence in zip(self._words, sentences, strict=True):
            self._lead_ins[words].add(sentence.lead_in)

    def missing_from(self, other: "_Side") -> set[Sentence]:
        shared = {row for rows, words in self._every_run() if words in other._runs for row in rows}
        return {
            sentence
            for row, (words, sentence) in enumerate(zip(self._words, self._sentences, strict=True))
            if row not in shared or self._leads_in_otherwise(sentence.lead_in, words, other)
        }

    def _every_run(self) -> Iterator[tuple[range, str]]:
        for first in range(len(self._words)):
            for stop in range(first + 1, min(first + _LONGEST_RUN, len(self._words)) + 1):
                yield range(first, stop), "".join(self._words[first:stop])

    def _leads_in_otherwise(self, ours: str, item: str, other: "_Side") -> bool:
        """Tell whether a list item has changed because its lead-in differs.

        Either the lead-in was reworded, or the item moved to an opposite list, such as from "We
        never:" to "We may:".
        """
        return all(
            ours != theirs
            and (
                not (other._has(ours) and self._has(theirs))
                or (
                    self._negates(ours) != other._negates(theirs)
                    and self._moved(ours, theirs, other)
                )
            )
            for theirs in other._lead_ins.get(item, {""})
        )

    def _moved(self, ours: str, theirs: str, other: "_Side") -> bool:
        """Tell whether the item really moved to another list.

        A new layout can separate a whole list from its lead-in, but rarely does so to a single
        item.
        """
        return bool(ours and theirs) or (
            ours in other._leading if ours else theirs in self._leading
        )

    def _negates(self, lead_in: str) -> bool:
        return negates(lead_in, self._language)

    def _has(self, lead_in: str) -> bool:
        # A lead-in may be shortened, or made of those of nested lists.
        return all(bare_words(part) in self._text for part in re.split("[…:]", lead_in))


def negates(lead_in: str, language: str = ENGLISH) -> bool:
    return _NEGATION[language].search(lead_in) is not None

"""What a quote needs in order to be read apart from its document."""

import re
from dataclasses import dataclass
from functools import cached_property

from smallprint.text.context.outline import sentences_in_context
from smallprint.text.diff import bare_words, negates
from smallprint.text.language import guess_language
from smallprint.text.languages import ENGLISH
from smallprint.text.lead_ins import inline_lead_in
from smallprint.text.limits import MAX_SENTENCES
from smallprint.text.markup import clean
from smallprint.text.quotes import Offsets, QuoteFinder
from smallprint.text.sentences import Sentence, passage_text, widen

_ATTRIBUTES = r"""(?:\s+[\w-]+="[^"<>]*")*"""
_END_OF_A_VALUE = r'(?:"(?=[a-z/#]))?[^\s<>"]*(?:="[^"<>]*)?"'
_END_OF_A_TAG = re.compile(
    rf"""\A(?:/?[a-z]{{0,10}}[1-6]?|{_END_OF_A_VALUE}){_ATTRIBUTES}(?: ?/)?>"""
    r"|\A(?:n?b?sp|a?mp|q?uot|#\d+);"
)
_START_OF_A_TAG = re.compile(
    rf"""</?(?:[a-z]{{1,10}}[1-6]?{_ATTRIBUTES}(?:\s+[\w-]*(?:=(?:"[^"<>]*)?)?)?/?)?\Z"""
    r"|&(?:#\w*|[a-z]{2,6})\.?\Z"
)


@dataclass(frozen=True)
class QuoteContext:
    lead_in: str = ""
    heading: str = ""


def plain_quote(quote: str) -> str:
    """Return one plain line. ToS;DR's quotes can start or end inside a tag or an entity."""
    return clean(_START_OF_A_TAG.sub("", _END_OF_A_TAG.sub("", quote)))


def reverses(lead_in: str | None, other: str | None, language: str = ENGLISH) -> bool:
    """Whether an item says opposite things after these two, as after "We never:" and "We may:".

    A missing lead-in proves nothing, because a new layout can separate a list from it.
    """
    return bool(lead_in and other and negates(lead_in, language) != negates(other, language))


class QuotedText(QuoteFinder):
    """A text that knows its sentences. It is split only when that is first needed."""

    @cached_property
    def language(self) -> str:
        return guess_language(self.text)

    def context_at(self, start: int, end: int) -> QuoteContext:
        if not (sentences := self._sentences_at(start, end)):
            return QuoteContext()
        first = sentences[0]
        # A person's quote can begin after a lead-in that is part of the same sentence.
        inline = inline_lead_in(f"{clean(self.text[first.start : start])} ", first.lead_in)
        return QuoteContext(inline or first.lead_in, first.context.heading)

    def is_whole(self, start: int, end: int) -> bool:
        """Whether the span has all the words of the sentences that it reaches into."""
        return self._words_at(start, end) in bare_words(
            passage_text(self.text[start:end], self.language)
        )

    def copies(self, start: int, end: int) -> list[Offsets]:
        """Return this span, and its repeats in the same sentences that say the same."""
        own = (start, end)
        return [own] + [
            span
            for span in self.occurrences(self.text[start:end], loosely=False)
            if span != own
            and self._words_at(*span) == self._words_at(*own)
            and not reverses(
                self.context_at(*span).lead_in, self.context_at(*own).lead_in, self.language
            )
        ]

    def _words_at(self, start: int, end: int) -> str:
        return bare_words(" ".join(sentence.text for sentence in self._sentences_at(start, end)))

    def _sentences_at(self, start: int, end: int) -> list[Sentence]:
        place = widen(self._sentences, start, end)
        return self._sentences[place.start : place.stop]

    @cached_property
    def _sentences(self) -> list[Sentence]:
        return sentences_in_context(self.text, MAX_SENTENCES, self.language)

"""Limit how much of a publisher's document a dataset gives away."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from smallprint.text.sentences import Sentence, span_text
from smallprint.training.data.labelled_spans import LabelledSpan
from smallprint.training.data.spans import FIRST_READ

MAX_QUOTE_CHARS = 2_000
MAX_QUOTED_SHARE = 0.5
# Unread windows are drawn afresh for every Case, so together they would fill any share.
MAX_SHARE_FOR_UNREAD = 0.25


class Allowance:
    """What may still be quoted of each document, in characters of its distinct sentences.

    A sentence counts against every document that has it. Otherwise the quotes from several copies
    of a template would add up to the whole.
    """

    def __init__(self, documents: Iterable[Sequence[Sentence]]) -> None:
        self._holders: defaultdict[str, list[int]] = defaultdict(list)
        self._sizes: Counter[int] = Counter()
        self._used: Counter[int] = Counter()
        self._quoted: set[str] = set()
        for number, sentences in enumerate(documents):
            for words in {plain(sentence.text) for sentence in sentences}:
                self._holders[words].append(number)
                self._sizes[number] += len(words)

    def take(self, sentences: Sequence[Sentence], share: float = MAX_QUOTED_SHARE) -> bool:
        """Count the sentences as quoted, unless they are long or take a document past `share`."""
        if len(span_text(sentences)) > MAX_QUOTE_CHARS:
            return False
        shown = {plain(part) for each in sentences for part in (each.lead_in, each.text)}
        more: Counter[int] = Counter()
        for words in shown - self._quoted:
            more.update(dict.fromkeys(self._holders.get(words, ()), len(words)))
        if any(self._used[number] + more[number] > share * self._sizes[number] for number in more):
            return False
        self._used.update(more)
        self._quoted |= shown
        return True

    def choose(self, spans: Sequence[LabelledSpan]) -> list[LabelledSpan]:
        """Return the spans that fit, in their order. The best kinds of label get the first turn."""
        # Spans come Case by Case. Without a shuffle, the first Cases would use up the share.
        turns = random.Random(0).sample(range(len(spans)), len(spans))
        turns.sort(
            key=lambda index: spans[index].kind if _was_read(spans[index]) else 0, reverse=True
        )
        kept = (i for i in turns if self.take(spans[i].sentences, _share_for(spans[i])))
        return [spans[index] for index in sorted(kept)]


def plain(text: str) -> str:
    return " ".join(text.casefold().split())


def _was_read(span: LabelledSpan) -> bool:
    return span.kind >= FIRST_READ


def _share_for(span: LabelledSpan) -> float:
    return MAX_QUOTED_SHARE if _was_read(span) else MAX_SHARE_FOR_UNREAD

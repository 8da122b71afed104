"""What the second stage reads for a span: its words, and the text above and after it."""

from collections.abc import Sequence
from typing import NamedTuple

from smallprint.text.sentences import Sentence, stated_text

_BEFORE_CHARS, _ROW_CHARS = 130, 300


class Excerpt(NamedTuple):
    """`above` has the headings and the sentence before. In a table, `after` is the whole row."""

    quote: str
    after: str = ""
    above: str = ""


def excerpt_of(span: Sequence[Sentence]) -> Excerpt:
    span = without_trailing_quote(span)
    first, last = span[0].context, span[-1].context
    # The nearest come first, because the context encoder reads only the start.
    above = (first.heading, first.scope or first.before[:_BEFORE_CHARS], first.outer_heading)
    after = last.row[:_ROW_CHARS] or last.after
    return Excerpt(stated_text(span), after, " | ".join(filter(None, above)))


def without_trailing_quote(span: Sequence[Sentence]) -> Sequence[Sentence]:
    """Drop an answer or a list that is in the span only because it is quoted with a sentence."""
    for count, sentence in enumerate(span, 1):
        if count + sentence.context.quoted_with == len(span):
            return span[:count]
    return span


def states_nothing(span: Sequence[Sentence]) -> bool:
    """Whether the span has only headings, definitions and the like, which prove no Case."""
    return all(sentence.context.role != "statement" for sentence in span)

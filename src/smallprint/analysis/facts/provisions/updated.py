"""When a document says that it was last updated or took effect."""

from collections.abc import Sequence

from smallprint.analysis.facts.eligibility import is_for_ordinary_users
from smallprint.analysis.facts.provisions.cues import Cue, cells, fold
from smallprint.analysis.facts.provisions.dates import (
    MAY_HAVE_A_DATE,
    Date,
    Order,
    dates_in,
    usual_order,
)
from smallprint.analysis.facts.provisions.english import ENGLISH
from smallprint.analysis.facts.provisions.english import updated as words
from smallprint.analysis.facts.statement import Statement
from smallprint.text.sentences import Sentence

_TOP_SENTENCES, _LONGEST_LABEL_WORDS, _REACH_CHARS = 5, 12, 80
_PUNCTUATION = " .()|"


def updated(sentences: Sequence[Sentence]) -> list[Statement]:
    dated = [
        (index, date)
        for index, sentence in enumerate(sentences)
        if MAY_HAVE_A_DATE.search(sentence.text)
        for date in dates_in(fold(sentence.text), ENGLISH)
    ]
    current = [
        (index, date)
        for index, date in dated
        if _may_be_current(sentences[index], date, is_first=index == dated[0][0])
    ]
    own = [
        (first, index, date)
        for index, date in current
        if (first := _start_of_its_label(sentences, index, date)) is not None
    ]
    own = (
        own
        or [
            (index, index, date)
            for index, date in current
            if index < _TOP_SENTENCES and _stands_alone(sentences[index], date)
        ][:1]
    )
    order = usual_order(date for _, date in dated)
    if not order and not all(date.value() for _, _, date in own):
        order = _order_by_origin(sentences)
    return [
        Statement("updated", value, first, last)
        for first, last, date in own
        if (value := date.value(order))
    ]


def _around(sentence: Sentence, date: Date) -> tuple[str, str]:
    text = fold(sentence.text)
    return text[: date.start], text[date.end :]


def _start_of_its_label(sentences: Sequence[Sentence], index: int, date: Date) -> int | None:
    """Return the sentence that calls the date the document's own, if one does."""
    before, after = _around(sentences[index], date)
    near = before[-_REACH_CHARS:]
    if words.DATES.is_in(near):
        is_short = all(len(each.split()) <= _LONGEST_LABEL_WORDS for each in (before, after))
        # In "Effective 1 May 2025, plans cost more", the date is that of something else.
        is_its_own = words.NAMES_ITSELF.is_in(before) or (
            is_short and not words.CLAUSE.opens(after)
        )
        return index if is_its_own and not words.OTHER_MATTER.is_in(near) else None
    if words.THEN_DATES.opens(after):
        return index
    if index and not (before + after).strip(_PUNCTUATION):
        label = fold(sentences[index - 1].text)
        ends_as_one = words.NAMES_ITSELF.is_in(label) and words.DATES.is_in(label[-_REACH_CHARS:])
        return index - 1 if ends_as_one or words.LABEL.opens(label) else None
    return None


def _stands_alone(sentence: Sentence, date: Date) -> bool:
    before, after = _around(sentence, date)
    is_a_title = len(before.split()) <= _LONGEST_LABEL_WORDS and words.TITLE.is_in(before)
    return (is_a_title or not before.strip(_PUNCTUATION)) and not after.strip(_PUNCTUATION)


def _may_be_current(sentence: Sentence, date: Date, *, is_first: bool) -> bool:
    """Whether nothing marks it as the date of an earlier version, or of a part for outsiders."""
    before, after = _around(sentence, date)
    near = before[-_REACH_CHARS:]
    if words.EARLIER.is_in(near) or words.UNTIL.opens(after):
        return False
    if words.FIRST_PUBLISHED.is_in(near) and words.UPDATED.is_in(after):
        return False
    if words.VERSION_COLUMN.is_in(*(fold(name) for name, _ in cells(sentence))):
        return False
    is_listed = words.HISTORY.is_in(fold(sentence.context.heading), fold(sentence.lead_in))
    if is_listed and not (is_first or words.LATEST.is_in(before)):
        return False
    return is_for_ordinary_users(sentence)


def _order_by_origin(sentences: Sequence[Sentence]) -> Order | None:
    """Companies everywhere use American spelling, so that alone settles nothing."""
    text = fold(" ".join(sentence.text for sentence in sentences))

    def outnumbers(cue: Cue, other: Cue) -> bool:
        return len(cue.pattern.findall(text)) > 2 * len(other.pattern.findall(text))

    if outnumbers(words.BRITISH_SPELLING, words.AMERICAN_SPELLING):
        return "day first"
    is_american = outnumbers(words.AMERICAN_SPELLING, words.BRITISH_SPELLING)
    if is_american and outnumbers(words.AMERICAN_COMPANY, words.OTHER_COMPANY):
        return "month first"
    return None

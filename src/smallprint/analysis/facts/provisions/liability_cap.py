"""The fixed sum in the limit on a service's liability."""

import re
from collections.abc import Iterator, Sequence

from smallprint.analysis.facts.eligibility import can_state_a_fact
from smallprint.analysis.facts.provisions.cues import fold, mentioning
from smallprint.analysis.facts.provisions.english import ENGLISH
from smallprint.analysis.facts.provisions.english import liability_cap as words
from smallprint.analysis.facts.provisions.sums import currency_opening, sums_in
from smallprint.analysis.facts.statement import Statement
from smallprint.text.sentences import Sentence

_MOST_PIECES, _REACH_CHARS = 4, 150
_INITIAL = re.compile(r"\.\w\.")


def liability_cap(sentences: Sequence[Sentence]) -> Iterator[Statement]:
    dollar = ""
    for index, text in mentioning(sentences, words.KEYWORDS):
        clause = _clause(sentences, index)
        whole = " ".join([*clause.values(), fold(sentences[index].context.heading)])
        if not words.LIABILITY.is_in(whole) or not can_state_a_fact(sentences[index]):
            continue
        dollar = dollar or _dollar_of(sentences)
        for each in sums_in(text, ENGLISH, dollar):
            before = " ".join(clause.values()).removesuffix(text[each.start :])
            near = before[-_REACH_CHARS:] + text[each.start : each.end + _REACH_CHARS // 5]
            if not words.OTHER_SUM.is_in(near):
                first = _start_of_the_limit(sentences[index], clause, before)
                if first is not None:
                    yield Statement("liability_cap", each.value, first, index)


def _clause(sentences: Sequence[Sentence], index: int) -> dict[int, str]:
    """Return the sentence's pieces by index. These clauses are often so long that they are cut."""
    first = index
    while first > max(index - _MOST_PIECES, 0) and _runs_on(sentences[first - 1]):
        first -= 1
    pieces = {each: fold(sentences[each].text) for each in range(first, index + 1)}
    pieces[first] = f"{fold(sentences[first].lead_in)} {pieces[first]}"
    return pieces


def _runs_on(sentence: Sentence) -> bool:
    is_finished = sentence.text.endswith(".") and not _INITIAL.search(sentence.text[-3:])
    return not is_finished and sentence.context.role == "statement"


def _start_of_the_limit(sentence: Sentence, clause: dict[int, str], before: str) -> int | None:
    """Return the first piece to quote, or None if the sum that follows `before` limits nothing."""
    start = len(" ".join(clause.values())) + 1
    for index, piece in reversed(clause.items()):
        start -= len(piece) + 1
        if words.LIABILITY.is_in(before[start:]) and words.LIMITS.is_in(before[start:]):
            return index
    last, text = max(clause), fold(sentence.text)
    is_about_liability = words.LIABILITY.is_in(text, fold(sentence.context.heading))
    return last if is_about_liability and words.LIMITS.is_in(text) else None


def _dollar_of(sentences: Sequence[Sentence]) -> str:
    for _, text in mentioning(sentences, ("dollar",)):
        if found := words.NAMES_THE_DOLLAR.pattern.search(text):
            code = currency_opening(text[found.end() :], ENGLISH)
            if code and code.endswith("D"):
                return code
    return "USD"

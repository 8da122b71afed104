"""The time to opt out of arbitration, and the time to bring a claim."""

from collections.abc import Iterator, Sequence

from smallprint.analysis.facts.eligibility import can_state_a_fact
from smallprint.analysis.facts.provisions.cues import fold, headings, mentioning
from smallprint.analysis.facts.provisions.durations import Duration, durations_in
from smallprint.analysis.facts.provisions.english import ENGLISH, UNIT_KEYWORDS
from smallprint.analysis.facts.provisions.english import deadlines as words
from smallprint.analysis.facts.statement import Statement
from smallprint.text.sentences import Sentence

_NEARBY_SENTENCES, _REACH_CHARS = 3, 200
# A quote with these words needs no context, so it comes first.
_PLAINEST = {"arbitration_opt_out": words.ARBITRATION, "time_to_sue": words.ENDS_THE_CLAIM}


def deadlines(sentences: Sequence[Sentence]) -> list[Statement]:
    statements: list[Statement] = []
    for index, text in mentioning(sentences, UNIT_KEYWORDS):
        statements += _opt_out(sentences, index, text)
        statements += _time_to_sue(sentences[index], index, text)
    return sorted(
        (each for each in statements if can_state_a_fact(sentences[each.last])),
        key=lambda each: not _PLAINEST[each.kind].is_in(fold(sentences[each.last].text)),
    )


def _opt_out(sentences: Sequence[Sentence], index: int, text: str) -> Iterator[Statement]:
    sentence, first = sentences[index], index
    if not words.OPTS_OUT.is_in(text, fold(sentence.lead_in)):
        # "You may opt out of arbitration. Write to us within 30 days."
        before = fold(sentence.context.before)
        if not (index and words.OPTS_OUT.is_in(before) and words.SENDS_NOTICE.is_in(text)):
            return
        first -= 1
    nearby = (fold(each.text) for each in sentences[max(index - _NEARBY_SENTENCES, 0) : index + 1])
    if not (words.DISPUTES.is_in(headings(sentence)) or words.ARBITRATION.is_in(*nearby)):
        return
    if words.OTHER_OPT_OUT.is_in(*(fold(each.text) for each in sentences[first : index + 1])):
        return
    for duration in _deadlines_in(text)[:1]:
        yield Statement("arbitration_opt_out", duration.value, first, index)


def _time_to_sue(sentence: Sentence, index: int, text: str) -> Iterator[Statement]:
    whole = f"{fold(sentence.lead_in)} {text}"
    if not all(cue.is_in(whole) for cue in (words.CLAIM, words.BRINGS, words.IS_A_LAWSUIT)):
        return
    if words.OPTS_OUT.is_in(text):
        return
    for duration in _deadlines_in(text):
        start = max(duration.start - _REACH_CHARS, 0)
        around = text[start : duration.end + _REACH_CHARS // 2]
        if not words.LIMITS.is_in(text[start : duration.start]) or words.OTHER_CLAIM.is_in(around):
            continue
        # A matter of days is nearly always a step of the procedure.
        if duration.value[-1] in "YM" or words.ENDS_THE_CLAIM.is_in(text):
            yield Statement("time_to_sue", duration.value, index, index)


def _deadlines_in(text: str) -> list[Duration]:
    durations = durations_in(text, ENGLISH)
    return [each for each in durations if not words.NOT_A_DEADLINE.opens(text[each.end :])]

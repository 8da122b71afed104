"""How long data is kept, or within what time it is deleted."""

import re
from collections.abc import Iterator, Sequence

from smallprint.analysis.facts.eligibility import can_state_a_fact
from smallprint.analysis.facts.other_languages.wording import cue, vocabulary
from smallprint.analysis.facts.provisions.cues import cells, fold
from smallprint.analysis.facts.provisions.durations import Duration, durations_in
from smallprint.analysis.facts.statement import Statement
from smallprint.text.sentences import Sentence

_UNIT = cue(
    r"\d*(?:<durations.minutes>|<durations.hours>|<durations.days>|<durations.weeks>"
    r"|<durations.months>|<durations.years>)\b"
)
_KEEPS, _DATA = cue("<retention.keeps>"), cue("<retention.data>")
_HEADING, _OTHER_MATTER = cue("<retention.heading>"), cue("<retention.other_matter>")
_OTHER_DEADLINE = cue("<retention.other_deadline>")
_NOT_AFTER, _NOT_BEFORE = cue(r"<retention.not_after> \(?$"), cue("<retention.not_before>")
_COOKIE = cue(r"\w*<retention.cookie>|\w*cookie|local ?storage|_g[ai]")
_BEFORE_AN_AGE = cue("<ages.limit> $")
_USUAL_AGES = {f"P{years}Y" for years in (*range(12, 20), 21)}
_LONGEST_ENTRY_WORDS, _LONGEST_SUBJECT_WORDS, _REACH_CHARS = 25, 8, 30


def retention(sentences: Sequence[Sentence]) -> Iterator[Statement]:
    for index, sentence in enumerate(sentences):
        text, language = fold(sentence.text), sentence.language
        if not _UNIT[language].search(text) or not _is_about_keeping(sentence, text):
            continue
        for duration in durations_in(text, vocabulary(language)):
            if _is_a_period_of_keeping(text, duration, language):
                subject = _subject(sentence, duration)
                yield Statement("retention", duration.value, index, index, subject)


def _is_about_keeping(sentence: Sentence, text: str) -> bool:
    language, context = sentence.language, sentence.context
    whole = f"{fold(sentence.lead_in)} {text}"
    above = fold(" | ".join([context.heading, *(column for column, _ in cells(sentence))]))
    is_announced = _HEADING[language].search(f"{above} | {whole}")
    if _KEEPS[language].search(whole):
        is_about_it = is_announced or _DATA[language].search(whole)
    else:
        is_an_entry = context.row or sentence.lead_in or len(text.split()) <= _LONGEST_ENTRY_WORDS
        is_about_it = is_announced if is_an_entry else None
    if not is_about_it or _OTHER_MATTER[language].search(text):
        return False
    is_about_a_cookie = _COOKIE[language].search(f"{above} {whole} {fold(context.row)}")
    return not is_about_a_cookie and can_state_a_fact(sentence)


def _is_a_period_of_keeping(text: str, duration: Duration, language: str) -> bool:
    before, after = text[: duration.start], text[duration.end :].lstrip()
    near = before[-_REACH_CHARS:]
    if _NOT_AFTER[language].search(near) or _NOT_BEFORE[language].match(after):
        return False
    if duration.value in _USUAL_AGES and _BEFORE_AN_AGE[language].search(near):
        return False

    # The verb can stand on either side, as German and Dutch put it last.
    def distance(verbs: re.Pattern[str]) -> int:
        gaps = (
            max(duration.start - verb.end(), verb.start() - duration.end)
            for verb in verbs.finditer(text)
        )
        return min(gaps, default=len(text))

    return distance(_KEEPS[language]) <= distance(_OTHER_DEADLINE[language])


def _subject(sentence: Sentence, duration: Duration) -> str | None:
    """Return a cell of its row that names data, or the label in "Server logs: 7 days"."""
    label, colon, _ = sentence.text[: duration.start].partition(": ")
    candidates = [*([label] if colon else []), *(cell for _, cell in cells(sentence))]
    return next((each for each in candidates if _names_data(fold(each), sentence.language)), None)


def _names_data(text: str, language: str) -> bool:
    if len(text.split()) > _LONGEST_SUBJECT_WORDS or not _DATA[language].search(text):
        return False
    return not any(words[language].search(text) for words in (_HEADING, _KEEPS, _UNIT))

"""How long data is kept, or within what time it is deleted."""

from collections.abc import Iterator, Sequence

from smallprint.analysis.facts.eligibility import can_state_a_fact
from smallprint.analysis.facts.provisions.cues import Cue, cells, fold, headings, mentioning
from smallprint.analysis.facts.provisions.durations import Duration, durations_in
from smallprint.analysis.facts.provisions.english import ENGLISH, UNIT_KEYWORDS
from smallprint.analysis.facts.provisions.english import retention as words
from smallprint.analysis.facts.provisions.retention_subjects import subject_of
from smallprint.analysis.facts.statement import Statement
from smallprint.text.sentences import Sentence

_LONGEST_ENTRY_WORDS, _REACH_CHARS = 25, 30


def retention(sentences: Sequence[Sentence]) -> Iterator[Statement]:
    for index, text in mentioning(sentences, UNIT_KEYWORDS):
        sentence = sentences[index]
        if not _is_about_keeping(sentence, text) or not can_state_a_fact(sentence):
            continue
        for duration in durations_in(text, ENGLISH):
            if _is_a_period_of_keeping(sentence, text, duration):
                yield Statement(
                    "retention", duration.value, index, index, subject_of(sentence, duration)
                )


def _is_about_keeping(sentence: Sentence, text: str) -> bool:
    lead_in, heading = fold(sentence.lead_in), fold(sentence.context.heading)
    row = cells(sentence)
    columns = [fold(name) for name, _ in row]
    in_the_section = words.HEADING.is_in(headings(sentence))
    if words.KEEPS.is_in(text):
        is_data = words.WE_KEEP.is_in(text) or words.DATA.is_in(text, lead_in, heading)
        is_about_it = in_the_section or bool(row) or is_data
    elif words.OTHER_ENDING.is_in(text):
        return False
    else:
        # An entry of a list or table leaves the verb to its lead-in, column or heading.
        is_an_entry = bool(row or lead_in) or len(text.split()) <= _LONGEST_ENTRY_WORDS
        is_introduced = words.KEEPS.is_in(lead_in) and words.DATA.is_in(lead_in, text)
        is_about_it = is_an_entry and (
            in_the_section or is_introduced or words.COLUMN.is_in(*columns)
        )
    is_plain = in_the_section or words.KEEPS_PERSONAL_DATA.is_in(text)
    return is_about_it and not (
        _is_about_a_cookie(sentence, text, columns)
        or (not is_plain and words.OTHER_MATTER.is_in(text, lead_in))
        or words.OTHER_SECTION.is_in(heading)
    )


def _is_about_a_cookie(sentence: Sentence, text: str, columns: Sequence[str]) -> bool:
    keeping = words.KEEPS_PERSONAL_DATA.pattern.search(text)
    if keeping and not words.COOKIE.is_in(text[keeping.start() :]):
        return False
    if words.COOKIE.is_in(text) or words.COOKIE_COLUMN.is_in(*columns):
        return True
    around = (fold(sentence.lead_in), fold(sentence.context.heading), fold(sentence.context.before))
    return words.COOKIE.is_in(*around) and not (
        words.KEEPS.is_in(text) and words.DATA.is_in(text) and not columns
    )


def _is_a_period_of_keeping(sentence: Sentence, text: str, duration: Duration) -> bool:
    before, after = text[: duration.start], text[duration.end :]
    near = before[-_REACH_CHARS:]
    if words.NOT_AFTER.is_in(near) or words.NOT_BEFORE.opens(after):
        return False
    if duration.value.endswith("Y") and (words.OLD.opens(after) or words.UNDER_AN_AGE.is_in(near)):
        return False
    written = text[duration.start : duration.end]
    columns = [fold(name) for name, cell in cells(sentence) if written in fold(cell)]
    if words.COLUMN.is_in(*columns):
        return True
    if words.DEADLINE_COLUMN.is_in(*columns):
        return False
    return _nearest_verb_keeps(before, after if words.OPENS_THE_SENTENCE.opens(before) else "")


def _nearest_verb_keeps(before: str, after: str) -> bool:
    """Look before the duration, or after one that opens the sentence."""
    keeps, other = (_ends(cue, before) for cue in (words.KEEPS, words.OTHER_DEADLINE))
    if keeps or other:
        return max(keeps, default=0) >= max(other, default=0)
    keeps, other = (_ends(cue, after) for cue in (words.KEEPS, words.OTHER_DEADLINE))
    return not other or (bool(keeps) and keeps[0] <= other[0])


def _ends(cue: Cue, text: str) -> list[int]:
    return [found.end() for found in cue.pattern.finditer(text)]

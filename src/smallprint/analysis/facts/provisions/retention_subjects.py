"""Pick the few words of a document that say what a retention period covers."""

import re
from collections.abc import Iterator

from smallprint.analysis.facts.provisions.cues import cells, fold
from smallprint.analysis.facts.provisions.durations import Duration
from smallprint.analysis.facts.provisions.english import retention as words
from smallprint.text.context.rows import says_yes
from smallprint.text.sentences import Sentence

_MOST_WORDS, _LONGEST_ITEM_WORDS = 8, 3
_CLAUSE_BREAK = re.compile(r"[,;:|] |\. | - ")
_ASIDE = re.compile(r"\([^()]*\)?")
_LABEL = re.compile(r"([^:|]{3,80}?)(?::| -) ")


def subject_of(sentence: Sentence, duration: Duration) -> str | None:
    """Prefer words that say more than "your data"."""
    candidates = list(filter(None, _candidates(sentence, duration)))
    return min(candidates, key=lambda each: words.VAGUE_SUBJECT.opens(fold(each)), default=None)


def _candidates(sentence: Sentence, duration: Duration) -> Iterator[str | None]:
    """Yield the subject of the nearest verb, then those that the layout gives."""
    text = sentence.text
    another = words.AND_ANOTHER.pattern.search(fold(text), 0, duration.start)
    if another and not words.KEEPS.is_in(another["subject"]):
        yield _noun_phrase(text[another.start("subject") : another.end("subject")])
    by_verb = _by_verb(text)
    earlier = [subject for place, subject in by_verb if subject and place < duration.start]
    later = [subject for place, subject in by_verb if subject and place >= duration.start]
    yield from earlier[-1:]
    if label := _LABEL.match(text, 0, duration.start):
        yield None if words.COLUMN.is_in(fold(label[1])) else _noun_phrase(label[1])
    row = [(name, cell) for name, cell in cells(sentence) if not words.COLUMN.is_in(fold(name))]
    row.sort(key=lambda named: not words.SUBJECT_COLUMN.is_in(fold(named[0])))
    written = text[duration.start : duration.end]
    yield from (_shortened(cell) for _, cell in row if written not in cell and not says_yes(cell))
    if not earlier:
        yield from later[:1] or (subject for _, subject in _by_verb(sentence.lead_in))


def _by_verb(text: str) -> list[tuple[int, str | None]]:
    """Return the place of each verb of keeping or deleting, and what it keeps or deletes."""
    folded = fold(text)
    subjects = [
        (found.start(), _noun_phrase(text[found.start("subject") : found.end("subject")]))
        for cue in (words.ACTIVE, words.PERIOD_OF)
        for found in cue.pattern.finditer(folded)
    ]
    for found in words.PASSIVE.pattern.finditer(folded):
        before = _ASIDE.sub(lambda aside: " " * len(aside[0]), text[: found.start()])
        *others, nearest = map(_noun_phrase, _with_its_list(_CLAUSE_BREAK.split(before)))
        naming_data = (each for each in reversed(others) if each and words.DATA.is_in(fold(each)))
        subjects.append((found.start(), nearest or next(naming_data, None)))
    return sorted(subjects, key=lambda subject: subject[0])


def _with_its_list(clauses: list[str]) -> list[str]:
    """Join the items of "Names, cities, and ages are kept", which commas have parted."""
    first = len(clauses) - 1
    if words.LAST_ITEM.opens(fold(clauses[first])):
        while first and len(clauses[first - 1].split()) <= _LONGEST_ITEM_WORDS:
            first -= 1
    return [*clauses[:first], ", ".join(clauses[first:])]


def _noun_phrase(text: str) -> str | None:
    text = text.lstrip().partition("  ")[0]
    folded = fold(text)
    opening = words.SUBJECT_STARTS.pattern.match(folded)
    start = opening.end() if opening else 0
    if words.OPENS_AN_ASIDE.opens(folded[start:]):
        return None
    ending = words.SUBJECT_ENDS.pattern.search(folded, start)
    return _shortened(text[start : ending.start() if ending else None])


def _shortened(text: str) -> str | None:
    if "…" in text:
        return None
    kept = text.partition("(")[0].strip(' .,;:*"-').split(" * ")[0].split()[:_MOST_WORDS]
    while kept and (
        words.NO_SUBJECT.opens(fold(kept[-1])) or words.SUBJECT_ENDS.opens(fold(kept[-1]))
    ):
        kept.pop()
    return " ".join(kept).rstrip('.,;:"') or None

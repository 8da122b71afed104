"""Whose law governs the terms."""

import re
from collections.abc import Iterator, Sequence
from functools import cache

from smallprint.analysis.facts.eligibility import can_state_a_fact
from smallprint.analysis.facts.provisions.cues import cells, fold
from smallprint.analysis.facts.provisions.english import governing_law as words
from smallprint.analysis.facts.provisions.places import STATES, countries
from smallprint.analysis.facts.statement import Statement
from smallprint.text.sentences import Sentence

_WORD = re.compile(r"[^\W\d_]+|&")
_LONGEST_NAME_WORDS, _LONGEST_NAME_CHARS = 4, 50


def governing_law(sentences: Sequence[Sentence]) -> list[Statement]:
    found = [
        (code, index)
        for index, sentence in enumerate(sentences)
        for code in _governing_places(sentence)
        if can_state_a_fact(sentence)
    ]
    # Terms that choose a state's law often add the federal law, which applies there anyway.
    federations = {code[:2] for code, _ in found if code in STATES}
    return [
        Statement("governing_law", code, index, index)
        for code, index in found
        if code not in federations
    ]


def _governing_places(sentence: Sentence) -> Iterator[str]:
    text = fold(sentence.text)
    for name, cell in cells(sentence):
        if words.COLUMN.opens(fold(name)) and fold(cell) in text:
            yield from _places_named(fold(cell))
    if not any(keyword in text for keyword in words.KEYWORDS):
        return
    if (label := words.COLUMN.pattern.match(text)) and text.startswith(": ", label.end()):
        yield from _places_named(text[label.end() + 2 :])
    if that_of := words.IS_THAT_OF.pattern.search(text):
        yield from _places_from(text, that_of.end())
    for law in words.LAW.pattern.finditer(text):
        places, start = _places_around(text, law)
        if not places or words.OTHER_MATTER.is_in(text[: law.end() + 20]):
            continue
        before = f"{fold(sentence.lead_in)} {text[:start]}"
        governs = words.GOVERNED_BY.is_in(before) or words.GOVERNS.opens(text[law.end() :])
        if governs and not words.NOT_GOVERNING.is_in(before[-80:]):
            is_about_arbitration = words.FEDERAL_ARBITRATION.is_in(text)
            yield from (code for code in places if not (is_about_arbitration and code == "US"))


def _places_named(cell: str) -> list[str]:
    law = words.LAW.pattern.search(cell)
    return _places_around(cell, law)[0] if law else _places_from(cell, 0)


def _places_around(text: str, law: re.Match[str]) -> tuple[list[str], int]:
    """Return the places of "the laws of Ohio" or "Irish law", and where those words start."""
    if (of := words.OF.pattern.match(text[law.end() :])) and (
        places := _places_from(text, law.end() + of.end())
    ):
        return places, law.start()
    reach = max(law.start() - _LONGEST_NAME_CHARS, 0)
    qualifiers = words.BEFORE_LAW.pattern.search(text, reach, law.start())
    end = qualifiers.start() if qualifiers else law.start()
    if text[:end].rstrip().endswith((",", ";", ":", ")")):
        return [], law.start()
    tokens = list(_WORD.finditer(text, reach, end))[-_LONGEST_NAME_WORDS:]
    for first in range(len(tokens)):
        if code := _code(tokens[first:], text):
            return [code], tokens[first].start()
    return [], law.start()


def _places_from(text: str, start: int) -> list[str]:
    """Read a list of places, such as "Canada and the Province of Alberta"."""
    places: list[str] = []
    while True:
        titles = words.BEFORE_A_PLACE.pattern.match(text, start)
        start = titles.end() if titles else start
        tokens = list(_WORD.finditer(text, start, start + _LONGEST_NAME_CHARS))
        names = (tokens[:length] for length in range(min(len(tokens), _LONGEST_NAME_WORDS), 0, -1))
        if not (name := next((each for each in names if _code(each, text)), None)):
            return places
        places.append(_code(name, text))
        if not (gap := words.NEXT_PLACE.pattern.match(text[name[-1].end() :])):
            return places
        start = name[-1].end() + gap.end()


def _code(tokens: Sequence[re.Match[str]], text: str) -> str:
    code = _codes().get(" ".join(token[0] for token in tokens), "")
    return "GE" if code == "US-GA" and not words.AMERICAN.is_in(text) else code


@cache
def _codes() -> dict[str, str]:
    named = countries() | STATES
    codes = {" ".join(_WORD.findall(fold(name))): code for code, name in named.items()}
    return codes | words.OTHER_NAMES

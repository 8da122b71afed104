"""Shorten a quote for a summary, keeping the words that show its point."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate

_OPENING_WORDS = 6
_STEM = re.compile(r"\b[a-z]{4,5}")
_STEMS_OF_ANY_CLAUSE = frozenset(
    "about from have other servi that their them they this what when which will with your".split()
)
# A stop after a short word, such as "Corp.", more likely ends an abbreviation.
_ENDS_A_SENTENCE = re.compile(r"(?:[a-z]{4}|[A-Za-z]{5})[.!?]$")
# How many of the wanted words a cut must gain. The cuts that read worst cost most.
_COST_AT_A_SENTENCE, _COST_AT_A_CLAUSE, _COST_ELSEWHERE = 0.5, 0.9, 1.9


def excerpt(text: str, longest: int, about: str = "") -> str:
    """Return at most `longest` characters, with "…" for each cut.

    The stretch with the most of the words in `about` is kept. So is the opening of its sentence,
    which says who acts and often holds a "not".
    """
    words = text.split()
    if len(whole := " ".join(words)) <= longest:
        return whole
    wanted = _stems(about)
    matches = [_stems(word) & wanted for word in words]
    offsets = [0, *accumulate(len(word) + 1 for word in words)]
    best, best_merit = f"{whole[: longest - 1]}…", -1.0
    for sentence, first in _starts(words):
        opening = range(sentence, min(first, sentence + _OPENING_WORDS))
        before = "…" * (sentence > 0) + "".join(f"{words[i]} " for i in opening)
        before += "… " * bool(opening)
        stop = bisect_right(offsets, offsets[first] + longest - len(before)) - 1
        stop = _without_a_fragment(words, matches, first, stop)
        gained = set().union(*(matches[i] for i in (*opening, *range(first, stop))))
        merit = len(gained) - _cost(words, first, sentence)
        if stop > first and merit > best_merit:
            kept, best_merit = before + " ".join(words[first:stop]), merit
            best = kept if stop == len(words) else f"{kept.rstrip(' ,;:.…')}…"
    return best


def _starts(words: list[str]) -> Iterator[tuple[int, int]]:
    """Yield each word at which a stretch can start, after the first word of its sentence."""
    sentence = 0
    for first in range(len(words)):
        if _opens_a_sentence(words, first):
            sentence = first
        if not sentence < first <= sentence + _OPENING_WORDS:
            yield sentence, first


def _opens_a_sentence(words: list[str], at: int) -> bool:
    return bool(at and _ENDS_A_SENTENCE.search(words[at - 1]) and words[at][0].isupper())


def _without_a_fragment(words: list[str], matches: list[set[str]], first: int, stop: int) -> int:
    """Stop before a sentence of which only a few words fit, unless they are wanted ones."""
    if stop < len(words):
        for at in range(stop, max(first, stop - _OPENING_WORDS - 1), -1):
            if _opens_a_sentence(words, at) and not any(matches[at:stop]):
                return at
    return stop


def _cost(words: list[str], first: int, sentence: int) -> float:
    if first == sentence:
        return _COST_AT_A_SENTENCE if first else 0
    return _COST_AT_A_CLAUSE if words[first - 1][-1] in ",;:" else _COST_ELSEWHERE


def _stems(text: str) -> set[str]:
    return set(_STEM.findall(text.lower())) - _STEMS_OF_ANY_CLAUSE

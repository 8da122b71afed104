"""The words with which a language writes durations, dates and sums."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field


@dataclass(frozen=True, eq=False, kw_only=True)
class Vocabulary:
    """What the libraries do not know about `language`. All words are in lower case.

    `units` maps a unit of time to its ISO 8601 form, with braces for the number. `unit_qualifiers`
    can stand between the two. `articles` mean one before a unit, and `halves` add half of one.
    `date_fillers` can stand between the parts of a date. `currencies` adds to CLDR's names and
    symbols, `dollars` do not say whose they are, and `not_currencies` only look like codes.
    """

    language: str
    units: Mapping[str, str]
    unit_qualifiers: Sequence[str]
    articles: Sequence[str]
    halves: Sequence[str]
    ordinal_endings: Sequence[str]
    date_fillers: Sequence[str]
    currencies: Mapping[str, str] = field(default_factory=dict)
    dollars: Sequence[str] = ()
    not_currencies: Sequence[str] = ()


def any_of(words: Iterable[str]) -> str:
    """Return a pattern's alternatives. With no words, it matches nothing."""
    return "|".join(words) or "(?!)"

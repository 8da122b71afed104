"""The words with which a language writes durations, dates and sums."""

from collections.abc import Mapping
from dataclasses import dataclass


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
    unit_qualifiers: tuple[str, ...]
    articles: tuple[str, ...]
    halves: tuple[str, ...]
    ordinal_endings: tuple[str, ...]
    date_fillers: tuple[str, ...]
    currencies: Mapping[str, str]
    dollars: tuple[str, ...]
    not_currencies: tuple[str, ...]

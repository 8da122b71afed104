"""Find lengths of time in a sentence."""

import re
from decimal import Decimal
from functools import cache
from typing import NamedTuple

from smallprint.analysis.facts.provisions.numbers import NUMBER, amount_of, in_digits
from smallprint.analysis.facts.provisions.vocabulary import Vocabulary, any_of

# A larger number is a year's name or a reference, as in "the 2024 year".
_MOST = {"P{}Y": 100, "P{}M": 1_200}


class Duration(NamedTuple):
    """`value` is in ISO 8601, in the text's own unit."""

    value: str
    start: int
    end: int


def durations_in(text: str, words: Vocabulary) -> list[Duration]:
    """Read folded text. A range, as in "10 to 14 days", gives its upper end."""
    durations = []
    for found in _pattern(words).finditer(in_digits(text, words.language)):
        form = words.units[found["unit"]]
        count = amount_of(found["number"]) if found["number"] else Decimal(1)
        count += Decimal("0.5") if found["half"] else 0
        if 0 < count <= _MOST.get(form, 100_000):
            durations.append(Duration(form.format(f"{count.normalize():f}"), *found.span()))
    return durations


@cache
def _pattern(words: Vocabulary) -> re.Pattern[str]:
    articles, halves, qualifiers, units = map(
        any_of, (words.articles, words.halves, words.unit_qualifiers, words.units)
    )
    return re.compile(
        rf"(?:(?P<number>{NUMBER})\)?(?P<half> (?:{halves}))?[ -]{{0,3}}|\b(?:{articles}) )"
        rf"(?:(?:{qualifiers})[ -]){{0,2}}(?P<unit>{units})\b"
    )

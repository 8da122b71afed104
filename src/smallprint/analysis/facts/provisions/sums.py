"""Find sums of money in a sentence. Currencies' names and symbols come from Unicode's CLDR."""

import re
from decimal import Decimal
from functools import cache
from typing import NamedTuple

from smallprint.analysis.facts.provisions.numbers import NUMBER, amount_of, in_digits
from smallprint.analysis.facts.provisions.vocabulary import Vocabulary

_NUMBER = re.compile(NUMBER)
_TOKEN = re.compile(r"[^\W\d_]+|[^\s.()-]")
# In "(a) $500" and "a $500 limit", the letter does not make the dollars Australian.
_NO_PART_OF_A_NAME = re.compile(r"[()]|(?<![\w.])\w (?=\$)")
_REACH_CHARS, _LONGEST_NAME_WORDS = 40, 4
_SOME_DOLLAR = "$"


class Sum(NamedTuple):
    """`currency` is an ISO 4217 code."""

    amount: Decimal
    currency: str
    start: int
    end: int

    @property
    def value(self) -> str:
        return f"{self.amount:.2f}".removesuffix(".00") + f" {self.currency}"


def sums_in(text: str, words: Vocabulary, dollar: str = "USD") -> list[Sum]:
    """Read folded text. A bare "$" is `dollar`, unless the same amount is given with a name."""
    text = in_digits(text, words.language)
    sums = []
    for number in _NUMBER.finditer(text):
        before = text[max(number.start() - _REACH_CHARS, 0) : number.start()]
        after = text[number.end() : number.end() + _REACH_CHARS]
        named = (_currency_ending(before, words), currency_opening(after, words))
        # A code says more than a bare "$" on the number's other side.
        if currency := max(filter(None, named), key=len, default=None):
            sums.append(Sum(amount_of(number[0]), currency, *number.span()))
    known = {each.amount: each.currency for each in sums if each.currency != _SOME_DOLLAR}
    return [
        each._replace(currency=known.get(each.amount, dollar))
        if each.currency == _SOME_DOLLAR
        else each
        for each in sums
    ]


def currency_opening(text: str, words: Vocabulary) -> str | None:
    """Return the code of the currency that the text starts with, or "$" for any dollar."""
    tokens = _TOKEN.findall(text)[:_LONGEST_NAME_WORDS]
    if len(tokens) > 1 and tokens[0] in words.dollars and tokens[1] in _currencies(words):
        tokens = tokens[1:] if tokens[1].isalpha() else tokens  # As in "100 dollars (CAD)".
    return _longest_name([tokens[:length] for length in range(len(tokens), 0, -1)], words)


def _currency_ending(text: str, words: Vocabulary) -> str | None:
    tokens = _TOKEN.findall(_NO_PART_OF_A_NAME.split(text)[-1])[-_LONGEST_NAME_WORDS:]
    return _longest_name([tokens[start:] for start in range(len(tokens))], words)


def _longest_name(candidates: list[list[str]], words: Vocabulary) -> str | None:
    return next(filter(None, (_currencies(words).get("".join(each)) for each in candidates)), None)


@cache
def _currencies(words: Vocabulary) -> dict[str, str]:
    """Return the codes by every name and symbol, written without spaces or dots."""
    from babel import Locale

    locale = Locale(words.language)
    names = {symbol: code for code, symbol in locale.currency_symbols.items()}
    for code, name in locale.currencies.items():
        names |= dict.fromkeys((code, f"{code}$", name, f"{name}s"), code)
    names |= {**words.currencies, **dict.fromkeys(words.dollars, _SOME_DOLLAR)}
    joined = {name.lower().replace(" ", "").replace(".", ""): code for name, code in names.items()}
    return {name: code for name, code in joined.items() if name not in words.not_currencies}

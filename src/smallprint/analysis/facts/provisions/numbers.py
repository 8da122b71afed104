"""Write a sentence's numbers in digits, without moving its other words."""

import re
from collections.abc import Iterator
from decimal import Decimal
from functools import lru_cache

from text_to_num import Token, find_numbers

from smallprint.text.languages import language_file

# Digits, perhaps in groups and with a fraction. Numbers from words have leading zeros.
NUMBER = (
    r"(?<![\d.,])0*\d{1,9}(?:,\d\d(?=,\d\d)){0,3}(?:[,.' ]\d{3}(?!\d)){0,3}(?:[.,]\d\d?)?(?!\d)"
)
_TOKEN = re.compile(r"[^\W\d_]+|\d+|\S")
_REPEATED = re.compile(r"(?<!\d)0*([1-9]\d{0,8}) ?[(\[]0*\1[)\]]")
# As in "1.5 million".
_SCALE, _FACTOR = re.compile(r"1(?:000){1,3}"), re.compile(r"(?<![\d.,])(\d{1,3}(?:\.\d+)?) $")
_FRACTION = re.compile(r"[.,](\d\d?)$")


class _Word(Token):  # type: ignore[misc]
    def __init__(self, word: str) -> None:
        self._word = word

    def text(self) -> str:
        return self._word


@lru_cache(256)
def in_digits(text: str, language: str) -> str:
    """Turn "six days" into "006 days", and "ten (10) days" into "00000010 days".

    The zeros keep the length, so offsets in the result hold in the original.
    """
    find = _listed_numbers if "numbers" in language_file(language) else _numbers_by_text2num
    for start, end, digits in find(text, language):
        if _SCALE.fullmatch(digits) and (factor := _FACTOR.search(text, max(start - 9, 0), start)):
            start, digits = factor.start(), str(int(Decimal(factor[1]) * int(digits)))
        if digits.isdigit() and len(digits) <= end - start:
            text = text[:start] + digits.zfill(end - start) + text[end:]
    return _REPEATED.sub(lambda twice: twice[1].zfill(len(twice[0])), text)


def _numbers_by_text2num(text: str, language: str) -> Iterator[tuple[int, int, str]]:
    tokens = list(_TOKEN.finditer(text))
    for number in find_numbers([_Word(token[0]) for token in tokens], language, 0):
        yield tokens[number.start].start(), tokens[number.end - 1].end(), number.text


def _listed_numbers(text: str, language: str) -> Iterator[tuple[int, int, str]]:
    """The file of a language that text2num lacks has the words. Neighbours are added up."""
    words = language_file(language)["numbers"]
    word = rf"\b(?:{'|'.join(words.values())})\b"
    for run in re.finditer(rf"{word}(?: {word})*", text):
        parts = run[0].split()
        total = sum(int(n) for part in parts for n in words if re.fullmatch(words[n], part))
        yield *run.span(), str(total)


def amount_of(number: str) -> Decimal:
    """Read a match of `NUMBER`. Documents mix "1,000.50" and "1.000,50" in any language."""
    fraction = _FRACTION.search(number)
    whole = re.sub(r"\D", "", number[: fraction.start()] if fraction else number)
    return Decimal(f"{whole}.{fraction[1] if fraction else 0}")

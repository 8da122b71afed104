"""Find dates in a sentence. The months' names come from Unicode's CLDR."""

import re
from collections.abc import Iterable
from datetime import date
from functools import cache
from typing import Literal, NamedTuple

from smallprint.analysis.facts.provisions.vocabulary import Vocabulary, any_of

Order = Literal["day first", "month first", "year first"]

MAY_HAVE_A_DATE = re.compile(r"20\d\d|199\d|/\d\d")
_YEAR = r"(?:199\d|20\d\d)"
_NUMERIC = re.compile(
    rf"(?<![\d./-])(?:(?P<iso>{_YEAR})([./-])(\d\d?)\2(\d\d?)"
    rf"|(\d\d?)(?P<mark>[./-]) ?(\d\d?)(?P=mark) ?(?P<year>{_YEAR}|(?<=/)\d\d)"
    rf"|(?P<month>\d\d?)/(?P<its_year>{_YEAR}))(?![./-]?\d)"
)


class Date(NamedTuple):
    """`readings` has the ISO date for each order in which the text is a real date."""

    readings: dict[Order, str]
    start: int
    end: int

    def value(self, order: Order | None = None) -> str | None:
        """Return None for a date such as 03/04/2025, unless the order is known."""
        if len(values := set(self.readings.values())) == 1:
            return values.pop()
        return self.readings.get(order) if order else None


def dates_in(text: str, words: Vocabulary) -> list[Date]:
    """Read folded text."""
    dates = [_worded(found, words) for found in _worded_pattern(words).finditer(text)]
    dates += map(_numeric, _NUMERIC.finditer(text))
    return sorted((each for each in dates if each.readings), key=lambda each: each.start)


def usual_order(dates: Iterable[Date]) -> Order | None:
    """Return the order of day and month, if all the dates that show one agree."""
    orders = {order for each in dates if len(each.readings) == 1 for order in each.readings}
    orders.discard("year first")
    return orders.pop() if len(orders) == 1 else None


@cache
def local_order(language: str) -> Order:
    """Return the order in which the language usually writes a date in digits."""
    from babel import Locale

    pattern = Locale(language).date_formats["short"].pattern
    return "day first" if pattern.index("d") < pattern.index("M") else "month first"


def _worded(found: re.Match[str], words: Vocabulary) -> Date:
    day = found["before"] or found["after"]
    order: Order = "day first" if found["before"] else "month first" if day else "year first"
    return _date(found, found["year"], {order: (_months(words.language)[found["month"]], day)})


def _numeric(found: re.Match[str]) -> Date:
    if found["iso"]:
        return _date(found, found["iso"], {"year first": (int(found[3]), found[4])})
    if found["month"]:
        return _date(found, found["its_year"], {"year first": (int(found["month"]), None)})
    first, second = found[5], found[7]
    orders: dict[Order, tuple[int, str | None]] = {"day first": (int(second), first)}
    # Where dates are written with dots, the day comes first.
    if found["mark"] != "." or int(second) > 12:
        orders["month first"] = (int(first), second)
    return _date(found, found["year"].rjust(3, "0").rjust(4, "2"), orders)


def _date(found: re.Match[str], year: str, orders: dict[Order, tuple[int, str | None]]) -> Date:
    readings = {}
    for order, (month, day) in orders.items():
        try:
            iso = date(int(year), month, int(day or 1)).isoformat()
        except ValueError:
            continue
        readings[order] = iso if day else iso[:7]
    return Date(readings, *found.span())


@cache
def _months(language: str) -> dict[str, int]:
    from babel import Locale

    names = Locale(language).months
    months = {
        name.lower().rstrip("."): number
        for use in ("format", "stand-alone")
        for width in ("wide", "abbreviated")
        for number, name in names[use][width].items()
    }
    return months | {"sept": 9}


@cache
def _worded_pattern(words: Vocabulary) -> re.Pattern[str]:
    ending = rf"(?: ?(?:{any_of(words.ordinal_endings)}))?"
    gap = rf"[ ,./-]{{0,3}}(?:(?:{any_of(words.date_fillers)}) ){{0,2}}"
    return re.compile(
        rf"(?:(?<![\d.])(?P<before>\d\d?){ending}{gap})?(?P<month>{'|'.join(_months(words.language))})"
        rf"{gap}(?:(?P<after>\d\d?){ending}(?!\d){gap})?(?P<year>{_YEAR})(?!\d)"
    )

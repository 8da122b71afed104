"""The English words that the extractors look for: a module for each, named like it."""

from smallprint.analysis.facts.provisions.vocabulary import Vocabulary

_UNITS = {
    "minute": "PT{}M",
    "hour": "PT{}H",
    "hr": "PT{}H",
    "day": "P{}D",
    "week": "P{}W",
    "month": "P{}M",
    "year": "P{}Y",
    "yr": "P{}Y",
}
UNIT_KEYWORDS = ("day", "month", "year", "hour", "week", "minute", "hrs", "yrs")

ENGLISH = Vocabulary(
    language="en",
    units={unit + ending: form for unit, form in _UNITS.items() for ending in ("s", "")},
    unit_qualifiers=tuple(
        "calendar business working consecutive continuous full more additional further".split()
    ),
    articles=("a", "an"),
    halves=("and a half",),
    ordinal_endings=("st", "nd", "rd", "th"),
    date_fillers=("day", "of", "the"),
    currencies={
        "us$": "USD",
        "$us": "USD",
        "united states dollar": "USD",
        "united states dollars": "USD",
        "au$": "AUD",
        "c$": "CAD",
        "cdn$": "CAD",
        "cdn": "CAD",
        "canadian": "CAD",
        "australian": "AUD",
        "s$": "SGD",
        "sg$": "SGD",
        "pound": "GBP",
        "pounds": "GBP",
        "rs": "INR",
        "rupees": "INR",
        "yen": "JPY",
        "rmb": "CNY",
        "yuan": "CNY",
        "swedish kronor": "SEK",
        "norwegian kroner": "NOK",
        "danish kroner": "DKK",
    },
    dollars=("$", "dollar", "dollars"),
    not_currencies=tuple("all bob cup gel mad mop pen sit sos top try".split()),
)

"""Read the words for Facts from a language's file."""

import re
from functools import cache

from smallprint.analysis.facts.provisions.vocabulary import Vocabulary
from smallprint.text.languages import Words, entries, word_list

_UNITS = {
    "minutes": "PT{}M",
    "hours": "PT{}H",
    "days": "P{}D",
    "weeks": "P{}W",
    "months": "P{}M",
    "years": "P{}Y",
}


def cue(template: str) -> Words:
    """Return patterns for folded text that start at the edge of a word."""
    return Words(rf"(?<!\w)(?:{template})", re.NOFLAG)


@cache
def vocabulary(language: str) -> Vocabulary:
    return Vocabulary(
        language=language,
        units={
            word: form
            for unit, form in _UNITS.items()
            for word in word_list(language, f"durations.{unit}")
        },
        unit_qualifiers=entries(language, "durations.qualifiers"),
        articles=entries(language, "durations.one"),
        halves=entries(language, "durations.halves"),
        ordinal_endings=entries(language, "dates.ordinal_endings"),
        date_fillers=entries(language, "dates.fillers"),
    )


@cache
def weekdays(language: str) -> re.Pattern[str]:
    from babel import Locale

    return re.compile("|".join(Locale(language).days["format"]["wide"].values()).lower())

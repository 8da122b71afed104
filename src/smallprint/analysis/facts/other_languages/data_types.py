"""Find where a sentence names types of data."""

import re
from functools import cache
from typing import NamedTuple

from smallprint.analysis.facts.other_languages.wording import cue
from smallprint.analysis.facts.practices.data_types import DPV_TERMS
from smallprint.text.languages import Words

_OWNED = cue(r"<collecting.owners> $")
_OPENS_AN_ITEM = Words(
    r"(?:^|[,;:|(/] ?|\b(?:<sentences.conjunctions>|<collecting.examples>) )"
    r"(?:<collecting.articles>(?: |(?<=')))?(?:<collecting.owners> )?$",
    re.NOFLAG,
)
_ENDS_AN_ITEM = Words(r" ?(?:[,;|()/.]|$)| <sentences.conjunctions>\b", re.NOFLAG)
# In "Phone: 555 0100", the number is the company's.
_OWN_DETAILS = re.compile(r" ?: ?(?:[+(\d]|\S+@)")
_REACH_CHARS, _LONGEST_ITEM_WORDS = 40, 3


class Named(NamedTuple):
    data_type: str
    start: int


def types_named(text: str, language: str, *, is_an_item: bool) -> list[Named]:
    """Read folded text. A word such as "name" counts only if it is the user's, or in a list."""
    plain, listed = [], []
    for found in _names()[language].finditer(text):
        table, _, data_type = (found.lastgroup or "").partition("__")
        if not data_type or _OWN_DETAILS.match(text, found.end()):
            continue
        named = Named(data_type, found.start())
        before = text[max(found.start() - _REACH_CHARS, 0) : found.start()]
        if table == "data_types":
            plain.append(named)
        elif _ENDS_AN_ITEM[language].match(text, found.end()):
            if _OWNED[language].search(before):
                plain.append(named)
            elif _OPENS_AN_ITEM[language].search(before):
                listed.append(named)
    is_alone = is_an_item and len(text.split()) <= _LONGEST_ITEM_WORDS
    is_a_list_of_data = plain or is_alone or len({each.data_type for each in listed}) > 1
    return plain + listed if is_a_list_of_data else []


@cache
def _names() -> Words:
    """The first to match wins, so "precise location" hides "location"."""

    def groups(table: str) -> str:
        return "|".join(rf"(?P<{table}__{name}><{table}.{name}>)" for name in DPV_TERMS)

    return Words(
        rf"(?<![\w-])(?=\w)(?:<collecting.lookalikes>|{groups('data_types')}|{groups('data_items')})"
        r"(?![\w-])",
        re.NOFLAG,
    )

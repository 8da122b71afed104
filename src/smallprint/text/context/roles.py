"""The roles of sentences, and the words that tell a label from a statement."""

import re
from typing import Literal

from smallprint.text.languages import Words

# Only a "statement" can prove a Case. A heading or definition that states something is one too.
Role = Literal["statement", "heading", "contents", "link", "definition", "question", "denied_row"]

_ASKS = Words("<roles.asks>")
_OPENS_WITH_SUBJECT = Words("<roles.subject>")
_MAIN_VERB = Words("<roles.main_verb>")
# A date or a link to older versions is itself what some Cases ask for.
_DATES_THE_TEXT = Words(r"\b(?:19|20)\d\d\b|\b\d\d?[/.]\d\d?[/.]\d\d\b|\b<roles.older_versions>\b")
_OPT_OUT_LINK = Words(r"<roles.opt_out_link>\.?")
_CONTENTS = Words("<roles.contents>:?")
_WE = Words("<roles.we> ", re.NOFLAG)
_PAGE_NUMBER = re.compile(r"(?:\. ?){4}\d{1,3}$")
_LIMITS_ITS_SECTION = Words("<roles.scope>")


def states_something(label: str, language: str) -> bool:
    """Whether a heading or a link's label is a sentence, as "We never sell your data" is."""
    if _ASKS[language].match(label) or is_an_opt_out_link(label, language):
        return False
    rules = (
        _OPENS_WITH_SUBJECT[language].match,
        _MAIN_VERB[language].search,
        _DATES_THE_TEXT[language].search,
    )
    return any(rule(label) for rule in rules)


def opens_with_we(sentence: str, language: str) -> bool:
    return bool(_WE[language].match(sentence))


def is_an_opt_out_link(label: str, language: str) -> bool:
    """Californian law prescribes these words, which read like a promise not to sell data."""
    return bool(_OPT_OUT_LINK[language].fullmatch(label))


def names_the_contents(heading: str, language: str) -> bool:
    return bool(_CONTENTS[language].fullmatch(heading))


def has_a_page_number(line: str) -> bool:
    return line[-1].isdigit() and bool(_PAGE_NUMBER.search(line))


def limits_its_section(sentence: str, language: str) -> bool:
    """Whether it says whom a section is for. "This policy applies to our site" limits nothing."""
    return bool(_LIMITS_ITS_SECTION[language].match(sentence))

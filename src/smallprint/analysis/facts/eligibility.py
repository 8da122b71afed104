"""Tell which sentences can state a Fact about a service's ordinary users."""

import re
from functools import lru_cache

from smallprint.text.context.narrow_groups import is_for_a_narrow_group
from smallprint.text.languages import Words
from smallprint.text.sentences import Context, Sentence

# Every sentence of a row carries the whole row, so a huge one would cost time for each.
LONGEST_ROW_CHARS = 2_000

_APPLICANTS, _OTHERS_TOO = Words(r"\b<facts.applicants>"), Words(r"\b<facts.everyone>\b")
# A bare "Business partners" usually heads a list of those with whom users' data is shared.
_FOR_PARTNERS = re.compile(
    r"(?:\b(?:for|about|of|if you are an?) (?:our )?)(?:business (?:partner|contact)|supplier"
    r"|vendor|reseller)s?(?: only)?$",
    re.IGNORECASE,
)
_CHILDREN = Words(r"\b<facts.children>")


def can_state_a_fact(sentence: Sentence) -> bool:
    """A heading, contents entry, link, definition, question or row answered no states none."""
    return sentence.context.role == "statement" and is_for_ordinary_users(sentence)


def is_for_ordinary_users(sentence: Sentence) -> bool:
    """Whether it is for more than job applicants, business partners or another narrow group.

    A section on children passes, because it tells everyone how old they must be.
    """
    context = sentence.context
    if is_for_a_narrow_group(context) and not is_about_children(context):
        return False
    if _heads_a_part_for_outsiders(context.language, context.heading, context.outer_heading):
        return False
    row = context.row[:LONGEST_ROW_CHARS]
    return not _names_only_applicants(
        row or f"{sentence.lead_in} {sentence.text}", context.language
    )


def is_about_children(context: Context) -> bool:
    return any(map(_CHILDREN[context.language].search, (context.heading, context.scope)))


@lru_cache(1_000)
def _heads_a_part_for_outsiders(language: str, *headings: str) -> bool:
    return any(
        _names_only_applicants(each, language) or _FOR_PARTNERS.search(each) for each in headings
    )


def _names_only_applicants(words: str, language: str) -> bool:
    return bool(_APPLICANTS[language].search(words)) and not _OTHERS_TOO[language].search(words)

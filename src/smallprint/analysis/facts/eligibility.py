"""Tell which sentences can state a Fact about a service's ordinary users."""

import re
from functools import lru_cache

from smallprint.text.context.narrow_groups import is_for_a_narrow_group
from smallprint.text.sentences import Context, Sentence

# Every sentence of a row carries the whole row, so a huge one would cost time for each.
LONGEST_ROW_CHARS = 2_000

_APPLICANTS = re.compile(
    r"\b(?:job (?:applica|candida)\w+|(?:employment|recruitment) (?:applica|process|purpose)\w+"
    r"|(?:unsuccessful|rejected) (?:applica|candida)\w+|(?:applicant|candidate|recruitment) data"
    r"|appl(?:y|ies|ied|ying) (?:for|to) (?:an? )?(?:open )?(?:job|position|role|employment|work))",
    re.IGNORECASE,
)
# A bare "Business partners" usually heads a list of those with whom users' data is shared.
_FOR_PARTNERS = re.compile(
    r"(?:\b(?:for|about|of|if you are an?) (?:our )?)(?:business (?:partner|contact)|supplier"
    r"|vendor|reseller)s?(?: only)?$",
    re.IGNORECASE,
)
_OTHERS_TOO = re.compile(r"\b(?:users?|visitors?|customers?|members?|accounts?)\b", re.IGNORECASE)
_CHILDREN = re.compile(
    r"\b(?:child|kids?\b|minors?\b|teen|young|under[ -](?:the age|age|1\d)|COPPA)", re.IGNORECASE
)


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
    if _heads_a_part_for_outsiders(context.heading, context.outer_heading):
        return False
    row = context.row[:LONGEST_ROW_CHARS]
    return not _names_only_applicants(row or f"{sentence.lead_in} {sentence.text}")


def is_about_children(context: Context) -> bool:
    return bool(_CHILDREN.search(context.heading) or _CHILDREN.search(context.scope))


@lru_cache(1_000)
def _heads_a_part_for_outsiders(*headings: str) -> bool:
    return any(_names_only_applicants(each) or _FOR_PARTNERS.search(each) for each in headings)


def _names_only_applicants(words: str) -> bool:
    return bool(_APPLICANTS.search(words)) and not _OTHERS_TOO.search(words)

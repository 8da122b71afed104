"""Tell when a section is only for a narrow group, such as children or job applicants."""

import re
from functools import lru_cache

from smallprint.text.sentences import Context

_GROUP = re.compile(
    r"\b(?:child(?:ren)?|kids?|minors?|teen(?:s|agers?)?|young (?:people|users|persons)|COPPA"
    r"|under(?: the age of)?[ -](?:1[3-8]|thirteen|sixteen|eighteen)s?"
    r"|students?|pupils?|K-12|schools?|education(?:al)? (?:accounts?|edition|users|customers)"
    r"|applicants?|candidates|recruit(?:ment|ing)|careers|job applications?"
    r"|appl(?:y|ying) for (?:a )?(?:jobs?|positions?|roles?)"
    r"|employees?|(?:our|for) (?:own )?(?:staff|employed)|beta testers|donors|investors"
    r"|enterprise|(?:business|corporate|government) (?:customers?|plans?|accounts?|editions?"
    r"|clients|contacts))\b",
    re.IGNORECASE,
)
# These widen a heading or a scope again, or name the group only as one topic among others.
_WIDENS = re.compile(
    r"\b(?:every(?:one|body)|all (?:users|customers|plans|accounts|ages)|adults?|including|alike"
    r"|(?:and|or) (?:other|individual|personal|consumer|free)\w*|not|non|other than|except"
    r"|access|training|safety|abuse|exploitation)\b|,.*,",
    re.IGNORECASE,
)
_NAMES_A_DOCUMENT = re.compile(r"\b(?:policy|terms|notice|statement|agreement)\b", re.IGNORECASE)
_ONLY = re.compile(r"\b(?:only|solely|exclusively)\b", re.IGNORECASE)
_LONGEST_HEADING_WORDS = 10


def is_for_a_narrow_group(context: Context) -> bool:
    return _is_narrow(context.heading, context.outer_heading, context.scope)


@lru_cache(1_000)
def _is_narrow(heading: str, outer_heading: str, scope: str) -> bool:
    if _ONLY.search(scope) and _names_a_group(scope):
        return True
    # If a whole policy is for students, they are that service's ordinary users.
    is_the_title = not outer_heading and _NAMES_A_DOCUMENT.search(heading)
    is_short = len(heading.split()) <= _LONGEST_HEADING_WORDS
    return is_short and not is_the_title and _names_a_group(heading)


def _names_a_group(words: str) -> bool:
    return bool(_GROUP.search(words)) and not _WIDENS.search(words)

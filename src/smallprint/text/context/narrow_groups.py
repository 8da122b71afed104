"""Tell when a section is only for a narrow group, such as children or job applicants."""

from functools import lru_cache

from smallprint.text.languages import Words
from smallprint.text.sentences import Context

_GROUP = Words(r"\b<groups.narrow>\b")
# These widen a heading or a scope again, or name the group only as one topic among others.
_WIDENS = Words(r"\b<groups.widens>\b|,.*,")
_NAMES_A_DOCUMENT = Words(r"\b<groups.document>\b")
_ONLY = Words(r"\b<groups.only>\b")
_LONGEST_HEADING_WORDS = 10


def is_for_a_narrow_group(context: Context) -> bool:
    return _is_narrow(context.heading, context.outer_heading, context.scope, context.language)


@lru_cache(1_000)
def _is_narrow(heading: str, outer_heading: str, scope: str, language: str) -> bool:
    if _ONLY[language].search(scope) and _names_a_group(scope, language):
        return True
    # If a whole policy is for students, they are that service's ordinary users.
    is_the_title = not outer_heading and _NAMES_A_DOCUMENT[language].search(heading)
    is_short = len(heading.split()) <= _LONGEST_HEADING_WORDS
    return is_short and not is_the_title and _names_a_group(heading, language)


def _names_a_group(words: str, language: str) -> bool:
    return bool(_GROUP[language].search(words)) and not _WIDENS[language].search(words)

"""Weigh what a short text says itself, as opposed to what it says that a policy will say."""

from collections.abc import Iterable

from smallprint.text.genre import plain
from smallprint.text.languages import phrases

# A sentence that is neither a clause nor an introduction may be a clause in unusual words.
_DOUBTFUL = 0.25
_SHORTEST_STATEMENT, _LONG_STATEMENT = 4, 25

_CONTENTS = phrases("signposts.announces", "{}")
_KEEPS_THE_DOCUMENT = phrases("signposts.keeps_the_document", "{}")
_ACCEPTANCE = phrases("signposts.acceptance", "{}")
_CLAUSE = phrases("signposts.clause")
# Introductions speak of "your data", and leave it to the policy to say which.
_KIND_OF_DATA = phrases("signposts.kind_of_data")
_COURTESY = phrases("signposts.courtesy")


def substance(sentences: Iterable[str], language: str) -> float:
    """Return roughly how many clauses there are. Titles and introductions count for nothing."""
    return sum(_weight(sentence, language) for sentence in sentences)


def announces_contents(sentence: str, language: str) -> bool:
    return sentence.endswith((".", ":")) and _CONTENTS[language].search(plain(sentence)) is not None


def _weight(sentence: str, language: str) -> float:
    words = plain(sentence)
    if words.endswith("?"):
        return 0
    own, announces = _CONTENTS[language].subn("", words)
    own, accepts = _ACCEPTANCE[language].subn("", _KEEPS_THE_DOCUMENT[language].sub("policy", own))
    if _CLAUSE[language].search(own):
        return 1
    length = len(words.split())
    is_statement = words.endswith((".", "!")) and length >= _SHORTEST_STATEMENT
    names_data = _KIND_OF_DATA[language].search(words) is not None and "contact" not in words
    if is_statement and not (announces or _COURTESY[language].search(own)):
        return 1 if names_data else _DOUBTFUL * (1 + (length >= _LONG_STATEMENT))
    return _DOUBTFUL * bool(accepts or names_data)

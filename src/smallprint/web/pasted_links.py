"""Tell a link that was pasted as text from a policy."""

import re

from smallprint.fetching.sources import names_an_address

MAX_LINKS = 10
_LONGEST_TEXT, _LONGEST_TITLE = 20_000, 8
_URL = re.compile(r"(?:https?://|www\.)[^\s<>\"]+", re.IGNORECASE)
_MARKDOWN_LINK = re.compile(r"\[([^\[\]]*)\]\((\S+)\)")
_AROUND = "<>()[]\"'“”‘’«»*`.,;:!\u200b\ufeff"
# A clause that cites a link is still a clause, and nearly every one has one of these words.
_OF_A_CLAUSE = frozenset("we us our you your no not may must will shall".split())


def links_in(text: str) -> list[str]:
    """Return the text's links or domains, if it holds nothing else but their titles."""
    if len(text) > _LONGEST_TEXT:
        return []
    words = [*filter(None, map(_unwrapped, _MARKDOWN_LINK.sub(r"\1 \2", text).split()))]
    words = [word for word in words if any(map(str.isalnum, word))]
    if all(map(names_an_address, words)):
        links = words
    else:
        links = [word for word in words if _URL.fullmatch(word)]
        titles = [word.lower() for word in words if word not in links]
        if len(titles) > _LONGEST_TITLE * len(links) or _OF_A_CLAUSE.intersection(titles):
            return []
    links = list(dict.fromkeys(links))
    return links if len(links) <= MAX_LINKS else []


def _unwrapped(word: str) -> str:
    bare = word.strip(_AROUND)
    # A bracket that the link itself opened belongs to it.
    return f"{bare})" if bare.count("(") > bare.count(")") else bare

"""Weigh what a short text says itself, as opposed to what it says that a policy will say."""

import re
from collections.abc import Iterable

from smallprint.text.genre import any_of, plain

DOCUMENT = r"(?:polic(?:y|ies)|terms|notices?|statement|agreement|conditions|documents?|eula)\b"
# A sentence that is neither a clause nor an introduction may be a clause in unusual words.
_DOUBTFUL = 0.25
_SHORTEST_STATEMENT, _LONG_STATEMENT = 4, 25

_CONTENTS = re.compile(
    r"\b(?:explain|describ|sets? out|setting out|cover|outlin|detail|learn|find out|understand"
    r"|tells?\b|shows?\b|see\b|read\b|know\b|about\b)[^;]{0,80}?"
    r"\b(?:how|what|why|which|who|when|your rights|the (?:\w+ ){0,2}(?:data|information|rules|ways"
    r"|rights|terms))\b.*"
    r"|^\W*(?:\d+\W+)?(?:how|what|why|who|which|where|(?:the )?(?:\w+ ){0,3}"
    r"(?:data|information|details|cookies|ways|rules|companies|partners) (?:that )?(?:we|you))\b"
    r"(?!.*\b(?:is|are|will|may|stays?|remains?|includes?|belongs?)\b|.*: \w).*"
)
_KEEPS_THE_DOCUMENT = re.compile(
    rf"\b(?:keep|store|share) (?:our|the|this|these) (?:\w+ )?{DOCUMENT}.*"
)
_ACCEPTANCE = re.compile(
    rf"\byou (?:\w+ ){{0,3}}(?:agree|accept|consent)\w* (?:to be bound by )?(?:\w+ ){{0,4}}"
    rf"(?:{DOCUMENT}|them\b|it\b)"
)
_DONE_WITH_DATA = (
    "collect|gather|stor|keep|kept|sav|sell|sold|rent|shar|track|us|delet|eras|log|retain|process"
    "|disclos|record|send|sent|receiv|encrypt|transfer|terminat|suspend|charg|remov|licens"
)
_CLAUSE = any_of(
    rf"(?:we|i|it|they)(?:'ll| \w+| and \w+ \w+){{0,2}} (?:{_DONE_WITH_DATA})e?\b(?! it short)",
    rf"(?:is|are|be|been) (?:\w+ )?(?:{_DONE_WITH_DATA})(?:e?d|ged|ted|red)?\b(?! (?:as a )?pdf)",
    r"(?:collects|stores|keeps|sells|shares|tracks|uses|logs|sends|retains|stays?|belongs?)\b",
    r"(?:transmits|saves|gathers|deletes|accesses)\b",
    r"(?:we|i) (?:may|reserve|own)\b|never\b|nothing\b|(?:must|shall)\b(?! (?:read|download))",
    r"(?:do|does|will|may|can|is|are|wo|ca) ?n[o']t\b(?! (?:\w+ )?(?:load|open|see|display|appear"
    r"|view|find|hesitate))|no (?!longer)\w",
    r"you (?:agree|accept|grant|waive|own|retain|keep|are (?:\w+ )?responsible|have the right)\b",
    r"you (?:can|may) (?:\w+ )?(?:ask|request|delete|cancel|close|opt|withdraw|object|export|use)",
    r"may be (?:updated|changed|amended|modified|revised)",
    r"as.is\b|own risk|governed by|prohibited|forbidden|arbitrat\w+ (?:in|under)|refunds? within",
)
# Introductions speak of "your data", and leave it to the policy to say which.
_KIND_OF_DATA = any_of(r"(?:e-?mail|ip|postal) address|phone number|date of birth|crash reports")
_COURTESY = any_of(
    r"(?:privacy|trust) (?:\w+ ){0,2}(?:matters|important|priority)|seriously|committed to",
    r"(?:value|respect|care about|protect)\w* (?:\w+ )?(?:privacy|trust)|welcome\b|thank",
    r"(?:last )?(?:updated|revised|modified)\b|effective\b|version \d|questions?\b|contact\b",
    r"please\b|click|download|pdf\b|below\b|loading\b|chapters?\b|sections?\b|rights reserved",
    DOCUMENT,
)


def substance(sentences: Iterable[str]) -> float:
    """Return roughly how many clauses there are. Titles and introductions count for nothing."""
    return sum(map(_weight, sentences))


def announces_contents(sentence: str) -> bool:
    return sentence.endswith((".", ":")) and _CONTENTS.search(plain(sentence)) is not None


def _weight(sentence: str) -> float:
    words = plain(sentence)
    if words.endswith("?"):
        return 0
    own, announces = _CONTENTS.subn("", words)
    own, accepts = _ACCEPTANCE.subn("", _KEEPS_THE_DOCUMENT.sub("policy", own))
    if _CLAUSE.search(own):
        return 1
    length = len(words.split())
    is_statement = words.endswith((".", "!")) and length >= _SHORTEST_STATEMENT
    names_data = _KIND_OF_DATA.search(words) is not None and "contact" not in words
    if is_statement and not (announces or _COURTESY.search(own)):
        return 1 if names_data else _DOUBTFUL * (1 + (length >= _LONG_STATEMENT))
    return _DOUBTFUL * bool(accepts or names_data)

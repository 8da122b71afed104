"""Tell sentences that state something from headings, definitions and other labels."""

import re
from typing import Literal

# Only a "statement" can prove a Case. A heading or definition that states something is one too.
Role = Literal["statement", "heading", "contents", "link", "definition", "question", "denied_row"]

_LONGEST_HEADING_WORDS, _LONGEST_RUN_IN_WORDS = 12, 8
_ASKS = re.compile(r"(?:how|why|what|when|where|who|whom|which)\b(?!.*, (?:we|you) )", re.I)
_OPENS_WITH_SUBJECT = re.compile(
    r"(?:we|you|they|it|no|never|don't|do not|please|there|by)\b(?! and )|.*[,:.] (?:we|you) \w",
    re.I,
)
# After "we" or "you", the verb belongs to a relative clause, as in "Information we may collect".
_MAIN_VERB = re.compile(
    r"(?<!\bwe )(?<!\byou )(?<!\bthat )(?<!\bwhich )\b(?:is|are|was|will|may|must|shall|can|cannot"
    r"|does|has|have|never|contains?|belongs|stays|remains|applies|apply|\w+n't)\b",
    re.I,
)
_YEAR = re.compile(r"\b(?:19|20)\d\d\b|\b\d\d?[/.]\d\d?[/.]\d\d\b")
_MINOR_WORDS = frozenset("a an and as at by for from in of on or the to with".split())

_DEFINES = re.compile(
    r"[^,.;]{1,60}?\b(?:means|shall mean|refers? to|(?:is|are) defined as|has the meaning)\b"
)
_POINTS_BACK = re.compile(r"(?:this|that|it|which|these|by|in|if|you|we)\b", re.I)
_GLOSSARY = re.compile(
    r"\b(?:definitions?|glossary|(?:key|defined) (?:terms|words|concepts)|terminology"
    r"|(?:words|terms) (?:we use|used|explained)|what (?:\w+ ){1,3}means?)\b",
    re.I,
)
_STATES_A_PRACTICE = re.compile(
    r"\bwe (?!mean|call|say|refer|define|use the (?:word|term))\w"
    r"|\byou (?:must|may not|agree|grant|waive|accept|acknowledge|consent|can|will)\b"
    r"|\b(?:collected|received|stored|shared|used|processed) (?:automatically|by us)\b",
    re.I,
)
_OPT_OUT_LINK = re.compile(r"do not (?:sell|share)[\w /]{0,12} my [\w ]{4,25}\.?", re.I)
_CONTENTS = re.compile(r"(?:table of )?contents:?|on this page:?|jump to:?|index", re.I)
_PAGE_NUMBER = re.compile(r"(?:\. ?){4,}\d+$")


def states_something(label: str) -> bool:
    """Whether a heading or a link's label is a sentence, as "We never sell your data" is."""
    if _ASKS.match(label) or is_an_opt_out_link(label):
        return False
    return any(rule(label) for rule in (_OPENS_WITH_SUBJECT.match, _MAIN_VERB.search, _YEAR.search))


def is_an_opt_out_link(label: str) -> bool:
    """Californian law prescribes these words, which read like a promise not to sell data."""
    return bool(_OPT_OUT_LINK.fullmatch(label))


def looks_like_a_heading(line: str) -> bool:
    """Plain text marks no headings, so a short line with no full stop is taken for one."""
    short = len(line.split()) <= _LONGEST_HEADING_WORDS
    return short and line[0].isupper() and line[-1] not in ".,;:!" and ": " not in line


def looks_like_a_run_in_heading(sentence: str, *, bold: bool) -> bool:
    """Such a heading opens its paragraph, as in "Account Security. You must …"."""
    words = [word for word in sentence.split() if word not in _MINOR_WORDS]
    titled = all(not word[0].islower() for word in words)
    return len(words) <= _LONGEST_RUN_IN_WORDS and (bold or titled or len(words) <= 2)


def names_a_glossary(heading: str) -> bool:
    return len(heading.split()) <= _LONGEST_HEADING_WORDS and bool(_GLOSSARY.search(heading))


def only_defines(sentence: str, *, in_glossary: bool) -> bool:
    """A definition such as "Usage Data means what we collect when …" also states a practice."""
    defines = in_glossary or (_DEFINES.match(sentence) and not _POINTS_BACK.match(sentence))
    return bool(defines) and not _STATES_A_PRACTICE.search(sentence)


def names_the_contents(heading: str) -> bool:
    return bool(_CONTENTS.fullmatch(heading))


def has_a_page_number(line: str) -> bool:
    return bool(_PAGE_NUMBER.search(line))

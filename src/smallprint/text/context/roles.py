"""The roles of sentences, and the words that tell a label from a statement."""

import re
from typing import Literal

# Only a "statement" can prove a Case. A heading or definition that states something is one too.
Role = Literal["statement", "heading", "contents", "link", "definition", "question", "denied_row"]

_ASKS = re.compile(r"(?:how|why|what|when|where|who|whom|which)\b(?!.*, (?:we|you) )", re.I)
_OPENS_WITH_SUBJECT = re.compile(
    r"(?:we|you|they|it|no|never|don't|do not(?! track\b)|please|there|by)\b(?! and )"
    r"|.*[-,:.] (?:we|you)(?: \w|')",
    re.IGNORECASE,
)
# After "we" or "you", the verb belongs to a relative clause, as in "Information we may collect".
_MAIN_VERB = re.compile(
    r"(?<!\bwe )(?<!\byou )(?<!\bthat )(?<!\bwhich )\b(?:is|are|was|will|may|must|shall|can|cannot"
    r"|does|has|have|never|contains?|belongs?|stays?|remains?|applies|apply|\w+n't"
    r"|(?<=\w )(?:collects|sells|tracks|owns|keeps|retains|reserves|disclaims|waives|agrees|renews"
    r"|(?:uses|shares|stores|makes)(?= (?:your|no|cookies)\b)))\b",
    re.IGNORECASE,
)
# A date or a link to older versions is itself what some Cases ask for.
_DATES_THE_TEXT = re.compile(
    r"\b(?:19|20)\d\d\b|\b\d\d?[/.]\d\d?[/.]\d\d\b|\b(?:previous|prior|past|archived) versions?\b",
    re.IGNORECASE,
)
_OPT_OUT_LINK = re.compile(
    r"(?:do not|don't) (?:sell|share)[\w /]{0,12} my [\w ]{4,25}\.?", re.IGNORECASE
)
_CONTENTS = re.compile(
    r"(?:(?:table of )?contents|(?:on|in) this (?:page|article)|(?:jump|skip) to(?: \w+){0,2}|index"
    r"|quick links):?",
    re.IGNORECASE,
)
_PAGE_NUMBER = re.compile(r"(?:\. ?){4}\d{1,3}$")
_WHOM = (
    r"only|solely|exclusively|residents?|resid(?:e|ing)|located|live in|(?:users|people) (?:in|who)"
)
_APPLIES = r"(?:appl(?:y|ies)|applicable|covers?|concerns?|(?:is|are) (?:\w+ )?for|governs?)\b"
_LIMITS_ITS_SECTION = re.compile(
    r"(?:(?:if|for|where)\b[^.]{1,120}, )?(?:the \w+ (?:in|of) )?(?:this|these|the following) (?:"
    rf"(?:(?:[\w-]+ ){{0,3}}(?:section|part|paragraph|clause|chapter|supplement|addendum|annex"
    rf"|appendix|schedule|provision|rule|right|additional \w+)s?\b.{{0,50}}\b|(?<=following ))"
    rf"{_APPLIES}"
    rf"|(?=.*\b(?:{_WHOM})\b).{{0,100}}\b{_APPLIES})",
    re.IGNORECASE,
)


def states_something(label: str) -> bool:
    """Whether a heading or a link's label is a sentence, as "We never sell your data" is."""
    if _ASKS.match(label) or is_an_opt_out_link(label):
        return False
    rules = (_OPENS_WITH_SUBJECT.match, _MAIN_VERB.search, _DATES_THE_TEXT.search)
    return any(rule(label) for rule in rules)


def is_an_opt_out_link(label: str) -> bool:
    """Californian law prescribes these words, which read like a promise not to sell data."""
    return bool(_OPT_OUT_LINK.fullmatch(label))


def names_the_contents(heading: str) -> bool:
    return bool(_CONTENTS.fullmatch(heading))


def has_a_page_number(line: str) -> bool:
    return line[-1].isdigit() and bool(_PAGE_NUMBER.search(line))


def limits_its_section(sentence: str) -> bool:
    """Whether it says whom a section is for. "This policy applies to our site" limits nothing."""
    return bool(_LIMITS_ITS_SECTION.match(sentence))

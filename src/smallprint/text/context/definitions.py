"""Follow a document's glossaries, and tell which sentences only define a term."""

import re

from smallprint.text.context.headings import Heading
from smallprint.text.context.rows import TableRow
from smallprint.text.sentences import Sentence

_GLOSSARY = re.compile(
    r"\b(?:definitions?|glossary|dictionary|vocabulary|terminology|abbreviations|acronyms"
    r"|(?:key|defined) (?:terms|words|concepts)|meanings? of (?:\w+ )?(?:words|terms)"
    r"|(?:words|terms) (?:we use|used|explained|defined|to know)|what .{1,40} mean\b"
    r"|following meanings?)",
    re.IGNORECASE,
)
_DEFINES = re.compile(
    r"(?P<term>[^,.;]{1,60}?)(?<!\bby)(?<!\bany)(?<!\bwhich)(?<!\bthat)"
    r"(?<!\bother)(?<!\bautomated)"
    r" (?:means(?! (?:of|to|for|that|you|we|[a-z]+ing\b(?<!thing)))"
    r"|(?<=\" )means|shall mean|refers? to|denotes?|is (?:the|our) (?:name|term|word) for"
    r"|(?:is|are) defined as"
    r"|(?:has|shall have) the meaning)\b(?![.,;])"
)
# Looking for these first is much quicker than trying the pattern on every sentence.
_WORDS_THAT_DEFINE = (" mean", " refer", " defined", " denote", "name for", "term for", "word for")
_POINTS_BACK = re.compile(
    r"(?:this|that|it|which|these|by|in|if|you|we|please|for)\b|.*\b(?:must|shall|may)\b", re.I
)
# In a glossary: "Cookie: a file", "Cookie - a file", '"Cookie", a file' and "A cookie is a file".
_ENTRY = re.compile(
    r"""["']|[^.,:]{1,60}?(?::| -| \|) |(?:\S+ ){1,6}(?:is|are) (?!\w+ed\b|not\b|\w+ble\b)"""
)
_STATES_A_PRACTICE = re.compile(
    r"\bwe (?!mean|call|say|refer|define|talk|use the (?:word|term))\w"
    r"|\byou (?:must|may|agree|grant|waive|accept|acknowledge|consent|can|will)\b"
    r"|\b(?:collected|received|recorded|stored|shared|used|processed) (?:automatically|by us)\b",
    re.IGNORECASE,
)
# Rules, and the document's date, can stand among the entries of a glossary.
_IS_NO_ENTRY = re.compile(
    r"\b(?:must|shall(?! mean| have)|may (?:only|not)|(?:has|have|reserves) the right)\b"
    r"|^(?:date|effective|last|updated)\b.*\d{4}"
    r"|^(?:the|our) (?:company|app|service|site) (?:may|will|\w+s)\b(?<! is)(?<! means)",
    re.IGNORECASE,
)
_POINTS_AHEAD = re.compile(r"\b(?:following|below|this definition)\b", re.IGNORECASE)
_SPEAKS_OF_A_PARTY = re.compile(r"\b(?:we|our|you|yours?)\b", re.IGNORECASE)
_EXPLAINS_WORDS = re.compile(
    r"\b(?:terms?|words?|meanings?|definitions|defines|expressions?)\b", re.I
)
_DESCRIBES = re.compile(
    r"an? |(?:\S+ ){1,6}(?:(?:is|are) (?:an?|the|small)|means|refers to) ", re.I
)
_LONGEST_TITLE_WORDS, _LONGEST_TERM_WORDS = 12, 5


class Definitions:
    """Give it every sentence in order."""

    def __init__(self) -> None:
        self._glossary: Heading | None = None
        self._in_entry = self._follows_term = False
        self._introduction, self._introduced_by_heading = "", False

    def enter_section(self, heading: Heading, following: str) -> None:
        """Take note of a heading, which opens a glossary, is a term in one, or ends it."""
        self._introduction, self._introduced_by_heading = heading.title, True
        self._in_entry = False
        self._follows_term = self._is_a_term(heading, following)
        if not self._follows_term:
            short = len(heading.title.split()) <= _LONGEST_TITLE_WORDS
            self._glossary = heading if short and _GLOSSARY.search(heading.title) else None

    def only_defines(self, sentence: Sentence, row: TableRow | None) -> bool:
        """A definition such as "Usage Data means what we collect when …" also states a practice."""
        words = sentence.text
        term = _defined_term(words)
        listed = bool(self._glossary or (row and row.defines_a_term) or _leads_into_terms(sentence))
        if sentence.opens_block and not (
            sentence.lead_in and self._in_entry and words[0].islower()
        ):
            is_entry = self._follows_term or term or row or _ENTRY.match(words)
            self._in_entry = listed and bool(is_entry)
        elif self._follows_term:
            self._in_entry = True
        self._follows_term = False
        if term:
            defines = listed or not self._is_put_to_use(term, sentence.lead_in)
        else:
            defines = self._in_entry and not _IS_NO_ENTRY.search(words)
            self._introduction, self._introduced_by_heading = words, False
        return defines and not _STATES_A_PRACTICE.search(words)

    def _is_a_term(self, heading: Heading, following: str) -> bool:
        glossary = self._glossary
        if not glossary or len(heading.title.split()) > _LONGEST_TERM_WORDS:
            return False
        if _SPEAKS_OF_A_PARTY.search(heading.title) and not _DESCRIBES.match(following):
            return False
        if heading.number and heading.number.count(".") <= glossary.number.count("."):
            return False
        # The sections under a document's title, such as "Terms and Definitions", are no terms.
        if 1 < glossary.level < heading.level and not heading.title.isupper():
            return True
        same_rank = glossary.is_marked and heading.level <= glossary.level
        return not same_rank and bool(_DESCRIBES.match(following))

    def _is_put_to_use(self, term: str, lead_in: str) -> bool:
        """After "We collect the following.", a definition says what is collected."""
        introduction = lead_in or self._introduction
        if _EXPLAINS_WORDS.search(introduction):
            return False
        if lead_in or self._introduced_by_heading:
            return bool(_SPEAKS_OF_A_PARTY.search(introduction))
        return bool(_POINTS_AHEAD.search(introduction)) or term.strip("\"'") in introduction


def _defined_term(sentence: str) -> str:
    if not any(words in sentence for words in _WORDS_THAT_DEFINE):
        return ""
    defines = _DEFINES.match(sentence)
    return defines["term"] if defines and not _POINTS_BACK.match(defines["term"]) else ""


def _leads_into_terms(sentence: Sentence) -> bool:
    return bool(sentence.lead_in and _GLOSSARY.search(sentence.lead_in))

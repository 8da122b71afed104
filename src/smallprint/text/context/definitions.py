"""Follow a document's glossaries, and tell which sentences only define a term."""

import re

from smallprint.text.context.headings import Heading
from smallprint.text.context.rows import TableRow
from smallprint.text.languages import Words, word_set
from smallprint.text.sentences import Sentence

_GLOSSARY = Words(r"\b<definitions.glossary>")
_DEFINES = Words("(?P<term>[^,.;]{1,60}?)<definitions.defines>", re.NOFLAG)
_POINTS_BACK = Words("<definitions.no_term>")
# In a glossary: "Cookie: a file", "Cookie - a file", '"Cookie", a file' and "A cookie is a file".
_ENTRY = Words(r"""["']|[^.,:]{1,60}?(?::| -| \|) |(?:\S+ ){1,6}<definitions.is_a>""", re.NOFLAG)
_STATES_A_PRACTICE = Words("<definitions.practice>")
# Rules, and the document's date, can stand among the entries of a glossary.
_IS_NO_ENTRY = Words("<definitions.rule>")
_POINTS_AHEAD = Words(r"\b<definitions.points_ahead>\b")
_SPEAKS_OF_A_PARTY = Words(r"\b<definitions.party>\b")
_EXPLAINS_WORDS = Words(r"\b<definitions.about_words>\b")
_DESCRIBES = Words("<definitions.describes>")
_LONGEST_TITLE_WORDS, _LONGEST_TERM_WORDS = 12, 5


class Definitions:
    """Give it every sentence in order."""

    def __init__(self, language: str) -> None:
        self._language = language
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
            self._glossary = (
                heading if short and _GLOSSARY[self._language].search(heading.title) else None
            )

    def only_defines(self, sentence: Sentence, row: TableRow | None) -> bool:
        """A definition such as "Usage Data means what we collect when …" also states a practice."""
        words = sentence.text
        term = _defined_term(words, self._language)
        listed = bool(self._glossary or (row and row.defines_a_term) or _leads_into_terms(sentence))
        if sentence.opens_block and not (
            sentence.lead_in and self._in_entry and words[0].islower()
        ):
            is_entry = self._follows_term or term or row or _ENTRY[self._language].match(words)
            self._in_entry = listed and bool(is_entry)
        elif self._follows_term:
            self._in_entry = True
        self._follows_term = False
        if term:
            defines = listed or not self._is_put_to_use(term, sentence.lead_in)
        else:
            defines = self._in_entry and not _IS_NO_ENTRY[self._language].search(words)
            self._introduction, self._introduced_by_heading = words, False
        return defines and not _STATES_A_PRACTICE[self._language].search(words)

    def _is_a_term(self, heading: Heading, following: str) -> bool:
        glossary = self._glossary
        if not glossary or len(heading.title.split()) > _LONGEST_TERM_WORDS:
            return False
        if _SPEAKS_OF_A_PARTY[self._language].search(heading.title) and not _DESCRIBES[
            self._language
        ].match(following):
            return False
        if heading.number and heading.number.count(".") <= glossary.number.count("."):
            return False
        # The sections under a document's title, such as "Terms and Definitions", are no terms.
        if 1 < glossary.level < heading.level and not heading.title.isupper():
            return True
        same_rank = glossary.is_marked and heading.level <= glossary.level
        return not same_rank and bool(_DESCRIBES[self._language].match(following))

    def _is_put_to_use(self, term: str, lead_in: str) -> bool:
        """After "We collect the following.", a definition says what is collected."""
        introduction = lead_in or self._introduction
        if _EXPLAINS_WORDS[self._language].search(introduction):
            return False
        if lead_in or self._introduced_by_heading:
            return bool(_SPEAKS_OF_A_PARTY[self._language].search(introduction))
        return (
            bool(_POINTS_AHEAD[self._language].search(introduction))
            or term.strip("\"'") in introduction
        )


def _defined_term(sentence: str, language: str) -> str:
    if not any(words in sentence for words in word_set(language, "definitions.hints")):
        return ""
    defines = _DEFINES[language].match(sentence)
    return defines["term"] if defines and not _POINTS_BACK[language].match(defines["term"]) else ""


def _leads_into_terms(sentence: Sentence) -> bool:
    return bool(sentence.lead_in and _GLOSSARY[sentence.language].search(sentence.lead_in))

"""Cut documents into the units that are compared: sentences, and the words outside any."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from smallprint.text.blocks import find_blocks, unwrap
from smallprint.text.markup import mask
from smallprint.text.sentences import MAX_SENTENCE_CHARS, Sentence

# A point or comma inside a number is part of it, so that "1.5" and "15" differ.
_WORD = re.compile(
    r"\d{1,30}(?:[.,]\d{1,30}){1,5}|[%$€£¥₹]"
    r"|(?:[^\W_]|[\u0300-\u036f]){1,100}(?:['’][^\W\d_]{1,2}\b)?"
)
_IGNORED_IN_WORD = re.compile(r"['’]|,(?=\d{3}\b)")
_MEASURE = r"(?i:(?:hour|day|week|month|year|euro|dollar)s?|business|calendar|working|usd|eur|.b)\b"
_LABEL = r"(?:\d{1,2}|[A-Za-z]|[ivx]{2,5}|[IVX]{2,5})"
_CLAUSE_NUMBER = r"\d{1,2}(?:\.\d{1,2}){0,5}(?:\.?[a-z]\b)?(?!\d)"
_INLINE_NUMBERING = re.compile(
    rf"\({_LABEL}\)(?! {_MEASURE})(?<![a-z]\(s\))"
    rf"|(?P<kept>\b(?i:section|article|clause|paragraph)s?[ \x00]{{1,9}}|§ ?)"
    rf"{_CLAUSE_NUMBER}(?:(?:,|,? and|,? or| to| through) {_CLAUSE_NUMBER}(?! {_MEASURE})){{0,20}}"
)
_OPENING_NUMBERING = re.compile(
    rf"(?:[ \x00]*(?:\d{{1,3}}(?:\.{_LABEL}){{0,5}}\x00*[.)]|{_LABEL}(?:\.\d{{1,2}})*\x00*[.)]"
    rf"|\d{{1,2}}(?:\.\d{{1,2}}){{0,5}}(?=[ \x00]+(?:[-–:] )?[\"“(]?[A-Z])(?![ \x00]+{_MEASURE}))"
    r"(?=[ \x00]|[A-Z][a-z]|$)){1,4}"
)
_LINK = re.compile(
    r"\[(?P<label>[^\[\]]{0,500})\]"
    r"(?P<target>\((?:[^()\n]|\([^()\n]{0,200}\)){0,4000}\)|\[\w{1,20}\])"
)
_TARGET = re.compile(r"\((?:<|[#/.]|\w{2,10}:\S|\S*\)$)|\[")
_ADDRESS_PARAMETERS = re.compile(r"(?P<kept>(?:https?://|www\.)[^\s?#]{1,500})[?#][^\s)>\"\x00]*")
_LINK_DEFINITION = re.compile(r"^ {0,3}\[[^\[\]\n]{1,100}\]: +<?(?:https?:|[/#]).*", re.MULTILINE)


class Word(NamedTuple):
    """`key` is what is compared. `linked` means that the word is in the label of a link."""

    key: str
    start: int
    end: int
    linked: bool


@dataclass(frozen=True, slots=True, eq=False)
class Unit:
    """`key` joins the words without spaces, so that "e-mail" equals "email".

    `text` is the whole document's.
    """

    document: int
    text: str = field(repr=False)
    paragraph: int
    start: int
    end: int
    words: tuple[Word, ...]
    key: str
    sentence: Sentence | None
    heading: str


def units_of(document: int, text: str, sentences: Sequence[Sentence]) -> Iterator[Unit]:
    """Yield units that hold every word of the text, in order."""
    view = unwrap(mask(text))
    paragraphs = [block.start for block in find_blocks(view)]
    starts = [sentence.start for sentence in sentences]

    def place(word: Word) -> tuple[int, int, int | None]:
        row = bisect_right(starts, word.start) - 1
        inside = row >= 0 and word.start < sentences[row].end
        # Words outside sentences, such as a table of figures, are cut to a sentence's length.
        part = None if inside else word.start // MAX_SENTENCE_CHARS
        return bisect_right(paragraphs, word.start), row, part

    for (paragraph, row, part), group in groupby(_words(text, view, [*paragraphs, *starts]), place):
        words = tuple(group)
        start, end = words[0].start, words[-1].end
        if sentence := sentences[row] if part is None else None:
            start, end = sentence.start, max(sentence.end, end)
        heading = sentences[row].context.heading if row >= 0 else ""
        key = "".join(word.key for word in words)
        yield Unit(document, text, paragraph, start, end, words, key, sentence, heading)


def _words(text: str, view: str, openings: Sequence[int]) -> Iterator[Word]:
    hidden, linked = bytearray(len(text)), bytearray(len(text))

    def cover(flags: bytearray, start: int, end: int) -> None:
        flags[start:end] = b"\1" * (end - start)

    for link in _LINK.finditer(text):
        if _TARGET.match(link["target"]):
            cover(linked, *link.span("label"))
            cover(hidden, *link.span("target"))
    for definition in _LINK_DEFINITION.finditer(text):
        cover(hidden, *definition.span())
    for pattern in (_INLINE_NUMBERING, _ADDRESS_PARAMETERS):
        for match in pattern.finditer(view):
            cover(hidden, max(match.start(), match.end("kept")), match.end())
    for opening in openings:
        if numbering := _OPENING_NUMBERING.match(view, opening, opening + 60):
            cover(hidden, *numbering.span())
    for word in _WORD.finditer(view):
        if not hidden[start := word.start()]:
            yield Word(_key(word[0]), start, word.end(), bool(linked[start]))


def _key(word: str) -> str:
    if word.isascii() and word.isalnum():
        return word.lower()
    return _IGNORED_IN_WORD.sub("", unicodedata.normalize("NFKC", word).casefold())

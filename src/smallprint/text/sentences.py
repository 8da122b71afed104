"""Split a document into sentences that point into its unedited text."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from smallprint.text.blocks import BLANK, BULLET, MARKER, find_blocks, unwrap
from smallprint.text.boundaries import sentence_ends
from smallprint.text.context.roles import Role
from smallprint.text.languages import ENGLISH, Words, word_set
from smallprint.text.lead_ins import OpenLists, inline_lead_in, lacks_subject, opening
from smallprint.text.markup import GAP, mask, tidy

MAX_SENTENCE_CHARS = 500
# A selected quote often overshoots into the next sentence by a character or two.
_SLIP_CHARS = 3
_WORD = re.compile(r"[^\W\d_]{2}")
_NEXT_INLINE_ITEM = Words(r";[ \x00]+(?=(?:<sentences.conjunctions> )?\(?\w{1,4}\) )", re.NOFLAG)
_TRAILING_NUMBER = re.compile(r"\d(?<=[.!?] .)\d{0,2}(?:\.\d{1,3})*\.$")
_MARKS_BEFORE = re.compile(r"[*_]{1,6}\Z")
_MARKS_AFTER = re.compile(r"[*_]{1,6}")
# French puts a space before some marks, and inside its quotation marks.
_SPACED_PUNCTUATION = re.compile(r"\s(?=[:;?!](?!\w)|»(?!\w))|(?<=«)(?<!\S«)\s")
_PLAIN_GUILLEMETS = str.maketrans("«»", '""')
_PLAIN_PUNCTUATION = str.maketrans("‘’‚“”„–—", "'''\"\"\"--")


@dataclass(frozen=True, slots=True)
class Context:
    """What surrounds a sentence. `context.outline` fills it in.

    `scope` is a sentence that says whom the section applies to. `row` is the whole table row, with
    its columns' names. `restated` is what a question states together with its answer. Such a
    question, or a list's lead-in, is quoted together with the `quoted_with` sentences after it.
    """

    role: Role = "statement"
    heading: str = ""
    outer_heading: str = ""
    scope: str = ""
    row: str = ""
    before: str = ""
    after: str = ""
    restated: str = ""
    quoted_with: int = 0
    language: str = ENGLISH


@dataclass(frozen=True, slots=True)
class Sentence:
    """`start` and `end` index the document; `text` and `lead_in` are what the model reads."""

    start: int
    end: int
    text: str
    lead_in: str = ""
    opens_block: bool = field(default=True, compare=False)
    bulleted: bool = field(default=False, compare=False)
    context: Context = field(default=Context(), compare=False)

    @property
    def language(self) -> str:
        return self.context.language

    def in_context(self, context: Context) -> "Sentence":
        return replace(self, context=context)


def span_text(sentences: Sequence[Sentence]) -> str:
    """Return what the model reads for a run of neighbouring sentences."""
    if not sentences:
        return ""
    return " ".join([sentences[0].lead_in, *(sentence.text for sentence in sentences)]).lstrip()


def stated_text(sentences: Sequence[Sentence]) -> str:
    """Like `span_text`, but a question is replaced by what it states with its answer."""
    words = (sentence.context.restated or sentence.text for sentence in sentences)
    return " ".join([sentences[0].lead_in, *words]).lstrip() if sentences else ""


def passage_text(passage: str, language: str = ENGLISH) -> str:
    """Return what the model reads for a passage that comes without its document."""
    return span_text(split_sentences(passage, language=language))


def split_sentences(text: str, most: int | None = None, language: str = ENGLISH) -> list[Sentence]:
    """Return the sentences in order, none overlapping. Stop at `most` of them."""
    view = unwrap(mask(text))
    sentences: list[Sentence] = []
    lists = OpenLists(language)
    context, conjunctions = Context(language=language), word_set(language, "sentences.conjunctions")
    inline = ""
    for block in find_blocks(view):
        before_block = len(sentences)
        for start, end, was_cut in _pieces(view, block.start, block.end, language):
            words = _model_view(view[start:end], language)
            if not _WORD.search(words) or words in conjunctions:
                continue
            continues = was_cut or words[0].islower() or view[start] == "("
            if len(sentences) == before_block:
                lead_in = lists.enter_block(block, words)
                if continues and not (lead_in and block.marker == BULLET):
                    lead_in = inline or lead_in
            elif continues:
                previous = sentences[-1]
                lead_in = inline or previous.lead_in or (opening(previous.text) if was_cut else "")
            else:
                is_an_item = not block.marker and lacks_subject(words, language)
                lead_in = sentences[-1].lead_in if is_an_item else ""
            inline = (inline if continues else "") or inline_lead_in(words, lead_in)
            sentences.append(
                Sentence(
                    *_with_paired_marks(text, view, start, end),
                    words,
                    lead_in,
                    len(sentences) == before_block,
                    block.marker == BULLET,
                    context,
                )
            )
            if len(sentences) == most:
                return sentences
        if len(sentences) > before_block:
            lists.leave_block(block, span_text(sentences[-1:]))
    return sentences


def _with_paired_marks(text: str, view: str, start: int, end: int) -> tuple[int, int]:
    """Take in an emphasis mark at either edge whose partner is inside the sentence.

    The quote "_Cookies_ are files" would otherwise start after its first mark, and show the second
    as a literal one.
    """
    before = _MARKS_BEFORE.search(text, max(start - 6, 0), start)
    after = _MARKS_AFTER.match(text, end)
    if not (before or after):
        return start, end
    hidden = {text[at] for at in range(start, end) if view[at] == GAP}

    def is_paired(marks: re.Match[str]) -> bool:
        lone = marks[0].replace("**", "")
        return not (hidden.isdisjoint(lone) or view[marks.start() : marks.end()].strip(GAP))

    return (
        before.start() if before and is_paired(before) else start,
        after.end() if after and is_paired(after) else end,
    )


def _model_view(masked: str, language: str) -> str:
    """Leave out numbering and typography, which differ between copies of one policy."""
    words = _TRAILING_NUMBER.sub("", tidy(masked)).rstrip()
    while marker := MARKER.match(words):
        words = words[marker.end() :]
    if language != ENGLISH:
        words = _SPACED_PUNCTUATION.sub("", words).translate(_PLAIN_GUILLEMETS)
    if words.isascii():
        return words
    return unicodedata.normalize("NFKC", words).translate(_PLAIN_PUNCTUATION)


def _pieces(view: str, start: int, end: int, language: str) -> Iterator[tuple[int, int, bool]]:
    """Yield a block's sentences, cut to length, each with whether a cut came just before it."""
    for stop in sentence_ends(view, start, end, language):
        piece = view[start:stop].strip(BLANK)
        if stop < end and len(piece) < 20 and MARKER.fullmatch(piece):
            continue  # A clause number belongs to the sentence after it.
        was_cut = False
        while piece := view[start : min(stop, start + MAX_SENTENCE_CHARS)]:
            too_long = start + MAX_SENTENCE_CHARS < stop
            length, forced = _cut(piece, too_long, language)
            if words := piece[:length].strip(BLANK):
                first = start + len(piece) - len(piece.lstrip(BLANK))
                yield first, first + len(words), was_cut
                was_cut = forced
            start += length


def _cut(piece: str, too_long: bool, language: str) -> tuple[int, bool]:
    """Return how much of the piece to take, and whether that cuts through a clause."""
    if item := _NEXT_INLINE_ITEM[language].search(piece):
        return item.end(), False
    if not too_long:
        return len(piece), False
    for separator in ("; ", ", ", " "):
        if (index := piece.rfind(separator)) >= MAX_SENTENCE_CHARS // 3:
            return index + 1, separator != "; "
    return len(piece), True


def widen(sentences: Sequence[Sentence], start: int, end: int) -> range:
    """Return the indexes of the sentences that these offsets reach into."""
    slip = min(_SLIP_CHARS, (end - start - 1) // 2)
    first = bisect_right(sentences, start + slip, key=lambda sentence: sentence.end)
    return range(first, bisect_left(sentences, end - slip, key=lambda sentence: sentence.start))

"""Find the sentences that are headings, whether markup says so or only their shape."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from smallprint.text.blocks import MARKER
from smallprint.text.context.questions import is_a_question, is_yes_or_no
from smallprint.text.context.rows import TableRow
from smallprint.text.languages import Words, word_set
from smallprint.text.sentences import Sentence

# Headings that no markup ranks come below the six levels of HTML and Markdown.
UNMARKED_LEVEL, RUN_IN_LEVEL = 7, 8
_LOOK_BACK_CHARS, _LONGEST_CHARS, _LONGEST_WORDS, _LONGEST_RUN_IN_WORDS = 300, 200, 12, 8
_SHORTEST_LIST = 4
_YES = Words(r"<tables.loose_yes>\Z", re.NOFLAG)
_HASHES = re.compile(r" {0,3}(#{1,6}) ")
_OPEN_TAG = re.compile(r"<h([1-6])\b(?:(?!</h|<p).)*\Z", re.IGNORECASE | re.DOTALL)
_UNDERLINE = re.compile(r"[^\r\n]{0,10}\r?\n(?:(=)={2,}|-{3,}) *(?:[\r\n]|\Z)")
_BOLD_CLOSES = re.compile(r"[.:]?(?:\*\*|__|</(?:b|strong|dt|summary)>)", re.IGNORECASE)
_BOLD_OPENS = re.compile(r"(?:\*\*|__|<(?:b|strong|dt|summary)>)[^a-z*_<]{0,12}\Z", re.IGNORECASE)
_NUMBER = re.compile(r"\d{1,3}(?:\.\d{1,3})*")
_DATE_LINE = Words(r"<headings.date_line>\b.*\d")


@dataclass(frozen=True, slots=True)
class Heading:
    """`level` is 1 for the highest kind. `number` is like "4.2", or empty."""

    level: int
    title: str
    number: str

    @property
    def is_marked(self) -> bool:
        return self.level < UNMARKED_LEVEL


def find_headings(
    text: str, sentences: Sequence[Sentence], rows: Sequence[TableRow | None]
) -> list[Heading | None]:
    """Return the heading that each sentence is, if any."""
    levels = [
        _level(text, sentences, index) if sentence.opens_block and not rows[index] else 0
        for index, sentence in enumerate(sentences)
    ]
    _unmark_lists(sentences, levels)
    return [
        Heading(level, title_of(sentence.text), _number(text, sentence)) if level else None
        for sentence, level in zip(sentences, levels, strict=True)
    ]


def title_of(words: str) -> str:
    """Drop the Markdown that is left where a heading is inside a list item or another heading."""
    if "#" in words:
        words = words.strip("# ")
        words = words[marker.end() :] if (marker := MARKER.match(words)) else words
    return words[:_LONGEST_CHARS]


def stands_alone(sentences: Sequence[Sentence], index: int) -> bool:
    is_last = index + 1 == len(sentences)
    return sentences[index].opens_block and (is_last or sentences[index + 1].opens_block)


def is_in_title_case(words: str, language: str) -> bool:
    return not any(word[0].islower() for word in _major_words(words, language))


def _major_words(words: str, language: str) -> list[str]:
    minor = word_set(language, "headings.minor_words")
    return [word for word in words.split() if word not in minor]


def _level(text: str, sentences: Sequence[Sentence], index: int) -> int:
    sentence, alone = sentences[index], stands_alone(sentences, index)
    words, language = sentence.text, sentence.language
    if len(words) > _LONGEST_CHARS or _DATE_LINE[language].match(words):
        return 0
    before = text[max(sentence.start - _LOOK_BACK_CHARS, 0) : sentence.start]
    if level := _marked_level(text, sentence, before):
        return level
    if is_a_question(words, language):
        return UNMARKED_LEVEL if alone else RUN_IN_LEVEL
    if sentence.lead_in or index + 1 == len(sentences) or _is_an_answer(sentences, index):
        return 0
    if not alone:
        count = len(_major_words(words, language))
        is_heading = count <= _LONGEST_RUN_IN_WORDS and (
            count <= 2 or is_in_title_case(words, language) or _is_bold(text, sentence, before)
        )
        return RUN_IN_LEVEL * is_heading
    if sentence.bulleted or len(words.split()) > _LONGEST_WORDS:
        return 0
    if _is_bold(text, sentence, before) or (
        _number(text, sentence) and is_in_title_case(words, language)
    ):
        words = words.rstrip(".:")
    return UNMARKED_LEVEL * (words[0].isupper() and words[-1] not in ".,;:!" and ": " not in words)


def _marked_level(text: str, sentence: Sentence, before: str) -> int:
    if underline := _UNDERLINE.match(text, sentence.end):
        return 1 if underline[1] else 2
    line = before[max(before.rfind("\n"), before.rfind("\r")) + 1 :]
    if hashes := _HASHES.match(line) or _HASHES.match(sentence.text):
        return len(hashes[1])
    tag = _OPEN_TAG.match(before, max(before.rfind("<h"), before.rfind("<H"), 0))
    return int(tag[1]) if tag else 0


def _is_bold(text: str, sentence: Sentence, before: str) -> bool:
    return bool(_BOLD_CLOSES.match(text, sentence.end) and _BOLD_OPENS.search(before[-24:]))


def _number(text: str, sentence: Sentence) -> str:
    number = _NUMBER.match(text, sentence.start)
    return number[0] if number else ""


def _is_an_answer(sentences: Sequence[Sentence], index: int) -> bool:
    """An answer, or a table's cell that is answered yes, can be as short as a heading."""
    words, following = sentences[index].text, sentences[index + 1].text
    language = sentences[index].language
    if index and is_a_question(sentences[index - 1].text, language):
        return is_yes_or_no(words, language) or is_a_question(following, language)
    yes = _YES[language]
    return bool(yes.search(words) or yes.match(following)) or following.startswith("Collected:")


def _unmark_lists(sentences: Sequence[Sentence], levels: list[int]) -> None:
    """Many short lines in a row are a list without bullets. Only its ends can be headings."""

    def is_short_line(index: int) -> bool:
        return levels[index] == UNMARKED_LEVEL and not sentences[index].text.endswith("?")

    runs = [list(run) for short, run in groupby(range(len(levels)), is_short_line) if short]
    for run in runs:
        if len(run) >= _SHORTEST_LIST:
            for index in run[1:-1]:
                levels[index] = 0

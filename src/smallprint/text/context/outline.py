"""Walk a document's sentences in order, and note the context of each."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile

from smallprint.text.context import roles
from smallprint.text.context.definitions import Definitions
from smallprint.text.context.headings import (
    RUN_IN_LEVEL,
    UNMARKED_LEVEL,
    find_headings,
    is_in_title_case,
    stands_alone,
    title_of,
)
from smallprint.text.context.loose_rows import loose_rows
from smallprint.text.context.questions import is_a_question, is_yes_or_no, read_together
from smallprint.text.context.roles import Role
from smallprint.text.context.rows import TableRow
from smallprint.text.context.tables import table_rows
from smallprint.text.language import guess_language
from smallprint.text.languages import ENGLISH
from smallprint.text.sentences import Context, Sentence, split_sentences

_LINK_OPENS = re.compile(r"(?:\[|<a\b(?P<attributes>[^<>]*)>)[^a-z\]<]{0,12}\Z", re.IGNORECASE)
_LINK_CLOSES = re.compile(r"[*_ ]{0,3}(?:\]\((?P<anchor>#)?|</a>)", re.IGNORECASE)
_LOOK_BACK_CHARS, _LONGEST_LIST_QUOTE_CHARS, _AFTER_CHARS = 300, 450, 200
_LONGEST_TOPIC_WORDS = 6


@dataclass
class _Section:
    level: int
    heading: str
    scope: str = ""


def with_context(text: str, sentences: Sequence[Sentence]) -> list[Sentence]:
    """Return the same sentences, each with its `context`."""
    return _Outline(text, sentences).walk()


def sentences_in_context(
    text: str, most: int | None = None, language: str | None = None
) -> list[Sentence]:
    """Split the text by the rules of its language, which is detected unless it is given."""
    return with_context(text, split_sentences(text, most, language or guess_language(text)))


class _Outline:
    def __init__(self, text: str, sentences: Sequence[Sentence]) -> None:
        self._text, self._sentences = text, sentences
        self._language = language = sentences[0].language if sentences else ENGLISH
        rows, loose = list(table_rows(text, language)), list(loose_rows(text, language))
        self._rows = [
            _row_at(rows, sentence.start, sentence.start)
            or _row_at(loose, sentence.start, sentence.end)
            for sentence in sentences
        ]
        self._headings = find_headings(text, sentences, self._rows)
        self._later_headings = Counter(_key(each.title) for each in self._headings if each)
        self._sections = [_Section(UNMARKED_LEVEL, "")]  # The text before the first heading.
        self._definitions = Definitions(language)
        self._contents: set[str] | None = None  # The entries so far, while in a contents list.

    def walk(self) -> list[Sentence]:
        placed = []
        for index, sentence in enumerate(self._sentences):
            self._leave_sections(index)
            is_listed = self._is_in_the_contents(index)
            placed.append(sentence.in_context(self._context(index, is_listed=is_listed)))
            if (heading := self._headings[index]) and not is_listed:
                scope = self._sections[-1].scope if self._sections else ""
                self._sections.append(_Section(heading.level, heading.title, scope))
                following = self._following(index)
                self._definitions.enter_section(heading, following.text if following else "")
            elif self._sections and roles.limits_its_section(sentence.text, self._language):
                self._sections[-1].scope = sentence.text
        return placed

    def _leave_sections(self, index: int) -> None:
        sentence, level = self._sentences[index], 0
        if heading := self._headings[index]:
            level = heading.level
            self._later_headings[_key(heading.title)] -= 1
        elif sentence.opens_block and not sentence.lead_in and not self._follows_heading(index):
            level = RUN_IN_LEVEL  # A run-in heading covers only its own paragraph.
        while level and self._sections and self._sections[-1].level >= level:
            self._sections.pop()

    def _is_in_the_contents(self, index: int) -> bool:
        """A list under "Contents" ends at a marked heading, a repeated entry or a sentence."""
        words, heading = self._sentences[index].text, self._headings[index]
        if roles.names_the_contents(words, self._language):
            self._contents = set()
            return not heading
        if self._contents is None:
            return False
        is_marked = heading and heading.is_marked and not words.startswith("#")
        is_prose = _is_prose(words, self._language) or not stands_alone(self._sentences, index)
        if is_marked or is_prose or _key(words) in self._contents:
            self._contents = None
            return False
        self._contents.add(_key(words))
        return True

    def _context(self, index: int, *, is_listed: bool) -> Context:
        sentence, row, sections = self._sentences[index], self._rows[index], self._sections
        role, restated, last = self._role(index, is_listed), None, self._end_of_list(index)
        if role == "question" and not is_listed and (restated := self._with_answer(index)):
            role, last = "statement", index + 1
        before = self._sentences[index - 1] if index and not self._follows_heading(index) else None
        return Context(
            role=role,
            heading=sections[-1].heading if sections else "",
            outer_heading=sections[-2].heading if len(sections) > 1 else "",
            scope=sections[-1].scope if sections else "",
            row=row.text if row else "",
            before=before.text if before and not (row or sentence.lead_in) else "",
            after="" if row else self._after(index + bool(restated)),
            restated=restated or "",
            quoted_with=last - index,
            language=self._language,
        )

    def _role(self, index: int, is_listed: bool) -> Role:
        sentence, row = self._sentences[index], self._rows[index]
        if row and row.is_denied:
            return "denied_row"
        if row and row.is_header:
            return "heading"
        if is_a_question(sentence.text, self._language):
            return "question"
        label = "contents" if is_listed else self._label(index)
        if label == "heading" and (
            _is_prose(sentence.text, self._language) or sentence.text.startswith("to ")
        ):
            label = None  # Pages use headings to style sentences and the items of lists.
        if label:
            return (
                "statement"
                if roles.states_something(title_of(sentence.text), self._language)
                else label
            )
        return "definition" if self._definitions.only_defines(sentence, row) else "statement"

    def _label(self, index: int) -> Role | None:
        sentence = self._sentences[index]
        if self._headings[index]:
            return "heading"
        link = self._link(sentence)
        if link == "contents" or roles.is_an_opt_out_link(sentence.text, self._language):
            return link or "link"
        if sentence.lead_in and not self._rows[index]:
            return None  # "We collect:" makes a statement of any item, even of a link.
        if stands_alone(self._sentences, index) and (
            self._later_headings[_key(sentence.text)] > 0 or roles.has_a_page_number(sentence.text)
        ):
            return "contents"
        return link

    def _link(self, sentence: Sentence) -> Role | None:
        """A sentence that is all one link is a contents entry if that leads within the page."""
        if not (closes := _LINK_CLOSES.match(self._text, sentence.end)):
            return None
        look_back = max(sentence.start - _LOOK_BACK_CHARS, 0)
        if not (opens := _LINK_OPENS.search(self._text, look_back, sentence.start)):
            return None
        within = closes["anchor"] or '="#' in (opens["attributes"] or "")
        is_an_item = roles.opens_with_we(sentence.lead_in, self._language)
        return "contents" if within and not is_an_item else "link"

    def _with_answer(self, index: int) -> str | None:
        """Return what a question states, if the next sentence answers it."""
        question, answer = self._sentences[index].text, self._following(index)
        if not answer or answer.text.endswith("?"):
            return None
        # A question that comes again as a heading is only listed here.
        apart = self._headings[index + 1] or self._later_headings[_key(question)] > 0
        if apart and not is_yes_or_no(answer.text, self._language):
            return None
        return read_together(question, answer.text, self._language)

    def _end_of_list(self, index: int) -> int:
        """Return the last item that is quoted with a lead-in, or the sentence's own index."""
        sentence = self._sentences[index]
        if not sentence.text.endswith(":"):
            return index

        def is_quoted(item: int) -> bool:
            following = self._sentences[item]
            length = following.end - sentence.start
            length -= self._text.count("\r\n", sentence.start, following.end)
            fits = length <= _LONGEST_LIST_QUOTE_CHARS
            return fits and following.lead_in not in ("", sentence.lead_in)

        return index + len(list(takewhile(is_quoted, range(index + 1, len(self._sentences)))))

    def _after(self, index: int) -> str:
        """Return the text that follows, up to the next heading or table."""
        after = ""
        for later in range(index + 1, len(self._sentences)):
            if len(after) >= _AFTER_CHARS or self._headings[later] or self._rows[later]:
                break
            after = f"{after} {self._sentences[later].text}"
        return after[1 : 1 + _AFTER_CHARS]

    def _following(self, index: int) -> Sentence | None:
        return self._sentences[index + 1] if index + 1 < len(self._sentences) else None

    def _follows_heading(self, index: int) -> bool:
        return index > 0 and self._headings[index - 1] is not None


def _is_prose(words: str, language: str) -> bool:
    """A topic can end in a full stop too, but then it is short or in title case."""
    is_long = words.endswith(".") and len(words.split()) > _LONGEST_TOPIC_WORDS
    return is_long and not is_in_title_case(words, language)


def _key(words: str) -> str:
    """Return what a heading and its entry in the contents have in common."""
    return title_of(words).rstrip(".:").lower()


def _row_at(rows: Sequence[TableRow], start: int, end: int) -> TableRow | None:
    place = bisect_right(rows, start, key=lambda row: row.start) if rows else 0
    return rows[place - 1] if place and end <= rows[place - 1].end else None

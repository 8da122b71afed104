"""Walk a document's sentences in order, and note the context of each."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile

from smallprint.text.context import roles
from smallprint.text.context.questions import is_yes_or_no_question, restate
from smallprint.text.context.roles import Role
from smallprint.text.context.tables import TableRow, table_rows
from smallprint.text.sentences import Context, Sentence

_LOOK_AROUND_CHARS = 300
_MARKED_HEADING = re.compile(
    r"(?:(?:\A|[\r\n]) {0,3}(?P<hashes>#{1,6}) [^\r\n]*|<h(?P<level>[1-6])\b(?:(?!</h|<p).)*)\Z",
    re.IGNORECASE | re.DOTALL,
)
_UNDERLINE = re.compile(r"[^\r\n]{0,10}\r?\n(?:(=)={2,}|-{3,}) *(?:[\r\n]|\Z)")
_BOLD_OPENS = re.compile(r"(?:\*\*|__|<(?:b|strong)>)[^a-z*_<]{0,12}\Z", re.IGNORECASE)
_BOLD_CLOSES = re.compile(r"[.:]?(?:\*\*|__|</(?:b|strong)>)", re.IGNORECASE)
_LINK_OPENS = re.compile(r"(?:\[|<a\b[^<>]*>)[^a-z\]<]{0,12}\Z", re.IGNORECASE)
_LINK_CLOSES = re.compile(r"[*_ ]{0,3}(?:\]\(|</a>)", re.IGNORECASE)
_LIMITS_ITS_SECTION = re.compile(
    r"(?:this|these|the following)\b.{0,50}\b(?:appl(?:y|ies)|(?:is|are) (?:only )?for|covers?)\b",
    re.IGNORECASE,
)
# Headings that no markup ranks come below the six levels of HTML and Markdown.
_UNMARKED_LEVEL, _RUN_IN_LEVEL = 7, 8
_LONGEST_SHORT_ANSWER_WORDS, _LONGEST_LIST_QUOTE_CHARS, _LONGEST_HEADING_CHARS = 14, 450, 200
_AFTER_CHARS = 200


@dataclass
class _Section:
    level: int
    heading: str
    scope: str = ""


def with_context(text: str, sentences: Sequence[Sentence]) -> list[Sentence]:
    """Return the same sentences, each with its `context`."""
    return _Outline(text, sentences).walk()


class _Outline:
    def __init__(self, text: str, sentences: Sequence[Sentence]) -> None:
        self._text, self._sentences = text, sentences
        rows = list(table_rows(text))
        self._rows = [_row_at(rows, sentence.start) for sentence in sentences]
        self._levels = [self._heading_level(index) for index in range(len(sentences))]
        self._later_headings = Counter(
            sentence.text.lower()
            for sentence, level in zip(sentences, self._levels, strict=True)
            if level
        )
        self._sections: list[_Section] = []

    def walk(self) -> list[Sentence]:
        placed = []
        for index, sentence in enumerate(self._sentences):
            self._leave_sections(index)
            placed.append(sentence.in_context(context := self._context(index)))
            if (level := self._levels[index]) and context.role != "contents":
                self._sections.append(_Section(level, sentence.text[:_LONGEST_HEADING_CHARS]))
            elif self._sections and _LIMITS_ITS_SECTION.match(sentence.text):
                self._sections[-1].scope = sentence.text
        return placed

    def _leave_sections(self, index: int) -> None:
        sentence, level = self._sentences[index], self._levels[index]
        if level:
            self._later_headings[sentence.text.lower()] -= 1
        elif sentence.opens_block and not sentence.lead_in and not self._follows_heading(index):
            level = _RUN_IN_LEVEL  # A run-in heading covers only its own paragraph.
        while level and self._sections and self._sections[-1].level >= level:
            self._sections.pop()

    def _context(self, index: int) -> Context:
        sentence, row, sections = self._sentences[index], self._rows[index], self._sections
        role, restated, last = self._role(index), None, self._end_of_list(index)
        if role == "question" and (restated := self._with_answer(index)):
            role, last = "statement", index + 1
        before = self._sentences[index - 1] if index and not self._follows_heading(index) else None
        return Context(
            role=role,
            heading=sections[-1].heading if sections else "",
            outer_heading=sections[-2].heading if len(sections) > 1 else "",
            scope=next((section.scope for section in reversed(sections) if section.scope), ""),
            row=row.text if row else "",
            before=before.text if before and not (row or sentence.lead_in) else "",
            after="" if row else self._after(index + bool(restated)),
            restated=restated or "",
            quoted_with=last - index,
        )

    def _role(self, index: int) -> Role:
        sentence, row = self._sentences[index], self._rows[index]
        words, heading = sentence.text, self._sections[-1].heading if self._sections else ""
        if row and row.is_denied:
            return "denied_row"
        if words.endswith("?") and not words.startswith("We "):
            return "question"
        if label := self._label(index, heading):
            return "statement" if roles.states_something(words) else label
        # The title of the whole document, such as "Terms and Definitions", makes no glossary.
        under = (section.heading for section in self._sections[-2:] if section.level > 1)
        in_glossary = bool(row and row.defines_a_term) or any(map(roles.names_a_glossary, under))
        return "definition" if roles.only_defines(words, in_glossary=in_glossary) else "statement"

    def _label(self, index: int, heading: str) -> Role | None:
        sentence, row = self._sentences[index], self._rows[index]
        if sentence.lead_in and not (row or self._levels[index]):
            return None  # "We collect:" makes a statement of any item, even of a link.
        if self._stands_alone(index) and (
            (not self._levels[index] and self._later_headings[sentence.text.lower()] > 0)
            or (roles.names_the_contents(heading) and not self._marked_level(sentence))
            or roles.has_a_page_number(sentence.text)
        ):
            return "contents"
        if self._levels[index] or (row and row.is_header):
            return "heading"
        linked = self._is_between(_LINK_OPENS, sentence, _LINK_CLOSES)
        return "link" if linked or roles.is_an_opt_out_link(sentence.text) else None

    def _heading_level(self, index: int) -> int:
        """Return 1 for the highest kind of heading, or 0 if the sentence is no heading."""
        sentence = self._sentences[index]
        if not sentence.opens_block or self._rows[index]:
            return 0
        if level := self._marked_level(sentence):
            return level
        if sentence.text.endswith("?"):
            return _UNMARKED_LEVEL if self._stands_alone(index) else _RUN_IN_LEVEL
        if sentence.lead_in or index + 1 == len(self._sentences):
            return 0
        bold = self._is_between(_BOLD_OPENS, sentence, _BOLD_CLOSES)
        if not self._stands_alone(index):
            return _RUN_IN_LEVEL * roles.looks_like_a_run_in_heading(sentence.text, bold=bold)
        words = sentence.text.rstrip(".:") if bold else sentence.text
        return _UNMARKED_LEVEL * (not sentence.bulleted and roles.looks_like_a_heading(words))

    def _marked_level(self, sentence: Sentence) -> int:
        if sentence.end - sentence.start > _LONGEST_HEADING_CHARS:
            return 0
        if underline := _UNDERLINE.match(self._text, sentence.end):
            return 1 if underline[1] else 2
        before = self._before(sentence)
        marked = ("#" in before or "<" in before) and _MARKED_HEADING.search(before)
        return int(marked["level"] or len(marked["hashes"])) if marked else 0

    def _with_answer(self, index: int) -> str | None:
        """Return what a yes/no question states, if the next sentence answers it."""
        question, answer = self._sentences[index].text, self._following(index)
        if not answer or answer.text.endswith("?") or not is_yes_or_no_question(question):
            return None
        short = len(answer.text.split()) <= _LONGEST_SHORT_ANSWER_WORDS
        return restate(question, answer.text) or (f"{question} {answer.text}" if short else None)

    def _end_of_list(self, index: int) -> int:
        """Return the last item that is quoted with a lead-in, or the sentence's own index."""
        sentence = self._sentences[index]
        if not sentence.text.endswith(":"):
            return index

        def is_quoted(item: int) -> bool:
            following = self._sentences[item]
            fits = following.end - sentence.start <= _LONGEST_LIST_QUOTE_CHARS
            return fits and following.lead_in not in ("", sentence.lead_in)

        return index + len(list(takewhile(is_quoted, range(index + 1, len(self._sentences)))))

    def _after(self, index: int) -> str:
        """Return the text that follows, up to the next heading or table."""
        after = ""
        while len(after) < _AFTER_CHARS and (following := self._following(index)):
            index += 1
            if self._levels[index] or self._rows[index]:
                break
            after = f"{after} {following.text}"
        return after[1 : 1 + _AFTER_CHARS]

    def _following(self, index: int) -> Sentence | None:
        return self._sentences[index + 1] if index + 1 < len(self._sentences) else None

    def _stands_alone(self, index: int) -> bool:
        following = self._following(index)
        return self._sentences[index].opens_block and (not following or following.opens_block)

    def _follows_heading(self, index: int) -> bool:
        return index > 0 and self._levels[index - 1] > 0

    def _is_between(
        self, opens: re.Pattern[str], sentence: Sentence, closes: re.Pattern[str]
    ) -> bool:
        return bool(closes.match(self._text, sentence.end) and opens.search(self._before(sentence)))

    def _before(self, sentence: Sentence) -> str:
        return self._text[max(sentence.start - _LOOK_AROUND_CHARS, 0) : sentence.start]


def _row_at(rows: Sequence[TableRow], offset: int) -> TableRow | None:
    place = bisect_right(rows, offset, key=lambda row: row.start)
    return rows[place - 1] if place and offset < rows[place - 1].end else None

"""Decide where a line break ends a paragraph and where it is only a wrap."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from smallprint.text.blocks import BULLET, MARKER
from smallprint.text.formats.pdf.geometry import (
    Column,
    Fragment,
    TableRow,
    is_finished,
    quantile,
    runs_on,
)
from smallprint.text.formats.pdf.spacing import Spacing

_MOST_SLACK = 0.25
_NARROWEST_TEXT_EMS = 24


@dataclass(frozen=True, slots=True)
class Line:
    """`margin` is where the lines of its column wrap, and `measure` how long they can be."""

    fragment: Fragment
    column: Column
    margin: float
    measure: float

    @property
    def indent(self) -> float:
        return self.fragment.left - self.column.shift

    def room_after(self, following: Fragment) -> float:
        """Return the share of the line that would stay empty with the next word on it."""
        needed = following.first_word_width + 0.25 * following.size
        return (self.margin - self.fragment.right - needed) / self.measure


Paragraph = list[Line]


def find_paragraphs(
    parts: list[Column | TableRow], spacing: Spacing
) -> Iterator[Paragraph | TableRow]:
    items = list(_measure(parts))
    slack = _slack([item for item in items if isinstance(item, Line)])
    paragraph: Paragraph = []
    for item in items:
        if paragraph and not (isinstance(item, Line) and _goes_on(paragraph, item, spacing, slack)):
            yield paragraph
            paragraph = []
        if isinstance(item, Line):
            paragraph.append(item)
        else:
            yield item
    if paragraph:
        yield paragraph


def _measure(parts: list[Column | TableRow]) -> Iterator[Line | TableRow]:
    measure = 0.0
    for part in parts:
        if isinstance(part, TableRow):
            yield part
            continue
        left, right = min(f.left for f in part.lines), max(f.right for f in part.lines)
        wraps = [
            above.right
            for above, below in pairwise(part.lines)
            if runs_on(above, below) and above.right - left > 0.4 * (right - left)
        ]
        if wraps:
            measure = max(quantile(wraps, 0.85) - left, 1)
        else:
            measure = max(right - left, measure or _NARROWEST_TEXT_EMS * part.lines[0].size)
        yield from (Line(fragment, part, left + measure, measure) for fragment in part.lines)


def _slack(lines: list[Line]) -> float:
    """Return how much room a full line may have left.

    Text that was wrapped by counting characters leaves some room even on its full lines.
    """
    rooms = [
        room
        for above, below in pairwise(lines)
        if runs_on(above.fragment, below.fragment)
        and (room := above.room_after(below.fragment)) < _MOST_SLACK
    ]
    return max(1.5 * quantile(rooms, 0.97) if rooms else 0, 0) + (0.02 if len(rooms) > 30 else 0.1)


def _goes_on(paragraph: Paragraph, line: Line, spacing: Spacing, slack: float) -> bool:
    last = paragraph[-1]
    above, below = last.fragment, line.fragment
    same_column = last.column is line.column
    room = last.room_after(below)
    marker = MARKER.match(below.text)
    if len(paragraph) == 1 and MARKER.fullmatch(above.text) and not marker:
        return True
    if last.column.page == line.column.page and spacing.has_gap(above, below):
        return room < slack and runs_on(above, below) and spacing.lines_between(above, below) < 1.3
    if runs_on(above, below):
        is_broken_word = above.text[-1] in "-\xad"
        return is_broken_word or room < (0.4 if _same_style(above, below) else slack)
    if room > slack or not _same_style(above, below):
        return False
    if len(paragraph) == 1 and above.text.isupper() and below.text[:2].istitle():
        is_title = not any(map(str.isupper, below.text.split()[:2])) and above.text[-1] != ","
        if is_title:
            return False
    outdent = (last.indent - line.indent) / below.size
    if marker:
        if is_finished(above.text) or (marker.lastgroup == BULLET and below.text[0] not in "–—"):
            return False
        # A wrap can land just before "(b)" or "30." in the middle of a sentence.
        opening = MARKER.match(above.text) if len(paragraph) == 1 else None
        is_next_item = opening and opening.lastgroup == marker.lastgroup
        return outdent < (-0.5 if is_next_item else 0.5)
    if not is_finished(above.text) or below.text[0].islower():
        return len(paragraph) == 1 or not same_column or outdent < 0.8
    is_heading = line.room_after(below) > _MOST_SLACK and not is_finished(below.text)
    is_aligned = len(paragraph) == 1 or abs(outdent) < 0.8
    return same_column and is_aligned and not is_heading


def _same_style(above: Fragment, below: Fragment) -> bool:
    """A bold phrase can fill a line of a paragraph, so weight counts only between sentences."""
    if abs(above.size - below.size) > 0.08 * below.size:
        return False
    if above.bold and not below.bold:
        return not below.text[0].isupper()
    return above.bold == below.bold or not is_finished(above.text)

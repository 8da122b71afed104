"""Find rows that are answered no but not laid out as a table.

A cell can be a paragraph of its own, or a list can say "Collected: No".
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from smallprint.text.context.rows import TableRow, asks_if_collected, says_yes
from smallprint.text.markup import clean

_ANSWER = r"No|NO|Not [Cc]ollected|not collected|[✗✘✖❌]\ufe0f?"
# Most documents have no such answer, and a search for one fixed word is quick.
_ANY_ANSWER = [
    re.compile(rf"{word}[.,;*_ \t\ufe0f]{{0,6}}(?:[\r\n<]|\Z|Sold|Shared|Disclosed)")
    for word in ("No", "NO", "t [Cc]ollected", *"✗✘✖❌")
]
_LINE = re.compile(
    r"(?P<words>(?:[^\r\n<]|<(?!/?(?:p|li|div|br|d[dt]|[uod]l|h\d)\b))++)|<[^<>\r\n]*+>?", re.I
)
_ANSWERED = re.compile(
    rf"(?:(?P<before>.*?) ?[-:?|–—] )??(?P<answer>{_ANSWER})"
    r"(?:\.|[.,;]? (?:Sold|Shared|Disclosed)\b[\w ]*: N.*)?"
)
_LAST_FIELD = re.compile(r"(?P<subject>.*[-.,;:|)–—]) (?P<name>[A-Z][^:]{0,60})")
_BULLET = re.compile(r"[-*+•] +")
_CELL_GAP = re.compile(r"(?<=\S)(?:\t| {3})[ \t]*+(?=\S)")
_OTHER_ANSWER = re.compile(r"(?:.*[-:|–—] )?(?:yes|[✓✔✅].?)\.?|collected\??|\|.*", re.IGNORECASE)
_NAMES_AN_ANSWER = re.compile(r"^A$|answer|in short|\byes\b", re.IGNORECASE)
_FILLER = r"(?:do|does|we|is|it|this|by|us|category|in|the|last|past|12|twelve|months)"
_COLLECTED_FIELD = re.compile(rf"(?:{_FILLER} )*collect(?:ed)?(?: {_FILLER})*[?:]?", re.IGNORECASE)
_COLLECTED_COLUMN = re.compile(
    rf"(?:^|\| )\**(?:{_FILLER} )*collect(?:ed)?\b[^|:.]{{0,40}}(?<!collect)(?:\||$)", re.IGNORECASE
)
_EXAMPLES = re.compile(r"(?:examples?|description)\b[\w ]{0,20}:", re.IGNORECASE)
_LONGEST_NAME_WORDS, _LONGEST_LINE_CHARS, _MOST_LINES = 9, 5_000, 30


@dataclass(frozen=True, slots=True)
class _Line:
    start: int
    end: int
    words: str
    bulleted: bool
    is_heading: bool


def loose_rows(text: str) -> Iterator[TableRow]:
    """Yield the denied ones in order."""
    if not any(answer.search(text) for answer in _ANY_ANSWER):
        return
    lines = list(_lines(text))
    free = 0  # The first line that no earlier row has taken.
    column_is_named = False
    for index, line in enumerate(lines):
        column_is_named = column_is_named or bool(_COLLECTED_COLUMN.search(line.words))
        if index < free or not (answered := _ANSWERED.fullmatch(line.words)):
            continue
        above, below = lines[max(free, index - _MOST_LINES) : index], lines[index + 1 : index + 2]
        before, answer, free = answered["before"] or "", answered["answer"], index + 1
        if not before and above and _COLLECTED_FIELD.fullmatch(above[-1].words):
            before = above.pop().words
        if before and not _COLLECTED_FIELD.fullmatch(before):
            row = _row_on_one_line(line, before, answer)
        elif before or (column_is_named and _is_a_last_cell(line, above, below)):
            end = below[0].end if below and _EXAMPLES.match(below[0].words) else line.end
            free += end != line.end
            row = _stacked_row(_cells_above(above), answer, end)
        else:
            continue
        if row and row.is_denied:
            yield row


def _lines(text: str) -> Iterator[_Line]:
    for match in _LINE.finditer(text):
        raw = (match["words"] or "").strip()[:_LONGEST_LINE_CHARS]
        bullet = _BULLET.match(raw)
        words = _CELL_GAP.sub(" | ", raw[bullet.end() :] if bullet else raw)
        if not raw.startswith("|") and any(mark in words for mark in "<*_#&~{"):
            words = clean(words)
        if words:
            yield _Line(match.start(), match.end(), words, bool(bullet), raw.startswith("#"))


def _row_on_one_line(line: _Line, before: str, answer: str) -> TableRow | None:
    field = _LAST_FIELD.fullmatch(before)
    if field and asks_if_collected(field["name"]):
        return TableRow(line.start, line.end, (field["subject"], answer), ("", field["name"]))
    # "Email address. Sold: No" leaves the address collected.
    names_a_field = field and line.words[len(before)] == ":"
    if names_a_field or "?" in line.words or _NAMES_AN_ANSWER.search(before):
        return None
    return TableRow(line.start, line.end, (before, answer), ())


def _stacked_row(cells: Sequence[_Line], answer: str, end: int) -> TableRow | None:
    subject = " ".join(cell.words for cell in cells)
    return TableRow(cells[0].start, end, (subject, answer), ("", "Collected")) if cells else None


def _is_a_last_cell(line: _Line, above: Sequence[_Line], below: Sequence[_Line]) -> bool:
    """A bare no can also answer a question, or stand beside a yes."""
    is_asked = any(each.words.endswith(("?", ":")) for each in above[-1:])
    return not (line.bulleted or is_asked or any(says_yes(each.words) for each in below))


def _cells_above(above: Sequence[_Line]) -> Sequence[_Line]:
    """Go back to the row's name, which is short. Without one, take only the nearest line."""
    first = len(above)
    while first and not _OTHER_ANSWER.fullmatch(above[first - 1].words):
        first -= 1
        if _is_a_name(above[first]):
            # A short last cell is the examples, if another short one comes before it.
            is_last = first == len(above) - 1 and not above[first].is_heading
            if is_last and first and _is_a_name(above[first - 1]):
                first -= 1
            return above[first:]
    return above[first:][-1:]


def _is_a_name(line: _Line) -> bool:
    return (
        len(line.words.split()) <= _LONGEST_NAME_WORDS
        and (not line.bulleted or line.words[-1] not in ".;,")
        and not (line.words[0].islower() or ": " in line.words)
        and not _OTHER_ANSWER.fullmatch(line.words)
    )

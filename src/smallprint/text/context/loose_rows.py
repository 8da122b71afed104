"""Find rows that are answered no but not laid out as a table.

A cell can be a paragraph of its own, or a list can say "Collected: No".
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from smallprint.text.context.rows import TableRow, asks_if_collected, says_yes
from smallprint.text.languages import ENGLISH, Words, word_set
from smallprint.text.markup import clean

_CROSSES = "✗✘✖❌"
_AFTER_AN_ANSWER = r"[.,;*_ \t\ufe0f]{0,6}(?:[\r\n<]|\Z|Sold|Shared|Disclosed)"
_LINE = re.compile(
    r"(?P<words>(?:[^\r\n<]|<(?!/?(?:p|li|div|br|d[dt]|[uod]l|h\d)\b))++)|<[^<>\r\n]*+>?", re.I
)
_ANSWERED = Words(
    rf"(?:(?P<before>.*?) ?[-:?|–—] )??(?P<answer><tables.loose_no>|[{_CROSSES}]\ufe0f?)"
    r"(?:\.|[.,;]? (?:Sold|Shared|Disclosed)\b[\w ]*: N.*)?",
    re.NOFLAG,
)
_LAST_FIELD = re.compile(r"(?P<subject>.*[-.,;:|)–—]) (?P<name>[A-ZÀ-Þ][^:]{0,60})")
_BULLET = re.compile(r"[-*+•] +")
_CELL_GAP = re.compile(r"(?<=\S)(?:\t| {3})[ \t]*+(?=\S)")
_OTHER_ANSWER = Words(r"(?:.*[-:|–—] )?(?:<tables.loose_yes>|[✓✔✅].?)\.?|collected\??|\|.*")
_NAMES_AN_ANSWER = Words("^A$|<tables.answer>")
_COLLECTED_FIELD = Words("(?:<tables.filler> )*<tables.collected>(?: <tables.filler>)* ?[?:]?")
_COLLECTED_COLUMN = Words(
    r"(?:^|\| )\**(?:<tables.filler> )*<tables.collected>\b[^|:.]{0,40}(?<!collect)(?:\||$)"
)
_EXAMPLES = Words(r"<tables.examples>\b[\w ]{0,20}:")
_LONGEST_NAME_WORDS, _LONGEST_LINE_CHARS, _MOST_LINES = 9, 5_000, 30


@dataclass(frozen=True, slots=True)
class _Line:
    start: int
    end: int
    words: str
    bulleted: bool
    is_heading: bool


def loose_rows(text: str, language: str = ENGLISH) -> Iterator[TableRow]:
    """Yield the denied ones in order."""
    # Most documents have no such answer, and a search for one fixed word is quick.
    answers = (*word_set(language, "tables.loose_no"), *_CROSSES)
    if not any(re.search(answer + _AFTER_AN_ANSWER, text) for answer in answers):
        return
    lines = list(_lines(text))
    free = 0  # The first line that no earlier row has taken.
    column_is_named = False
    for index, line in enumerate(lines):
        column_is_named = column_is_named or bool(_COLLECTED_COLUMN[language].search(line.words))
        if index < free or not (answered := _ANSWERED[language].fullmatch(line.words)):
            continue
        above, below = lines[max(free, index - _MOST_LINES) : index], lines[index + 1 : index + 2]
        before, answer, free = answered["before"] or "", answered["answer"], index + 1
        if not before and above and _COLLECTED_FIELD[language].fullmatch(above[-1].words):
            before = above.pop().words
        if before and not _COLLECTED_FIELD[language].fullmatch(before):
            row = _row_on_one_line(line, before, answer, language)
        elif before or (column_is_named and _is_a_last_cell(line, above, below, language)):
            end = below[0].end if below and _EXAMPLES[language].match(below[0].words) else line.end
            free += end != line.end
            row = _stacked_row(_cells_above(above, language), answer, end, language)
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


def _row_on_one_line(line: _Line, before: str, answer: str, language: str) -> TableRow | None:
    field = _LAST_FIELD.fullmatch(before)
    if field and asks_if_collected(field["name"], language):
        return TableRow(
            line.start, line.end, (field["subject"], answer), ("", field["name"]), language
        )
    # "Email address. Sold: No" leaves the address collected.
    names_a_field = field and line.words[len(before)] == ":"
    if names_a_field or "?" in line.words or _NAMES_AN_ANSWER[language].search(before):
        return None
    return TableRow(line.start, line.end, (before, answer), (), language)


def _stacked_row(cells: Sequence[_Line], answer: str, end: int, language: str) -> TableRow | None:
    subject = " ".join(cell.words for cell in cells)
    return (
        TableRow(cells[0].start, end, (subject, answer), ("", "Collected"), language)
        if cells
        else None
    )


def _is_a_last_cell(
    line: _Line, above: Sequence[_Line], below: Sequence[_Line], language: str
) -> bool:
    """A bare no can also answer a question, or stand beside a yes."""
    is_asked = any(each.words.endswith(("?", ":")) for each in above[-1:])
    return not (line.bulleted or is_asked or any(says_yes(each.words, language) for each in below))


def _cells_above(above: Sequence[_Line], language: str) -> Sequence[_Line]:
    """Go back to the row's name, which is short. Without one, take only the nearest line."""
    first = len(above)
    while first and not _OTHER_ANSWER[language].fullmatch(above[first - 1].words):
        first -= 1
        if _is_a_name(above[first], language):
            # A short last cell is the examples, if another short one comes before it.
            is_last = first == len(above) - 1 and not above[first].is_heading
            if is_last and first and _is_a_name(above[first - 1], language):
                first -= 1
            return above[first:]
    return above[first:][-1:]


def _is_a_name(line: _Line, language: str) -> bool:
    return (
        len(line.words.split()) <= _LONGEST_NAME_WORDS
        and (not line.bulleted or line.words[-1] not in ".;,")
        and not (line.words[0].islower() or ": " in line.words)
        and not _OTHER_ANSWER[language].fullmatch(line.words)
    )

"""Remove running headers, footers and page numbers. A doubtful line is kept."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from smallprint.text.formats.pdf.geometry import Fragment, Row, as_line, body_size, is_finished
from smallprint.text.formats.pdf.spacing import Spacing

_MOST_ROWS = 3
_NUMBER = re.compile(r"(?<!\d)\d{1,4}(?!\d)")
_BARE_NUMBER = re.compile(r"\d{1,3}|[ivx]{1,5}")
_PAGE_LABEL = re.compile(
    r"(?:page|p\.) ?\d+(?: ?(?:of|/) ?\d+)?|\d+ ?(?:of|/) ?\d+|[-–—\[] ?\d+ ?[-–—\]]", re.IGNORECASE
)
_PRINT_TIME = re.compile(r"\d{1,4}[-./]\d\d?[-./]\d{1,4},? \d\d?:\d\d")
_ADDRESS = re.compile(r"(?:https?|file)://")
_NUMBERED_HEADING = re.compile(
    r"(?:§|section|article|clause|part|chapter|schedule|annex|appendix) ?\d+|\d+[.)][\d.]* \w",
    re.IGNORECASE,
)
_CLAUSE_WORD = re.compile(
    r"\b(?:we|you|may|shall|will|must|is|are|not|no|never|agrees?)\b", re.IGNORECASE
)


@dataclass(frozen=True, slots=True, eq=False)
class _Candidate:
    """A row at a page's edge. `clearance` is the room, in lines, between it and the body."""

    page: int
    index: int
    row: Row
    line: Fragment
    clearance: float


def strip_furniture(
    pages: list[list[Row]], spacing: Spacing
) -> tuple[list[list[Row]], dict[int, list[Row]]]:
    """Return each page's body, and by page one copy of each running line that may be a clause."""
    size = body_size(fragment for rows in pages for row in rows for fragment in row)
    candidates = [c for page, rows in enumerate(pages) for c in _edges(page, rows, spacing, size)]
    found = _running(candidates, pages, size) | {c for c in candidates if _numbers_page(c, size)}
    dropped = {(c.page, c.index) for c in found}
    dropped |= {(page, i) for page, rows in enumerate(pages) for i in _browser_rows(rows)}
    clauses: defaultdict[int, list[Row]] = defaultdict(list)
    seen = set()
    for candidate in candidates:
        wording = _NUMBER.sub("", candidate.line.text)
        if candidate in found and _reads_as_clause(wording) and wording not in seen:
            seen.add(wording)
            clauses[candidate.page].append(candidate.row)
    bodies = [
        [row for index, row in enumerate(rows) if (page, index) not in dropped]
        for page, rows in enumerate(pages)
    ]
    return bodies, clauses


def _edges(page: int, rows: list[Row], spacing: Spacing, size: float) -> Iterator[_Candidate]:
    """Yield the outermost rows that stand apart from the rest of the page."""
    lines = [as_line(row) for row in rows]
    for inwards in (range(len(rows)), range(len(rows))[::-1]):
        waiting = []
        for depth, index in enumerate(inwards[:_MOST_ROWS]):
            waiting.append(index)
            clearance = float("inf")
            if depth + 1 < len(rows):
                above, below = sorted(inwards[depth : depth + 2])
                clearance = spacing.lines_between(lines[above], lines[below])
            is_small = lines[index].size < 0.95 * size
            if clearance > 1.4 or (is_small and lines[index].size < lines[inwards[depth + 1]].size):
                yield from (_Candidate(page, i, rows[i], lines[i], clearance) for i in waiting)
                waiting = []
                if clearance > 2.5:
                    break


def _running(candidates: list[_Candidate], pages: list[list[Row]], size: float) -> set[_Candidate]:
    """Find the rows that repeat, at a height where the other pages have no body text."""
    copies: defaultdict[tuple[object, ...], list[_Candidate]] = defaultdict(list)
    at_height: defaultdict[int, list[_Candidate]] = defaultdict(list)
    for candidate in candidates:
        if not _may_be_body(candidate, size):
            at_height[round(candidate.line.baseline)].append(candidate)
            for key in _wordings(candidate, size):
                copies[round(candidate.line.baseline / 4), key].append(candidate)
    repeated = {c for group in copies.values() if group[0].page != group[-1].page for c in group}
    pages_reaching: defaultdict[int, set[int]] = defaultdict(set)
    for page, rows in enumerate(pages):
        for row in rows:
            for offset in range(-4, 5):
                pages_reaching[round(row[0].baseline) + offset].add(page)
    found = set()
    for height, group in at_height.items():
        running = {candidate for candidate in group if candidate in repeated}
        # The first page often has a title where the others have their header.
        if 2 * len({c.page for c in running}) > len(pages_reaching[height] - {0}):
            found |= running | {c for c in group if running and c.line.size < 0.95 * size}
    return {c for c in found if c in repeated or not _reads_as_clause(c.line.text)}


def _wordings(candidate: _Candidate, size: float) -> Iterator[object]:
    """Yield keys that a row shares with its copies, in which one number may count the pages."""
    # Sort the fragments, because even pages may mirror the order of odd ones.
    text = " ".join(sorted(fragment.text for fragment in candidate.row))
    yield text
    is_heading = _NUMBERED_HEADING.match(text) and "page" not in text.lower()
    if candidate.line.size < 0.95 * size or not (is_heading or candidate.line.size > 1.1 * size):
        for number in _NUMBER.finditer(text[:300]):
            yield text[: number.start()], int(number[0]) - candidate.page, text[number.end() :]


def _may_be_body(candidate: _Candidate, size: float) -> bool:
    text = candidate.line.text
    if candidate.line.size < 0.95 * size or _PAGE_LABEL.search(text):
        return False
    is_prose = _reads_as_clause(text) or is_finished(text) or text[0].islower()
    return is_prose and candidate.clearance <= 2.5


def _reads_as_clause(text: str) -> bool:
    return len(text.split()) >= 4 and _CLAUSE_WORD.search(text) is not None


def _numbers_page(candidate: _Candidate, size: float) -> bool:
    line = candidate.line
    if _BARE_NUMBER.fullmatch(line.text):
        return candidate.index > 0 and line.size <= 1.1 * size and candidate.clearance > 2
    stands_off = len(candidate.row) == 1 or candidate.clearance > 2.5
    return stands_off and _PAGE_LABEL.fullmatch(candidate.row[-1].text) is not None


def _browser_rows(rows: list[Row]) -> tuple[int, ...]:
    """Return the first and last rows if a browser printed the time and the address in them."""
    if len(rows) < 2 or any(_reads_as_clause(f.text) and is_finished(f.text) for f in rows[0]):
        return ()
    for timed, addressed in ((rows[0], rows[-1]), (rows[-1], rows[0])):
        if any(_PRINT_TIME.match(f.text) for f in timed) and any(
            _ADDRESS.match(f.text) for f in addressed
        ):
            return 0, len(rows) - 1
    return ()

"""Find the tables in a column, and gather the wrapped lines of each cell."""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import pairwise

from smallprint.text.formats.pdf.geometry import (
    Column,
    Fragment,
    Row,
    TableRow,
    as_line,
    lines_of,
    step,
)
from smallprint.text.formats.pdf.spacing import Spacing

_Gap = tuple[float, float]
_MOST_CELLS = 40


def split_tables(
    rows: list[Row], page: int, shift: float, spacing: Spacing
) -> Iterator[Column | TableRow]:
    lines: list[Fragment] = []
    for cells in _cells(rows, spacing):
        if sum(map(bool, cells)) == 1:
            lines += [line for cell in cells for line in cell]
            continue
        if lines:
            yield Column(lines, page, shift)
            lines = []
        yield TableRow([[line.text for line in cell] for cell in cells], page)
    if lines:
        yield Column(lines, page, shift)


def _cells(rows: list[Row], spacing: Spacing) -> Iterator[list[list[Fragment]]]:
    """Yield each table row's cells. A line outside a table is a row with one cell."""
    done = index = 0
    while index < len(rows):
        start, stop = _table_around(rows, index, done, spacing)
        if start < stop:
            yield from ([[as_line(row)]] for row in rows[done:start])
            yield from _table_rows(rows[start:stop], spacing)
            done = stop
        index = max(index + 1, stop)
    yield from ([[as_line(row)]] for row in rows[done:])


def _table_around(rows: list[Row], index: int, first: int, spacing: Spacing) -> tuple[int, int]:
    """Return the range of rows that keep the gaps in this row open. It is empty for prose."""
    gaps = _gaps(rows[index]) if _has_cells(rows[index]) else []
    if not gaps:
        return index, index
    start, stop = index, index + 1
    while stop < len(rows) and (narrowed := _narrow(gaps, rows[stop])):
        gaps, stop = narrowed, stop + 1
    # Extend the table upwards. The rows above may be a header of single words, or a tall cell whose
    # neighbours are centred vertically.
    while start > first and (narrowed := _narrow(gaps, rows[start - 1])):
        above, below = rows[start - 1][0], rows[start][0]
        is_cell = above.left > gaps[0][0] or below.text[0].islower()
        if len(rows[start - 1]) == 1 and (spacing.has_gap(above, below) or not is_cell):
            break
        gaps, start = narrowed, start - 1
    beyond_first_cell = sum(row[-1].left > gaps[0][0] for row in rows[start:stop])
    is_wide = max(right - left for left, right in gaps) > 3 * rows[index][0].size
    return (start, stop) if beyond_first_cell > 1 or is_wide else (index, index)


def _has_cells(row: Row) -> bool:
    """Tell cells from a justified line, whose wide spaces are equal and follow every word."""
    if not 1 < len(row) <= _MOST_CELLS:
        return False
    spaces = [after.left - before.right for before, after in pairwise(row)]
    if max(spaces) < 0.85 * row[0].size:
        return False
    is_even = max(spaces) - min(spaces) < 0.15 * row[0].size and max(spaces) < 6 * row[0].size
    return not (is_even and sum(" " in fragment.text for fragment in row) <= (len(row) > 2))


def _gaps(fragments: list[Fragment]) -> list[_Gap]:
    ordered = sorted(fragments, key=lambda fragment: fragment.left)
    gaps, reach = [], ordered[0].right
    for fragment in ordered[1:]:
        if fragment.left - reach > 0.4 * fragment.size:
            gaps.append((reach, fragment.left))
        reach = max(reach, fragment.right)
    return gaps


def _narrow(gaps: list[_Gap], row: Row) -> list[_Gap]:
    """Return what the row leaves of the gaps, or nothing if it closes one."""
    narrowed = []
    for left, right in gaps:
        for fragment in row:
            if fragment.left < right and fragment.right > left:
                if fragment.left - left > right - fragment.right:
                    right = fragment.left
                else:
                    left = fragment.right
        if right - left <= 0.4 * row[0].size:
            return []
        narrowed.append((left, right))
    return narrowed


def _table_rows(rows: list[Row], spacing: Spacing) -> Iterator[list[list[Fragment]]]:
    edges = [right for _, right in _gaps([fragment for row in rows for fragment in row])]
    gaps = [spacing.has_gap(above[0], below[0]) for above, below in pairwise(rows)]
    is_padded = any(gap and len(row) > 1 for gap, row in zip(gaps, rows[1:], strict=True))
    cells: list[list[Fragment]] = []
    for index, row in enumerate(rows):
        if not cells or gaps[index - 1] or (not is_padded and _starts_row(row, cells, edges)):
            if cells:
                yield [lines_of(cell) for cell in cells]
            cells = [[] for _ in range(len(edges) + 1)]
        for fragment in row:
            cells[bisect_right(edges, fragment.left)].append(fragment)
    yield [lines_of(cell) for cell in cells]


def _starts_row(row: Row, cells: list[list[Fragment]], edges: list[float]) -> bool:
    """Whether this line starts a row in a table without padding.

    The only sign is a first cell that does not continue the line above.
    """
    if not edges or row[0].left >= edges[0]:
        return False
    if not cells[0] or step(cells[0][-1], row[0]) > 2 * row[0].size:
        return True
    return len(row) > 1 and not any(fragment.text[0].islower() for fragment in row)

"""Put a page's rows in reading order by finding the gutters between its columns."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from itertools import groupby, pairwise

from smallprint.text.formats.pdf.geometry import Fragment, Row, body_size, lines_of, rows_of, step
from smallprint.text.formats.pdf.spacing import Spacing

_MOST_GUTTERS = 4
_MOST_SPLITS = 6
_NARROWEST_COLUMN_EMS = 8


def split_columns(
    rows: list[Row], spacing: Spacing, shift: float = 0, depth: int = 0
) -> Iterator[tuple[list[Row], float]]:
    """Yield each column's rows, with its distance from the page's first column."""
    options = [
        (span, gutter)
        for gutter in (_gutters(rows) if depth < _MOST_SPLITS else ())
        for span in _clear_spans(rows, gutter, spacing)
    ]
    for span, gutter in sorted(options, key=lambda option: (-len(option[0]), option[1])):
        fragments = [fragment for row in rows[span.start : span.stop] for fragment in row]
        left = [fragment for fragment in fragments if fragment.left < gutter]
        right = [fragment for fragment in fragments if fragment.left >= gutter]
        # The wide spaces of a few justified lines can line up by chance and look like a gutter.
        may_be_chance = len(span) < 5 and len(fragments) > 2 * len(span)
        if may_be_chance or not left or not right:
            continue
        if _are_columns(lines_of(left), lines_of(right), spacing):
            distance = min(f.left for f in right) - min(f.left for f in left)
            yield from split_columns(rows[: span.start], spacing, shift, depth + 1)
            yield from split_columns(rows_of(left), spacing, shift, depth + 1)
            yield from split_columns(rows_of(right), spacing, shift + distance, depth + 1)
            yield from split_columns(rows[span.stop :], spacing, shift, depth + 1)
            return
    if rows:
        yield rows, shift


def _gutters(rows: list[Row]) -> list[float]:
    """Return possible gutters: places just left of where text starts, far from the left margin."""
    margin = min((row[0].left for row in rows), default=0)
    starts = Counter(
        round(fragment.left)
        for row in rows
        for fragment in row
        if fragment.left > margin + _NARROWEST_COLUMN_EMS * fragment.size
    )
    lefts = sorted(fragment.left for row in rows for fragment in row)
    rights = sorted(fragment.right for row in rows for fragment in row)

    def crossing_share(start: int) -> float:
        begun, ended = bisect_left(lefts, start - 2), bisect_left(rights, start - 2)
        return (begun - ended + 1) / (min(ended, len(lefts) - begun, len(rows)) + 1)

    # The commonest start can be a list's indent, so the least crossed places are tried as well.
    commonest = [start for start, _ in starts.most_common(_MOST_GUTTERS)]
    clearest = sorted(starts, key=crossing_share)[:_MOST_GUTTERS]
    return [start - 2 for start in {*commonest, *clearest}]


def _clear_spans(rows: list[Row], gutter: float, spacing: Spacing) -> Iterator[range]:
    """Yield the runs of rows that leave the gutter empty."""
    clear = [not any(f.left < gutter < f.right + f.size / 4 for f in row) for row in rows]
    reaches_right = [row[-1].right > gutter for row in rows]
    size = body_size(row[0] for row in rows)
    for index in range(1, len(rows) - 1):
        above, line, below = (row[0] for row in rows[index - 1 : index + 2])
        # A short title interrupts both columns although it does not reach the gutter.
        if (
            (line.bold or line.size > 1.1 * size)
            and not reaches_right[index]
            and any(reaches_right[max(index - 3, 0) : index])
            and reaches_right[index + 1]
            and spacing.lines_between(above, line) > 1.6
            and spacing.lines_between(above, below) > 3.1
        ):
            clear[index] = False
    for is_clear, group in groupby(range(len(rows)), clear.__getitem__):
        if is_clear and len(indices := list(group)) > 1:
            yield range(indices[0], indices[-1] + 1)


def _are_columns(left: list[Fragment], right: list[Fragment], spacing: Spacing) -> bool:
    size = body_size(left)
    left_width, right_width = (
        max(line.right for line in side) - min(line.left for line in side) for side in (left, right)
    )
    is_prose = all(
        3 * sum(line.width > 7 * size and line.text.count(" ") >= 2 for line in side) >= len(side)
        for side in (left, right)
    )
    # Either side may hold two columns, and the last column may hold one short line.
    distance = min(line.left for line in right) - min(line.left for line in left)
    is_balanced = right_width < 3.2 * distance and (len(right) < 4 or right_width > left_width / 3)
    return (
        is_prose
        and is_balanced
        and left_width > _NARROWEST_COLUMN_EMS * size
        and len(left) >= (2 if len(right) > 1 else 6)
        and step(right[0], left[-1]) > 0
        and not _is_table(left, right, spacing)
    )


def _is_table(left: list[Fragment], right: list[Fragment], spacing: Spacing) -> bool:
    """Tell a table from columns: cells of a row end together, but paragraphs end anywhere."""
    top = max(left[0].baseline, right[0].baseline) - 1
    bottom = min(left[-1].baseline, right[-1].baseline) + 1
    sides = [[line for line in side if top <= line.baseline <= bottom] for side in (left, right)]
    merged = sorted(sides[0] + sides[1], key=lambda line: line.baseline)
    together = lines_of(merged)
    left_gaps, right_gaps, shared_gaps = (
        sum(spacing.has_gap(*pair) for pair in pairwise(lines)) for lines in (*sides, merged)
    )
    holes = sum(spacing.lines_between(*pair) > 2.9 for side in sides for pair in pairwise(side))
    if holes >= 2 and 6 * holes > min(map(len, sides)) and shared_gaps == 0:
        return True
    has_header = len(together) > 1 and spacing.has_gap(*together[:2])
    is_uneven = len(sides[0]) != len(sides[1]) or len(together) <= 3 * (shared_gaps + 1)
    return (
        shared_gaps >= (1 if has_header else 2)
        and shared_gaps >= 0.85 * min(left_gaps, right_gaps)
        and shared_gaps >= 0.6 * max(left_gaps, right_gaps)
        and (has_header or is_uneven)
    )

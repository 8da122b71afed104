"""Measure a PDF's spacing: between the lines of a paragraph, and the words of a justified line."""

from collections import defaultdict
from itertools import pairwise

from smallprint.text.formats.pdf.geometry import Fragment, Row, as_line, quantile, runs_on, step

_USUAL_PITCH_EMS = 1.3
_WIDEST_PITCH_EMS = 3.2
_LEAST_WORDS = 3
_TOLERANCE_EMS, _WIDEST_SPACE_EMS = 0.005, 6


class Spacing:
    def __init__(self, pages: list[list[Row]]) -> None:
        pitches: defaultdict[int, list[float]] = defaultdict(list)
        for rows in pages:
            starts: defaultdict[int, list[Fragment]] = defaultdict(list)
            for row in rows:
                for fragment in row:
                    starts[round(fragment.left)].append(fragment)
            for above, below in (pair for lines in starts.values() for pair in pairwise(lines)):
                ems = step(above, below) / below.size
                if 0.8 < ems < _WIDEST_PITCH_EMS and runs_on(above, below):
                    pitches[round(below.size)].append(ems)
        self._by_size = {size: quantile(ems, 0.4) for size, ems in pitches.items()}
        commonest = max(pitches, key=lambda size: len(pitches[size]), default=0)
        self._usual = self._by_size.get(commonest, _USUAL_PITCH_EMS)

    def lines_between(self, above: Fragment, below: Fragment) -> float:
        """Return the distance in lines: about 1 inside a paragraph."""
        size = min(above.size, below.size)
        return step(above, below) / (size * self._by_size.get(round(size), self._usual))

    def has_gap(self, above: Fragment, below: Fragment) -> bool:
        return self.lines_between(above, below) > 1.14


def join_justified(row: Row) -> Row:
    joined, first = [], 0
    while first < len(row):
        stop = first + 1
        while stop < len(row) and _evenly_spaced(
            row[first], row[first + 1], row[stop - 1 : stop + 1]
        ):
            stop += 1
        words = row[first:stop]
        # Cells of one width, such as "Yes Yes Yes", are evenly spaced too.
        if len(words) < _LEAST_WORDS or len({round(word.width) for word in words[:-1]}) == 1:
            words = words[:1]
        joined.append(as_line(words))
        first += len(words)
    return joined


def _evenly_spaced(first: Fragment, second: Fragment, pair: Row) -> bool:
    space, (before, after) = second.left - first.right, pair
    return (
        " " not in before.text + after.text
        and 0 < space < _WIDEST_SPACE_EMS * first.size
        and abs(after.left - before.right - space) < _TOLERANCE_EMS * first.size
    )

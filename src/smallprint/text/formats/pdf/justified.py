"""Join the words of a loosely justified line, whose wide spaces could pass for gutters or cells."""

from smallprint.text.formats.pdf.geometry import Fragment, Row, as_line

_LEAST_WORDS = 3
_TOLERANCE_EMS, _WIDEST_SPACE_EMS = 0.005, 6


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

"""Reduce what is drawn on a page to what a person reads."""

import re
import unicodedata
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator

from msgspec.structs import replace

from smallprint.text.blocks import MARKER
from smallprint.text.formats.pdf.geometry import Fragment, Page, Row, as_line, body_size, rows_of

_CHARACTERS = {
    **dict.fromkeys([*range(0x20), *range(0x7F, 0xA0), 0x200B, 0xFEFF], ""),
    **dict.fromkeys([0x02, 0x2010, 0x2011, 0xFFFE], "-"),
    **{code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)},
}
_INNER_SOFT_HYPHEN = re.compile("\xad(?!$)")
# Word's bullets are private-use characters, and some fonts give a bullet the code of "delete".
_ODD_BULLET = re.compile(r"^(?:[\x7f\ue000-\uf8ff∙⁃▸▶◆❖](?= |$)|o$)")
_WATERMARK_CHARACTERS = 80


def clean_page(page: Page) -> tuple[list[Row], list[list[Row]]]:
    """Return the rows of the main text, and those of any notes written in other directions."""
    directions: defaultdict[int, list[Fragment]] = defaultdict(list)
    for fragment in page.fragments:
        text = _INNER_SOFT_HYPHEN.sub("", _ODD_BULLET.sub("•", fragment.text))
        if text := " ".join(text.translate(_CHARACTERS).split()):
            directions[round(fragment.angle / 15) % 24 * 15].append(replace(fragment, text=text))
    groups = [
        group for angle, group in directions.items() if angle % 90 == 0 or not _is_watermark(group)
    ]
    groups.sort(key=lambda group: -sum(len(fragment.text) for fragment in group))
    if not groups:
        return [], []
    main, stamps = _split_off_stamps(groups[0])
    dots = sorted((y, x) for x, y in page.dots)
    rows = [_with_markers(_without_doubles(row), dots) for row in rows_of(main)]
    return rows, [rows_of(group) for group in (stamps, *groups[1:]) if group]


def _is_watermark(fragments: list[Fragment]) -> bool:
    return sum(map(len, {fragment.text for fragment in fragments})) < _WATERMARK_CHARACTERS


def _split_off_stamps(fragments: list[Fragment]) -> tuple[list[Fragment], list[Fragment]]:
    """Separate huge words that lie across other text, since they are not part of its sentences."""
    huge = 3 * body_size(fragments)
    baselines = sorted(fragment.baseline for fragment in fragments if fragment.size < huge)
    main: list[Fragment] = []
    stamps: list[Fragment] = []
    for fragment in fragments:
        is_stamp = fragment.size >= huge and (
            bisect_left(baselines, fragment.baseline - 0.8 * fragment.size)
            < bisect_left(baselines, fragment.baseline)
        )
        (stamps if is_stamp else main).append(fragment)
    return main, stamps


def _without_doubles(row: Row) -> Row:
    """Merge text that was drawn twice, slightly apart, to make it look bold."""
    kept = row[:1]
    for fragment in row[1:]:
        last = kept[-1]
        if fragment.left < last.right - last.size / 4 and fragment.text in last.text:
            kept[-1] = replace(last, bold=last.bold or fragment.text == last.text)
        else:
            kept.append(fragment)
    return kept


def _with_markers(row: Row, dots: list[tuple[float, float]]) -> Row:
    """Join bullets and clause numbers to the text after them, or they would look like a column."""
    joined: Row = []
    for fragment in _with_drawn_bullets(row, dots):
        last = joined[-1] if joined else None
        if last and MARKER.fullmatch(last.text) and fragment.left - last.right < 5 * last.size:
            joined[-1] = as_line([last, fragment])
        else:
            joined.append(fragment)
    return joined


def _with_drawn_bullets(row: Row, dots: list[tuple[float, float]]) -> Iterator[Fragment]:
    taken_to = float("-inf")
    for fragment in row:
        first = bisect_left(dots, (fragment.baseline - 0.7 * fragment.size,))
        reach = max(taken_to, fragment.left - 2 * fragment.size)
        beside = (x for y, x in dots[first : first + 8] if y < fragment.baseline)
        left = next((x for x in beside if reach < x < fragment.left), None)
        if left is None or fragment.angle:
            yield fragment
        else:
            yield replace(fragment, text=f"• {fragment.text}", left=left)
        taken_to = fragment.right

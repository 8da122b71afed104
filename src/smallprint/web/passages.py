"""A document's text as paragraphs to show, with quotes marked."""

import re
from collections.abc import Collection, Iterable

from smallprint.render.highlights import Highlight, Paragraph, highlight
from smallprint.store.models import Point
from smallprint.store.review.grades import rating_of

_BEFORE, _AFTER = 700, 600
_TAG = re.compile(r"</?[A-Za-z][^<>]{0,2000}>")


def marks_of(
    points: Iterable[Point], offset: int = 0, unsure: Collection[Point] = ()
) -> list[Highlight]:
    return [
        Highlight(
            p.public_id,
            p.start - offset,
            p.end - offset,
            rating_of(p),
            p.case.title or "",
            p not in unsure,
        )
        for p in points
        if p.start is not None and p.end is not None and p.case
    ]


def context_of(point: Point, text: str) -> tuple[int, list[Paragraph[Highlight]]]:
    """Return the offset of the text around a Point's quote, and that text."""
    if point.start is None or point.end is None:
        return 0, []
    start, end = max(0, point.start - _BEFORE), point.end + _AFTER
    for separator in ("\n", ". ", " "):
        if start and (cut := text.find(separator, start, point.start - _BEFORE // 3)) >= 0:
            start = cut + len(separator)
            break
    for separator in ("\n", ". ", " "):
        if end < len(text) and (cut := text.rfind(separator, end - _AFTER // 2, end)) >= 0:
            end = cut + len(separator)
            break
    start, end = _tag_around(text, start)[0], _tag_around(text, end)[1]
    return start, highlight(text[start:end], marks_of([point], start))


def _tag_around(text: str, cut: int) -> tuple[int, int]:
    """Return the offsets of the tag that a cut would go through, or the cut's own."""
    tag = _TAG.match(text, text.rfind("<", 0, cut))
    return tag.span() if tag and tag.start() < cut < tag.end() else (cut, cut)

"""The child process that runs pdfium: a PDF on standard input, its pages as JSON on the output.

It is run as a script and imports nothing from this package, so that it starts quickly.
"""

import json
import math
import re
import sys
import unicodedata
from bisect import bisect_left
from collections.abc import Iterator
from contextlib import closing, suppress
from ctypes import c_double, c_float, c_int, c_uint, create_string_buffer
from typing import Any

# pdfium replaces a hyphen at a line's end, and the line break after it, with one of these marks.
_WORD = re.compile(r"[^ \t\r\n\xa0\x02\ufffe]+[\x02\ufffe]?|[\x02\ufffe]")
_BOLD = re.compile(rb"bold|black|heavy|demi", re.IGNORECASE)
_WIDEST_SPACE_EMS = 0.7
_STAMP_CHARACTERS = 250
_OUTLINED_TEXT_SHAPES = 300
# The same mark as `unsaid.STROKE`. It follows each struck-out character.
_STROKE = "\u0336"
# An underline lies below this band above the baseline, and the line above's underline over it.
_LOWEST_STRIKE_EMS, _HIGHEST_STRIKE_EMS, _THICKEST_STRIKE_EMS = 0.14, 0.5, 0.25
_STRIKE_OVERHANG_EMS = 2
_THICKEST_RULE = 6

# Left, bottom, right and top.
Box = tuple[float, float, float, float]


class TextLayer:
    """Measures a page word by word, because a call for each character is too slow."""

    def __init__(self, textpage: Any, rules: list[Box]) -> None:
        self._handle = textpage.raw
        self._rules = rules
        self._rules_by_angle: dict[int, list[Box]] = {}
        self._x, self._y = c_double(), c_double()
        self._matrix, self._name = raw.FS_MATRIX(), create_string_buffer(256)
        self.text: str = textpage.get_text_range()
        if len(self.text) != (count := textpage.count_chars()):
            # pdfium left characters out, so its indices would not fit the text.
            codes = (raw.FPDFText_GetUnicode(self._handle, index) for index in range(count))
            self.text = "".join(chr(min(code, sys.maxunicode)) for code in codes)

    def fragments(self) -> Iterator[list[Any]]:
        handle, x, y, box = self._handle, self._x, self._y, raw.FS_RECTF()
        words: list[re.Match[str]] = []
        cos = sin = size = baseline = left = right = first_width = 0.0
        for word in _WORD.finditer(self.text):
            raw.FPDFText_GetCharOrigin(handle, word.start(), x, y)
            gap = x.value * cos + y.value * sin - right
            drop = x.value * sin - y.value * cos - baseline
            if not (abs(drop) < size / 2 and -size / 2 < gap < size * _WIDEST_SPACE_EMS):
                if words:
                    yield self._fragment(words, left, right, first_width, cos, sin)
                words = []
                size, cos, sin = self._size_and_direction(word.start())
                left, baseline = self._origin(word.start(), cos, sin)
            raw.FPDFText_GetLooseCharBox(handle, word.end() - 1, box)
            right = (box.right if cos > 0 else box.left) * cos
            right += (box.top if sin > 0 else box.bottom) * sin
            first_width = first_width if words else right - left
            words.append(word)
        if words:
            yield self._fragment(words, left, right, first_width, cos, sin)

    def _fragment(
        self,
        words: list[re.Match[str]],
        left: float,
        right: float,
        first_width: float,
        cos: float,
        sin: float,
    ) -> list[Any]:
        """Return the fields of `Fragment`. The style is the middle word's, not a bullet's."""
        middle = words[len(words) // 2].start()
        size, baseline = self._size_and_direction(middle)[0], self._origin(middle, cos, sin)[1]
        strikes = list(self._strikes(left, right, baseline, size, cos, sin)) if self._rules else []
        spelled = [self._struck(word, strikes, cos, sin) if strikes else word[0] for word in words]
        text = " ".join(spelled).encode("utf-16", "surrogatepass")
        lengths = (left, max(left, right), baseline, max(size, 1), first_width)
        return [
            text.decode("utf-16", "replace"),
            *(round(length, 2) if math.isfinite(length) else 1 for length in lengths),
            self._is_bold(middle) and self._is_bold(words[-1].start()),
            round(math.degrees(math.atan2(sin, cos))) % 360,
            raw.FPDFText_HasUnicodeMapError(self._handle, middle) == 1,
        ]

    def _strikes(
        self, left: float, right: float, baseline: float, size: float, cos: float, sin: float
    ) -> Iterator[tuple[float, float, float]]:
        """Yield the level and ends of each rule that strikes through this stretch of a line."""
        rules = self._rules_along(cos, sin)
        first = bisect_left(rules, (baseline - _HIGHEST_STRIKE_EMS * size,))
        stop = bisect_left(rules, (baseline - _LOWEST_STRIKE_EMS * size,))
        reach = 2 * _STRIKE_OVERHANG_EMS * size
        tolerance = (reach, size) if abs(cos) > abs(sin) else (size, reach)

        def is_at_text(along: float, across: float) -> bool:
            x, y = along * cos + across * sin, along * sin - across * cos
            return bool(raw.FPDFText_GetCharIndexAtPos(self._handle, x, y, *tolerance) >= 0)

        for level, start, end, thickness in rules[first:stop]:
            crosses = start < right and left < end and thickness < _THICKEST_STRIKE_EMS * size
            # A border, or a divider behind a title, runs on past the words.
            if crosses and is_at_text(start, level) and is_at_text(end, level):
                yield level, start, end

    def _rules_along(self, cos: float, sin: float) -> list[Box]:
        """Return each rule's level, start, end and thickness, as text in this direction lies."""
        angle = round(math.degrees(math.atan2(sin, cos)))
        if angle not in self._rules_by_angle:
            rules = []
            for left, bottom, right, top in self._rules if angle % 90 == 0 else ():
                start, end = sorted((left * cos + bottom * sin, right * cos + top * sin))
                one, other = left * sin - bottom * cos, right * sin - top * cos
                rules.append(((one + other) / 2, start, end, abs(one - other)))
            self._rules_by_angle[angle] = sorted(rules)
        return self._rules_by_angle[angle]

    def _struck(
        self, word: re.Match[str], strikes: list[tuple[float, float, float]], cos: float, sin: float
    ) -> str:
        """Mark the struck characters. They stay for now, so that the lines keep their shape."""
        box, letters = raw.FS_RECTF(), []
        for index, letter in enumerate(word[0], word.start()):
            raw.FPDFText_GetLooseCharBox(self._handle, index, box)
            centre = ((box.left + box.right) * cos + (box.bottom + box.top) * sin) / 2
            # A superscript's underline is as high as a strike, but below the character itself.
            foot = self._origin(index, cos, sin)[1]
            if any(start <= centre <= end and level < foot for level, start, end in strikes):
                letter = _STROKE.join(unicodedata.normalize("NFKC", letter)) + _STROKE
            letters.append(letter)
        return "".join(letters)

    def _origin(self, index: int, cos: float, sin: float) -> tuple[float, float]:
        raw.FPDFText_GetCharOrigin(self._handle, index, self._x, self._y)
        x, y = self._x.value, self._y.value
        return x * cos + y * sin, x * sin - y * cos

    def _size_and_direction(self, index: int) -> tuple[float, float, float]:
        matrix = self._matrix
        raw.FPDFText_GetMatrix(self._handle, index, matrix)
        size = raw.FPDFText_GetFontSize(self._handle, index) * math.hypot(matrix.c, matrix.d)
        angle = math.atan2(matrix.b, matrix.a) + math.pi * (size < 0)
        return abs(size), math.cos(angle), math.sin(angle)

    def _is_bold(self, index: int) -> bool:
        self._name.value = b""
        raw.FPDFText_GetFontInfo(self._handle, index, self._name, len(self._name), None)
        return _BOLD.search(self._name.value) is not None


def _dots(page: Any) -> Iterator[tuple[float, float]]:
    """Yield the centres of small, square shapes: browsers draw bullets instead of writing them."""
    left, bottom, right, top = edges = [c_float() for _ in range(4)]
    for index in range(raw.FPDFPage_CountObjects(page.raw)):
        shape = raw.FPDFPage_GetObject(page.raw, index)
        if raw.FPDFPageObj_GetType(shape) == raw.FPDF_PAGEOBJ_PATH:
            raw.FPDFPageObj_GetBounds(shape, *edges)
            width, height = right.value - left.value, top.value - bottom.value
            if 1.8 < width < 8 and abs(width - height) < 0.5:
                yield left.value + width / 2, -bottom.value - height / 2


def _rules(page: Any) -> Iterator[Box]:
    """Yield the thin, straight shapes on a page, and the lines of its strike-out annotations."""
    for path in page.get_objects([raw.FPDF_PAGEOBJ_PATH]):
        for left, bottom, right, top in _straight_shapes(path):
            if min(right - left, top - bottom) < _THICKEST_RULE:
                yield left, bottom, right, top
    quad = raw.FS_QUADPOINTSF()
    for index in range(raw.FPDFPage_GetAnnotCount(page.raw)):
        note = raw.FPDFPage_GetAnnot(page.raw, index)
        if raw.FPDFAnnot_GetSubtype(note) == raw.FPDF_ANNOT_STRIKEOUT:
            for number in range(raw.FPDFAnnot_CountAttachmentPoints(note)):
                raw.FPDFAnnot_GetAttachmentPoints(note, number, quad)
                xs, ys = (quad.x1, quad.x2, quad.x3, quad.x4), (quad.y1, quad.y2, quad.y3, quad.y4)
                # The text may run either way across the marked box.
                yield min(xs), sum(ys) / 4, max(xs), sum(ys) / 4
                yield sum(xs) / 4, min(ys), sum(xs) / 4, max(ys)
        raw.FPDFPage_CloseAnnot(note)


def _straight_shapes(path: Any) -> Iterator[Box]:
    """Yield the bounds of each part of a path, unless it is curved or cannot be seen."""
    filled, stroked, width = c_int(), c_int(), c_float()
    raw.FPDFPath_GetDrawMode(path, filled, stroked)
    *colour, opacity = channels = [c_uint() for _ in range(4)]
    (raw.FPDFPageObj_GetStrokeColor if stroked else raw.FPDFPageObj_GetFillColor)(path, *channels)
    if not opacity or all(channel.value == 255 for channel in colour):
        return
    if stroked:
        raw.FPDFPageObj_GetStrokeWidth(path, width)
    x, y = c_float(), c_float()
    parts: list[list[tuple[float, float]]] = []
    for index in range(raw.FPDFPath_CountSegments(path)):
        segment = raw.FPDFPath_GetPathSegment(path, index)
        kind = raw.FPDFPathSegment_GetType(segment)
        if kind == raw.FPDF_SEGMENT_BEZIERTO:
            return
        if kind == raw.FPDF_SEGMENT_MOVETO or not parts:
            parts.append([])
        raw.FPDFPathSegment_GetPoint(segment, x, y)
        parts[-1].append((x.value, y.value))
    edge, matrix = width.value / 2, path.get_matrix()
    for xs, ys in (zip(*points, strict=True) for points in parts):
        box = matrix.on_rect(min(xs) - edge, min(ys) - edge, max(xs) + edge, max(ys) + edge)
        yield _on_page(path, box)


def _on_page(shape: Any, box: Box) -> Box:
    """Move a box out of the forms that its shape is in."""
    form = shape.container
    while form:
        box, form = form.get_matrix().on_rect(*box), form.container
    return box


def _images(page: Any) -> Iterator[tuple[int, float]]:
    """Yield each image's length in bytes, which tells images apart, and its area."""
    for image in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]):
        left, bottom, right, top = _on_page(image, image.get_bounds())
        yield raw.FPDFImageObj_GetImageDataRaw(image, None, 0), (right - left) * (top - bottom)


def _is_picture(page: Any, written_page: Any) -> bool:
    """Whether the page is mostly an image. A background shared with `written_page` is ignored."""
    backgrounds = dict(_images(written_page)) if written_page else {}
    covered = sum(area for length, area in _images(page) if length not in backgrounds)
    shapes = sum(1 for _ in page.get_objects([raw.FPDF_PAGEOBJ_PATH]))
    return bool(covered > 0.4 * math.prod(page.get_size()) or shapes > _OUTLINED_TEXT_SHAPES)


def _pages(document: Any) -> Iterator[dict[str, Any]]:
    written_page = None
    for page in document:
        with closing(page.get_textpage()) as textpage:
            layer = TextLayer(textpage, list(_rules(page)))
            fragments = list(layer.fragments())
        sparse = len(layer.text) < _STAMP_CHARACTERS
        picture = sparse and _is_picture(page, written_page)
        yield {"fragments": fragments, "dots": list(_dots(page)), "is_picture": picture}
        finished, written_page = (page, written_page) if sparse else (written_page, page)
        if finished:
            finished.close()


def _read(data: bytes, max_pages: int, max_characters: int) -> dict[str, Any]:
    try:
        document = pdfium.PdfDocument(data)
    except pdfium.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            return {"locked": True}
        raise
    if len(document) > max_pages:
        return {"page_count": len(document)}
    # Count the characters first. That is several times faster than measuring them, so an oversized
    # file is refused quickly.
    characters = 0
    for page in document:
        with closing(page):
            characters += page.get_textpage().count_chars()
        if characters > max_characters:
            return {"character_count": characters}
    return {"pages": list(_pages(document))}


def _limit_resources(memory: int, seconds: int) -> None:
    if sys.platform != "win32":
        import resource

        limits = {resource.RLIMIT_AS: memory, resource.RLIMIT_CPU: seconds, resource.RLIMIT_CORE: 0}
        for kind, limit in limits.items():
            with suppress(ValueError, OSError):  # A lower limit is in force, or none can be set.
                resource.setrlimit(kind, (limit, limit))


if __name__ == "__main__":
    most_pages, most_characters, most_memory, most_seconds = map(int, sys.argv[1:5])
    sys.path += sys.argv[5:]
    import pypdfium2 as pdfium
    from pypdfium2 import raw

    _limit_resources(most_memory, most_seconds)
    sys.stdout.write(json.dumps(_read(sys.stdin.buffer.read(), most_pages, most_characters)))

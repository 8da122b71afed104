"""Find the paragraphs, headings and list items of a masked text."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from smallprint.text.markup import BREAKS, GAP, ITEM, LIST_CLOSE, LIST_OPEN, PARAGRAPH

BULLET = "bullet"
BLANK = " " + GAP
_LETTER = r"(?:[A-Za-z]|[ivx]{2,5}|[IVX]{2,5})"
MARKER = re.compile(
    r"(?:(?P<bullet>[-*+–—](?=[ \x00]|[A-Z])|[•·▪◦‣●○■□►➢✓✔✅✗✘✖❌🚫\uf0a7\uf0b7]\ufe0f?)"
    r"|(?P<clause>\d{1,3}(?:\.\d{1,3}){1,5}\.?(?=[ \x00]|$))"
    r"|(?P<number>\(\d{1,2}\)|\d{1,3}\x00?[.)](?=[ \x00]|$))"
    rf"|(?P<letter>\({_LETTER}\)|{_LETTER}[.)](?=[ \x00]|$)))[ \x00]*"
)
_PIECE = re.compile(f"[{BREAKS}]|[^{BREAKS}]+")
_ITEM_END = re.compile(r"(?:[.:;!?][\"”’)]?|; (?:and|or))$")
_WRAP_WIDTHS = range(24, 135)
_FULL_LINE = 0.8
_LONGER_THAN_A_HEADING = 64


@dataclass(frozen=True, slots=True)
class Block:
    """A stretch of text that no sentence crosses. A list's items share `depth` and `marker`."""

    start: int
    end: int
    depth: int
    marker: str | None


def unwrap(masked: str) -> str:
    """Replace each line break with a space, or with a paragraph mark where it ends a block."""
    lines = masked.split("\n")
    filled = [index for index, line in enumerate(lines) if line.strip(BLANK)]
    lengths = sorted(len(lines[index].rstrip(BLANK)) for index in filled) or [0]
    width = lengths[len(lengths) * 9 // 10]
    ends = [PARAGRAPH] * (len(lines) - 1) + [""]
    for here, there in pairwise(filled):
        line, following = lines[here].rstrip(BLANK), lines[there].strip(BLANK)
        if there - here <= 2 and _runs_on(line, following, width, blank_line=there - here == 2):
            ends[here:there] = " " * (there - here)
    return "".join(line + end for line, end in zip(lines, ends, strict=True))


def _runs_on(line: str, following: str, width: int, *, blank_line: bool) -> bool:
    with_next_word = len(line) + 1 + len(following.partition(" ")[0])
    full = width in _WRAP_WIDTHS and with_next_word >= _FULL_LINE * width
    long = with_next_word > _LONGER_THAN_A_HEADING
    unfinished = not _ITEM_END.search(line[-6:])
    if marker := MARKER.match(following):
        # A wrap can land just before "(b)" or "30." in the middle of a sentence.
        return full and unfinished and marker.lastgroup != BULLET and not blank_line
    if blank_line:
        # Double spacing, or a page break in text copied from a PDF.
        return long and unfinished and (full or following[0].islower())
    if line[-1] in ":;":
        return full
    return full or long or line[-1] in ".!?," or not following[0].isupper()


def find_blocks(unwrapped: str) -> Iterator[Block]:
    """Yield the blocks in order, without their bullets and surrounding space."""
    open_lists, in_item = 0, False
    for piece in _PIECE.finditer(unwrapped):
        content = piece[0].strip(BLANK)
        if content == LIST_OPEN:
            open_lists += 1
        elif content == LIST_CLOSE:
            open_lists = max(open_lists - 1, 0)
        elif content == ITEM:
            in_item = True
        elif content and content != PARAGRAPH:
            start = piece.end() - len(piece[0].lstrip(BLANK))
            end = start + len(content)
            match = MARKER.match(content)
            marker = BULLET if in_item else match.lastgroup if match else None
            if open_lists or in_item:
                depth = 2 * open_lists + (not in_item)
            else:
                depth = unwrapped.count(" ", piece.start(), start) // 2
            if match and match.lastgroup == BULLET:
                start += match.end()
            elif match and marker == "clause":
                marker += "." * match[0].strip(BLANK + ".").count(".")
            in_item = False
            yield Block(start, end, depth, marker)

"""Find the paragraphs, headings and list items of a masked text."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from smallprint.text.markup import BREAKS, GAP, ITEM, LIST_CLOSE, LIST_OPEN, PARAGRAPH

_LETTER = r"(?:[A-Za-z]|[ivx]{2,5}|[IVX]{2,5})"
MARKER = re.compile(
    r"(?:(?P<bullet>[-*+–—](?=[ \x00])|[•·▪◦‣●○■□►➢✓✔\uf0a7\uf0b7])"
    r"|(?P<clause>\d{1,3}(?:\.\d{1,3}){1,5}\.?(?=[ \x00]|$))"
    r"|(?P<number>\(\d{1,2}\)|\d{1,3}\x00?[.)](?=[ \x00]|$))"
    rf"|(?P<letter>\({_LETTER}\)|{_LETTER}[.)](?=[ \x00]|$)))[ \x00]*"
)
BLANK = " " + GAP
_PIECE = re.compile(f"[{BREAKS}]|[^{BREAKS}]+")
_ITEM_END = re.compile(r"(?:[.:;!?]|; (?:and|or))$")
_WRAP_WIDTHS = range(30, 135)
_FULL_LINE = 0.8


@dataclass(frozen=True, slots=True)
class Block:
    """A stretch of text that no sentence crosses. Items of one list share a `list_level`."""

    start: int
    end: int
    list_level: tuple[int, str] | None


def unwrap(masked: str) -> str:
    """Replace each line break with a space, or with a paragraph mark where it ends a block."""
    lines = masked.split("\n")
    lengths = sorted(len(line.rstrip(BLANK)) for line in lines if line.strip(BLANK)) or [0]
    width = lengths[len(lengths) * 9 // 10]
    joined = [
        line + (" " if _runs_on(line, following, width) else PARAGRAPH)
        for line, following in pairwise(lines)
    ]
    return "".join(joined) + lines[-1]


def _runs_on(line: str, following: str, width: int) -> bool:
    line, following = line.rstrip(BLANK), following.strip(BLANK)
    if not line or not following:
        return False
    next_word = following.partition(" ")[0]
    full = width in _WRAP_WIDTHS and len(line) + 1 + len(next_word) >= _FULL_LINE * width
    if marker := MARKER.match(following):
        # A wrap can land just before "(b)" or "30." in the middle of a sentence.
        return full and marker.lastgroup != "bullet" and not _ITEM_END.search(line[-6:])
    if full or line[-1] in ".!?,":
        return True
    return line[-1] not in ":;" and not following[0].isupper()


def find_blocks(unwrapped: str) -> Iterator[Block]:
    """Yield the blocks in order, without their bullets and surrounding space."""
    depth, in_item = 0, False
    for piece in _PIECE.finditer(unwrapped):
        content = piece[0].strip(BLANK)
        if content == LIST_OPEN:
            depth += 1
        elif content == LIST_CLOSE:
            depth = max(depth - 1, 0)
        elif content == ITEM:
            in_item = True
        elif content and content != PARAGRAPH:
            start = piece.end() - len(piece[0].lstrip(BLANK))
            end = start + len(content)
            marker = MARKER.match(content)
            level = None
            if in_item:
                level = (depth, "item")
            elif marker and marker.lastgroup == "bullet":
                level = (depth + piece[0].count(" ", 0, start - piece.start()), "bullet")
            elif marker:
                level = (depth + marker[0].strip(BLANK + ".").count("."), str(marker.lastgroup))
            if marker and marker.lastgroup == "bullet":
                start += marker.end()
            in_item = False
            yield Block(start, end, level)

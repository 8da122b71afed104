"""The text of an RTF file.

striprtf supplies the tables of the format's words and character sets. Its own reader is not used,
because it keeps struck-out, hidden and deleted text, and loses footnotes and text boxes.
"""

import html
import re
from dataclasses import dataclass, field, replace

from striprtf.striprtf import charset_map, destinations, specialchars

from smallprint.text.content import Extracted, RefusedError
from smallprint.text.decoding import SAVE_AS
from smallprint.text.formats import office
from smallprint.text.limits import MAX_CHARACTERS, MAX_NESTING, MAX_RTF_CODES, enforce

VERSION = 1

_TOKEN = re.compile(
    rb"(?P<text>[^\\{}]+)|(?P<escaped>(?:\\'[0-9a-fA-F]{2})++)|(?P<brace>[{}])"
    rb"|\\(?:(?P<word>[a-zA-Z]{1,32})(?P<number>-?\d{1,10})? ?|(?P<symbol>.))",
    re.DOTALL,
)
_PARAGRAPH_ENDS = frozenset(("par", "sect", "nestcell", "nestrow", "\n", "\r"))
_CHARACTERS = specialchars | {"page": "\n", "column": "\n"}
_UNSAYING = frozenset(("strike", "striked", "v", "deleted", "mvfrom"))
# These groups hold text that is read, or hold groups that do.
_SET_APART = frozenset(("footnote", "shptxt", "dptxbxtext"))
_MARKERS = frozenset(("listtext", "pntext"))
_WRAPPERS = frozenset(("shp", "shpgrp", "shpinst", "do", "upr"))
_ENCODINGS = {"mac": "mac_roman", "pc": "cp437", "pca": "cp850"}
# ftfy adds this codec, which keeps the five bytes that Windows-1252 leaves undefined.
_WESTERN = "sloppy-windows-1252"
_NUMBERED = re.compile(r"\d|\w[.)]")
_DEEPEST_LIST = 8


@dataclass(slots=True)
class _Story:
    """The body, a footnote or a text box. `words` and `marker` are its unfinished paragraph's."""

    html: list[str] = field(default_factory=list)
    words: list[str] = field(default_factory=list)
    marker: list[str] = field(default_factory=list)
    in_row: bool = False
    in_cell: bool = False


@dataclass(slots=True)
class _Group:
    """The settings that last until a closing brace."""

    story: _Story
    skipped: bool = False
    is_marker: bool = False
    unsaying: frozenset[str] = frozenset()
    font: int | None = None
    stand_ins: int = 1  # How many characters follow a Unicode one, for older readers.
    in_table: bool = False
    heading: int = 0
    list_level: int = 0


def extract_rich_text(data: bytes) -> Extracted:
    enforce(sum(map(data.count, (b"\\", b"{"))), MAX_RTF_CODES, "RTF codes")
    import ftfy

    # Characters beyond 16 bits come in two halves.
    page = ftfy.fixes.fix_surrogates(_Reader().read(data))
    # Scripts often write UTF-8 into a file that declares Windows-1252.
    return office.text_of(page if data.isascii() else ftfy.fix_encoding(page))


class _Reader:
    def __init__(self) -> None:
        self._stories = [_Story()]
        self._group = _Group(self._stories[0])
        self._outer: list[_Group] = []
        self._encoding = "cp1252"
        self._font_encodings: dict[int | None, str] = {}
        self._default_font: int | None = None
        self._undecoded = bytearray()
        self._to_skip = self._characters = 0
        self._is_optional = False

    def read(self, data: bytes) -> str:
        position = data.index(b"{")
        while token := _TOKEN.match(data, position):
            position = token.end()
            if text := token["text"]:
                self._add_bytes(text.translate(None, b"\r\n\0"))
            elif escaped := token["escaped"]:
                self._add_bytes(bytes.fromhex(escaped.replace(b"\\'", b"").decode()))
            elif token["word"] == b"bin":
                position += max(int(token["number"] or 0), 0)
            else:
                self._decode()
                if token["brace"] == b"{":
                    self._open_group()
                elif token["brace"] == b"}":
                    self._close_group()
                    if not self._outer:
                        return "".join("".join(s.html) + "</table>" for s in self._stories)
                else:
                    word = (token["word"] or token["symbol"]).decode("latin-1")
                    self._obey(word, int(token["number"] or 1))
        raise RefusedError("unreadable", f"The RTF file is damaged or cut short. {SAVE_AS}")

    def _open_group(self) -> None:
        self._outer.append(self._group)
        enforce(len(self._outer), MAX_NESTING, "levels of nested groups")
        self._group, self._to_skip = replace(self._group), 0

    def _close_group(self) -> None:
        outer = self._outer.pop()
        if outer.story is not self._group.story or not self._outer:
            self._end_paragraph()
        self._group, self._to_skip = outer, 0

    def _obey(self, word: str, number: int) -> None:
        group, is_optional, self._is_optional = self._group, self._is_optional, word == "*"
        if word == "f":
            group.font = number
        elif word == "fcharset" and number in charset_map:
            self._font_encodings[group.font] = charset_map[number]
        elif group.skipped or word in _WRAPPERS:
            return
        elif word in _SET_APART:
            self._stories.append(_Story())
            self._group = _Group(self._stories[-1], unsaying=group.unsaying, font=group.font)
        elif word in _MARKERS:
            group.is_marker = True
        elif word in destinations or is_optional:
            group.skipped = True
            self._stories[0].html += ["<img>"] * (word in ("pict", "shppict"))
        elif word in _PARAGRAPH_ENDS:
            self._end_paragraph()
        elif word in ("cell", "row"):
            self._end_cell_or_row(word)
        elif word == "u":
            self._add(chr(number % 0x10000))
            self._to_skip = group.stand_ins
        elif word in _CHARACTERS:
            self._add(_CHARACTERS[word])
        else:
            self._set(word, number)

    def _set(self, word: str, number: int) -> None:
        group = self._group
        if word in _UNSAYING:
            group.unsaying = group.unsaying | {word} if number else group.unsaying - {word}
        elif word == "plain":
            group.unsaying, group.font = frozenset(), None
        elif word == "pard":
            group.in_table, group.heading, group.list_level = False, 0, 0
        elif word == "intbl":
            group.in_table = True
        elif word == "outlinelevel":
            group.heading = number + 1 if 0 <= number < 6 else 0
        elif word == "ilvl":
            group.list_level = min(number, _DEEPEST_LIST)
        elif word == "uc":
            group.stand_ins = max(number, 0)
        elif word == "deff":
            self._default_font = number
        elif word == "ansicpg":
            self._encoding = f"cp{number}"
        elif word in _ENCODINGS:
            self._encoding = _ENCODINGS[word]

    def _add_bytes(self, data: bytes) -> None:
        """Keep them until the next code, since a character may be part escaped and part plain."""
        if not self._group.skipped:
            self._undecoded += data[self._to_skip :]
        self._to_skip = max(self._to_skip - len(data), 0)

    def _decode(self) -> None:
        if not self._undecoded:
            return
        font = self._default_font if self._group.font is None else self._group.font
        encoding = self._font_encodings.get(font, self._encoding)
        try:
            text = self._undecoded.decode(_WESTERN if encoding == "cp1252" else encoding, "replace")
        except LookupError:
            text = self._undecoded.decode(_WESTERN)
        self._undecoded.clear()
        self._add(text)

    def _add(self, text: str) -> None:
        group = self._group
        if not group.unsaying:
            (group.story.marker if group.is_marker else group.story.words).append(text)
            self._characters += len(text)
            enforce(self._characters, MAX_CHARACTERS, "characters")

    def _end_paragraph(self) -> None:
        group, story = self._group, self._group.story
        words, marker = ("".join(pieces).strip() for pieces in (story.words, story.marker))
        story.words, story.marker = [], []
        if not words:
            return
        if group.in_table:
            self._open_cell()
        is_numbered = _NUMBERED.search(marker) is not None
        text = html.escape(f"{marker} {words}" if is_numbered else words).replace("\n", "<br>")
        if group.heading:
            story.html.append(f"<h{group.heading}>{text}</h{group.heading}>")
        elif marker and not is_numbered:
            depth = max(group.list_level, 0) + 1
            story.html.append(f"{'<ul>' * depth}<li>{text}{'</ul>' * depth}")
        else:
            depth = group.list_level * is_numbered
            story.html.append(f"{'<ul>' * depth}<p>{text}</p>{'</ul>' * depth}")

    def _open_cell(self) -> None:
        story = self._group.story
        story.html.append("<table><tr>" * (not story.in_row) + "<td>" * (not story.in_cell))
        story.in_row = story.in_cell = True

    def _end_cell_or_row(self, word: str) -> None:
        story = self._group.story
        if word == "cell":
            self._open_cell()
        self._end_paragraph()
        story.in_cell = False
        if word == "row":
            story.html.append("</table>")
            story.in_row = False

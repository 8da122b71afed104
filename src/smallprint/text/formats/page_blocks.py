"""Walk a web page into paragraphs, headings, list items and table rows."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from selectolax.lexbor import LexborNode

from smallprint.text.formats.page_styles import Attributes
from smallprint.text.formats.page_visibility import Place, Visibility, is_a_field
from smallprint.text.limits import MAX_CHARACTERS, enforce

_NOT_TEXT = frozenset(
    "audio canvas datalist head iframe noembed noframes object rp rt script style svg title "
    "video".split()
)
_HEADINGS = frozenset("h1 h2 h3 h4 h5 h6".split())
_LISTS = frozenset(("ul", "ol", "menu"))
_PREFORMATTED = frozenset(("pre", "textarea", "xmp", "plaintext"))
_BLOCKS = _HEADINGS.union(
    _LISTS,
    _PREFORMATTED,
    "address article aside blockquote body caption center dd details dialog div dl dt fieldset "
    "figcaption figure footer form header hgroup hr legend li main nav noscript p section summary "
    "table tbody td template tfoot th thead tr".split(),
)
_AS_TAG = {
    **dict.fromkeys(("cell", "gridcell", "columnheader", "rowheader"), "td"),
    **{"row": "tr", "list": "ul", "listitem": "li", "button": "button"},
}
_KEEPS_LINES = re.compile(r"white-?space(?::\s*|-)pre")
_ICON = re.compile(r"material-(?:icons|symbols)")
_OPENS_A_SECTION = re.compile(r"accordion|collaps")
_LOOKS_LIKE_A_BUTTON = re.compile(r"(?:btn|button|close|accept|dismiss)(?:\s|$)", re.IGNORECASE)
_BANNER_CLASS = re.compile(r"(?:cookie|consent)s?[-_]?(?:banner|bar|notice|popup)", re.IGNORECASE)
_NAMING = ("role", "id", "class", "aria-label", "data-testid", "data-module", "style")
_WORD_BREAK = re.compile(r"(?<=[a-z])(?=[A-Z])|[-_\s:;]+")
_NOTE_MARK = re.compile(r"\s*\[?\d{1,3}\]?\s*")
_SPACE = re.compile(r"[ \t\r\n\f]+")
_LONGEST_JOINED_ROW, _DEEPEST_INDENT = 1_000, 8


@dataclass(slots=True)
class PageBlock:
    """`linked` counts the characters in links and buttons, and `controls` holds their labels.

    `buttons` holds the labels of whatever acts as a button, including those that show an icon.
    """

    kind: Literal["text", "heading", "item", "row"]
    prefix: str
    text: str
    linked: int = 0
    controls: list[str] = field(default_factory=list)
    buttons: list[str] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Region:
    """An element, and the indexes of the blocks in it.

    `names` has its tag, then its role, id, classes and style, as lower-case words.
    """

    tag: str
    role: str | None
    names: str
    blocks: range
    hidden: bool
    has_fields: bool


def read_blocks(root: LexborNode) -> tuple[list[PageBlock], list[Region]]:
    """Return the blocks in order, and the regions, each listed after the regions inside it."""
    walker = _Walker(Visibility(root))
    # Use a stack of generators, because pages can nest deeper than Python's recursion limit.
    stack = [walker.visit(root)]
    while stack:
        if (child := next(stack[-1], None)) is None:
            stack.pop()
        elif child.is_text_node:
            walker.add_text(child.text_content or "")
        elif child.is_element_node and child.tag not in _NOT_TEXT:
            stack.append(walker.visit(child))
    return walker.blocks, walker.regions


class _Walker:
    def __init__(self, visibility: Visibility) -> None:
        self._visibility, self._place = visibility, Place()
        self.blocks: list[PageBlock] = []
        self.regions: list[Region] = []
        self._pieces: list[str] = []
        self._controls: list[str] = []
        self._buttons: list[str] = []
        self._lists: list[int | None] = []  # The last item's number, or None for bullets.
        self._rows: list[list[range]] = []
        self._marker = ""
        self._linked = self._characters = self._heading = self._fields = 0
        self._in_control = self._in_button = self._keep_lines = False

    def add_text(self, text: str) -> None:
        if self._place.silent:
            # The spaces at its edges may be all that separates the words around it.
            text = " " * (text[:1].isspace() and text[-1].isspace())
        elif self._in_button and text.strip():
            self._buttons.append(text)
        if not self._keep_lines:
            text = _SPACE.sub(" ", text)
        last = self._pieces[-1][-1] if self._pieces else "\n"
        if last in " \n" and not self._keep_lines:
            text = text.lstrip(" ")
        elif text[:1].isupper() and (last.islower() or last in ".:!?"):
            text = " " + text  # Only the style sheet separated these elements, so add a space.
        if text:
            self._pieces.append(text)
            self._linked += len(text) if self._in_control else 0
            self._characters += len(text)
            enforce(self._characters, MAX_CHARACTERS, "characters")

    def visit(self, node: LexborNode) -> Iterator[LexborNode]:
        """Yield the children to walk, and handle the element's start and end around them."""
        attributes, tag = node.attributes, node.tag or ""
        tag = _AS_TAG.get(attributes.get("role") or "", tag)
        outer = self._place, self._in_button
        self._place = self._visibility.enter(self._place, node, attributes)
        self._fields += is_a_field(tag, attributes)
        if _is_button(tag, attributes):
            self._in_button = True
            self._buttons += filter(None, map(attributes.get, ("aria-label", "title")))
        if tag != "select" and (tag != "template" or _is_shadow_root(attributes)):
            yield from self._visit_shown(node, tag, attributes)
        self._place, self._in_button = outer

    def _visit_shown(
        self, node: LexborNode, tag: str, attributes: Attributes
    ) -> Iterator[LexborNode]:
        may_be_a_block = "-" in tag or _BANNER_CLASS.search(attributes.get("class") or "")
        if tag in _BLOCKS or (may_be_a_block and not self._pieces and not _text_follows(node)):
            yield from self._visit_block(node, tag, attributes)
        elif tag == "br":
            self._break_line()
        elif tag == "img" and self._rows:
            # Tables often show ticks and crosses as images.
            self.add_text(attributes.get("alt") or "")
        elif tag == "input" and attributes.get("type") in ("button", "submit"):
            self._controls.append(attributes.get("value") or "")
        elif _is_control(tag, attributes):
            outer, self._in_control, first = self._in_control, True, len(self._pieces)
            yield from node.iter(include_text=True)
            self._controls.append("".join(self._pieces[first : first + 5]).strip())
            self._in_control = outer
        elif not _is_ornament(node, attributes):
            yield from node.iter(include_text=True)

    def _visit_block(
        self, node: LexborNode, tag: str, attributes: Attributes
    ) -> Iterator[LexborNode]:
        self._end_block()
        first, first_region, fields = len(self.blocks), len(self.regions), self._fields
        outer = self._heading, self._keep_lines
        style = f"{attributes.get('style')} {attributes.get('class')}"
        self._keep_lines |= tag in _PREFORMATTED or _KEEPS_LINES.search(style) is not None
        if tag in _HEADINGS:
            self._heading = int(tag[1])
        elif tag in _LISTS:
            start = attributes.get("start") or ""
            self._lists.append(None if tag != "ol" else _number(start) - 1)
        elif tag == "li":
            self._marker = self._next_marker()
        elif tag == "tr":
            self._rows.append([])

        content = node.template_fragments()[0] if tag == "template" else node
        yield from content.iter(include_text=True)

        self._end_block()
        self._heading, self._keep_lines = outer
        if tag in _LISTS:
            self._lists.pop()
        elif tag == "li":
            self._marker = ""
        elif tag in ("td", "th") and self._rows:
            self._rows[-1].append(range(first, len(self.blocks)))
        elif tag == "tr" and self._join_row(first, self._rows.pop()):
            del self.regions[first_region:]
        if len(self.blocks) > first:
            self.regions.append(
                Region(
                    tag=tag,
                    role=attributes.get("role"),
                    names=_names(tag, attributes),
                    blocks=range(first, len(self.blocks)),
                    hidden=self._place.hides,
                    has_fields=self._fields > fields,
                )
            )

    def _next_marker(self) -> str:
        if not self._lists or (number := self._lists[-1]) is None:
            return "- "
        self._lists[-1] = number + 1
        return f"{number + 1}. "

    def _break_line(self) -> None:
        if self._pieces and self._pieces[-1] == "\n":
            self._end_block()
        elif self._pieces:
            self._pieces.append(" " if self._heading else "\n")

    def _end_block(self) -> None:
        text = "".join(self._pieces).strip()
        indent = "  " * min(len(self._lists) - bool(self._marker), _DEEPEST_INDENT)
        if text and self._marker:
            block = PageBlock("item", indent + self._marker, text)
        elif text and self._heading:
            block = PageBlock("heading", "#" * self._heading + " ", text)
        else:
            block = PageBlock("text", indent, text)
        if text or any(self._controls) or self._buttons:
            block.linked, block.controls, block.buttons = (
                self._linked,
                self._controls,
                self._buttons,
            )
            self.blocks.append(block)
        self._marker = "" if text else self._marker
        self._pieces, self._controls, self._buttons, self._linked = [], [], [], 0

    def _join_row(self, first: int, cells: list[range]) -> bool:
        """Put a row of data on one line. A row that lays out a page keeps its paragraphs."""
        count = len(self.blocks) - first
        if len(cells) < 2 or count != sum(map(len, cells)) or not 0 < count < _LONGEST_JOINED_ROW:
            return False
        inside = self.blocks[first:]
        if sum(len(block.text) for block in inside) > _LONGEST_JOINED_ROW or any(
            block.kind in ("heading", "row") for block in inside
        ):
            return False
        texts = (" ".join(" ".join(self.blocks[i].text for i in cell).split()) for cell in cells)
        row = PageBlock("row", "", f"| {' | '.join(texts)} |", sum(b.linked for b in inside))
        self.blocks[first:] = [row]
        return True


def _number(start: str) -> int:
    return int(start) if start.isdecimal() and len(start) < 4 else 1


def _names(tag: str, attributes: Attributes) -> str:
    names = " ".join(filter(None, (tag, *map(attributes.get, _NAMING))))
    return _WORD_BREAK.sub(" ", names[:500]).lower()


def _is_shadow_root(attributes: Attributes) -> bool:
    """A browser shows such a template's content. Other templates only wait for a script."""
    return "shadowrootmode" in attributes or "shadowroot" in attributes


def _is_button(tag: str, attributes: Attributes) -> bool:
    if not attributes or "aria-expanded" in attributes:
        return False
    is_scripted = "onclick" in attributes or (tag == "a" and "name" not in attributes)
    looks = f"{attributes.get('id')} {attributes.get('class')}"
    return tag == "button" or is_scripted or _LOOKS_LIKE_A_BUTTON.search(looks) is not None


def _is_control(tag: str, attributes: Attributes) -> bool:
    """Whether this is a link or a button.

    One that opens a collapsed section does not count, because it is that section's title.
    """
    if tag != "button" and not (tag == "a" and "href" in attributes):
        return False
    marks = " ".join(filter(None, map(attributes.get, ("class", "data-toggle", "data-bs-toggle"))))
    return "aria-expanded" not in attributes and not _OPENS_A_SECTION.search(marks)


def _text_follows(node: LexborNode) -> bool:
    return bool(node.next and (node.next.text_content or "").strip())


def _is_ornament(node: LexborNode, attributes: Attributes) -> bool:
    """Whether this is an icon font's ligature or the number of a footnote."""
    only = node.first_child
    if node.tag == "sup":
        while only and only.is_element_node and not only.next and only.tag == "a":
            only = only.first_child
        return bool(only and not only.next and _NOTE_MARK.fullmatch(only.text_content or ""))
    return bool(only and not only.next and _ICON.search(attributes.get("class") or ""))

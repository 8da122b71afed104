"""The text of an OpenDocument file (.odt), with its tracked changes accepted."""

import html
import io
import zipfile
from collections.abc import Iterator
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from smallprint.text.content import Extracted, RefusedError
from smallprint.text.decoding import SAVE_AS
from smallprint.text.formats import office
from smallprint.text.formats.office import Style, attribute, inherited_effects, name_of

VERSION = 1

_TAGS = {
    **{"p": "div", "list-item": "li", "list-header": "div"},
    **{"table": "table", "table-row": "tr", "table-cell": "td"},
}
_EMPTY_ELEMENTS = {"s": " ", "tab": " ", "line-break": "<br>", "image": "<img>"}
# Comments, deleted text, descriptions of pictures, and the parts that are generated or only stored.
_NOT_TEXT = frozenset(
    "annotation tracked-changes desc binary-data forms script number note-citation ruby-text "
    "table-of-content covered-table-cell index-title-template".split()
)
_PICTURE_TITLE = "{urn:oasis:names:tc:opendocument:xmlns:svg-compatible:1.0}title"
_SET_APART = ("note-body", "text-box", "custom-shape")


def is_open_document(archive: bytes) -> bool:
    try:
        return "content.xml" in zipfile.ZipFile(io.BytesIO(archive)).namelist()
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        # The list of parts comes last, so a file that was cut short has only its opening label.
        return b"vnd.oasis.opendocument" in archive[:100]


def extract_open_document(data: bytes) -> Extracted:
    with office.refusing_damage("a damaged OpenDocument file, or another kind of archive"):
        parts = office.unzip(data)
        if b"encryption-data" in parts.get("META-INF/manifest.xml", b""):
            raise RefusedError(
                "unreadable",
                "The file needs a password. Open it, save a copy without one, and give that.",
            )
        content = ElementTree.fromstring(parts["content.xml"])
        body = content.find("{*}body/{*}text")
        if body is None:
            raise RefusedError(
                "unreadable", f"This is a spreadsheet, a drawing or slides. {SAVE_AS}"
            )
        shared = ElementTree.fromstring(parts.get("styles.xml") or b"<none/>")
        sheets = [*shared.iterfind("{*}styles"), *content.iterfind("{*}automatic-styles")]
        page = _Writer(sheets).write(body)
    return office.text_of(page)


class _Writer:
    def __init__(self, sheets: list[Element]) -> None:
        self._styles = {
            attribute(style, "name") or "": Style(
                attribute(style, "parent-style-name"), dict(_effects(style))
            )
            for sheet in sheets
            for style in sheet.iterfind("{*}style")
        }
        self._numbered = {
            (attribute(style, "name"), attribute(level, "level"))
            for sheet in sheets
            for style in sheet.iterfind("{*}list-style")
            for level in style.iterfind("{*}list-level-style-number")
        }
        self._lists: list[str | None] = []
        self._html: list[str] = []
        # Notes and text boxes wait for the end, or they would split the sentences that hold them.
        self._waiting: list[Element] = []

    def write(self, body: Element) -> str:
        self._write_inside(body, {})
        for story in self._waiting:  # The list grows when one of these holds another.
            self._write_inside(story, {})
        return "".join(self._html)

    def _write(self, element: Element, effects: dict[str, bool]) -> None:
        name = name_of(element)
        is_hidden = attribute(element, "display") == "none" and name == "section"
        is_hidden |= attribute(element, "is-hidden") == "true"
        if name in _NOT_TEXT or element.tag == _PICTURE_TITLE or is_hidden:
            return
        if name in ("p", "h", "span", "a"):
            effects = effects | inherited_effects(self._styles, attribute(element, "style-name"))
        if name in _EMPTY_ELEMENTS:
            self._html.append(_EMPTY_ELEMENTS[name])
        elif name in _SET_APART:
            self._waiting += [] if any(effects.values()) else [element]
        elif name == "list":
            # A nested list takes the style of the list around it.
            style = attribute(element, "style-name") or (self._lists or [None])[-1]
            self._lists.append(style)
            is_numbered = (style, str(len(self._lists))) in self._numbered
            self._write_inside(element, effects, "ol" if is_numbered else "ul")
            self._lists.pop()
        elif name == "h":
            level = min(max(int(attribute(element, "outline-level") or 1), 1), 6)
            self._write_inside(element, effects, f"h{level}")
        else:
            self._write_inside(element, effects, _TAGS.get(name))

    def _write_inside(
        self, element: Element, effects: dict[str, bool], tag: str | None = None
    ) -> None:
        stands = not any(effects.values())
        self._html.append(f"<{tag}>" if tag else "")
        self._html.append(html.escape(element.text or "") * stands)
        for child in element:
            self._write(child, effects)
            self._html.append(html.escape(child.tail or "") * stands)
        self._html.append(f"</{tag}>" if tag else "")


def _effects(style: Element) -> Iterator[tuple[str, bool]]:
    text = style.find("{*}text-properties")
    lines = [attribute(text, f"text-line-through-{part}") for part in ("style", "type")]
    if any(lines):
        yield "struck", "none" not in lines
    if display := attribute(text, "display"):
        yield "hidden", display == "none"

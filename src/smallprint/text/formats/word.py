"""The text of a Word file. mammoth reads it, once what it would lose or wrongly keep is mended."""

import io
import re
import zipfile
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from smallprint.text.content import Extracted, RefusedError
from smallprint.text.formats import office
from smallprint.text.formats.office import Style, attribute, inherited_effects, name_of
from smallprint.text.limits import MAX_CHARACTERS, enforce

VERSION = 2

_STORY = re.compile(r"word/(?:document|footnotes|endnotes)\d*\.xml")
_RUN_OF_TEXT = re.compile(rb"<w:t(?: [^<>]{0,40})?>([^<]+)")
# Word's list styles carry their bullets themselves, which mammoth does not always see.
_STYLES = "\n".join(
    f"p[style-name='List {name}{level}'] => {'ul|ol > li > ' * depth}{tag} > li:fresh"
    for name, tag in (("Bullet", "ul"), ("Number", "ol"))
    for depth, level in enumerate(("", " 2", " 3"))
)
# mammoth skips the elements that it does not know, with all the text in them. These are renamed to
# ones that it reads. "oval" and "polyline" are shapes that can hold a text box.
_READ_AS = {
    **dict.fromkeys("fldSimple dir bdo ruby rubyBase oval polyline".split(), "smartTag"),
    "cr": "br",
    "ptab": "tab",
}
_UNSAYING = ("strike", "dstrike", "vanish")
# A field's marks must stay in pairs, even where its text is struck out.
_KEPT_IN_ANY_RUN = ("fldChar", "instrText")


def extract_word(data: bytes) -> Extracted:
    with office.refusing_damage("a damaged Word file, or another kind of archive"):
        html = _to_html(office.unzip(data))
    return Extracted(office.text_of(html).text.replace(" ↑", ""))


def _to_html(parts: dict[str, bytes]) -> str:
    text = b"".join(run for part in parts.values() for run in _RUN_OF_TEXT.findall(part))
    enforce(len(text.decode(errors="replace")), MAX_CHARACTERS, "characters")
    import mammoth

    styles, mended = _read_styles(parts.get("word/styles.xml")), io.BytesIO()
    with zipfile.ZipFile(mended, "w") as archive:
        for name, part in parts.items():
            archive.writestr(name, _mend(part, styles) if _STORY.fullmatch(name) else part)
    result = mammoth.convert_to_html(
        mended,
        style_map=_STYLES,
        include_embedded_style_map=False,
        convert_image=mammoth.images.img_element(lambda image: {}),
    )
    return str(result.value)


def _read_styles(part: bytes | None) -> dict[str, Style]:
    return {
        attribute(style, "styleId") or "": Style(_value(style, "basedOn"), _effects(style))
        for style in (ElementTree.fromstring(part).iterfind("{*}style") if part else ())
    }


def _mend(part: bytes, styles: dict[str, Style]) -> bytes:
    root = ElementTree.fromstring(part)
    word = root.tag.removesuffix(name_of(root))
    stack: list[tuple[Element, dict[str, bool]]] = [(root, {})]
    while stack:
        element, effects = stack.pop()
        name = name_of(element)
        if name == "p":
            effects = inherited_effects(styles, _value(element, "pPr/{*}pStyle"))
        elif name == "r":
            styled = inherited_effects(styles, _value(element, "rPr/{*}rStyle"))
            if any((effects | styled | _effects(element)).values()):
                element[:] = [child for child in element if name_of(child) in _KEPT_IN_ANY_RUN]
            for child in element.findall("{*}rPr/{*}strike"):
                child.tag = f"{word}noProof"  # mammoth takes the value "off" for on.
        elif name in _READ_AS:
            element.tag = word + _READ_AS[name]
        elif name == "br":
            element.attrib.clear()  # mammoth joins the words around a page break.
        elif name in ("oMath", "oMathPara"):
            formula = "".join(piece.text or "" for piece in element.iterfind(".//{*}t"))
            element.clear()
            element.tag = f"{word}r"
            ElementTree.SubElement(element, f"{word}t").text = formula
        elif name == "altChunk":
            raise RefusedError(
                "unreadable",
                "Part of its text is a file embedded in it. Open it in Word, save it again, which "
                "merges that text, and give the result.",
            )
        stack += [(child, effects) for child in element]
    return bytes(ElementTree.tostring(root, encoding="utf-8"))


def _effects(run_or_style: Element) -> dict[str, bool]:
    return {
        name_of(setting): attribute(setting, "val") not in ("0", "false", "off")
        for setting in run_or_style.iterfind("{*}rPr/*")
        if name_of(setting) in _UNSAYING
    }


def _value(element: Element, path: str) -> str | None:
    return attribute(element.find("{*}" + path), "val")

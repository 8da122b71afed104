"""What the readers of word processors' files share. Each makes HTML, which is read like a page."""

import io
import re
import zipfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import NamedTuple
from xml.etree.ElementTree import Element

from smallprint.text.content import Extracted, RefusedError
from smallprint.text.decoding import SAVE_AS
from smallprint.text.formats.page_blocks import read_blocks
from smallprint.text.formats.page_tree import parse_page
from smallprint.text.formats.web_page import join_blocks
from smallprint.text.limits import MAX_SENTENCES, MAX_TAGS, MAX_UNZIPPED_BYTES, enforce

_NEVER_OPENED = re.compile(
    r"(?:^|/)(?:media|embeddings|fonts|pictures|thumbnails|objectreplacements)/.*(?<!\.xml)$",
    re.IGNORECASE,
)
_PARAGRAPH_END = re.compile(rb"</(?:w|text):p>")
_LONGEST_LINEAGE = 20


class Style(NamedTuple):
    """`effects` has the ways of hiding or striking out text that the style turns on or off."""

    parent: str | None
    effects: dict[str, bool]


def inherited_effects(styles: Mapping[str, Style], name: str | None) -> dict[str, bool]:
    effects: dict[str, bool] = {}
    for _ in range(_LONGEST_LINEAGE):  # Styles can be based on each other in a circle.
        if name is None or name not in styles:
            break
        effects = styles[name].effects | effects
        name = styles[name].parent
    return effects


def text_of(html: str) -> Extracted:
    root = parse_page(html).root
    text = join_blocks(read_blocks(root)[0]) if root else ""
    if not text and "<img" in html:
        raise RefusedError(
            "unreadable", "It holds only pictures. Run text recognition (OCR), and give the result."
        )
    return Extracted(text)


@contextmanager
def refusing_damage(kind: str) -> Iterator[None]:
    try:
        yield
    except (RefusedError, MemoryError):
        raise
    # Between them, zipfile, the XML parser and mammoth can raise anything on a damaged file.
    except Exception as error:
        raise RefusedError("unreadable", f"This is {kind}. {SAVE_AS}") from error


def unzip(data: bytes) -> dict[str, bytes]:
    """Return an archive's parts by name, pictures aside, or refuse it if it is too large."""
    archive = zipfile.ZipFile(io.BytesIO(data))
    wanted = [part for part in archive.infolist() if not _NEVER_OPENED.search(part.filename)]
    # zipfile never inflates a part past its declared size, so those sizes can be trusted.
    enforce(sum(part.file_size for part in wanted), MAX_UNZIPPED_BYTES, "bytes once unzipped")
    parts = {part.filename: archive.read(part) for part in wanted}
    xml = b"".join(parts.values())
    if b"<!ENTITY" in xml:
        raise ValueError("Word processors declare no entities, and they can expand without limit")
    enforce(xml.count(b"<") - xml.count(b"</"), MAX_TAGS, "tags")
    enforce(len(_PARAGRAPH_END.findall(xml)), MAX_SENTENCES, "paragraphs")
    return parts


def name_of(element: Element) -> str:
    """Return the tag without its namespace, which differs between a format's editions."""
    return element.tag.rpartition("}")[2]


def attribute(element: Element | None, name: str) -> str | None:
    pairs = element.items() if element is not None else ()
    return next((value for key, value in pairs if key.rpartition("}")[2] == name), None)

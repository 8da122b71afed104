"""The text of a Word file, by way of HTML, so that lists and tables are read as on a web page."""

import io
import re
import zipfile

from smallprint.text.content import Extracted, RefusedError
from smallprint.text.decoding import SAVE_AS
from smallprint.text.formats.page_blocks import read_blocks
from smallprint.text.formats.page_tree import parse_page
from smallprint.text.formats.web_page import join_blocks
from smallprint.text.limits import (
    MAX_CHARACTERS,
    MAX_SENTENCES,
    MAX_TAGS,
    MAX_UNZIPPED_BYTES,
    enforce,
)

VERSION = 1

_NEVER_OPENED = re.compile(r"(?:^|/)(?:media|embeddings|fonts)/.*(?<!\.xml)$")
_RUN_OF_TEXT = re.compile(rb"<w:t(?: [^<>]{0,40})?>([^<]+)")
# Word's list styles carry their bullets themselves, which mammoth does not always see.
_STYLES = "\n".join(
    f"p[style-name='List {name}{level}'] => {'ul|ol > li > ' * depth}{tag} > li:fresh"
    for name, tag in (("Bullet", "ul"), ("Number", "ol"))
    for depth, level in enumerate(("", " 2", " 3"))
)


def extract_word(data: bytes) -> Extracted:
    try:
        html = _to_html(data)
    except RefusedError:
        raise
    # mammoth has no exception class of its own, so a damaged file can raise anything.
    except Exception as error:
        raise RefusedError(
            "unreadable", f"This is a damaged Word file, or another kind of archive. {SAVE_AS}"
        ) from error
    root = parse_page(html).root
    text = join_blocks(read_blocks(root)[0]) if root else ""
    if not text and "<img" in html:
        raise RefusedError(
            "unreadable", "It holds only pictures. Run text recognition (OCR), and give the result."
        )
    return Extracted(text.replace(" ↑", ""))


def _to_html(data: bytes) -> str:
    _check_size(zipfile.ZipFile(io.BytesIO(data)))
    import mammoth

    result = mammoth.convert_to_html(
        io.BytesIO(data),
        style_map=_STYLES,
        include_embedded_style_map=False,
        convert_image=mammoth.images.img_element(lambda image: {}),
    )
    return str(result.value)


def _check_size(archive: zipfile.ZipFile) -> None:
    """zipfile never inflates a part past its declared size, so those sizes can be trusted."""
    parts = [part for part in archive.infolist() if not _NEVER_OPENED.search(part.filename)]
    enforce(sum(part.file_size for part in parts), MAX_UNZIPPED_BYTES, "bytes once unzipped")
    xml = b"".join(map(archive.read, parts))
    if b"<!ENTITY" in xml:
        raise ValueError("Word declares no entities, and they can expand without limit")
    enforce(xml.count(b"<") - xml.count(b"</"), MAX_TAGS, "tags")
    enforce(xml.count(b"</w:p>"), MAX_SENTENCES, "paragraphs")
    text = b"".join(_RUN_OF_TEXT.findall(xml)).decode(errors="replace")
    enforce(len(text), MAX_CHARACTERS, "characters")

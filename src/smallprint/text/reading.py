"""Turn bytes into a document's text, or into a status that says why not."""

import email
import hashlib
import re
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO

from smallprint.report import Document
from smallprint.text import parts
from smallprint.text.content import Content, Extracted, RefusedError
from smallprint.text.decoding import SAVE_AS, decode
from smallprint.text.limits import (
    MAX_BYTES,
    MAX_CHARACTERS,
    MAX_HTML_BYTES,
    MAX_TEXT_BYTES,
    enforce,
)
from smallprint.text.signposts import SignpostError

TEXT_SUFFIXES = (".txt", ".md", ".markdown", ".mdx", ".text")
PAGE_SUFFIXES = (".html", ".htm", ".xhtml", ".mhtml", ".mht")
# The old .doc format cannot be read. It is listed so that such a policy is reported as a failure
# instead of being skipped silently.
DOCUMENT_SUFFIXES = (*TEXT_SUFFIXES, *PAGE_SUFFIXES, ".pdf", ".doc", ".docx", ".odt", ".rtf")

_PAGE_TYPES = ("text/html", "application/xhtml+xml")
_PAGE_TAG = re.compile(r"<(?:!doctype\s+html|html|head|body)[\s>]", re.IGNORECASE)
_PDF = re.compile(rb"\A.{0,1024}?%PDF-\d\.\d[ \t]*[\r\n%]|\A\s*%PDF-", re.DOTALL)
_RICH_TEXT = re.compile(rb"(?:\xef\xbb\xbf)?\s{0,100}\{\\rtf")
_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_WEB_ARCHIVE = re.compile(rb"(?im)\A(?:.+\n){0,12}content-type: multipart/related")


def load_file(path: str) -> Content:
    try:
        with Path(path).open("rb") as file:
            return load_stream(file, path)
    except IsADirectoryError:
        problem = "This is a folder. Name the files in it, or use `smallprint scan`."
    except FileNotFoundError:
        problem = "No such file. Check the path."
    except (OSError, ValueError) as error:
        problem = f"The file cannot be opened: {getattr(error, 'strerror', error)}."
    raise RefusedError("unreadable", problem)


def load_stream(stream: BinaryIO, name: str) -> Content:
    return Content(data=stream.read(MAX_BYTES + 1), name=name)


def read_content(content: Content, source: str) -> Document:
    try:
        enforce(len(content.data), MAX_BYTES, "bytes")
        extracted, extractor = _extract(content)
        document = read_text(extracted.text, source)
        if document.text is not None:
            document = replace(document, extractor=extractor, page_starts=extracted.page_starts)
    except RefusedError as refusal:
        document = refused(source, refusal)
    return replace(document, url=content.url, fetched_at=content.fetched_at)


def read_pasted(text: str, source: str) -> Document:
    """Read a string as a web page if it is the source of one, and otherwise as it is."""
    if _opens_as_page(text):
        return read_content(Content(data=text.encode("utf-8-sig", "replace"), name=""), source)
    return read_text(text, source)


def read_text(text: str, source: str) -> Document:
    try:
        enforce(len(text), MAX_CHARACTERS, "characters")
        sha256 = hashlib.sha256(text.encode()).hexdigest()
    except RefusedError as refusal:
        return refused(source, refusal)
    except UnicodeEncodeError as error:
        damage = f"Character {error.start:,} is half of a surrogate pair."
        message = f"{damage} Decode the text again from its bytes."
        return Document(source=source, status="unreadable", message=message)
    return Document(source=source, status="ok", sha256=sha256, text=text)


def refused(source: str, refusal: RefusedError) -> Document:
    return Document(source=source, status=refusal.status, message=refusal.message)


def is_a_document_file(data: bytes) -> bool:
    """Whether the first bytes rule out a web page, whatever the server calls it."""
    return data.startswith((_ZIP, _OLD_OFFICE)) or bool(_PDF.match(data) or _RICH_TEXT.match(data))


def find_signpost(content: Content) -> SignpostError | None:
    """Return where a web page keeps its policy, if it was refused for keeping it elsewhere."""
    try:
        if not is_a_document_file(content.data):
            _extract(content)
    except RefusedError as refusal:
        return refusal if isinstance(refusal, SignpostError) else None
    return None


def _extract_parts(data: bytes) -> tuple[Extracted, str]:
    texts, extractors = [], set()
    for part in parts.unpack(data):
        extracted, extractor = _extract(part, is_part=True)
        texts.append(extracted.text)
        extractors.add(extractor or "text")
        enforce(sum(map(len, texts)), MAX_CHARACTERS, "characters")
    return Extracted("\n\n".join(dict.fromkeys(texts))), f"parts/{'+'.join(sorted(extractors))}"


def _extract(content: Content, *, is_part: bool = False) -> tuple[Extracted, str | None]:
    """Return the text, and the name and version of its extractor unless it is raw.

    Each format's module is imported when a document needs it, since together they are slow to load.
    """
    data, name = content.data, content.name.lower()
    if parts.is_packed(data) and not is_part:
        return _extract_parts(data)
    if _PDF.match(data):
        from smallprint.text.formats import pdf

        return pdf.extract_pdf(data), f"pdf/{pdf.VERSION}"
    if _RICH_TEXT.match(data):
        from smallprint.text.formats import rich_text

        return rich_text.extract_rich_text(data), f"rtf/{rich_text.VERSION}"
    if data.startswith(_ZIP):
        from smallprint.text.formats import open_document, word

        if open_document.is_open_document(data):
            return open_document.extract_open_document(data), f"odt/{open_document.VERSION}"
        return word.extract_word(data), f"docx/{word.VERSION}"
    if data.startswith(_OLD_OFFICE):
        kind = "a Word file that is password-protected or in the old .doc format"
        raise RefusedError("unreadable", f"This is {kind}. {SAVE_AS}")
    served_as_page = content.media_type in _PAGE_TYPES
    raw = name.endswith(TEXT_SUFFIXES) and not served_as_page
    if not raw and _WEB_ARCHIVE.match(data[:4000]):
        content, served_as_page = _page_in_archive(content), True
    if raw:
        enforce(len(data), MAX_TEXT_BYTES, "bytes of plain text")
    enforce(len(content.data), MAX_HTML_BYTES, "bytes of HTML or text")
    text = decode(content)
    if not raw and (served_as_page or name.endswith(PAGE_SUFFIXES) or _opens_as_page(text)):
        from smallprint.text.formats import web_page

        return web_page.extract_page(text, is_part=is_part), f"html/{web_page.VERSION}"
    return Extracted(text), None


def _opens_as_page(text: str) -> bool:
    return text.lstrip()[:1] == "<" and _PAGE_TAG.search(text, 0, 10_000) is not None


def _page_in_archive(content: Content) -> Content:
    """A browser's "single file" is a MIME message whose first HTML part is the page."""
    parts = [
        (part, data)
        for part in email.message_from_bytes(content.data).walk()
        if part.get_content_maintype() != "image"
        and isinstance(data := part.get_payload(decode=True), bytes)
    ]
    # The page's style sheets are parts of their own, and can strike out its text.
    sheets = b"".join(
        b"<style>%b</style>" % data
        for part, data in parts
        if part.get_content_type() == "text/css" and b"line-through" in data
    )
    for part, data in parts:
        if part.get_content_type() in _PAGE_TYPES:
            return replace(content, data=data + sheets, charset=part.get_content_charset())
    raise RefusedError("unreadable", f"This web archive holds no page. {SAVE_AS}")

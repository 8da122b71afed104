"""Read a PDF as paragraphs in reading order, without its headers, footers and line wraps."""

from smallprint.text.content import Extracted
from smallprint.text.formats.pdf.isolation import read_pages
from smallprint.text.formats.pdf.layout import lay_out
from smallprint.text.formats.pdf.legibility import require_legible
from smallprint.text.limits import MAX_CHARACTERS, enforce

# Increase this whenever a change can give a different text for the same file.
VERSION = 4


def extract_pdf(data: bytes) -> Extracted:
    """Return the text and where each page starts in it, or raise `RefusedError`."""
    pages = read_pages(data)
    require_legible(pages)
    extracted = lay_out(pages)
    enforce(len(extracted.text), MAX_CHARACTERS, "characters")
    return extracted

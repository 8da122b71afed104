"""Refuse a PDF whose clauses are pictures, or letters that cannot be decoded."""

import re

from smallprint.text.content import RefusedError
from smallprint.text.formats.pdf.geometry import Page

_UNDECODED = re.compile(r"[\x00\x01\x03-\x1f\x7f-\x9f\ue000-\uf8ff\ufffd]")
_VOWEL = re.compile("[aeiou]", re.IGNORECASE)
_TOLERATED_SHARE = 0.1
_PAGES_FOR_A_BACK_COVER = 4
_ADVICE = "Run it through text recognition (OCR), or give the policy's web page instead."


def require_legible(pages: list[Page]) -> None:
    written = [page for page in pages if page.fragments and not page.is_picture]
    if not written:
        raise RefusedError("unreadable", f"The PDF has no text: it looks scanned. {_ADVICE}")
    inside_covers = pages[1:-1] if len(pages) >= _PAGES_FOR_A_BACK_COVER else pages[1:]
    if sum(page.is_picture for page in inside_covers) > _TOLERATED_SHARE * len(pages):
        scanned = sum(page.is_picture for page in pages)
        raise RefusedError(
            "unreadable",
            f"The PDF is partly scanned: no text on {scanned} of {len(pages)} pages. {_ADVICE}",
        )
    if sum(map(_is_garbled, written)) > _TOLERATED_SHARE * len(written):
        raise RefusedError(
            "unreadable", f"The PDF's fonts do not say which letters they show. {_ADVICE}"
        )


def _is_garbled(page: Page) -> bool:
    # A lone symbol is a bullet or a tick from an icon font.
    text = "".join(fragment.text for fragment in page.fragments if len(fragment.text) > 1)
    # Without a mapping pdfium gives the glyphs' codes, which in some fonts are the right letters.
    guessed = "".join(fragment.text for fragment in page.fragments if fragment.unmapped)
    if len(guessed) > len(text) / 2 > 0 and len(_VOWEL.findall(guessed)) < 0.2 * len(guessed):
        return True
    return len(_UNDECODED.findall(text)) > 0.2 * len(text)

"""Decode a document's bytes. chardet guesses, w3lib reads declarations, and ftfy mends."""

import re
from contextlib import suppress

from smallprint.text.content import Content, RefusedError

SAVE_AS = (
    "Save the policy as text, a web page, a PDF, or a .docx, .odt or .rtf file, and give that."
)
# Binary files, UTF-16 and ISO 2022 can be valid UTF-8 too, but they have these bytes.
_CONTROL_BYTE = re.compile(rb"[\x00-\x08\x0e-\x1f]")
# On a short text, encodings that nobody saves English in can win over Windows-1252.
_LOOK_ALIKES = ("mac-latin2", "mac-iceland", "mac-turkish", "mac-greek", "mac-cyrillic")


def decode(content: Content) -> str:
    """Valid Unicode is read as it is, since servers and editors often declare a wrong encoding."""
    if not _CONTROL_BYTE.search(content.data):
        with suppress(UnicodeDecodeError):
            return content.data.decode("utf-8-sig")
    return _detected(content)


def _detected(content: Content) -> str:
    # chardet is slow to load, and most documents do without it.
    import chardet

    detected = chardet.detect(
        content.data,
        prefer_superset=True,
        max_bytes=len(content.data) or 1,
        encoding_era=chardet.EncodingEra.MODERN_WEB | chardet.EncodingEra.LEGACY_MAC,
        exclude_encodings=_LOOK_ALIKES,
    )
    encoding, kind = detected["encoding"], detected["mime_type"]
    not_text = f"This is not text but {kind}. {SAVE_AS}"
    if kind == "application/octet-stream":
        raise RefusedError("unreadable", not_text)
    # Try to decode even if another file type was detected. A policy that opens with "BMW" or "OTTO"
    # has the magic bytes of an image or a font.
    guess = (encoding or "utf-8").lower()
    try:
        text = content.data.decode(guess)
    except UnicodeDecodeError as error:
        if not encoding or guess.startswith(("utf-16", "utf-32")):
            damaged = f"Byte {error.start:,} is not valid {encoding}. Save the file again as UTF-8."
            raise RefusedError("unreadable", damaged if encoding else not_text) from error
        return _mended(content, guess)
    return text if guess.startswith("utf") or text.isascii() else _mended(content, guess)


def _mended(content: Content, guess: str) -> str:
    """Decode bytes that are not valid Unicode, and repair any UTF-8 among them."""
    import ftfy
    from ftfy.badness import badness
    from w3lib.encoding import html_body_declared_encoding, resolve_encoding, to_unicode

    data = content.data
    for declared in (resolve_encoding(content.charset or ""), html_body_declared_encoding(data)):
        if declared and not declared.startswith("utf"):
            return ftfy.fix_encoding(to_unicode(data, declared))
    # chardet often takes UTF-8 with a stray byte for Mac Roman, which ftfy cannot repair in part.
    readings = []
    for encoding in (guess, "sloppy-windows-1252"):
        with suppress(UnicodeDecodeError):
            readings.append(data.decode(encoding))
    mended = map(ftfy.fix_encoding, dict.fromkeys(readings))
    return min(mended, key=badness).removeprefix("\ufeff")

"""Detect the encoding of a document's bytes, and decode them."""

import chardet

from smallprint.text.content import Content, RefusedError

SAVE_AS = "Save the policy as text, a web page, a PDF or a .docx file, and give that."
# On a short text, encodings that nobody saves English in can win over Windows-1252.
_ERAS = chardet.EncodingEra.MODERN_WEB | chardet.EncodingEra.LEGACY_MAC
_LOOK_ALIKES = ("mac-latin2", "mac-iceland", "mac-turkish", "mac-greek", "mac-cyrillic")


def decode(content: Content) -> str:
    """Detect the encoding from the bytes, since servers and editors often declare a wrong one."""
    detected = chardet.detect(
        content.data,
        prefer_superset=True,
        max_bytes=len(content.data) or 1,
        encoding_era=_ERAS,
        exclude_encodings=_LOOK_ALIKES,
    )
    encoding, kind = detected["encoding"], detected["mime_type"]
    not_text = f"This is not text but {kind}. {SAVE_AS}"
    if kind == "application/octet-stream":
        raise RefusedError("unreadable", not_text)
    try:
        # Try to decode even if another file type was detected. A policy that opens with "BMW" or
        # "OTTO" has the magic bytes of an image or a font.
        return content.data.decode(encoding or "utf-8")
    except UnicodeDecodeError as error:
        damaged = f"Byte {error.start:,} is not valid {encoding}. Save the file again as UTF-8."
        raise RefusedError("unreadable", damaged if encoding else not_text) from error

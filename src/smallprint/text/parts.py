"""Keep the pages of one policy together as one MIME message, so that it can be read again."""

import email
from collections.abc import Sequence
from urllib.parse import quote, unquote

from smallprint.text.content import Content
from smallprint.text.limits import MAX_PARTS, enforce

_BOUNDARY = "smallprint-parts-1"
_OPENING = f'Content-Type: multipart/related; boundary="{_BOUNDARY}"'.encode()
_HEADERS = {"name": "Part-Name", "media_type": "Part-Type", "charset": "Part-Charset"}


def pack(parts: Sequence[Content]) -> bytes:
    from email.mime.application import MIMEApplication
    from email.mime.multipart import MIMEMultipart

    message = MIMEMultipart("related", _BOUNDARY)
    for part in parts:
        attachment = MIMEApplication(part.data)
        for field, header in _HEADERS.items():
            attachment[header] = quote(getattr(part, field) or "")
        message.attach(attachment)
    return message.as_bytes()


def is_packed(data: bytes) -> bool:
    return data.startswith(_OPENING)


def unpack(data: bytes) -> list[Content]:
    # Each part can bring the introduction of the page that listed it.
    enforce(data.count(b"\n--") - 1, 2 * MAX_PARTS, "parts")
    parts = []
    for part in email.message_from_bytes(data).walk():
        if isinstance(body := part.get_payload(decode=True), bytes):
            # A long header is folded over several lines.
            values = ("".join(str(part.get(header, "")).split()) for header in _HEADERS.values())
            name, media_type, charset = map(unquote, values)
            parts.append(
                Content(
                    data=body, name=name, media_type=media_type or None, charset=charset or None
                )
            )
    return parts

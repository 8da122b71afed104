"""Read a response's request to wait before retrying, or to go to another address."""

import re
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime

import httpx2

from smallprint.text.formats.page_tree import parse_page

_HEAD_BYTES = 16_000
_IMMEDIATE_REFRESH = re.compile(
    r"""\s*[01](?:\.\d*)?\s*[;,]\s*(?:url\s*=\s*)?['"]?([^'"]+)""", re.IGNORECASE
)


def retry_after(response: httpx2.Response) -> float | None:
    if response.status_code not in (429, 503):
        return None
    value = response.headers.get("retry-after", "").strip()
    if re.fullmatch(r"[0-9]{1,12}", value):
        return float(value)
    try:
        date = parsedate_to_datetime(value)
    except (ValueError, OverflowError):
        return None
    return max(0, (date.replace(tzinfo=date.tzinfo or UTC) - datetime.now(UTC)).total_seconds())


def refresh_target(page: bytes) -> str | None:
    """Where an immediate `<meta http-equiv=refresh>` leads."""
    head = page[:_HEAD_BYTES]
    if b"refresh" not in head.lower():
        return None
    tree = parse_page(head.decode(errors="replace"))
    # A refresh inside <noscript> only leads to a page that says "turn on JavaScript".
    tree.strip_tags(["noscript"])
    for meta in tree.css('meta[http-equiv="refresh" i]'):
        if match := _IMMEDIATE_REFRESH.match(meta.attributes.get("content") or ""):
            return match[1]
    return None

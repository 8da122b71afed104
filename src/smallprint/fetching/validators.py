"""What lets a server answer "not modified" instead of sending a page again."""

import re
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from typing import TYPE_CHECKING

from smallprint.text.content import Content

if TYPE_CHECKING:
    from httpx2 import Headers

_SAFE_TO_SEND = re.compile(r"[ -~]{1,500}")


class NotModifiedError(Exception):
    """The server says that the page is still the one that the validators came with."""


@dataclass(frozen=True, slots=True)
class Validators:
    """`conditions` are request headers. They hold only for `url`, the end of the redirects."""

    url: str
    conditions: dict[str, str]


@dataclass(frozen=True, slots=True, kw_only=True)
class Served(Content):
    """Bytes as a server sent them."""

    validators: Validators | None


def validators_from(url: str, headers: "Headers") -> Validators | None:
    offered = {"If-None-Match": headers.get("etag", "")}
    # A page can change twice in one second, so a date counts only once that second is over.
    if _is_earlier(modified := headers.get("last-modified", ""), headers.get("date", "")):
        offered["If-Modified-Since"] = modified
    conditions = {name: value for name, value in offered.items() if _SAFE_TO_SEND.fullmatch(value)}
    return Validators(url, conditions) if conditions else None


def _is_earlier(first: str, second: str) -> bool:
    try:
        return parsedate_to_datetime(first) < parsedate_to_datetime(second)
    except (ValueError, TypeError, OverflowError):
        return False

"""Where alerts go, from the command line or a TOML file. No message here quotes an address."""

import hashlib
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from smallprint.analysis.diff import IMPORTANCES, Importance
from smallprint.errors import SmallprintError
from smallprint.text.toml_file import TomlFile

MAX_DESTINATIONS, _MAX_URL_LENGTH = 100, 4_000
_PASSWORD = re.compile(r"(?:(^[^:/]+://[^:/@?]*):[^/?]*(?=@))|([?&]pass(?:word)?=)[^&]*")
_SHAPE = "Each destination is a table that starts with the line [[alert]]."


class DestinationError(SmallprintError):
    """A destination of alerts is malformed."""


@dataclass(frozen=True, kw_only=True)
class Destination:
    """`origin` says where it was given, so that messages can point to it without its address."""

    url: str = field(repr=False)
    origin: str
    name: str = ""
    services: Sequence[str] = ()
    importance: Importance = "rewording"
    unreadable_after: int = 3

    def __str__(self) -> str:
        return f"“{self.name}” ({self.origin})" if self.name else self.origin

    @cached_property
    def fingerprint(self) -> str:
        """What the store knows it by.

        The password is left out, so that correcting it loses no alert. The hash is a slow one,
        because the rest of an address can be secret too.
        """
        known_by = f"name {self.name}" if self.name else _PASSWORD.sub(r"\1\2", self.url)
        data = known_by.encode(errors="replace")
        return hashlib.scrypt(data, salt=b"smallprint alerts", n=2**13, r=8, p=1, dklen=32).hex()


def _is_line(value: object) -> bool:
    return isinstance(value, str) and bool(value.strip()) and value.strip().isprintable()


def _is_url(value: Any) -> bool:
    return _is_line(value) and len(value) <= _MAX_URL_LENGTH


_KEYS: dict[str, tuple[Callable[[Any], bool], str]] = {
    "url": (_is_url, f"one address of up to {_MAX_URL_LENGTH:,} characters, in quotes"),
    "name": (lambda value: _is_line(value) and "://" not in value, "a few words, in quotes"),
    "services": (
        lambda value: isinstance(value, list) and bool(value) and all(map(_is_line, value)),
        'a list of names, such as ["Acme", "Birch"]',
    ),
    "importance": (
        lambda value: isinstance(value, str) and value.strip().lower() in IMPORTANCES,
        f"one of {', '.join(IMPORTANCES)}",
    ),
    "unreadable_after": (
        lambda value: type(value) is int and 0 <= value <= 1_000,
        "a number of refreshes up to 1,000, or 0 for never",
    ),
}


def read_destinations(urls: Sequence[str], path: Path | None) -> list[Destination]:
    """Raise `DestinationError` unless all are valid, and no two could be taken for each other."""
    destinations = _in_file(path) if path else []
    for number, url in enumerate(urls, 1):
        origin = f"address No. {number}"
        if not _is_url(url):
            raise DestinationError(
                f"{origin} must be a line of up to {_MAX_URL_LENGTH:,} characters."
            )
        destinations.append(Destination(url=url.strip(), origin=origin))
    if len(destinations) > MAX_DESTINATIONS:
        raise DestinationError(f"Alerts can go to at most {MAX_DESTINATIONS} destinations.")
    firsts: dict[str, Destination] = {}
    for each in destinations:
        if (first := firsts.setdefault(each.fingerprint, each)) is not each:
            raise DestinationError(
                f"{each.origin}: This is the same destination as {first.origin}. "
                "Remove one, or give each a `name` of its own in an alert file."
            )
    return destinations


def _in_file(path: Path) -> list[Destination]:
    if ":/" in str(path)[2:]:
        raise DestinationError("--alert-file takes a TOML file. Give an address with --alert.")
    file = TomlFile(path, "alert", DestinationError)
    content = file.parse()
    if unknown := next((key for key in content if key != "alert"), None):
        raise file.fault(file.line_of(unknown), f"This does not belong here. {_SHAPE}")
    tables = content.get("alert")
    if not (tables and isinstance(tables, list) and all(isinstance(t, dict) for t in tables)):
        raise file.fault(file.line_of("alert"), f"There is no destination. {_SHAPE}")
    first_too_many = tables[: MAX_DESTINATIONS + 1]
    return [_in_table(file, number, table) for number, table in enumerate(first_too_many)]


def _in_table(file: TomlFile, number: int, table: dict[str, Any]) -> Destination:
    for key, value in table.items():
        if key not in _KEYS:
            message = f"This is not one of a destination's keys: {', '.join(_KEYS)}."
            raise file.fault(file.line_in_table(number, key), message)
        is_valid, expected = _KEYS[key]
        if not is_valid(value):
            raise file.fault(file.line_in_table(number, key), f"`{key}` must be {expected}.")
    if "url" not in table:
        raise file.fault(file.line_in_table(number, None), "This destination has no `url`.")
    table |= {key: value.strip() for key, value in table.items() if isinstance(value, str)}
    if "importance" in table:
        table["importance"] = table["importance"].lower()
    return Destination(**table, origin=file.place(file.line_in_table(number, "url")))

"""Check the cells of a row from a corpus folder, a dump or ToS;DR's backend."""

import hashlib
import json
import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from smallprint.errors import CorpusError

Parser = Callable[[Any], Any]

# A ToS;DR backend's user ids have no meaning in Smallprint, and do not belong in a dataset.
_LEFT_OUT = frozenset(("user_id",))
_BOOLEANS = {"t": True, "true": True, "1": True, "f": False, "false": False, "0": False}


@dataclass(frozen=True, slots=True)
class Row:
    """`where` names the row's file and line, or its URL. Numbers may be strings."""

    where: str
    cells: Mapping[str, Any]

    def error(self, problem: str) -> CorpusError:
        return CorpusError(f"{self.where}: {problem}.")

    def parse(self, columns: Mapping[str, Parser], required: Iterable[str] = ()) -> dict[str, Any]:
        """Return the values of those of `columns` that the row has."""
        values = {}
        for name in columns.keys() & self.cells.keys():
            try:
                cell = self.cells[name]
                values[name] = None if cell is None else columns[name](cell)
            except (ValueError, TypeError, OverflowError) as error:
                raise self.error(f"{name} is not valid ({str(error)[:200]})") from error
        for name in required:
            if values.get(name) is None:
                raise self.error(f"{name} is missing")
        return values

    def others(self, columns: Mapping[str, Parser]) -> dict[str, Any]:
        return {k: v for k, v in self.cells.items() if k not in columns and k not in _LEFT_OUT}

    def digest(self) -> str:
        return hashlib.sha256(json.dumps(self.cells, sort_keys=True).encode()).hexdigest()[:32]


def integer(cell: Any) -> int:
    number = int(cell)
    if isinstance(cell, bool) or number != float(cell) or not -(2**31) <= number < 2**31:
        raise ValueError(f"{cell!r} is not a whole number within 32 bits")
    return number


def number(cell: Any) -> float:
    if not math.isfinite(value := float(cell)):
        raise ValueError(f"{cell!r} is not a number")
    return value


def text(cell: Any) -> str:
    if not isinstance(cell, str | int | float):
        raise TypeError("it must be text")
    str(cell).encode()  # This rejects half a surrogate pair, which JSON allows.
    return str(cell)


def short_text(longest: int) -> Parser:
    def parse(cell: Any) -> str:
        if len(value := text(cell)) > longest or "\0" in value:
            raise ValueError(f"it must be plain text of at most {longest} characters")
        return value

    return parse


def boolean(cell: Any) -> bool:
    if (value := _BOOLEANS.get(str(cell).lower())) is None:
        raise ValueError(f"{cell!r} is neither true nor false")
    return value


def moment(cell: Any) -> datetime:
    value = datetime.fromisoformat(cell)
    return value.astimezone(UTC) if value.tzinfo else value.replace(tzinfo=UTC)


def spell_moment(value: datetime) -> str:
    """Format a time as ToS;DR's PostgreSQL does: in UTC, without a zone or trailing zeros."""
    plain = value.astimezone(UTC).replace(tzinfo=None)
    return plain.isoformat(" ", "microseconds").rstrip("0").rstrip(".")


def one_of(*values: str) -> Parser:
    def parse(cell: Any) -> str:
        if cell not in values:
            raise ValueError(f"{cell!r} is none of: {', '.join(values)}")
        return str(cell)

    return parse

"""Read a TOML file that a person wrote, and say on which line a fault is."""

import codecs
import re
import tomllib
from pathlib import Path
from typing import Any

MAX_BYTES = 500_000
# The TOML parser takes quadratic time over a dotted key.
_MAX_DOTS_IN_A_LINE = 300
_PLACE = re.compile(r" \(at (?:line (\d+), column \d+|end of document)\)$")
# What a word processor or a chat window leaves in a line, which the parser's message does not name.
_ADVICE = (
    (r"^\s*```", "Remove the lines of backticks."),
    ('[“”]|^[^"]*[‘’]', 'Put straight quotes (") round each string.'),
    (r"[^\S \t]|\u200b", "Replace its no-break or invisible spaces with ordinary ones."),
)


class TomlFile:
    """The file's lines. They are searched for a key's place, which the parser does not keep."""

    def __init__(self, path: Path, table: str, error_type: type[Exception]) -> None:
        """`table` names the file's `[[table]]`s, and faults are raised as `error_type`."""
        self._path, self._table, self._error_type = path, table, error_type
        try:
            with path.open("rb") as file:
                data = file.read(MAX_BYTES + 1)
            if len(data) > MAX_BYTES:
                raise error_type(f"{path} is over {MAX_BYTES:,} bytes. Split it into parts.")
            self._lines = re.split(r"\r\n?|\n", _decode(data))
        except OSError as error:
            raise error_type(f"{path} cannot be read: {error.strerror}.") from error
        except UnicodeDecodeError as error:
            raise error_type(f"{path} is not text. Save it as TOML in UTF-8.") from error

    def parse(self) -> dict[str, Any]:
        for number, line in enumerate(self._lines, 1):
            if line.count(".") > _MAX_DOTS_IN_A_LINE:
                raise self.fault(number, f"It has over {_MAX_DOTS_IN_A_LINE} dots. Break it up.")
        text = "\n".join(self._lines).rstrip()
        try:
            return tomllib.loads(text)
        except RecursionError:
            deepest = max(self._lines, key=lambda line: line.count("[") + line.count("{"))
            raise self.fault(self._lines.index(deepest) + 1, "Lists nest too deeply.") from None
        except ValueError as error:
            place = _PLACE.search(str(error))
            number = int(place[1]) if place and place[1] else text.count("\n") + 1
            cause = _PLACE.sub("", str(error))[:200]
            line = self._lines[number - 1]
            advice = next((f" {words}" for sign, words in _ADVICE if re.search(sign, line)), "")
            raise self.fault(number, f"This is not valid TOML: {cause}.{advice}") from None

    def line_of(self, key: str, first: int = 1) -> int:
        """Return the number of the line that sets the key, from line `first` on."""
        sets_key = re.compile(rf"""[\s\["']*+{re.escape(key[:200])}["']?\s*[=.\]]""")
        lines = enumerate(self._lines[first - 1 :], first)
        return next((number for number, line in lines if sets_key.match(line)), first)

    def line_in_table(self, table: int, key: str | None) -> int:
        header = re.compile(rf"""\s*\[\[\s*["']?{self._table}["']?\s*\]\]""")
        headers = [number for number, line in enumerate(self._lines, 1) if header.match(line)]
        if table >= len(headers):
            return self.line_of(self._table)
        return self.line_of(key, headers[table]) if key else headers[table]

    def fault(self, line: int, message: str) -> Exception:
        return self._error_type(f"{self.place(line)}: {message}")

    def place(self, line: int) -> str:
        return f"{self._path}, line {line}"


def _decode(data: bytes) -> str:
    """TOML is UTF-8, but Windows saves in two other ways. The file is too short to guess from."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.removeprefix(codecs.BOM_UTF8).decode("cp1252")

"""Read a TOML file of Questions. A fault is reported with its line."""

import codecs
import os
import re
import tomllib
from collections.abc import Iterable
from dataclasses import MISSING, fields
from pathlib import Path
from typing import Any

from smallprint.analysis.questions.question import Question, QuestionError

MAX_BYTES, MAX_QUESTIONS = 500_000, 100
# The TOML parser takes quadratic time over a dotted key.
_MAX_DOTS_IN_A_LINE = 300
_IS_REQUIRED = {field.name: field.default is MISSING for field in fields(Question)}
_HEADER = re.compile(r"""\s*\[\[\s*["']?question["']?\s*\]\]""")
_PLACE = re.compile(r" \(at (?:line (\d+), column \d+|end of document)\)$")
_SHAPE = "Each Question is a table that starts with the line [[question]]."


def read_questions(path: str | os.PathLike[str]) -> tuple[Question, ...]:
    """Raise `QuestionError` unless the whole file is valid."""
    file = _File(Path(path))
    content = file.parse()
    if unknown := next((key for key in content if key != "question"), None):
        raise file.fault(file.line_of(unknown), f"{unknown[:64]!r} does not belong here. {_SHAPE}")
    tables = content.get("question")
    if not (tables and isinstance(tables, list) and all(isinstance(t, dict) for t in tables)):
        raise file.fault(file.line_of("question"), f"There is no Question. {_SHAPE}")
    questions: list[Question] = []
    for number, table in enumerate(tables):
        try:
            _add(_question(table), questions)
        except QuestionError as error:
            raise file.fault(file.line_in_table(number, error.key), str(error)) from None
    return tuple(questions)


def checked_together(given: Iterable[Question]) -> tuple[Question, ...]:
    """Apply a file's limits to Questions that were made in code."""
    questions: list[Question] = []
    for question in given:
        if not isinstance(question, Question):
            raise TypeError(f"questions is a file's path or Question objects, not {question!r}")
        _add(question, questions)
    return tuple(questions)


def _add(question: Question, questions: list[Question]) -> None:
    if len(questions) == MAX_QUESTIONS:
        raise QuestionError(f"At most {MAX_QUESTIONS} Questions can be asked at once.")
    if any(earlier.id.casefold() == question.id.casefold() for earlier in questions):
        raise QuestionError(f"An earlier Question already has the id {question.id!r}.", "id")
    questions.append(question)


def _question(table: dict[str, Any]) -> Question:
    for key in table:
        if key not in _IS_REQUIRED:
            known = ", ".join(_IS_REQUIRED)
            raise QuestionError(f"{key[:64]!r} is not one of a Question's keys: {known}.", key)
    for key, required in _IS_REQUIRED.items():
        if required and key not in table:
            raise QuestionError(f"This Question has no `{key}`.")
    return Question(**table)


def _decode(data: bytes) -> str:
    """TOML is UTF-8, but Windows saves in two other ways. The file is too short to guess from."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.removeprefix(codecs.BOM_UTF8).decode("cp1252")


class _File:
    """The file's lines. They are searched for a key's place, which the parser does not keep."""

    def __init__(self, path: Path) -> None:
        self._path = path
        try:
            with path.open("rb") as file:
                data = file.read(MAX_BYTES + 1)
            if len(data) > MAX_BYTES:
                raise QuestionError(f"{path} is over {MAX_BYTES:,} bytes. Split it into parts.")
            self._lines = re.split(r"\r\n?|\n", _decode(data))
        except OSError as error:
            raise QuestionError(f"{path} cannot be read: {error.strerror}.") from error
        except UnicodeDecodeError as error:
            raise QuestionError(f"{path} is not text. Save it as TOML in UTF-8.") from error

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
            curly = re.search("[“”]", self._lines[number - 1])
            advice = ' Put straight quotes (") round each string.' if curly else ""
            raise self.fault(number, f"This is not valid TOML: {cause}.{advice}") from None

    def line_of(self, key: str, first: int = 1) -> int:
        """Return the number of the line that sets the key, from line `first` on."""
        sets_key = re.compile(rf"""[\s\["']*+{re.escape(key[:200])}["']?\s*[=.\]]""")
        lines = enumerate(self._lines[first - 1 :], first)
        return next((number for number, line in lines if sets_key.match(line)), first)

    def line_in_table(self, table: int, key: str | None) -> int:
        headers = [number for number, line in enumerate(self._lines, 1) if _HEADER.match(line)]
        if table >= len(headers):
            return self.line_of("question")
        return self.line_of(key, headers[table]) if key else headers[table]

    def fault(self, line: int, message: str) -> QuestionError:
        return QuestionError(f"{self._path}, line {line}: {message}")

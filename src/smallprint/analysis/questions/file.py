"""Read a TOML file of Questions. A fault is reported with its line."""

import os
from collections.abc import Iterable
from dataclasses import MISSING, fields
from pathlib import Path
from typing import Any

from smallprint.analysis.questions.question import Question, QuestionError
from smallprint.text.toml_file import TomlFile

MAX_QUESTIONS = 100
_IS_REQUIRED = {field.name: field.default is MISSING for field in fields(Question)}
_SHAPE = "Each Question is a table that starts with the line [[question]]."


def read_questions(path: str | os.PathLike[str]) -> tuple[Question, ...]:
    """Raise `QuestionError` unless the whole file is valid."""
    file = TomlFile(Path(path), "question", QuestionError)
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

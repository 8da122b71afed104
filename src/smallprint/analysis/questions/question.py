"""A Question, and what makes one valid."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from smallprint.errors import SmallprintError

MIN_EXAMPLES, MAX_EXAMPLES, MAX_CHARS = 3, 50, 2_000
# An id has no comma, space or colon, so that it can stand in a list of `--fail-on` rules.
_ID = re.compile(r"\w[\w.-]{0,63}")
_WORD = re.compile(r"[^\W\d_]{2}")


class QuestionError(SmallprintError, ValueError):
    """A Question, or a file of them, is malformed. `key` names the field at fault, if one is."""

    def __init__(self, message: str, key: str | None = None) -> None:
        super().__init__(message)
        self.key = key


@dataclass(frozen=True, slots=True, kw_only=True)
class Question:
    """A yes/no statement about a service, with three or more clauses that would prove it.

    `counter_examples` are clauses that look alike but would not. Raises `QuestionError`.
    """

    id: str
    statement: str
    examples: Sequence[str]
    counter_examples: Sequence[str] = ()

    def __post_init__(self) -> None:
        if not isinstance(self.id, str) or not _ID.fullmatch(self.id):
            raise QuestionError(
                "`id` must be a string of up to 64 letters, digits, dots, hyphens and underscores, "
                'such as "force-majeure".',
                "id",
            )
        object.__setattr__(self, "statement", _wording(self.statement, "statement", "`statement`"))
        for key, fewest in (("examples", MIN_EXAMPLES), ("counter_examples", 0)):
            object.__setattr__(self, key, _wordings(getattr(self, key), key, fewest))
        if not set(map(str.lower, self.examples)).isdisjoint(map(str.lower, self.counter_examples)):
            raise QuestionError(
                "A clause is among both `examples` and `counter_examples`.", "counter_examples"
            )


def _wordings(given: object, key: str, fewest: int) -> tuple[str, ...]:
    if not isinstance(given, Sequence) or isinstance(given, str):
        raise QuestionError(f'`{key}` must be a list of strings, as in ["…", "…", "…"].', key)
    if len(given) > MAX_EXAMPLES:
        raise QuestionError(f"`{key}` may hold at most {MAX_EXAMPLES} clauses.", key)
    named = ((text, f"Item {number} of `{key}`") for number, text in enumerate(given, 1))
    distinct = tuple(dict.fromkeys(_wording(text, key, name) for text, name in named))
    if len(distinct) < fewest:
        raise QuestionError(
            f"`{key}` needs at least {fewest} different clauses, and has {len(distinct)}.", key
        )
    return distinct


def _wording(text: object, key: str, name: str) -> str:
    """Return the text on one line, so that the way it was wrapped makes no difference."""
    if not isinstance(text, str) or not _WORD.search(text):
        raise QuestionError(f"{name} must be a string with words in it.", key)
    if len(text := " ".join(text.split())) > MAX_CHARS:
        raise QuestionError(f"{name} is over {MAX_CHARS:,} characters. Give one clause.", key)
    return text.encode(errors="replace").decode()

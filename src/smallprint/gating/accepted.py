"""The file of accepted findings. An entry applies until its words change, even if they move."""

import json
from collections.abc import Sequence
from pathlib import Path

import msgspec
from msgspec import Struct

from smallprint.analysis.questions.question import Question
from smallprint.errors import SmallprintError
from smallprint.files import write_atomically
from smallprint.gating.rules import Breach
from smallprint.text.diff import bare_words
from smallprint.text.sentences import span_text

FORMAT = 1
_MAX_BYTES = 10_000_000


# Unknown fields are refused, because a misspelt "quote" would silently accept the whole Case.
class Entry(Struct, forbid_unknown_fields=True, omit_defaults=True):
    """An accepted passage. Without a `quote`, it accepts every passage of its Case or Question."""

    case_id: int | None = None
    question: str | None = None
    title: str = ""
    quote: str | None = None
    reason: str = ""

    def __post_init__(self) -> None:
        if (self.case_id is None) == (self.question is None):
            raise ValueError("an entry needs either a `case_id` or a `question`")

    @property
    def key(self) -> tuple[int | str | None, str | None]:
        about = self.case_id if self.question is None else self.question.casefold()
        return about, None if self.quote is None else bare_words(self.quote)


class _File(Struct):
    format: int
    accepted: list[Entry]


def read_accepted(path: Path) -> list[Entry]:
    try:
        with path.open("rb") as file:
            content = file.read(_MAX_BYTES + 1)
        if len(content) > _MAX_BYTES:
            raise ValueError(f"it is over {_MAX_BYTES:,} bytes")
        data = json.loads(content)
        if (
            isinstance(data, dict)
            and isinstance(found := data.get("format"), int)
            and found > FORMAT
        ):
            raise SmallprintError(
                f"A later release of Smallprint wrote {path}. Upgrade to read it."
            )
        return msgspec.convert(data, _File, strict=False).accepted
    except FileNotFoundError:
        raise SmallprintError(f"{path} does not exist. Add --accept to create it.") from None
    except (ValueError, RecursionError, msgspec.ValidationError) as error:
        raise SmallprintError(
            f"{path} is not a file of accepted findings, which is JSON in UTF-8: {error}."
        ) from error


def unaccepted(breaches: Sequence[Breach], entries: Sequence[Entry]) -> list[Breach]:
    keys = {entry.key for entry in entries}

    def is_accepted(breach: Breach) -> bool:
        about, words = _entry(breach).key
        return (about, words) in keys or (about, None) in keys

    return [breach for breach in breaches if not is_accepted(breach)]


def accept(path: Path, entries: Sequence[Entry], breaches: Sequence[Breach]) -> None:
    """Add the breaches to the file. Old entries stay, as other files or rules may need them."""
    added = {entry.key: entry for entry in map(_entry, breaches)}
    content = msgspec.json.encode(_File(FORMAT, [*entries, *added.values()]))
    write_atomically(path, msgspec.json.format(content, indent=2) + b"\n")


def _entry(breach: Breach) -> Entry:
    about, quote = breach.about, span_text([breach.hit.core])
    if isinstance(about, Question):
        return Entry(question=about.id, title=about.statement, quote=quote)
    return Entry(case_id=about.id, title=about.title, quote=quote)

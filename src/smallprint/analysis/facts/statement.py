"""What an extractor returns."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from smallprint.report import FactKind
from smallprint.text.sentences import Sentence


class Statement(NamedTuple):
    """A Fact as stated by the sentences from index `first` to index `last` inclusive."""

    kind: FactKind
    value: str | int
    first: int
    last: int
    subject: str | None = None
    dpv: str | None = None


# An extractor reads one document. Where it states a value several times, its best quote is first.
Extractor = Callable[[Sequence[Sentence]], Iterable[Statement]]

"""Report on a scan's items, in order, while later ones are being fetched."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass

from smallprint.analysis.engine import Engine
from smallprint.analysis.questions.question import Question
from smallprint.fetching.overlapping import read_in_order
from smallprint.fetching.sources import Reader
from smallprint.report import Document, Report
from smallprint.scanning.item import Item

# An item's fingerprint and documents.
_Read = tuple[str | None, list[Document]]


@dataclass(frozen=True)
class Scanned:
    item: Item
    fingerprint: str | None
    report: Report


def scan(
    engine: Engine,
    reader: Reader,
    items: Iterable[Item],
    *,
    all_cases: bool,
    cases: Collection[int],
    questions: Sequence[Question] | None = None,
) -> Iterator[Scanned]:
    def read(item: Item) -> _Read:
        # Take the fingerprint before reading, so that a file which changes meanwhile is scanned
        # again next time.
        return item.fingerprint(), item.read(reader)

    def examine(item: Item, was_read: _Read) -> Scanned:
        fingerprint, documents = was_read
        report = engine.report(documents, all_cases=all_cases, cases=cases, questions=questions)
        return Scanned(item, fingerprint, report)

    return read_in_order(
        items,
        lambda item: item.address,
        read,
        examine,
        fetches_at_once=reader.fetches_at_once,
        uses_at_once=engine.documents_at_once,
    )

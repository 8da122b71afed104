"""Report on a scan's items, a few at a time and in order."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass

from smallprint.analysis.engine import Engine
from smallprint.analysis.questions.question import Question
from smallprint.batching import in_order
from smallprint.fetching.sources import Reader
from smallprint.report import Report
from smallprint.scanning.item import Item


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
    def examine(item: Item) -> Scanned:
        # Take the fingerprint before reading, so that a file which changes meanwhile is scanned
        # again next time.
        fingerprint = item.fingerprint()
        report = engine.report(
            item.read(reader), all_cases=all_cases, cases=cases, questions=questions
        )
        return Scanned(item, fingerprint, report)

    return in_order(examine, items, engine.documents_at_once)

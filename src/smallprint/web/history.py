"""Stored changes, as pages and the feed show them."""

from collections.abc import Iterable
from dataclasses import dataclass

from smallprint.render.diff import ChangedCase, changed_cases, summary
from smallprint.store.changes import changes_of
from smallprint.store.models import Change, Document, Point, Reason, Status


@dataclass(frozen=True)
class Entry:
    """Each of `cases` comes with whether a curator has since declined its quote as wrong.

    `unsure` counts the changes that are left out, unless they were asked for.
    """

    change: Change
    documents: list[Document]
    summary: str
    cases: list[tuple[ChangedCase, bool]]
    unsure: int


def entries(history: Iterable[Change], *, unsure: bool = False) -> list[Entry]:
    history = list(history)
    declined = Point.objects.filter(
        service__in={change.service_id for change in history},
        status=Status.DECLINED,
        decline_reason=Reason.WRONG,
    )
    wrong = set(declined.values_list("service", "case", "quote_text"))
    return [
        Entry(
            change,
            [text_change.document for text_change in change.text_changes.all()],
            summary(changes := changes_of(change)),
            [
                (case, (change.service_id, case.finding.case_id, case.finding.quote) in wrong)
                for case in changed_cases(changes)
                + (changed_cases(changes, shown=False) if unsure else [])
            ],
            0 if unsure else len(changed_cases(changes, shown=False)),
        )
        for change in history
    ]

"""Stored changes, as pages and the feed show them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial

from smallprint.analysis.diff import EditedPassage
from smallprint.report import Finding
from smallprint.store.changes import changes_of, summary_of
from smallprint.store.models import Change, Point, Reason, Status, TextChange
from smallprint.web.edit_lists import EditList, Side, edit_list
from smallprint.web.edit_places import EditPlaces
from smallprint.web.version_links import comparison_link


@dataclass(frozen=True)
class Entry:
    """Each of `comparisons` has a changed text, and the link that compares its two versions."""

    change: Change
    edits: EditList
    comparisons: list[tuple[TextChange, str]]


def entries(
    history: Iterable[Change], *, most: int | None = None, unsure: bool = False
) -> Iterator[Entry]:
    """List up to `most` edits of each change, and its unsure changes only if asked to."""
    history = list(history)
    declined = Point.objects.filter(
        service__in={change.service_id for change in history},
        status=Status.DECLINED,
        decline_reason=Reason.WRONG,
    )
    wrong = set(declined.values_list("service", "case", "quote_text"))

    def is_declined(service: int, finding: Finding) -> bool:
        return (service, finding.case_id, finding.quote) in wrong

    for change in history:
        changes = changes_of(change)
        edits = edit_list(
            changes,
            partial(_link, EditPlaces(change, changes)),
            most=most,
            unsure=unsure,
            is_declined=partial(is_declined, change.service_id),
        )
        comparisons = [
            (each, comparison_link(each.document.public_id, each.before_id, each.after_id))
            for each in change.text_changes.all()
        ]
        yield Entry(change, replace(edits, summary=summary_of(change, changes)), comparisons)


def _link(places: EditPlaces, side: Side, passage: EditedPassage) -> str:
    place = places.find(side, passage)
    return place.link if place else ""

"""Hand out the text changes that have not been compared, and keep and read the results."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import msgspec
from django.db.models import QuerySet

from smallprint.analysis.diff import Changes
from smallprint.render.diff import changed_cases
from smallprint.store.models import Change, Document, TextChange, TextVersion
from smallprint.store.models.records import ScoredSpan
from smallprint.store.models.services import DELETED
from smallprint.store.review.confidence import SHOWN_LEVELS
from smallprint.store.writing import writing

_LOOK_BACK = 5


@dataclass(frozen=True)
class Comparison:
    """All of a Service's texts, before and after a group of changes that are compared together."""

    service: int
    text_changes: list[TextChange]
    documents: list[int]
    names: dict[int, str]
    before: list[str]
    after: list[str]


def uncompared() -> QuerySet[TextChange]:
    documents = Document.objects.live().filter(service__isnull=False)
    return TextChange.objects.filter(change=None, document__in=documents).order_by("pk")


def next_comparison(service: int) -> Comparison | None:
    """Group the oldest uncompared changes, stopping before any Document's second change."""
    waiting = list(uncompared().filter(document__service=service))
    together: dict[int, TextChange] = {}
    for change in waiting:
        if together.setdefault(change.document_id, change) is not change:
            break
    if not together:
        return None
    documents = Document.objects.live().filter(service=service).order_by("pk")
    present = documents.filter(versions__created_at__lte=[*together.values()][-1].created_at)
    before = dict(present.values_list("pk", "current"))
    before |= {change.document_id: change.before_id for change in reversed(waiting)}
    after = before | {key: change.after_id for key, change in together.items()}
    versions = TextVersion.objects.filter(pk__in={*before.values(), *after.values()})
    texts = dict(versions.values_list("pk", "text"))
    old, new = ([texts[key] or "" for key in side.values()] for side in (before, after))
    rows = documents.values_list("pk", "name", "public_id")
    names = {key: (name or "").strip() or f"No. {id}" for key, name, id in rows}
    return Comparison(service, list(together.values()), list(before), names, old, new)


def earlier_texts(comparison: Comparison, index: int) -> Iterator[str]:
    """Yield the texts that one of the comparison's Documents had before it, latest first."""
    earlier = TextChange.objects.filter(document=comparison.documents[index]).exclude(change=None)
    for text in earlier.order_by("-pk").values_list("before__text", flat=True)[:_LOOK_BACK]:
        yield text or ""


def save_change(
    comparison: Comparison, changes: Changes, found: Mapping[int, Mapping[int, list[ScoredSpan]]]
) -> Change | None:
    """Save the comparison's result. Return None if another process has already saved it.

    `found` has the spans in each new text that was read, by Document and then by Case.
    """
    keys = [each.pk for each in comparison.text_changes]
    with writing():
        if TextChange.objects.filter(pk__in=keys).exclude(change=None).exists():
            return None
        change = Change.objects.create(
            service_id=comparison.service,
            created_at=comparison.text_changes[-1].created_at,
            summary=msgspec.json.encode(changes).decode(),
            notable=bool(changed_cases(changes)),
        )
        TextChange.objects.filter(pk__in=keys).update(change=change)
        for each in comparison.text_changes:
            if each.document_id in found:
                each.model, each.spans = changes.model, found[each.document_id]
                each.save(update_fields=["model", "spans"])
    return change


def history() -> QuerySet[Change]:
    changes = Change.objects.exclude(service__status=DELETED).select_related("service")
    changes = changes.exclude(text_changes__document__status=DELETED)
    return changes.prefetch_related("text_changes__document").order_by("-created_at", "-pk")


def changes_of(change: Change) -> Changes:
    stored = msgspec.json.decode(change.summary)
    findings = [*stored.get("added", ()), *stored.get("removed", ())]
    findings += [each[side] for each in stored.get("reworded", ()) for side in ("old", "new")]
    for finding in findings:
        # Earlier releases did not store it.
        finding.setdefault("shown", finding["level"] in SHOWN_LEVELS)
    return msgspec.convert(stored, Changes)

"""Hand out the text changes that have not been compared, and keep and read the results.

A change is history unless `watch_latest_change` is called for it, as `jobs.versions` does for each
text that `add` or `refresh` reads. Only a watched change is reported by `refresh`, fails its rules
or is sent as an alert. An import therefore stays quiet simply by using `store.texts.make_current`.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from datetime import timedelta

import msgspec
from django.db.models import Q, QuerySet

from smallprint.analysis.diff import Changes
from smallprint.render.diff import changed_cases, summary
from smallprint.store.models import Change, Document, TextChange, TextVersion
from smallprint.store.models.records import ScoredSpan
from smallprint.store.models.services import DELETED
from smallprint.store.review.confidence import SHOWN_LEVELS
from smallprint.store.writing import writing

_LOOK_BACK = 5
# A text that returns after longer than this was brought back on purpose, which is news.
_FLIPS_WITHIN = timedelta(days=90)


@dataclass(frozen=True)
class Comparison:
    """All of a Service's texts, before and after a group of changes that are compared together."""

    service: int
    text_changes: list[TextChange]
    documents: list[int]
    names: dict[int, str]
    before: list[str]
    after: list[str]
    flip: bool


def watch_latest_change(document: Document) -> None:
    """Call this inside `writing`, after the Document's text has changed."""
    latest = document.text_changes.latest("pk")
    document.text_changes.filter(pk=latest.pk).update(watched=True)


def is_flip(change: TextChange) -> bool:
    """Tell whether the Document lately made this very change before.

    The first return to an old text is no flip, because it may take back a promise just made.
    """
    earlier = TextChange.objects.filter(
        document=change.document_id,
        pk__lt=change.pk,
        before=change.before_id,
        after=change.after_id,
        created_at__gte=change.created_at - _FLIPS_WITHIN,
    )
    # Nobody was told of an imported change, so it does not make a watched one old news.
    return earlier.filter(Q(watched=True) | Q(watched=change.watched)).exists()


@dataclass(frozen=True)
class Found:
    """The spans that one model found in a text, by Case."""

    model: str
    spans: Mapping[int, list[ScoredSpan]]


def uncompared() -> QuerySet[TextChange]:
    documents = Document.objects.live().filter(service__isnull=False)
    return TextChange.objects.filter(change=None, document__in=documents).order_by("pk")


def next_comparison(service: int) -> Comparison | None:
    waiting = list(uncompared().filter(document__service=service))
    if not waiting:
        return None
    together = _oldest_group(waiting)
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
    flip = is_flip(waiting[0])
    return Comparison(service, list(together.values()), list(before), names, old, new, flip)


def _oldest_group(waiting: list[TextChange]) -> dict[int, TextChange]:
    """Group the oldest changes by Document, stopping before any Document's second change.

    Flips and imported changes are kept apart from the others, so that they do not pass for news.
    """
    firsts: dict[int, TextChange] = {}
    for change in waiting:
        if firsts.setdefault(change.document_id, change) is not change:
            break
    kinds = {key: (change.watched, is_flip(change)) for key, change in firsts.items()}
    return {
        key: firsts[key] for key, kind in kinds.items() if kind == kinds[waiting[0].document_id]
    }


def earlier_texts(comparison: Comparison, index: int) -> Iterator[str]:
    """Yield the texts that one of the comparison's Documents had before it, latest first."""
    earlier = TextChange.objects.filter(document=comparison.documents[index]).exclude(change=None)
    for text in earlier.order_by("-pk").values_list("before__text", flat=True)[:_LOOK_BACK]:
        yield text or ""


def save_change(
    comparison: Comparison, changes: Changes, found: Mapping[int, Found]
) -> Change | None:
    """Save the comparison's result. Return None if another process has already saved it.

    `found` has an entry for each Document whose new text was read.
    """
    keys = [each.pk for each in comparison.text_changes]
    with writing():
        if TextChange.objects.filter(pk__in=keys).exclude(change=None).exists():
            return None
        change = Change.objects.create(
            service_id=comparison.service,
            created_at=comparison.text_changes[-1].created_at,
            summary=msgspec.json.encode(changes).decode(),
            notable=_matters(changes) and not comparison.flip,
            flip=comparison.flip,
        )
        TextChange.objects.filter(pk__in=keys).update(change=change)
        for each in comparison.text_changes:
            if own := found.get(each.document_id):
                each.model, each.spans = own.model, own.spans
                each.save(update_fields=["model", "spans"])
    return change


def _matters(changes: Changes) -> bool:
    return any(edit.importance != "minor" for edit in changes.edits) or bool(changed_cases(changes))


def history() -> QuerySet[Change]:
    changes = Change.objects.exclude(service__status=DELETED).select_related("service")
    changes = changes.exclude(text_changes__document__status=DELETED)
    return changes.prefetch_related("text_changes__document").order_by("-created_at", "-pk")


def watched_changes() -> QuerySet[Change]:
    """Return the changes that `add` or `refresh` found, oldest first, whoever compared them."""
    watched = TextChange.objects.filter(watched=True).values("change")
    return history().filter(pk__in=watched).reverse()


def mark_reported(changes: Iterable[Change]) -> None:
    with writing():
        for change in changes:
            Change.objects.filter(pk=change.pk).update(reported=True)


def summary_of(change: Change, changes: Changes) -> str:
    """A text that was skipped must not pass for one that has no edits."""
    texts = change.text_changes.all()
    skipped = [each for each in texts if not each.model and changes.edit_count is not None]
    notes = [
        f"{each.document.name or 'A document'} was not compared, because its text changed language "
        "or could not be read."
        for each in skipped
    ]
    return " ".join(notes if skipped and len(skipped) == len(texts) else [summary(changes), *notes])


def changes_of(change: Change) -> Changes:
    stored = msgspec.json.decode(change.summary)
    findings = [*stored.get("added", ()), *stored.get("removed", ())]
    findings += [each[side] for each in stored.get("reworded", ()) for side in ("old", "new")]
    for finding in findings:
        # Earlier releases did not store it.
        finding.setdefault("shown", finding["level"] in SHOWN_LEVELS)
    return msgspec.convert(stored, Changes)

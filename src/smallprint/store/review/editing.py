"""A curator's changes other than decisions: better quotes, other Cases, and missed Points."""

import json

from django.utils import timezone

from smallprint.cases import Catalogue
from smallprint.errors import ReviewError
from smallprint.store.missing_cases import add_missing_cases
from smallprint.store.models import Audit, Document, Point, Review, Service, Status
from smallprint.store.review.decisions import is_removed, require_revision
from smallprint.store.review.triage import regroup
from smallprint.store.texts import current_text, status_given_anchor
from smallprint.store.writing import local_ids, writing
from smallprint.text.quotes import QuoteFinder

MAX_QUOTE_CHARS = 5_000


def edit(
    public_id: int,
    reviewer: str,
    revision: int,
    case_id: int,
    quote: str,
    near: int | None,
    catalogue: Catalogue,
) -> Point:
    """Change a Point's Case or quote. An empty `quote` keeps the old one.

    Earlier approvals and the Point's Audit are removed, because they were of a different claim.
    """
    with writing():
        point = Point.objects.get(public_id=public_id)
        require_revision(point, revision)
        if is_removed(point) or point.status == Status.DELETED:
            raise ReviewError("This Point has been removed, so it can no longer be edited.")
        if point.status not in (Status.PENDING, Status.MACHINE_APPROVED):
            raise ReviewError("A decision on this Point stands, so it can no longer be edited.")
        if point.verdicts.filter(approves=False).exclude(reviewer=reviewer).exists():
            raise ReviewError("Another curator has declined this Point. Add a new one instead.")
        before, old_case = point.status, point.case_id
        was: dict[str, object] = {"case_id": point.case_id, "quote_text": point.quote_text}
        _aim(point, case_id, quote, point.start if near is None else near, catalogue)
        if was == {"case_id": point.case_id, "quote_text": point.quote_text}:
            return point
        if point.case_id != old_case:
            was |= {} if point.ml_score is None else {"ml_score": point.ml_score}
            point.ml_score = point.level = None
        point.status, point.second_look = Status.PENDING, False
        point.verdicts.all().delete()
        Audit.objects.filter(point=point).delete()
        point.revision, point.disputed, point.updated_at = point.revision + 1, False, timezone.now()
        point.save()
        _note(point, reviewer, Review.Action.EDIT, before, json.dumps(was))
        regroup(point.service_id, [old_case, point.case_id])
        return point


def submit(
    document_id: int,
    reviewer: str,
    case_id: int,
    quote: str,
    near: int | None,
    catalogue: Catalogue,
) -> Point:
    """Add a missed Point, for someone else to review."""
    if not quote.strip():
        raise ReviewError("Select or paste the passage that proves the Case.")
    with writing():
        if not (document := Document.objects.live().filter(public_id=document_id).first()):
            raise ReviewError("This document has been removed.")
        point = Point(
            public_id=next(local_ids(Point)),
            service_id=document.service_id,
            document=document,
            status=Status.PENDING,
            author=reviewer,
            created_at=timezone.now(),
        )
        _aim(point, case_id, quote, near, catalogue)
        point.save()
        _note(point, reviewer, Review.Action.SUBMIT, "", None)
        return point


def withdrawal_obstacle(point: Point, reviewer: str) -> str | None:
    """Return why this curator cannot withdraw this Point, if there is a reason."""
    if point.author != reviewer:
        return f"Only the curator who added Point {point.public_id} can withdraw it."
    if point.status == Status.DELETED:
        return f"Point {point.public_id} is withdrawn already."
    if status_given_anchor(point.status, True) != Status.PENDING:
        return f"Another curator has decided Point {point.public_id}, and that decision stands."
    return None


def withdraw(public_id: int, reviewer: str) -> Point:
    """Take back a Point that this curator added and that is still undecided."""
    with writing():
        point = Point.objects.get(public_id=public_id)
        if problem := withdrawal_obstacle(point, reviewer):
            raise ReviewError(problem)
        before, point.status, point.updated_at = point.status, Status.DELETED, timezone.now()
        point.decided_here, point.disputed = True, False
        point.verdicts.all().delete()
        point.save()
        _note(point, reviewer, Review.Action.WITHDRAW, before, None)
        regroup(point.service_id, [point.case_id])
        return point


def mark_reviewed(service_id: int, reviewer: str, reviewed: bool) -> None:
    """Say whether a Service is comprehensively reviewed. Imports then leave the flag alone."""
    with writing():
        Service.objects.filter(public_id=service_id).update(
            is_comprehensively_reviewed=reviewed, marked_by=reviewer, updated_at=timezone.now()
        )


def _aim(point: Point, case_id: int, quote: str, near: int | None, catalogue: Catalogue) -> None:
    if case_id != point.case_id:
        if case_id not in catalogue:
            raise ReviewError(f"There is no live Case {case_id}.")
        add_missing_cases([case_id], catalogue)
        point.case_id = case_id
    if len(quote) > MAX_QUOTE_CHARS:
        raise ReviewError(f"A quote may have at most {MAX_QUOTE_CHARS:,} characters.")
    if quote.strip():
        finder = QuoteFinder(current_text(point.document_id) if point.document_id else "")
        if not (span := finder.find(quote.strip(), near)):
            raise ReviewError("Those words are not in the document. Select them in its text.")
        point.start, point.end = point.quote_start, point.quote_end = span
        point.quote_text = finder.text[span[0] : span[1]]
    twins = Point.objects.filter(
        document=point.document_id, case=case_id, quote_text=point.quote_text
    ).exclude(pk=point.pk)
    standing = twins.exclude(status__in=(Status.DECLINED, Status.DELETED))
    if point.document_id and (twin := standing.first()):
        raise ReviewError(f"Point {twin.public_id} already has this Case and quote.")


def _note(point: Point, reviewer: str, action: str, before: str, detail: str | None) -> None:
    point.reviews.create(
        action=action,
        status_before=before,
        status_after=point.status,
        reviewer=reviewer,
        detail=detail,
        created_at=timezone.now(),
    )

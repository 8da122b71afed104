"""Approved Points that the model doubts, and curators' answers to that."""

from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from smallprint.errors import ReviewError
from smallprint.store.models import Point, Review, Status
from smallprint.store.review import editing
from smallprint.store.review.grades import live_points
from smallprint.store.writing import writing

_ANSWERS = (Review.Action.CONFIRM, Review.Action.REOPEN)


def auditable() -> QuerySet[Point]:
    """A Point is put to curators once, whatever later models make of it."""
    answered = Review.objects.filter(point=OuterRef("pk"), action__in=_ANSWERS)
    return live_points().filter(~Exists(answered), status=Status.APPROVED)


def doubted() -> QuerySet[Point]:
    points = auditable().filter(assessment__doubt__isnull=False)
    return points.select_related("assessment", "case", "service", "document").order_by(
        "-assessment__doubt", "pk"
    )


def confirm(public_id: int, reviewer: str) -> Point:
    with writing():
        point = _approved(public_id)
        point.decided_here, point.second_look = True, False
        if point.verdicts.exists():  # So that the approval outlasts another curator's undo.
            point.verdicts.get_or_create(reviewer=reviewer, defaults={"approves": True})
        return _answer(point, reviewer, Review.Action.CONFIRM)


def reopen(public_id: int, reviewer: str, case_id: int | None = None) -> Point:
    """Put it back in the queue, under another Case if one is given. Its approvals lapse."""
    with writing():
        point = _approved(public_id)
        point.verdicts.all().delete()
        point.status = Status.PENDING
        point.decided_here = point.second_look = point.disputed = False
        _answer(point, reviewer, Review.Action.REOPEN)
        if case_id:
            point = editing.edit(public_id, reviewer, point.revision, case_id, "", None)
        return point


def _approved(public_id: int) -> Point:
    point = Point.objects.get(public_id=public_id)
    if point.status != Status.APPROVED:
        raise ReviewError(f"Point {public_id} is {point.status} now, so nothing was changed.")
    return point


def _answer(point: Point, reviewer: str, action: str) -> Point:
    point.updated_at = timezone.now()
    point.save()
    point.reviews.create(
        action=action,
        status_before=Status.APPROVED,
        status_after=point.status,
        reviewer=reviewer,
        created_at=point.updated_at,
    )
    return point

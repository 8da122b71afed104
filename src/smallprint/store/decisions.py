"""A curator's decisions on a Point. Each is added to the Point's history."""

from django.utils import timezone

from smallprint.errors import StoreError
from smallprint.store.models import Point, Reason, Review, Status
from smallprint.store.texts import status_given_anchor
from smallprint.store.writing import writing


def approve(public_id: int, reviewer: str) -> Point:
    return _decide(public_id, reviewer, Review.Action.APPROVE, Status.APPROVED, None)


def decline(public_id: int, reviewer: str, reason: Reason) -> Point:
    return _decide(public_id, reviewer, Review.Action.DECLINE, Status.DECLINED, reason)


def undo(public_id: int, reviewer: str) -> Point:
    """Put a Point back in the queue, if the last decision on it was this reviewer's."""
    with writing():
        point = Point.objects.get(public_id=public_id)
        last = point.reviews.exclude(reviewer=None).order_by("pk").last()
        if not last or last.reviewer != reviewer or last.action == Review.Action.UNDO:
            raise StoreError(f"Point {public_id} has no decision of yours to undo.")
        anchored = point.start is not None or not point.quote_text
        status = status_given_anchor(Status.PENDING, anchored)
        return _change(point, reviewer, Review.Action.UNDO, status, None)


def _decide(public_id: int, reviewer: str, action: str, status: str, reason: str | None) -> Point:
    with writing():
        point = Point.objects.get(public_id=public_id)
        if point.status != Status.PENDING:
            raise StoreError(f"Point {public_id} is {point.status}, so it awaits no decision.")
        return _change(point, reviewer, action, status, reason)


def _change(point: Point, reviewer: str, action: str, status: str, reason: str | None) -> Point:
    now = timezone.now()
    point.reviews.create(
        action=action,
        status_before=point.status,
        status_after=status,
        reason=reason,
        reviewer=reviewer,
        created_at=now,
    )
    point.status, point.decline_reason, point.updated_at = status, reason, now
    point.decided_here = action != Review.Action.UNDO
    point.save()
    return point

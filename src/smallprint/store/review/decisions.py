"""Curators' decisions. All stay in the history, and the current ones set a Point's status."""

import hashlib

from django.utils import timezone

from smallprint.errors import ReviewError
from smallprint.store.models import Point, Reason, Review, ReviewRules, Status, Verdict
from smallprint.store.models.services import DELETED
from smallprint.store.review.triage import regroup
from smallprint.store.texts import status_given_anchor
from smallprint.store.writing import writing

_OPEN = (Status.PENDING, Status.MACHINE_APPROVED)


def approve(public_id: int, reviewer: str, revision: int | None = None) -> Point:
    """Approve a Point.

    `revision` is the one that the reviewer saw, and `ReviewError` is raised if the Point has been
    edited since.
    """
    return _decide(public_id, reviewer, None, revision)


def decline(public_id: int, reviewer: str, reason: Reason, revision: int | None = None) -> Point:
    return _decide(public_id, reviewer, reason, revision)


def undo(public_id: int, reviewer: str) -> Point:
    """Withdraw this reviewer's decision, and leave everyone else's, the machine's included."""
    with writing():
        point = Point.objects.get(public_id=public_id)
        if not (verdict := point.verdicts.filter(reviewer=reviewer).first()):
            why = " It has been edited, which removes earlier decisions." if point.revision else ""
            raise ReviewError(f"Point {public_id} has no decision of yours to undo.{why}")
        verdict.delete()
        restored = None if point.verdicts.exists() else verdict.replaces
        return _tally(point, reviewer, Review.Action.UNDO, restored=restored)


def change_rules(rules: ReviewRules) -> None:
    """Save the rules, and approve the pending Points that have enough approvals under them."""
    with writing():
        rules.save()
        for point in Point.objects.filter(
            status=Status.PENDING, verdicts__approves=True
        ).distinct():
            verdicts = list(point.verdicts.order_by("pk"))
            if _status(verdicts, _approvals_needed(point, rules)) != Status.PENDING:
                _tally(point, None, Review.Action.RULES)


def obstacle(point: Point, reviewer: str) -> str | None:
    """Return why this reviewer cannot decide this Point, if there is a reason."""
    if is_removed(point):
        return f"Point {point.public_id} belongs to a removed document or service."
    deciders = set(point.verdicts.values_list("reviewer", flat=True))
    if reviewer in deciders:
        return f"You have decided Point {point.public_id} already. Undo that to change it."
    if point.author == reviewer:
        return f"You added Point {point.public_id}, so someone else must review it."
    # A second decision on a decided Point still counts, whether it is a second look or two curators
    # happened to review at once.
    if point.status not in _OPEN and not (
        deciders and point.status in (Status.APPROVED, Status.DECLINED)
    ):
        return f"Point {point.public_id} is {point.status}, so it awaits no decision."
    return None


def is_removed(point: Point) -> bool:
    return any(row and row.status == DELETED for row in (point.document, point.service))


def require_revision(point: Point, revision: int | None) -> None:
    if revision not in (None, point.revision):
        raise ReviewError(f"Someone has just edited Point {point.public_id}. Read it again.")


def add_verdict(point: Point, reviewer: str, reason: Reason | None) -> None:
    """Add a Verdict without changing the Point's status. Call this inside `writing`."""
    if point.status != Status.MACHINE_APPROVED:
        replaces = point.verdicts.values_list("replaces", flat=True).first()
    elif point.second_look:
        replaces = Verdict.Replaces.SAMPLED_MACHINE_APPROVAL
    else:
        replaces = Verdict.Replaces.MACHINE_APPROVAL
    point.verdicts.create(
        reviewer=reviewer,
        approves=reason is None,
        reason=reason,
        approvals_needed=_approvals_needed(point, ReviewRules.current()),
        replaces=replaces,
    )


def _decide(public_id: int, reviewer: str, reason: Reason | None, revision: int | None) -> Point:
    with writing():
        point = Point.objects.get(public_id=public_id)
        require_revision(point, revision)
        if point.verdicts.filter(reviewer=reviewer, reason=reason).exists():
            return point  # The same request was sent twice.
        if problem := obstacle(point, reviewer):
            raise ReviewError(problem)
        add_verdict(point, reviewer, reason)
        action = Review.Action.DECLINE if reason else Review.Action.APPROVE
        return _tally(point, reviewer, action, reason)


def _tally(
    point: Point,
    reviewer: str | None,
    action: str,
    reason: str | None = None,
    restored: str | None = None,
) -> Point:
    """Set the Point's status from its Verdicts, or to the machine approval that is `restored`."""
    rules = ReviewRules.current()
    needed = _approvals_needed(point, rules)
    point.verdicts.exclude(approvals_needed__lte=needed).update(approvals_needed=needed)
    verdicts = list(point.verdicts.order_by("pk"))
    before = point.status
    status = Status.MACHINE_APPROVED if restored else _status(verdicts, needed)
    if (before, status) == (Status.APPROVED, Status.PENDING) and action != Review.Action.UNDO:
        status = before  # An import approved it, and no majority is against that.
    if status_given_anchor(before, True) in (*_OPEN, Status.APPROVED, Status.DECLINED):
        point.status = status_given_anchor(status, not _has_vanished(point))
    reasons = (verdict.reason for verdict in verdicts if verdict.reason)
    point.decline_reason = next(reasons, None) if status == Status.DECLINED else None
    point.decided_here = status not in _OPEN
    point.disputed = len({verdict.approves for verdict in verdicts}) > 1
    if point.status == Status.MACHINE_APPROVED:
        point.second_look = restored == Verdict.Replaces.SAMPLED_MACHINE_APPROVAL
    else:
        point.second_look = point.decided_here and len(verdicts) == 1 and _is_sampled(point, rules)
    point.updated_at = timezone.now()
    point.save()
    point.reviews.create(
        action=action,
        status_before=before,
        status_after=point.status,
        reason=reason,
        reviewer=reviewer,
        created_at=point.updated_at,
    )
    regroup(point.service_id, [point.case_id])
    return point


def _approvals_needed(point: Point, rules: ReviewRules) -> int:
    return rules.approvals_needed(point.case.classification if point.case else None)


def _status(verdicts: list[Verdict], needed: int) -> str:
    """Go through the Verdicts in order. The majority decides, and a tie changes nothing."""
    status, approvals = Status.PENDING, 0
    for count, verdict in enumerate(verdicts, 1):
        approvals += verdict.approves
        if 2 * approvals < count:
            status = Status.DECLINED
        elif 2 * approvals > count and status != Status.APPROVED:
            enough = approvals >= min(needed, verdict.approvals_needed or needed)
            status = Status.APPROVED if enough else Status.PENDING
    return status


def _has_vanished(point: Point) -> bool:
    """Whether the quote was lost from its text.

    An imported quote that was never located does not count as lost.
    """
    if point.start is not None or not point.quote_text or not point.document:
        return False
    if point.status == Status.DECLINED:
        return point.document.versions.count() > 1
    return point.status not in (*_OPEN, Status.APPROVED)


def _is_sampled(point: Point, rules: ReviewRules) -> bool:
    draw = int.from_bytes(hashlib.sha256(str(point.public_id).encode()).digest()[:4])
    return draw % 100 < rules.second_look_percent

"""Turn auto-approval on and off, apply it, and take all of its approvals back."""

import math
import random
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from smallprint.batching import batches
from smallprint.cases import Catalogue
from smallprint.errors import ReviewError
from smallprint.store.auto_approval.proposal import propose
from smallprint.store.models import AutoApproval, Point, Review, Status, Verdict
from smallprint.store.models.review import MACHINE_APPROVALS_SAMPLED
from smallprint.store.writing import writing

_DRY_RUN_HOLDS = timedelta(days=1)


@dataclass(frozen=True)
class TrackRecord:
    """How machine approvals have fared.

    `standing` Points are machine-approved now, and `sampled` of those await a curator. `upheld` and
    `declined` count the ones that curators have decided.
    """

    standing: int
    sampled: int
    upheld: int
    declined: int


def machine_approved() -> QuerySet[Point]:
    return Point.objects.filter(status=Status.MACHINE_APPROVED)


def track_record() -> TrackRecord:
    approvals = Review.objects.filter(action=Review.Action.MACHINE_APPROVE)
    ever = Point.objects.filter(pk__in=approvals.values("point"))
    return TrackRecord(
        standing=machine_approved().count(),
        sampled=machine_approved().filter(second_look=True).count(),
        upheld=ever.filter(status=Status.APPROVED).count(),
        declined=ever.filter(status=Status.DECLINED).count(),
    )


def note_dry_run(rule: AutoApproval) -> None:
    with writing():
        stored = AutoApproval.current()
        stored.tried, stored.tried_at = [rule.min_score, rule.min_precision], timezone.now()
        stored.save()


def turn_on() -> AutoApproval:
    """Adopt the settings of the last dry run, so that nobody turns on what they have not seen."""
    with writing():
        rule = AutoApproval.current()
        if not rule.tried_at or timezone.now() - rule.tried_at > _DRY_RUN_HOLDS:
            raise ReviewError(
                "Auto-approval needs a dry run from the last 24 hours. "
                "Run `smallprint auto-approve dry-run`, and read what it would do."
            )
        rule.enabled, (rule.min_score, rule.min_precision) = True, rule.tried
        rule.save()
    return rule


def turn_off() -> None:
    with writing():
        AutoApproval.objects.update(enabled=False, tried_at=None)


def approve_due(catalogue: Catalogue) -> int:
    """Apply the rule if it is on. A tenth of each Case's approvals still go to curators."""
    with writing():
        if not (rule := AutoApproval.current()).enabled:
            return 0
        points, by_case = propose(rule, catalogue).points, defaultdict[object, list[int]](list)
        for point in points:
            by_case[point.case_id].append(point.pk)
        for keys in by_case.values():
            _move(keys, Review.Action.MACHINE_APPROVE, Status.PENDING, Status.MACHINE_APPROVED)
            sample = random.sample(keys, math.ceil(MACHINE_APPROVALS_SAMPLED * len(keys)))
            Point.objects.filter(pk__in=sample).update(second_look=True)
    return len(points)


def revoke_all(reviewer: str | None = None) -> int:
    """Make every machine-approved Point pending and turn the rule off. Curators' decisions stay."""
    with writing():
        turn_off()
        keys = list(machine_approved().values_list("pk", flat=True))
        _move(keys, Review.Action.REVOKE, Status.MACHINE_APPROVED, Status.PENDING, reviewer)
        # Otherwise an undo would bring back the approval that a curator's decision had replaced.
        Verdict.objects.exclude(replaces=None).update(replaces=None)
    return len(keys)


def _move(
    keys: Sequence[int], action: str, before: str, after: str, reviewer: str | None = None
) -> None:
    now = timezone.now()
    event = {"action": action, "status_before": before, "status_after": after, "created_at": now}
    for batch in batches(keys, 2_000):
        # Leave `updated_at` alone, so that a decision from ToS;DR never looks older than the
        # machine's.
        Point.objects.filter(pk__in=batch).update(status=after, second_look=False)
        Review.objects.bulk_create(Review(point_id=k, reviewer=reviewer, **event) for k in batch)

"""How the review is going: agreement, approval rates, and a count for each day."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

from django.db import models
from django.db.models import Count, Exists, OuterRef, Q, When
from django.utils import timezone

from smallprint.cases import RATINGS_WORST_FIRST
from smallprint.store.models import (
    Case,
    DailyCount,
    Document,
    Point,
    Reason,
    Service,
    Status,
    Verdict,
)
from smallprint.store.models.services import DELETED
from smallprint.store.review.grades import is_reviewed, live_points, live_services
from smallprint.store.writing import writing

# Each band of scores starts at one of these, and ends before the next.
SCORE_FLOORS = (0.0, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95)
# Each key says how many coders chose each value, and maps to the number of units coded that way.
Codings = Mapping[tuple[int, ...], int]


@dataclass(frozen=True)
class Agreement:
    alpha: float | None
    points: int
    unanimous: int


@dataclass
class Outcomes:
    """`redundant` Points were duplicates or had a better quote, so the rate leaves them out."""

    approved: int = 0
    wrong: int = 0
    redundant: int = 0

    @property
    def judged(self) -> int:
        return self.approved + self.wrong

    @property
    def rate(self) -> float | None:
        return self.approved / self.judged if self.judged else None


@dataclass(frozen=True)
class Approvals:
    overall: Outcomes
    by_case: dict[int, Outcomes]
    by_score: dict[float, Outcomes]


def krippendorff_alpha(codings: Codings) -> float | None:
    """Return alpha for nominal data.

    It is None unless the units with at least two coders have at least two different values among
    them.
    """
    totals, observed = Counter[int](), 0.0
    for votes, units in codings.items():
        if (coders := sum(votes)) > 1:
            observed += units * (coders**2 - sum(n**2 for n in votes)) / (coders - 1)
            totals.update({value: units * n for value, n in enumerate(votes)})
    expected = totals.total() ** 2 - sum(n**2 for n in totals.values())
    return 1 - (totals.total() - 1) * observed / expected if expected else None


def agreement() -> dict[str, Agreement]:
    """Measure agreement on approving or declining, under "all" and then under each rating."""
    verdicts = Verdict.objects.values("point").annotate(n=Count("*"))
    repeated = Verdict.objects.filter(point__in=verdicts.filter(n__gt=1).values("point"))
    points = repeated.values_list("point", "point__case__classification").annotate(
        yes=Count("pk", filter=Q(approves=True)), no=Count("pk", filter=Q(approves=False))
    )
    groups = {name: Counter[tuple[int, ...]]() for name in ("all", *RATINGS_WORST_FIRST)}
    for _, rating, yes, no in points:
        groups["all"][yes, no] += 1
        groups[rating if rating in RATINGS_WORST_FIRST else "neutral"][yes, no] += 1
    return {
        name: Agreement(
            krippendorff_alpha(codings),
            points=codings.total(),
            unanimous=sum(units for votes, units in codings.items() if 0 in votes),
        )
        for name, codings in groups.items()
    }


def approvals() -> Approvals:
    """Count the outcomes. An imported decline has no reason, so it counts as wrong."""
    statuses = (Status.APPROVED, Status.APPROVED_NOT_FOUND, Status.DECLINED)
    floor = models.Case(
        *(When(ml_score__gte=floor, then=floor) for floor in reversed(SCORE_FLOORS))
    )
    groups = Point.objects.filter(status__in=statuses).values_list(
        "case", floor, "status", "decline_reason"
    )
    overall, by_case = Outcomes(), defaultdict[int, Outcomes](Outcomes)
    by_score = {floor: Outcomes() for floor in SCORE_FLOORS}
    for case, band, status, reason, n in groups.annotate(n=Count("*")):
        for outcomes in filter(None, (overall, case and by_case[case], by_score.get(band))):
            if status != Status.DECLINED:
                outcomes.approved += n
            elif reason in (Reason.DUPLICATE, Reason.BETTER_QUOTE):
                outcomes.redundant += n
            else:
                outcomes.wrong += n
    return Approvals(overall, dict(by_case), by_score)


def count_today() -> DailyCount:
    """Count without saving. A graded Service is one whose page shows a reviewed letter."""
    # Subtracting the few deleted and retired Points avoids a join for every pending Point.
    hidden = Point.objects.filter(
        Q(service__in=Service.objects.filter(status=DELETED))
        | Q(document__in=Document.objects.filter(status=DELETED))
        | Q(case__in=Case.objects.retired())
    ).aggregate(pending=Count("pk", filter=Q(status=Status.PENDING)))
    counting = live_points().filter(
        service=OuterRef("pk"),
        status=Status.APPROVED,
        case__classification__in=("good", "bad", "blocker"),
    )
    return DailyCount(
        day=timezone.now().date(),
        pending=Point.objects.filter(status=Status.PENDING).count() - hidden["pending"],
        services=live_services().count(),
        graded=live_services().filter(is_reviewed()).filter(Exists(counting)).count(),
    )


def note_today(today: DailyCount | None = None) -> None:
    """Save this count, or a fresh one, in place of the day's last."""
    today = today or count_today()
    numbers = {"pending": today.pending, "services": today.services, "graded": today.graded}
    if not DailyCount.objects.filter(day=today.day, **numbers).exists():
        with writing():
            DailyCount.objects.update_or_create(day=today.day, defaults=numbers)

"""Reviewed grades, which count approved Points only, as ToS;DR does."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from django.db.models import Count, Exists, OuterRef, Q, QuerySet

from smallprint.cases import RATINGS_WORST_FIRST
from smallprint.grading import Letter, grade_letter
from smallprint.store.models import Case, Point, Service, Status
from smallprint.store.models.services import DELETED

APPROVALS_TO_GRADE = 20
BY_CURATORS, WITH_MACHINE = (Status.APPROVED,), (Status.APPROVED, Status.MACHINE_APPROVED)


def live_services() -> QuerySet[Service]:
    return Service.objects.exclude(status=DELETED)


def live_points() -> QuerySet[Point]:
    points = Point.objects.exclude(document__status=DELETED).exclude(service__status=DELETED)
    return points.exclude(case__in=Case.objects.retired())


def is_reviewed() -> Q:
    """Return a filter for the Services whose reviewed grade may be shown."""
    approved = live_points().filter(service=OuterRef("pk"), status=Status.APPROVED)
    enough = approved.values("service").annotate(n=Count("*")).filter(n__gte=APPROVALS_TO_GRADE)
    return Q(is_comprehensively_reviewed=True) | Q(Exists(enough))


def approved_ratings(
    services: Collection[int] | None = None, statuses: Collection[str] = BY_CURATORS
) -> dict[int, Counter[str]]:
    """Count the approved Points of these Services (by key), or of all, by rating."""
    points = live_points().filter(status__in=statuses, service__isnull=False)
    if services is not None:
        points = points.filter(service__in=services)
    counts = defaultdict[int, Counter[str]](Counter)
    for service, rating, n in points.values_list("service", "case__classification").annotate(
        n=Count("*")
    ):
        counts[service][rating or "neutral"] += n
    return counts


def reviewed_grades(services: Collection[Service]) -> dict[int, Letter | None]:
    """Return each Service's letter by its key: None until it is reviewed, or if nothing counts."""
    counts = approved_ratings(
        [service.pk for service in services] if len(services) <= 500 else None
    )
    return {service.pk: published_letter(service, counts[service.pk]) for service in services}


def assisted_grade(service: Service) -> Letter | None:
    """Return the letter with machine approvals counted, or None if the Service has none of them."""
    if not live_points().filter(service=service, status=Status.MACHINE_APPROVED).exists():
        return None
    return published_letter(service, approved_ratings([service.pk], WITH_MACHINE)[service.pk])


def published_letter(service: Service, ratings: Counter[str]) -> Letter | None:
    enough = service.is_comprehensively_reviewed or ratings.total() >= APPROVALS_TO_GRADE
    return letter_of(ratings) if enough else None


def letter_of(ratings: Counter[str]) -> Letter | None:
    return grade_letter(ratings["good"], ratings["bad"], ratings["blocker"])


@dataclass(frozen=True)
class Outlook:
    """How a Service's undecided Points could affect its grade.

    `best` and `worst` allow for every one of them. `repeats` have Cases that another Point covers.
    If they are declined, as expected, approving all of `decisive` gives the grade `settled`,
    whatever happens to `others`.
    """

    best: Letter | None
    worst: Letter | None
    settled: Letter | None
    decisive: list[Point]
    others: list[Point]
    repeats: list[Point]


def outlook(approved: Iterable[Point], undecided: Iterable[Point]) -> Outlook:
    approved = list(approved)
    have, covered = Counter(map(rating_of, approved)), {point.case_id for point in approved}
    fresh, repeats = list[Point](), list[Point]()
    for point in sorted(undecided, key=lambda point: (point.position, point.pk)):
        (repeats if point.case_id in covered else fresh).append(point)
        covered.add(point.case_id)
    best, worst = _extremes(have, Counter(map(rating_of, fresh + repeats)))
    # Set aside each Point that cannot change the grade, starting with the least likely.
    decisive, optional = Counter(map(rating_of, fresh)), Counter[str]()
    settled, others = letter_of(have + decisive), []
    for point in reversed(fresh):
        one = Counter([rating_of(point)])
        if _extremes(have + decisive - one, optional + one) == (settled, settled):
            decisive, optional = decisive - one, optional + one
            others.append(point)
    needed = sorted((point for point in fresh if point not in others), key=worst_first)
    rest = sorted((point for point in fresh if point in others), key=worst_first)
    return Outlook(best, worst, settled, needed, rest, repeats)


def rating_of(point: Point) -> str:
    rating = point.case.classification if point.case else None
    return rating if rating in RATINGS_WORST_FIRST else "neutral"


def worst_first(point: Point) -> int:
    return RATINGS_WORST_FIRST.index(rating_of(point))


def _extremes(sure: Counter[str], maybe: Counter[str]) -> tuple[Letter | None, Letter | None]:
    good = Counter(good=maybe["good"])
    return letter_of(sure + good), letter_of(sure + maybe - good)

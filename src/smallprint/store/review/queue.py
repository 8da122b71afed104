"""The Points that await a curator, highest score first or as `triage` ordered them."""

import heapq
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet

from smallprint.batching import batches
from smallprint.store.models import Case, Point, Service, Status, Triage, Verdict
from smallprint.store.models.services import DELETED
from smallprint.store.review.grades import WITH_MACHINE, is_reviewed, live_points
from smallprint.store.review.search import search_services
from smallprint.store.texts import with_languages

# A place in the queue is the `position` of a Point (or of its Triage) and the Point's key.
Place = tuple[float, int]


@dataclass(frozen=True, kw_only=True)
class Filters:
    """`service` is a public id. `unscored` selects only the Points that people made."""

    case: int | None = None
    topic: int | None = None
    rating: str | None = None
    service: int | None = None
    min_score: float | None = None
    max_score: float | None = None
    unscored: bool = False
    triaged: bool = False


def waiting(reviewer: str, filters: Filters, count: int, after: Place | None = None) -> list[Place]:
    """Return the places of pending Points and of those due a second look.

    The two are mixed, so that a curator cannot tell them apart.
    """
    points = _matching(reviewer, filters)
    if filters.triaged:
        return _first_places(_triage_of(points), count, after)
    # Query the two kinds separately, so that each reads one index in order.
    kinds = (points.filter(status=Status.PENDING), points.filter(second_look__in=[True]))
    return list(islice(heapq.merge(*(_first_places(kind, count, after) for kind in kinds)), count))


def to_deal(reviewer: str, filters: Filters, count: int, after: Place | None) -> list[Place]:
    """Return what is `waiting` for a curator who goes through the queue one Point at a time.

    A Point that has moved up may now be behind the curator, so it is also dealt at its old place.
    """
    places = waiting(reviewer, filters, count, after)
    if filters.triaged and after:
        rows = _triage_of(_matching(reviewer, filters))
        places += _first_places(rows, count, after, "former_position")
    return sorted(places)[:count]


def place_of(point: Point, filters: Filters) -> Place:
    if not filters.triaged:
        return point.position, point.pk
    # A Point that has not been triaged comes before all the rest.
    return Triage.objects.filter(pk=point.pk).values_list("position", "pk").first() or (-1.0, 0)


def points_at(places: list[Place], *related: str) -> list[Point]:
    keys = [key for _, key in places]
    points = with_languages(
        Point.objects.select_related("case", "service", "document", *related)
    ).in_bulk(keys)
    return [points[key] for key in keys]


def services_waiting(reviewed: bool) -> Iterator[Service]:
    """Yield the Services that have work left, most popular first.

    That is pending Points or, for a Service that is not reviewed, approvals that await the mark.
    """
    statuses = (Status.PENDING,) if reviewed else (Status.PENDING, *WITH_MACHINE)
    work = Exists(live_points().filter(status__in=statuses, service=OuterRef("pk")))
    wanted = Service.objects.filter(work, is_reviewed() if reviewed else ~is_reviewed())
    # Query in batches, or the database would count every Service's Points before sorting.
    for keys in batches(search_services("").keys, 200):
        found = wanted.in_bulk(keys)
        yield from (found[key] for key in keys if key in found)


def disagreements() -> QuerySet[Point]:
    """Return the Points on which curators differ, until a majority has settled them."""
    verdicts = Verdict.objects.filter(point=OuterRef("pk")).values("point")
    counted = verdicts.annotate(cast=Count("pk"), approvals=Count("pk", filter=Q(approves=True)))
    tied = Exists(counted.filter(cast=2 * F("approvals")))
    unsettled = Q(status=Status.PENDING) | Q(tied, status__in=(Status.APPROVED, Status.DECLINED))
    return live_points().filter(unsettled, disputed__in=[True])


def _triage_of(points: QuerySet[Point]) -> QuerySet[Triage]:
    # Query from the Triage table, so that its index is read in order.
    due = points.filter(Q(status=Status.PENDING) | Q(second_look=True), pk=OuterRef("pk"))
    return Triage.objects.filter(Exists(due))


def _first_places(
    rows: QuerySet[Point] | QuerySet[Triage],
    count: int,
    after: Place | None,
    column: str = "position",
) -> list[Place]:
    if after:
        position, key = after
        # The Point at that place may have moved down since, but it does not follow itself.
        passed = Q(**{column: position}, pk__lt=key) | Q(pk=key)
        rows = rows.filter(**{f"{column}__gte": position}).exclude(passed)
    return list(rows.order_by(column, "pk").values_list(column, "pk")[:count])


def _matching(reviewer: str, filters: Filters) -> QuerySet[Point]:
    points = (
        Point.objects.exclude(author=reviewer)
        .exclude(Exists(Verdict.objects.filter(point=OuterRef("pk"), reviewer=reviewer)))
        .exclude(Q(service__status=DELETED) | Q(document__status=DELETED))
        .exclude(case__in=Case.objects.retired())
    )
    of_case = {"pk": filters.case, "topic": filters.topic, "classification": filters.rating}
    if of_case := {name: value for name, value in of_case.items() if value}:
        points = points.filter(
            case__in=list(Case.objects.filter(**of_case).values_list("pk", flat=True))
        )
    if filters.service is not None:
        points = points.filter(service__public_id=filters.service)
    if filters.unscored:
        return points.filter(position__gt=0)
    if filters.min_score is not None:
        points = points.filter(position__lte=-filters.min_score)
    if filters.max_score is not None:
        points = points.filter(position__range=(-filters.max_score, 0))
    return points

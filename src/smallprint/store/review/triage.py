"""Keep an order of the pending Points by their chance of changing a grade."""

from collections import defaultdict

from django.db.models import QuerySet

from smallprint.analysis.triage import Claim, Placing, approval_chance, place_claims, without_effect
from smallprint.batching import batches
from smallprint.store.models import Point, Status, Triage
from smallprint.store.review.grades import live_points
from smallprint.store.writing import writing

_SERVICES_AT_ONCE = 200


def pending_points() -> QuerySet[Point]:
    return live_points().filter(status=Status.PENDING)


def triaged() -> QuerySet[Point]:
    return pending_points().filter(triage__isnull=False).order_by("triage__position", "pk")


def has_untriaged() -> bool:
    # The query has two steps, so that the first reads only indexes.
    new = Point.objects.filter(status=Status.PENDING, triage=None).values("pk")
    return live_points().filter(pk__in=new).exists()


def triage_pending() -> None:
    """Order the Points a few Services at a time, so that curators' writes are not held up."""
    with writing():
        Triage.objects.exclude(point__status=Status.PENDING).filter(
            point__second_look=False
        ).delete()
    services = list(pending_points().values_list("service", flat=True).distinct())
    for keys in batches(filter(None, services), _SERVICES_AT_ONCE):
        by_service = _claims(live_points().filter(service__in=keys))
        _save([place for claims in by_service for place in place_claims(claims)])
    # A Point without a Service cannot be a duplicate or change a grade.
    for claims in _claims(pending_points().filter(service=None)):
        _save([without_effect(claim) for claim in claims])


def _claims(points: QuerySet[Point]) -> list[list[Claim]]:
    claims = defaultdict[int | None, list[Claim]](list)
    for service, key, case, rating, status, *audit in points.filter(
        status__in=(Status.PENDING, Status.APPROVED)
    ).values_list(
        *("service", "pk", "case", "case__classification", "status"),
        *("audit__score", "audit__threshold", "audit__probability"),
    ):
        chance = approval_chance(*audit)
        claims[service].append(Claim(key, case, rating or "", status == Status.APPROVED, chance))
    return list(claims.values())


def _save(placings: list[Placing]) -> None:
    places = [
        Triage(point_id=p.key, position=p.position, chance=p.chance, duplicate_of_id=p.duplicate_of)
        for p in placings
    ]
    with writing():
        Triage.objects.bulk_create(
            places,
            batch_size=2_000,
            update_conflicts=True,
            unique_fields=["point"],
            update_fields=["position", "chance", "duplicate_of"],
        )

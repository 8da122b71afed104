"""Keep an order of the undecided Points by their chance of changing a grade."""

from collections import defaultdict
from collections.abc import Collection

from django.db.models import F, Q, QuerySet

from smallprint.analysis.triage import Claim, Placing, approval_chance, place_claims, without_effect
from smallprint.batching import batches
from smallprint.store.models import Point, Status, Triage
from smallprint.store.models.services import DELETED
from smallprint.store.review.grades import WITH_MACHINE, live_points
from smallprint.store.writing import writing
from smallprint.text.markup import clean

_SERVICES_AT_ONCE = 200
_PENDING = Q(status=Status.PENDING)
_SAMPLED = Q(status=Status.MACHINE_APPROVED, second_look=True)


def undecided_points() -> QuerySet[Point]:
    """Return the pending Points, and the machine approvals that were sampled for a curator."""
    return live_points().filter(_PENDING | _SAMPLED)


def triaged() -> QuerySet[Point]:
    return undecided_points().filter(triage__isnull=False).order_by("triage__position", "pk")


def has_untriaged() -> bool:
    # Each query has two steps, so that the first reads only indexes.
    kinds = (Point.objects.filter(kind, triage=None).values("pk") for kind in (_PENDING, _SAMPLED))
    return any(live_points().filter(pk__in=new).exists() for new in kinds)


def duplicates() -> QuerySet[Triage]:
    """Return the places of the Points that still repeat their leader.

    An import or a change of text can take a leader away between two runs of `triage`.
    """
    return Triage.objects.filter(
        duplicate_of__status__in=(Status.PENDING, *WITH_MACHINE),
        duplicate_of__case=F("point__case"),
    ).exclude(duplicate_of__document__status=DELETED)


def triage_pending() -> None:
    """Order the Points a few Services at a time, so that curators' writes are not held up."""
    with writing():
        Triage.objects.exclude(point__status=Status.PENDING).filter(
            point__second_look=False
        ).delete()
    services = list(undecided_points().values_list("service", flat=True).distinct())
    for keys in batches(filter(None, services), _SERVICES_AT_ONCE):
        by_service = _claims(live_points().filter(service__in=keys))
        _save([place for claims in by_service for place in place_claims(claims)], {})
    # A Point without a Service cannot be a duplicate or change a grade.
    for claims in _claims(undecided_points().filter(service=None)):
        _save([without_effect(claim) for claim in claims], {})


def regroup(service: int | None, cases: Collection[int | None]) -> None:
    """Place a Service's Points for these Cases again, if triaged, since another may lead them now.

    Its other Points keep their places, so that the order shifts little under curators' feet.
    """
    if not service:
        return
    points = live_points().filter(service=service)
    group = set(points.filter(_PENDING | _SAMPLED, case__in=cases).values_list("pk", flat=True))
    if not (old := Triage.objects.in_bulk(group)):
        return
    placings = [p for claims in _claims(points) for p in place_claims(claims) if p.key in group]
    furthest = {key: max(t.position, t.former_position or t.position) for key, t in old.items()}
    moved_up = (p.key for p in placings if p.position < furthest.get(p.key, p.position))
    _save(placings, {key: furthest[key] for key in moved_up})


def _claims(points: QuerySet[Point]) -> list[list[Claim]]:
    claims = defaultdict[int | None, list[Claim]](list)
    for service, key, case, rating, status, quote, score, threshold, probability in points.filter(
        _PENDING | _SAMPLED | Q(status=Status.APPROVED)
    ).values_list(
        *("service", "pk", "case", "case__classification", "status", "quote_text"),
        *("audit__score", "audit__threshold", "audit__probability"),
    ):
        # Without a quote, a Point proves nothing as it stands.
        quoted = score is not None or clean(quote or "")
        chance = approval_chance(score, threshold, probability) if quoted else 0.0
        approved, sampled = status == Status.APPROVED, status == Status.MACHINE_APPROVED
        claims[service].append(Claim(key, case, rating or "", approved, chance, sampled))
    return list(claims.values())


def _save(placings: list[Placing], former_positions: dict[int, float]) -> None:
    places = [
        Triage(
            point_id=p.key,
            position=p.position,
            former_position=former_positions.get(p.key),
            chance=p.chance,
            duplicate_of_id=p.duplicate_of,
        )
        for p in placings
    ]
    with writing():
        Triage.objects.bulk_create(
            places,
            batch_size=2_000,
            update_conflicts=True,
            unique_fields=["point"],
            update_fields=["position", "former_position", "chance", "duplicate_of"],
        )

"""What became of each site of a crawl, and when to try it again."""

from collections import Counter
from collections.abc import Mapping
from datetime import timedelta

from django.db.models import Count, Min, QuerySet
from django.utils import timezone

from smallprint.store.models import CrawledSite, Outcome, Service

# The wait after each failure in a row that may soon pass. The first ends with the next crawl.
_BACK_OFF = (timedelta(0), *(timedelta(hours=hours) for hours in (1, 24, 7 * 24, 30 * 24)))
MAY_PASS = (Outcome.INCOMPLETE, Outcome.RATE_LIMITED, Outcome.UNREACHABLE, Outcome.FAILED)
_SETTLED = (Outcome.ADDED, Outcome.SAME_SERVICE, Outcome.STORED)
_WAIT_AFTER_A_CLEAR_NO = timedelta(days=30)
_LONGEST_CAUSE = 500


def is_due(site: CrawledSite, *, early: bool = False) -> bool:
    """`early` skips our own back-off, but never a wait that the site asked for."""
    if site.retry_at is None:
        return False
    return site.retry_at <= timezone.now() or (early and site.outcome != Outcome.RATE_LIMITED)


def note_outcome(
    site: CrawledSite,
    outcome: Outcome,
    cause: str,
    service: Service | None = None,
    stay_away: float = 0,
) -> None:
    """Save a try. `stay_away` is the seconds that the site asked for. Call this in `writing`."""
    site.tries = site.tries + 1 if outcome in MAY_PASS and site.outcome in MAY_PASS else 1
    site.outcome, site.cause = outcome, cause[:_LONGEST_CAUSE]
    site.service, site.tried_at = service, timezone.now()
    wait = _wait_after(outcome, site.tries)
    site.retry_at = None if wait is None else site.tried_at + max(wait, timedelta(0, stay_away))
    site.save()
    if service and site.rank and (service.rank is None or site.rank < service.rank):
        service.rank = site.rank
        Service.objects.filter(pk=service.pk).update(rank=site.rank)


def _wait_after(outcome: Outcome, tries: int) -> timedelta | None:
    if outcome in _SETTLED:
        return None
    if outcome == Outcome.NOT_PUBLIC:
        return timedelta(0)  # Nothing was asked of the site, and the next crawl may have no guard.
    if outcome in MAY_PASS:
        return _BACK_OFF[min(tries, len(_BACK_OFF)) - 1]
    return _WAIT_AFTER_A_CLEAR_NO


def change_ranks(ranks: Mapping[CrawledSite, int]) -> None:
    """Take a newer list's ranks. Call this inside `writing`."""
    for site, rank in ranks.items():
        CrawledSite.objects.filter(pk=site.pk).update(rank=rank)
    sites = CrawledSite.objects.filter(service__in={site.service_id for site in ranks} - {None})
    for service, best in sites.values_list("service").annotate(Min("rank")):
        Service.objects.filter(pk=service).update(rank=best)


def count_outcomes() -> Counter[str]:
    return Counter(dict(CrawledSite.objects.values_list("outcome").annotate(Count("pk"))))


def labelled(counts: Mapping[str, int]) -> dict[Outcome, int]:
    """Return the counts that are not zero, successes first."""
    return {outcome: counts[outcome] for outcome in Outcome if counts.get(outcome)}


def latest_with(outcome: Outcome) -> QuerySet[CrawledSite]:
    return CrawledSite.objects.filter(outcome=outcome).select_related("service").order_by("-pk")

"""Say which alerts each destination is still owed, and note those that it is not."""

from collections.abc import Iterable
from datetime import timedelta

from django.db.models import F, Min, QuerySet
from django.utils import timezone

from smallprint.store.changes import watched_changes
from smallprint.store.models import (
    Change,
    Document,
    SettledAlert,
    Subscription,
    TextChange,
    UnreadableSpell,
)
from smallprint.store.writing import writing

_MOST_BACKLOG = timedelta(days=7)


def subscribe(fingerprint: str) -> Subscription:
    """A new destination starts with the recent changes that no refresh has reported yet."""
    with writing():
        now = timezone.now()
        recent = TextChange.objects.filter(watched=True, created_at__gte=now - _MOST_BACKLOG)
        first = recent.exclude(change__reported=True).aggregate(at=Min("created_at"))["at"]
        defaults = {"since": first or now}
        return Subscription.objects.get_or_create(fingerprint=fingerprint, defaults=defaults)[0]


def unsettled_changes(subscription: Subscription) -> QuerySet[Change]:
    news = watched_changes().filter(flip=False, created_at__gte=subscription.since)
    return news.exclude(settled__subscription=subscription)


def unsettled_spells(subscription: Subscription, refreshes: int) -> QuerySet[UnreadableSpell]:
    """Return the spells that have lasted this many refreshes, and are not over."""
    unreadable = Document.objects.live().filter(service__isnull=False).exclude(problem="")
    spells = UnreadableSpell.objects.filter(document__in=unreadable, refreshes__gte=refreshes)
    spells = spells.exclude(settled__subscription=subscription)
    return spells.select_related("document__service").order_by("document__service", "document")


def settle(subscription: Subscription, subjects: Iterable[Change | UnreadableSpell]) -> None:
    with writing():
        for subject in subjects:
            if isinstance(subject, Change):
                SettledAlert.objects.create(subscription=subscription, change=subject)
            # Another refresh may have ended the spell while its alert was being sent.
            elif UnreadableSpell.objects.filter(pk=subject.pk).exists():
                SettledAlert.objects.create(subscription=subscription, spell=subject)


def note_problem(document: Document, problem: str) -> None:
    """Set why a refresh could not read the Document, or "". Call this inside `writing`."""
    spell = UnreadableSpell.objects.filter(document=document)
    # `add` ends a spell too, and does so by clearing the problem.
    if not (problem and document.problem):
        spell.delete()
    if problem and not spell.update(refreshes=F("refreshes") + 1):
        UnreadableSpell.objects.create(document=document, since=timezone.now(), refreshes=1)
    document.problem = problem

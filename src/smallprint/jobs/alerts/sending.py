"""Send each destination the alerts that it is owed."""

import logging
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from smallprint.jobs.alerts.channel import Channel
from smallprint.jobs.alerts.destinations import Destination
from smallprint.jobs.alerts.messages import Message, change_message, unreadable_message
from smallprint.store import alerts
from smallprint.store.changes import changes_of
from smallprint.store.models import Change, Service, UnreadableSpell
from smallprint.store.naming import services_named

# A server that is down takes seconds to fail, so the remaining alerts wait for the next refresh.
_MOST_FAILURES_IN_A_ROW = 3
_log = logging.getLogger(__name__)


class _Alert(NamedTuple):
    """`message` is None if the destination's filters leave the alert out."""

    subjects: Sequence[Change | UnreadableSpell]
    message: Message | None


class Subscriber:
    """Make it before documents are read, because a new destination gets only later changes."""

    def __init__(self, channel: Channel, site: str) -> None:
        """`site` is the web app's address, or "" if it has none."""
        self._channel, self._destination, self._site = channel, channel.destination, site
        self._subscription = alerts.subscribe(self._destination.fingerprint)
        self._services = followed_services(self._destination)

    def send_owed(self) -> Counter[str]:
        """Return how many were "sent" and are "unsent". Call this inside `refreshing.reporting`.

        An alert is noted after it is sent, so a kill in between repeats it rather than loses it.
        """
        counts, failures = Counter[str](), 0
        for subjects, message in [*self._of_changes(), *self._of_spells()]:
            if message:
                sent = failures < _MOST_FAILURES_IN_A_ROW and self._channel.send(message)
                counts["sent" if sent else "unsent"] += 1
                failures = 0 if sent else failures + 1
                if not sent:
                    continue
            alerts.settle(self._subscription, subjects)
        return counts

    def _of_changes(self) -> Iterator[_Alert]:
        for change in alerts.unsettled_changes(self._subscription):
            changes, message = changes_of(change), None
            matters = any(edit.is_at_least(self._destination.importance) for edit in changes.edits)
            if matters and self._follows(change.service):
                link = self._link(f"/changes/{change.pk}/")
                message = change_message(_name(change.service), changes, link)
            yield _Alert([change], message)

    def _of_spells(self) -> Iterator[_Alert]:
        if not (refreshes := self._destination.unreadable_after):
            return
        lasting = alerts.unsettled_spells(self._subscription, refreshes)
        for service, group in groupby(lasting, lambda spell: spell.document.service):
            if service and self._follows(service):
                spells, link = list(group), self._link(f"/services/{service.public_id}/")
                problems = list(map(_problem, spells))
                yield _Alert(spells, unreadable_message(_name(service), problems, link))

    def _follows(self, service: Service) -> bool:
        return self._services is None or service in self._services

    def _link(self, path: str) -> str:
        return self._site and self._site + path


def followed_services(destination: Destination) -> set[Service] | None:
    """Return None for all. An unknown name is only logged, since others' alerts must still go."""
    found = {name: services_named(name) for name in destination.services}
    for name in (name for name, services in found.items() if not services):
        _log.warning('%s: No service is named "%s". Check the name, or add it.', destination, name)
    return {service for services in found.values() for service in services} if found else None


def _name(service: Service) -> str:
    return (service.name or "").strip() or f"No. {service.public_id}"


def _problem(spell: UnreadableSpell) -> str:
    document = spell.document
    name = (document.name or "").strip() or f"No. {document.public_id}"
    times = f"{spell.refreshes} refresh{'es' * (spell.refreshes != 1)} in a row"
    return f"“{name}” has failed {times}, since {spell.since:%Y-%m-%d}. {document.problem}"

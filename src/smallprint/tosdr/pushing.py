"""Send Points at most once, since a repeated POST makes a duplicate that nobody can delete."""

import logging
import time
from collections import Counter
from collections.abc import Iterator

from django.utils import timezone

from smallprint.errors import BackendError
from smallprint.report import Level
from smallprint.store.models import Submission
from smallprint.store.writing import writing
from smallprint.tosdr import settings
from smallprint.tosdr.api import POINTS, Api, Item
from smallprint.tosdr.offers import Inspector, ObstacleError, Offer, best_first
from smallprint.tosdr.replies import ServerError, UncertainError

SENT, TO_SEND = "sent", "to send"
FAILURES = REFUSED, LOST, UNCONFIRMED = "refused", "lost", "unconfirmed"
# How long a Point is given to show up before it counts as lost.
SECONDS_AFTER_ERROR, SECONDS_AFTER_SILENCE = 10.0, 180.0
_ATTEMPTS, _LOSSES_IN_AN_OUTAGE = 3, 2

log = logging.getLogger(__name__)


class Submissions:
    """The attempts to send Points to one backend. Methods take a Point's local key."""

    def __init__(self, backend: str) -> None:
        self._backend, self._all = backend, Submission.objects.filter(backend=backend)

    def has(self, point: int) -> bool:
        return self._all.filter(point=point).exists()

    def age(self, point: int) -> float:
        return (timezone.now() - self._all.get(point=point).attempted_at).total_seconds()

    def note_attempt(self, point: int) -> None:
        with writing():
            now = {"attempted_at": timezone.now()}
            Submission.objects.update_or_create(point_id=point, backend=self._backend, defaults=now)

    def confirm(self, point: int) -> None:
        with writing():
            self._all.filter(point=point).update(confirmed=True)

    def forget(self, point: int) -> None:
        with writing():
            self._all.filter(point=point).delete()


class Push:
    def __init__(self, api: Api, *, confirmed: bool) -> None:
        self.outcomes: Counter[str] = Counter()
        self._submissions = Submissions(api.connection.url)
        self._connection, self._inspector = api.connection, Inspector(api)
        self._confirmed = confirmed

    def run(self, limit: int, lowest: Level, *, all_languages: bool = False) -> Iterator[Offer]:
        """Yield each Point once it is sent or, in a dry run, would be."""
        taken: set[tuple[int, int]] = set()
        for offer in best_first(self._connection.url, lowest, all_languages=all_languages):
            if len(taken) >= limit:
                return
            if (place := (offer.service_id, offer.case_id)) in taken:
                continue
            try:
                outcome = self._deliver(offer) if self._confirmed else self._rehearse(offer)
            except ObstacleError as obstacle:
                outcome = str(obstacle)
            self.outcomes[outcome] += 1
            if outcome in (SENT, TO_SEND, *FAILURES):
                taken.add(place)
            if outcome in (SENT, TO_SEND):
                yield offer
            if self.outcomes[LOST] + self.outcomes[UNCONFIRMED] == _LOSSES_IN_AN_OUTAGE:
                raise BackendError("The backend is not taking Points. Push again later.")

    def _rehearse(self, offer: Offer) -> str:
        self._inspector.locate(offer)
        return TO_SEND

    def _deliver(self, offer: Offer) -> str:
        if self._submissions.has(offer.key) and self._shows_up(offer, SECONDS_AFTER_SILENCE):
            return self._confirm(offer, "found to have arrived earlier")
        location = self._inspector.locate(offer)
        for _ in range(_ATTEMPTS):
            try:
                return self._send(offer, location)
            except _MaybeSentError as doubt:
                log.warning("Point %s may have arrived, so looking for it. %s", offer.id, doubt)
                self._submissions.note_attempt(offer.key)
                finished = isinstance(doubt.__cause__, ServerError)
            if self._shows_up(offer, SECONDS_AFTER_ERROR if finished else SECONDS_AFTER_SILENCE):
                return self._confirm(offer, SENT)
            try:
                location = self._inspector.locate(offer)
            except ObstacleError:
                return UNCONFIRMED
        self._submissions.forget(offer.key)
        return LOST

    def _send(self, offer: Offer, location: Item) -> str:
        body = location | {
            "case_id": offer.case_id,
            "user_id": settings.user_id(),
            "document_id": offer.document_id,
            "service_id": offer.service_id,
            "analysis": f"Created by Docbot version {offer.model}",
            "quote_text": offer.quote,
            "docbot_version": offer.model,
            "ml_score": offer.score,
        }
        try:
            reply = self._connection.post_once(
                POINTS, body, lambda: self._submissions.note_attempt(offer.key)
            )
        except UncertainError as error:
            raise _MaybeSentError(error) from error
        except BackendError:
            self._submissions.forget(offer.key)
            raise
        if reply.status == 201:
            return self._confirm(offer, SENT)
        if reply.status < 300 or reply.status in (302, 303, 408):
            raise _MaybeSentError(f"{reply.summary}.")
        self._submissions.forget(offer.key)
        if reply.status not in (400, 409, 413, 422):
            raise reply.error()
        log.warning("Point %s was refused: %s.", offer.id, reply.summary)
        return REFUSED

    def _shows_up(self, offer: Offer, patience: float) -> bool:
        """Look until `patience` seconds after the attempt, and once more after that."""
        interval = 1.0
        while True:
            left = patience - self._submissions.age(offer.key)
            if (found := self._inspector.has(offer)) or left <= 0:
                return found
            log.info("Giving Point %s another %.0f s to show up.", offer.id, left)
            time.sleep(min(left, interval))
            interval *= 2

    def _confirm(self, offer: Offer, outcome: str) -> str:
        self._submissions.confirm(offer.key)
        return outcome


class _MaybeSentError(Exception):
    """The POST may have arrived. This is distinct from a failure of the reads that precede it."""

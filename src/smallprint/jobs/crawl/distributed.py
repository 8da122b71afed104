"""Have workers survey a crawl's sites. They only fetch, and the crawl itself saves."""

import logging
import time
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from functools import partial
from itertools import islice
from typing import Any, cast
from uuid import uuid4

import msgspec
from redis import Redis

from smallprint.batching import batches
from smallprint.errors import BackendError
from smallprint.jobs import queue
from smallprint.jobs.crawl.keys import Keys
from smallprint.jobs.crawl.survey import Options, Survey
from smallprint.jobs.holds import Holds
from smallprint.jobs.outages import outlasting
from smallprint.store.models import Outcome

# This keeps ten workers busy.
_SITES_OUT = 3_000
_SITES_A_TASK, _SURVEYS_AT_A_TIME = 20, 50
_DEATHS_TO_GIVE_UP = 3
_POLL_SECONDS, _CHECK_SECONDS, _PATIENCE_SECONDS = 0.1, 1, 30
_log = logging.getLogger(__name__)


@dataclass
class _Sent:
    """`quiet_since` is when the site was first seen neither queued nor held by a worker."""

    quiet_since: float | None = None
    deaths: int = 0


class DistributedSurveys:
    def __init__(self, app: Any, redis: Redis, options: Options) -> None:
        self._app, self._redis, self._options = app, redis, options
        self._keys = Keys(uuid4().hex)
        self._out: dict[str, _Sent] = {}
        self._checked = 0.0

    def __call__(self, sites: Iterator[str]) -> Iterator[list[Survey]]:
        heard = time.monotonic()
        # Workers drop the tasks of a crawl that has lost this hold, because it was killed.
        with queue.explaining_errors(), Holds(self._redis).holding(self._keys.alive):
            while self._send_more(sites):
                if surveys := outlasting(self._collect, queue.outages()):
                    yield surveys
                    heard = time.monotonic()
                    continue
                if time.monotonic() - heard > _PATIENCE_SECONDS:
                    _log.info("Waiting for workers. Start one with `smallprint worker`.")
                    heard = float("inf")
                time.sleep(_POLL_SECONDS)

    def _send_more(self, sites: Iterator[str]) -> bool:
        """Return whether any site is still out."""
        room = (_SITES_OUT - len(self._out)) // _SITES_A_TASK * _SITES_A_TASK
        for batch in batches(islice(sites, room), _SITES_A_TASK):
            self._out |= {site: _Sent() for site in batch}
            outlasting(partial(self._send, batch), queue.outages())
        return bool(self._out)

    def _send(self, sites: list[str]) -> None:
        self._app.send_task(queue.SURVEY, (self._keys.crawl, sites, asdict(self._options)))

    def _collect(self) -> list[Survey]:
        replies = cast(list[bytes] | None, self._redis.lpop(self._keys.surveys, _SURVEYS_AT_A_TIME))
        surveys = list(map(_survey_in, replies)) if replies else self._recover()
        # A site that was sent again can come back twice.
        return [survey for survey in surveys if self._out.pop(survey.site, None)]

    def _recover(self) -> list[Survey]:
        """Send again the sites that nobody has. Return the failures of those given up on."""
        now = time.monotonic()
        if now - self._checked < _CHECK_SECONDS:
            return []
        self._checked, lost, given_up = now, list[str](), list[str]()
        is_queued = bool(self._redis.llen(queue.QUEUE))
        held = cast(list[object], self._redis.mget(map(self._keys.hold, self._out)))
        started = cast(list[object], self._redis.mget(map(self._keys.started, self._out)))
        for (site, sent), is_held, has_started in zip(
            self._out.items(), held, started, strict=True
        ):
            if is_held or (is_queued and not has_started):
                sent.quiet_since = None
            elif sent.quiet_since is None:
                sent.quiet_since = now
            elif now - sent.quiet_since > queue.HOLD_SECONDS / 2:
                sent.quiet_since = None
                sent.deaths += bool(has_started)
                (given_up if sent.deaths >= _DEATHS_TO_GIVE_UP else lost).append(site)
        for batch in batches(lost, _SITES_A_TASK):
            self._redis.delete(*map(self._keys.started, batch))
            self._send(batch)
        return [
            Survey(site, Outcome.FAILED, "Each worker that took it stopped.") for site in given_up
        ]


def _survey_in(reply: bytes) -> Survey:
    survey = msgspec.json.decode(reply, type=Survey | str)
    if isinstance(survey, str):
        raise BackendError(f"A worker cannot do this crawl's work. {survey}")
    return survey

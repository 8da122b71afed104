"""A worker's part in a distributed crawl."""

import threading
from contextlib import suppress
from functools import lru_cache

import msgspec
from redis import Redis

from smallprint.errors import SmallprintError
from smallprint.jobs import queue
from smallprint.jobs.crawl import SITES_AT_ONCE
from smallprint.jobs.crawl.keys import KEPT_SECONDS, Keys
from smallprint.jobs.crawl.page_reader import PageReaders
from smallprint.jobs.crawl.shared_hosts import SharedHosts
from smallprint.jobs.crawl.survey import Options, Survey
from smallprint.jobs.crawl.surveying import Surveyor
from smallprint.jobs.holds import Holds


class SurveyTasks:
    """Sites get threads of their own, because the worker has only as many as it can score with."""

    def __init__(self, redis: Redis, holds: Holds) -> None:
        self._redis, self._holds = redis, holds
        self._hosts = SharedHosts(redis, holds)
        self._readers = PageReaders()
        self._room = threading.Semaphore(SITES_AT_ONCE)
        self._surveyor = lru_cache(2)(self._new_surveyor)

    def take(self, crawl: str, sites: list[str], options: dict[str, object]) -> None:
        """Return once every site has begun, so that a full worker takes no more tasks."""
        surveyor = self._surveyor(crawl, msgspec.convert(options, Options))
        for site in sites:
            self._room.acquire()
            arguments = (Keys(crawl), surveyor, site)
            threading.Thread(target=self._survey, args=arguments, daemon=True).start()

    def _new_surveyor(self, _crawl: str, options: Options) -> Surveyor:
        """Each crawl reads robots.txt afresh."""
        return Surveyor(options, self._hosts, self._readers, queue.outages())

    def _survey(self, keys: Keys, surveyor: Surveyor, site: str) -> None:
        try:
            # The crawl sends a site again if nothing is heard of it.
            with suppress(*queue.outages()), self._holds.holding(keys.hold(site)) as is_ours:
                if is_ours and self._may_start(keys, site):
                    self._reply(keys, _survey_or_problem(surveyor, site))
        finally:
            self._room.release()

    def _may_start(self, keys: Keys, site: str) -> bool:
        is_wanted = self._redis.exists(keys.alive)
        return bool(is_wanted and self._redis.set(keys.started(site), 1, nx=True, ex=KEPT_SECONDS))

    def _reply(self, keys: Keys, reply: Survey | str) -> None:
        self._redis.rpush(keys.surveys, msgspec.json.encode(reply))
        self._redis.expire(keys.surveys, KEPT_SECONDS)


def _survey_or_problem(surveyor: Surveyor, site: str) -> Survey | str:
    try:
        return surveyor.survey(site)
    except SmallprintError as error:
        return str(error)

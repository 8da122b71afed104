"""Hosts' turns and times in Redis, so that all workers together are as polite as one."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import cast

import msgspec
from redis import Redis

from smallprint.fetching.deadline import Deadline
from smallprint.fetching.hosts import Hosts, HostTimes
from smallprint.jobs.holds import Holds

_POLL_SECONDS = 0.05


class SharedHosts(Hosts):
    def __init__(self, redis: Redis, holds: Holds) -> None:
        super().__init__()
        self._redis, self._holds = redis, holds

    def now(self) -> float:
        """Workers' own clocks may disagree."""
        seconds, microseconds = self._redis.time()
        return seconds + microseconds / 1e6

    @contextmanager
    def taking(self, name: str, patience: float | None = None) -> Iterator[None]:
        deadline = Deadline(math.inf if patience is None else patience)
        # This worker's threads queue among themselves, so that only one of them polls.
        with super().taking(name, patience):
            while True:
                with self._holds.holding(f"smallprint:host:{name}:hold") as is_ours:
                    if is_ours:
                        yield
                        return
                time.sleep(deadline.timeout(_POLL_SECONDS))

    def times(self, host: str) -> HostTimes:
        stored = cast(bytes | None, self._redis.get(_times_key(host)))
        return msgspec.json.decode(stored, type=HostTimes) if stored else HostTimes()

    def set_times(self, host: str, times: HostTimes) -> None:
        kept = int(times.forget_at - times.last_request) + 1
        self._redis.set(_times_key(host), msgspec.json.encode(times), ex=kept)


def _times_key(host: str) -> str:
    return f"smallprint:host:{host}:times"

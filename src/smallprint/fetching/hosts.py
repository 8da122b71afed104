"""Whose turn it is to ask each host, and when each may next be asked."""

import math
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from weakref import WeakValueDictionary

from cachetools import TLRUCache

# A host's times are remembered for this long after they have passed, and no crawl delay is longer.
MAX_PAUSE_SECONDS = 60
_HOSTS_REMEMBERED = 100_000


class Turns:
    """Lets `at_once` threads in for each name, and forgets the names that are not in use."""

    def __init__(self, at_once: int = 1) -> None:
        self._at_once = at_once
        self._doors: WeakValueDictionary[str, threading.Semaphore] = WeakValueDictionary()
        self._lock = threading.Lock()

    @contextmanager
    def taking(self, name: str, patience: float | None = None) -> Iterator[None]:
        """Raises TimeoutError if the turn does not come within `patience` seconds."""
        with self._lock:
            door = self._doors.setdefault(name, threading.Semaphore(self._at_once))
        if not door.acquire(timeout=patience):
            raise TimeoutError
        try:
            yield
        finally:
            door.release()


@dataclass(frozen=True, slots=True)
class HostTimes:
    """When a host's last request ended, its crawl delay, and the end of its `Retry-After`."""

    last_request: float = -math.inf
    pause: float = 0
    closed_until: float = -math.inf

    @property
    def forget_at(self) -> float:
        return self.closed_until + MAX_PAUSE_SECONDS


class Hosts(Turns):
    """The hosts as one process knows them. Times are those of `now`."""

    def __init__(self) -> None:
        super().__init__()
        self._times: TLRUCache[str, HostTimes] = TLRUCache(
            _HOSTS_REMEMBERED, lambda _host, times, _now: times.forget_at, timer=time.monotonic
        )

    def now(self) -> float:
        return time.monotonic()

    def times(self, host: str) -> HostTimes:
        with self._lock:
            return self._times.get(host, HostTimes())

    def set_times(self, host: str, times: HostTimes) -> None:
        """Call this within the host's turn."""
        with self._lock:
            self._times[host] = times

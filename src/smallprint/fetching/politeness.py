"""Ask each host one thing at a time and no faster than it allows, whichever site leads to it."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Self

import httpx2
from cachetools import TTLCache
from protego import Protego

from smallprint.fetching.crawler import Crawler, DisallowedError, OutOfBudgetError
from smallprint.fetching.fetcher import Fetcher
from smallprint.fetching.hosts import MAX_PAUSE_SECONDS, Hosts, HostTimes, Turns
from smallprint.fetching.memory import Memory
from smallprint.fetching.pace import Pace
from smallprint.fetching.refusals import RateLimitedError
from smallprint.fetching.response_hints import retry_after
from smallprint.fetching.visit import PRODUCT
from smallprint.text import limits
from smallprint.text.content import Content, RefusedError

MAX_WAITING_SECONDS = 300.0
MAX_PAGE_BYTES = 10_000_000
MAX_SITE_BYTES = 30_000_000
# This lets a server finish with one request before the next arrives.
MIN_PAUSE_SECONDS = 0.1
_PAUSE_AFTER_BARE_429 = 10.0
_MAX_RETRY_AFTER = 30 * 24 * 3_600.0
_ROBOTS_SECONDS, _ROBOTS_BYTES, _BYTES_PER_ENTRY = 600, 2_000_000, 500

# The rules of one robots.txt or why it could not be read, and the bytes that this stands for.
_Robots = tuple[Protego | RefusedError, int]


class Commons:
    """What the sites of one crawl share within a process."""

    def __init__(self, hosts: Hosts) -> None:
        self.hosts = hosts
        self.memory = Memory()
        self.robots_turns = Turns()
        # Hundreds of threads that parsed pages at once would be no faster. They would each hold a
        # page's tree, and keep other threads from their sockets until those timed out.
        self.processor = threading.Lock()
        self._robots: TTLCache[str, _Robots] = TTLCache(
            _ROBOTS_BYTES, _ROBOTS_SECONDS, getsizeof=lambda robots: robots[1] + _BYTES_PER_ENTRY
        )
        self._lock = threading.Lock()

    def robots(self, url: str, read: Callable[[], _Robots]) -> Protego | RefusedError:
        with self._lock:
            robots = self._robots.get(url)
        if robots is None:
            robots = read()
            with self._lock:
                self._robots[url] = robots
        return robots[0]


class SitePace(Pace):
    """The pace of one site's search. Its clock stops while it waits for others or for a host."""

    def __init__(self, commons: Commons) -> None:
        self._hosts, self._memory = commons.hosts, commons.memory
        self._pauses: dict[str, float] = {}
        self._waited = self._asked_to_wait = 0.0
        self._bytes = 0

    @property
    def max_bytes(self) -> int:
        return MAX_PAGE_BYTES

    def close(self) -> None:
        self._memory.release(self)

    def clock(self) -> float:
        return time.monotonic() - self._waited

    def set_crawl_delay(self, url: httpx2.URL, seconds: float) -> None:
        self._pauses[_host(url)] = max(seconds, self._pauses.get(_host(url), MIN_PAUSE_SECONDS))

    def seconds_to_stay_away(self) -> float:
        """Return what is left of the waits that the site's hosts asked for, in `Retry-After`."""
        ends = (self._hosts.times(host).closed_until for host in self._pauses)
        return max(0, max(ends, default=0) - self._hosts.now())

    @contextmanager
    def turn(self, url: httpx2.URL) -> Iterator[None]:
        host = _host(url)
        pause = self._pauses.setdefault(host, MIN_PAUSE_SECONDS)
        with self.waiting_for(self._hosts, host):
            times = self._hosts.times(host)
            earliest = max(times.last_request + max(pause, times.pause), times.closed_until)
            self._sleep(earliest - self._hosts.now(), host)
            self._asked_to_wait = 0
            try:
                yield
            finally:
                now = self._hosts.now()
                self._hosts.set_times(host, HostTimes(now, pause, now + self._asked_to_wait))

    def heed(self, response: httpx2.Response) -> None:
        if (seconds := retry_after(response)) is not None:
            self._asked_to_wait = min(seconds, _MAX_RETRY_AFTER)
        elif response.status_code == 429:
            self._asked_to_wait = _PAUSE_AFTER_BARE_429

    def make_room(self, size: int) -> None:
        self._bytes += size
        limits.enforce(self._bytes, MAX_SITE_BYTES, "bytes from one site")
        with self._waiting("memory for large pages") as patience:
            self._memory.take(self, size, patience)

    @contextmanager
    def waiting_for(self, turns: Turns, name: str) -> Iterator[None]:
        with ExitStack() as stack:
            with self._waiting(name) as patience:
                stack.enter_context(turns.taking(name, patience))
            yield

    @contextmanager
    def off_the_clock(self) -> Iterator[None]:
        started = time.monotonic()
        try:
            yield
        finally:
            self._waited += time.monotonic() - started

    def _sleep(self, seconds: float, host: str) -> None:
        if seconds > MAX_PAUSE_SECONDS:
            raise RateLimitedError("blocked", f"{host} asked for a wait of {seconds:,.0f} seconds.")
        if seconds <= 0:
            return
        with self._waiting(host) as patience:
            if seconds > patience:
                raise TimeoutError
            time.sleep(seconds)

    @contextmanager
    def _waiting(self, what: str) -> Iterator[float]:
        try:
            with self.off_the_clock():
                yield max(0, MAX_WAITING_SECONDS - self._waited)
        except TimeoutError:
            raise OutOfBudgetError(
                "unreachable",
                f"Gave up waiting for {what} after {MAX_WAITING_SECONDS:.0f} seconds.",
            ) from None


class PoliteCrawler(Crawler):
    """Searches one site of a crawl. `was_disallowed` says whether robots.txt ruled out a page."""

    def __init__(self, fetcher: Fetcher, commons: Commons) -> None:
        self.pace = SitePace(commons)
        self.was_disallowed = False
        self._commons = commons
        super().__init__(fetcher.at_pace(self.pace))

    def __enter__(self) -> Self:
        """Take the processor, which is given up only while fetching or `idle`."""
        with self.pace.off_the_clock():
            self._commons.processor.acquire()
        return self

    def __exit__(self, *_error: object) -> None:
        self._commons.processor.release()
        self.close()
        self.pace.close()

    @contextmanager
    def idle(self) -> Iterator[None]:
        self._commons.processor.release()
        try:
            yield
        finally:
            self.__enter__()

    def _fetch(self, url: httpx2.URL) -> Content | RefusedError:
        with self.idle():
            return super()._fetch(url)

    def _pause(self, url: httpx2.URL) -> None:
        """The pace keeps the crawl delay, in full and across all sites."""

    def _obey_robots(self, url: httpx2.URL) -> None:
        try:
            super()._obey_robots(url)
        except DisallowedError:
            self.was_disallowed = True
            raise

    def _rules_at(self, url: httpx2.URL) -> Protego:
        def read() -> _Robots:
            try:
                text = self._read_robots(url)
            except OutOfBudgetError:
                raise  # This says nothing about the host, so other sites must not share it.
            except RefusedError as refusal:
                return _copy(refusal), 0
            return Protego.parse(text), len(text)

        with self.pace.waiting_for(self._commons.robots_turns, str(url)):
            rules = self._commons.robots(str(url), read)
        delay = 0 if isinstance(rules, RefusedError) else rules.crawl_delay(PRODUCT) or 0
        self.pace.set_crawl_delay(url, min(delay, MAX_PAUSE_SECONDS))
        if isinstance(rules, RefusedError):
            raise _copy(rules)
        if delay > MAX_PAUSE_SECONDS:
            raise DisallowedError(
                "blocked",
                f"{url} asks for {delay:,.0f} seconds between requests, and a crawl waits at most "
                f"{MAX_PAUSE_SECONDS}.",
            )
        return rules


def _host(url: httpx2.URL) -> str:
    return url.netloc.decode().rstrip(".")


def _copy(refusal: RefusedError) -> RefusedError:
    """A raised error keeps its traceback, and with it every page of the site that raised it."""
    return type(refusal)(refusal.status, refusal.message)

"""Limits on how often, and how many at once, visitors may use the server. They live in memory."""

import ipaddress
import math
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from django.http import HttpRequest
from limits import RateLimitItem, parse
from limits.storage import MemoryStorage
from limits.strategies import MovingWindowRateLimiter

API_CALLS = parse("600/minute")
LOGINS_BY_ADDRESS = parse("20/15 minutes")
LOGINS_BY_ADDRESS_AND_NAME = parse("5/15 minutes")
LOGINS_BY_NAME = parse("50/15 minutes")
_MOST_WAITING, _MOST_WAITING_EACH = 4, 3

storage = MemoryStorage()
_limiter = MovingWindowRateLimiter(storage)


class TooManyError(Exception):
    def __init__(self, what: str, seconds: int) -> None:
        super().__init__(f"Too many {what}. Try again in {seconds} seconds.")
        self.seconds = seconds


def spend(limit: RateLimitItem, what: str, *keys: str) -> None:
    """Count one of `what` against `keys`, or raise `TooManyError`."""
    if not _limiter.hit(limit, what, *keys):
        reset = _limiter.get_window_stats(limit, what, *keys).reset_time
        raise TooManyError(what, max(1, math.ceil(reset - time.time())))


def forgive(limit: RateLimitItem, what: str, *keys: str) -> None:
    _limiter.clear(limit, what, *keys)


def client(request: HttpRequest) -> str:
    """Return the key that identifies a visitor. For IPv6 it is the customer's whole /64."""
    address = str(request.META.get("REMOTE_ADDR", ""))
    try:
        parsed = ipaddress.IPv6Address(address)
    except ValueError:
        return address
    return str(parsed.ipv4_mapped or ipaddress.ip_network((int(parsed), 64), strict=False))


@dataclass(eq=False)
class _Ticket:
    visitor: str


@dataclass
class Allowance:
    """How many of a kind of request may run at once, and how often one visitor may make it.

    A visitor has one place at most. Their further requests wait in a short line, behind others'.
    """

    what: str
    places: int
    wait_seconds: float
    retry_seconds: int
    rate: RateLimitItem | None = None
    _running: set[str] = field(default_factory=set, init=False)
    _line: list[_Ticket] = field(default_factory=list, init=False)
    _changed: threading.Condition = field(default_factory=threading.Condition, init=False)

    @contextmanager
    def turn(self, visitor: str) -> Iterator[None]:
        """Hold one of the places while the block runs, or raise `TooManyError`."""
        if self.rate:
            spend(self.rate, self.what, visitor)
        with self._changed:
            if not self._wait_for_place(_Ticket(visitor)):
                raise TooManyError(f"{self.what} at once", self.retry_seconds)
            self._running.add(visitor)
        try:
            yield
        finally:
            with self._changed:
                self._running.remove(visitor)
                self._line.sort(key=lambda ticket: ticket.visitor == visitor)
                self._changed.notify_all()

    def _wait_for_place(self, ticket: _Ticket) -> bool:
        own = sum(other.visitor == ticket.visitor for other in self._line)
        may_wait = own < _MOST_WAITING_EACH and len(self._line) < _MOST_WAITING
        self._line.append(ticket)
        try:
            seconds = self.wait_seconds if may_wait else 0
            return self._changed.wait_for(lambda: self._next() is ticket, seconds)
        finally:
            self._line.remove(ticket)
            self._changed.notify_all()

    def _next(self) -> _Ticket | None:
        if len(self._running) >= self.places:
            return None
        return next((ticket for ticket in self._line if ticket.visitor not in self._running), None)


CHECKS = Allowance("checks", 4, wait_seconds=10, retry_seconds=5, rate=parse("20/minute"))
# Each of these holds a place of `CHECKS` too, and has a process of its own.
LARGE_CHECKS = Allowance("large checks", 1, wait_seconds=20, retry_seconds=30)
LARGE_REQUESTS = Allowance("large requests", 2, wait_seconds=10, retry_seconds=10)
# The draft editor asks after every edit, so it needs a far higher rate.
DRAFTS = Allowance("edits", 2, wait_seconds=0.5, retry_seconds=3, rate=parse("600/minute"))
# A request that runs or waits holds one of the server's workers.
MOST_WORKERS = sum(each.places + _MOST_WAITING for each in (CHECKS, LARGE_REQUESTS, DRAFTS))

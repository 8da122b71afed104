"""Limits on how often, and how many at once, visitors may use the server. They live in memory."""

import ipaddress
import math
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from django.http import HttpRequest
from limits import RateLimitItem, parse
from limits.storage import MemoryStorage
from limits.strategies import MovingWindowRateLimiter

API_CALLS = parse("600/minute")
LOGINS_BY_ADDRESS = parse("20/15 minutes")
LOGINS_BY_ADDRESS_AND_NAME = parse("5/15 minutes")
LOGINS_BY_NAME = parse("50/15 minutes")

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


@dataclass
class Allowance:
    """How often one visitor may ask for a kind of analysis, and how many may run at once."""

    what: str
    rate: RateLimitItem
    at_once: threading.BoundedSemaphore
    wait_seconds: float
    retry_seconds: int

    @contextmanager
    def turn(self, request: HttpRequest) -> Iterator[None]:
        """Hold one of the places while the block runs, or raise `TooManyError`."""
        spend(self.rate, self.what, client(request))
        if not self.at_once.acquire(timeout=self.wait_seconds):
            raise TooManyError(f"{self.what} at once", self.retry_seconds)
        try:
            yield
        finally:
            self.at_once.release()


# Together these have fewer places than the server has threads, so that curators are still served.
CHECKS = Allowance(
    "checks", parse("20/minute"), threading.BoundedSemaphore(4), wait_seconds=0, retry_seconds=5
)
# The draft editor asks after every edit, so it needs a far higher rate.
DRAFTS = Allowance(
    "edits", parse("600/minute"), threading.BoundedSemaphore(2), wait_seconds=0.5, retry_seconds=3
)

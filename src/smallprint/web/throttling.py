"""Rate limits, counted in the server's memory."""

import ipaddress
import math
import time

from django.http import HttpRequest
from limits import RateLimitItem, parse
from limits.storage import MemoryStorage
from limits.strategies import MovingWindowRateLimiter

CHECKS = parse("20/minute")
DRAFT_EDITS = parse("600/minute")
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
    """One IPv6 customer has a whole /64."""
    address = str(request.META.get("REMOTE_ADDR", ""))
    try:
        parsed = ipaddress.IPv6Address(address)
    except ValueError:
        return address
    return str(parsed.ipv4_mapped or ipaddress.ip_network((int(parsed), 64), strict=False))

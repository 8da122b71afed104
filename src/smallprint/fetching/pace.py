"""How fast a fetch may go, and how much it may take."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

import httpx2

from smallprint.text import limits


class Pace:
    """The pace of a fetch that a user asked for, which waits for nothing. A crawl has its own."""

    @property
    def max_bytes(self) -> int:
        return limits.MAX_BYTES

    def clock(self) -> float:
        """Return the time, in seconds, by which the fetch's deadlines run."""
        return time.monotonic()

    @contextmanager
    def turn(self, url: httpx2.URL) -> Iterator[None]:
        """Surround one request and the reading of its answer. May wait, or raise RefusedError."""
        yield

    def heed(self, response: httpx2.Response) -> None:
        """See an answer's status and headers, within its turn."""

    def make_room(self, size: int) -> None:
        """Get ready to hold this many more bytes. May wait, or raise RefusedError."""

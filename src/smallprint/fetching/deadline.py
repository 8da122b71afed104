"""A limit on the total time of a fetch.

A socket's time-out applies to each read, so it never stops a server that sends a few bytes at a
time.
"""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

T = TypeVar("T")


class Deadline:
    def __init__(self, seconds: float) -> None:
        self._end = time.monotonic() + seconds

    @property
    def left(self) -> float:
        return self._end - time.monotonic()

    def timeout(self, at_most: float | None = None) -> float:
        """How long the next step may take. Raises TimeoutError once no time is left."""
        left = self.left
        if left <= 0:
            raise TimeoutError
        return left if at_most is None else min(left, at_most)


def in_background(work: Callable[[], T]) -> Future[T]:
    """Run a call that cannot be interrupted.

    This uses a daemon thread, because an executor's thread would delay the program's exit.
    """
    future: Future[T] = Future()
    future.set_running_or_notify_cancel()

    def run() -> None:
        try:
            future.set_result(work())
        except Exception as error:
            future.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return future

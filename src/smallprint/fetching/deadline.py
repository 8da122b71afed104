"""A limit on the total time of a fetch.

A socket's time-out applies to each read, so it never stops a server that sends a few bytes at a
time.
"""

import time
from collections.abc import Callable


class Deadline:
    def __init__(self, seconds: float, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._end = clock() + seconds

    @property
    def left(self) -> float:
        return self._end - self._clock()

    def timeout(self, at_most: float | None = None) -> float:
        """How long the next step may take. Raises TimeoutError once no time is left."""
        left = self.left
        if left <= 0:
            raise TimeoutError
        return left if at_most is None else min(left, at_most)

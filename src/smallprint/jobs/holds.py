"""Holds in Redis, which a process renews for as long as it lives."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from redis import Redis, RedisError

from smallprint.jobs import queue


class Holds:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._held: set[str] = set()
        # Without it, a renewal could bring back a hold that has just been given up.
        self._lock = threading.Lock()
        threading.Thread(target=self._renew, daemon=True).start()

    @contextmanager
    def holding(self, key: str) -> Iterator[bool]:
        """Yield whether the hold is ours, without waiting for whoever else has it."""
        if not self._redis.set(key, 1, nx=True, ex=queue.HOLD_SECONDS):
            yield False
            return
        with self._lock:
            self._held.add(key)
        try:
            yield True
        finally:
            with self._lock:
                self._held.discard(key)
            self._redis.delete(key)

    def _renew(self) -> None:
        while True:
            time.sleep(queue.HOLD_SECONDS / 8)
            with suppress(RedisError), self._lock, self._redis.pipeline(False) as pipeline:
                for key in self._held:
                    # It is set anew, because a Redis that has restarted has forgotten it.
                    pipeline.set(key, 1, ex=queue.HOLD_SECONDS)
                pipeline.execute()

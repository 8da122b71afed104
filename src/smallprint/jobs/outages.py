"""Carry on after PostgreSQL or Redis has been restarted."""

import logging
import time
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from django.db import connection

from smallprint.store.opening import is_outage

PATIENCE_SECONDS = 300
_SECONDS_BETWEEN_TRIES = 0.5
_log = logging.getLogger(__name__)

T = TypeVar("T")
R = TypeVar("R")


def outlasting(step: Callable[[], R], redis_outages: tuple[type[Exception], ...] = ()) -> R:
    """Take a step that is safe to repeat, again and again while a server is away."""
    deadline = None
    while True:
        try:
            return step()
        except Exception as error:
            if not (is_outage(error) or isinstance(error, redis_outages)):
                raise
            if deadline is None:
                deadline = time.monotonic() + PATIENCE_SECONDS
                server = "PostgreSQL" if is_outage(error) else "Redis"
                _log.warning("Lost %s. Waiting up to %d s for it.", server, PATIENCE_SECONDS)
            if time.monotonic() >= deadline:
                raise
        connection.close()
        time.sleep(_SECONDS_BETWEEN_TRIES)


def resuming(work: Callable[[Sequence[T]], Iterator[R]], items: Sequence[T]) -> Iterator[R]:
    """Yield each item's result in turn. After an outage, `work` gets the items that are left."""
    done, results = 0, None

    def next_result() -> R | None:
        nonlocal results
        # An iterator that has raised an error is spent, so it is kept only after a success.
        current, results = results or work(items[done:]), None
        result, results = next(current, None), current
        return result

    while (result := outlasting(next_result)) is not None:
        done += 1
        yield result

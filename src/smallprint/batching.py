"""Work through many items: in batches, on several threads, and with progress shown."""

import os
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from itertools import islice
from queue import SimpleQueue
from typing import Protocol, TypeVar

T = TypeVar("T")
R = TypeVar("R")


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def in_order(work: Callable[[T], R], items: Iterable[T], at_once: int) -> Iterator[R]:
    """Yield each item's result in the items' order. Only the caller's thread takes from `items`."""
    pool = ThreadPoolExecutor(at_once)
    pending: deque[Future[R]] = deque()
    try:
        for item in items:
            pending.append(pool.submit(work, item))
            if len(pending) > 2 * at_once:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def as_finished(work: Callable[[T], R], items: Iterable[T], at_once: int) -> Iterator[list[R]]:
    """Yield the results that are ready, in any order. Only the caller's thread takes from `items`.

    The threads are daemons, so that Ctrl-C need not wait for slow work.
    """
    finished: SimpleQueue[Future[R]] = SimpleQueue()
    remaining = iter(items)

    def start(most: int) -> int:
        futures = [in_background(partial(work, item)) for item in islice(remaining, most)]
        for future in futures:
            future.add_done_callback(finished.put)
        return len(futures)

    running = start(at_once)
    while running:
        ready = [finished.get(), *(finished.get() for _ in range(finished.qsize()))]
        running += start(len(ready)) - len(ready)
        yield [future.result() for future in ready]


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


class Track(Protocol):
    def __call__(self, items: Iterable[T], description: str, total: int, /) -> Iterable[T]: ...


def batches(items: Iterable[T], size: int) -> Iterator[list[T]]:
    remaining = iter(items)
    while batch := list(islice(remaining, size)):
        yield batch

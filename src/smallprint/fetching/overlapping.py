"""Fetch many addresses at once, so that neither scoring nor a slow site holds up the rest."""

import re
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from typing import TypeVar

from smallprint.batching import in_background
from smallprint.fetching.hosts import Turns

# This is the limit that browsers keep.
FETCHES_TO_A_HOST = 6
# Work goes on this far past an item that is slow.
_ITEMS_AHEAD = 256
_BEFORE_THE_PATH = re.compile(r"(?:[^/]*//)?([^/?#]*)")

T = TypeVar("T")
F = TypeVar("F")
R = TypeVar("R")


def read_in_order(
    items: Iterable[T],
    address_of: Callable[[T], str | None],
    read: Callable[[T], F],
    use: Callable[[T, F], R],
    *,
    fetches_at_once: int,
    uses_at_once: int,
) -> Iterator[R]:
    """Yield `use(item, read(item))` for each item, in the items' order.

    An item without an address is read only when its turn comes to be used.
    """
    hosts, fetches = Turns(FETCHES_TO_A_HOST), threading.Semaphore(fetches_at_once)
    pool = ThreadPoolExecutor(uses_at_once)
    is_over = threading.Event()

    def fetch(item: T, address: str) -> Future[R]:
        with hosts.taking(_host_of(address)), fetches:
            if is_over.is_set():
                return Future()
            fetched = read(item)
        return pool.submit(use, item, fetched)

    def start(item: T) -> Callable[[], R]:
        if not (address := address_of(item)):
            return pool.submit(lambda: use(item, read(item))).result
        fetching = in_background(partial(fetch, item, address))
        return lambda: fetching.result().result()

    pending: deque[Callable[[], R]] = deque()
    try:
        for item in items:
            pending.append(start(item))
            if len(pending) > _ITEMS_AHEAD:
                yield pending.popleft()()
        while pending:
            yield pending.popleft()()
    finally:
        is_over.set()
        pool.shutdown(wait=False, cancel_futures=True)


def _host_of(address: str) -> str:
    match = _BEFORE_THE_PATH.match(address)
    return match[1].lower() if match else address

"""Keep two jobs of one kind from running at once on this machine."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from filelock import FileLock, Timeout

from smallprint.files import home_folder

_log = logging.getLogger(__name__)


@contextmanager
def one_at_a_time(job: str) -> Iterator[None]:
    """The lock only avoids duplicate work: jobs on different machines can overlap safely."""
    lock = FileLock(home_folder() / f"{job}.lock")
    try:
        lock.acquire(timeout=0)
    except Timeout:
        _log.info("Another %s is under way. This one will start when that ends.", job)
        lock.acquire()
    try:
        yield
    finally:
        lock.release()

"""Locks that all processes on a store share. A killed process releases its locks."""

from collections.abc import Iterator
from contextlib import contextmanager
from enum import IntEnum

from django.db import connection
from filelock import FileLock


class Lock(IntEnum):
    """The values are PostgreSQL's advisory keys."""

    MIGRATE = 0x5350_0001
    WRITE = 0x5350_0002
    PUSH = 0x5350_0003
    REPORT = 0x5350_0010


@contextmanager
def holding(lock: Lock) -> Iterator[None]:
    if connection.vendor == "sqlite":
        with FileLock(f"{connection.settings_dict['NAME']}.{lock.name.lower()}.lock"):
            yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [lock.value])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [lock.value])

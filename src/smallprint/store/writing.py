"""Only one writer changes the store at a time, so each can check its state and then act on it."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count

from django.db import connection, transaction
from django.db.models import Max

from smallprint.store.locks import Lock
from smallprint.store.models import FIRST_LOCAL_ID, Document, Point, Service

# Threads wait on this lock, because SQLite makes its own waiters sleep for ever longer periods.
_turns = threading.RLock()


@contextmanager
def writing() -> Iterator[None]:
    """Run one transaction while no other writer runs. A killed process releases the lock."""
    with _turns, transaction.atomic():
        if connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                cursor.execute("SELECT pg_advisory_xact_lock(%s)", [Lock.WRITE.value])
        yield


@contextmanager
def snapshot() -> Iterator[None]:
    """Read the store as it was at one moment, without holding up writers."""
    with connection.cursor() as cursor:
        # Begin the transaction directly, because Django's own transactions take SQLite's write
        # lock.
        sqlite = connection.vendor == "sqlite"
        cursor.execute("BEGIN" if sqlite else "BEGIN ISOLATION LEVEL REPEATABLE READ")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def local_ids(model: type[Service | Document | Point]) -> Iterator[int]:
    """Yield unused public ids. They are valid only while the caller stays inside `writing`."""
    columns = ("public_id", "former_id") if model is Point else ("public_id",)
    highest = (model.objects.aggregate(id=Max(column))["id"] or 0 for column in columns)
    return count(max(FIRST_LOCAL_ID - 1, *highest) + 1)

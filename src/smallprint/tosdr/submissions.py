"""What the store remembers of the Points that it has sent, or may have."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection
from django.utils import timezone
from filelock import FileLock

from smallprint.store.models import Submission
from smallprint.store.writing import writing

_PUSH_LOCK = 0x5350_0100


class Submissions:
    """Points are named by their local keys."""

    def __init__(self, backend: str) -> None:
        self._backend, self._all = backend, Submission.objects.filter(backend=backend)

    def has(self, point: int) -> bool:
        return self._all.filter(point=point).exists()

    def age(self, point: int) -> float:
        return (timezone.now() - self._all.get(point=point).attempted_at).total_seconds()

    def note_attempt(self, point: int) -> None:
        with writing():
            now = {"attempted_at": timezone.now()}
            Submission.objects.update_or_create(point_id=point, backend=self._backend, defaults=now)

    def confirm(self, point: int) -> None:
        with writing():
            self._all.filter(point=point).update(confirmed=True)

    def forget(self, point: int) -> None:
        with writing():
            self._all.filter(point=point).delete()


@contextmanager
def one_push_at_a_time() -> Iterator[None]:
    """Wait for any other push from this store. The lock goes with a process that is killed."""
    if connection.vendor == "sqlite":
        with FileLock(f"{connection.settings_dict['NAME']}.push.lock"):
            yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [_PUSH_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [_PUSH_LOCK])

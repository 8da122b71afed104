"""What the store remembers of the Points that it has sent, or may have."""

from django.utils import timezone

from smallprint.store.models import Submission
from smallprint.store.writing import writing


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

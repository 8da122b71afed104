"""The batch run on workers. The store records what is done, so a task is safe to send twice."""

import json
import logging
import time
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, cast
from uuid import uuid4

from django.db.models import F
from redis import Redis

from smallprint.errors import BackendError
from smallprint.jobs import queue
from smallprint.jobs.outages import outlasting
from smallprint.store.models import Document, Examination
from smallprint.store.planning import Scopes, plan
from smallprint.store.recording import save_failure, text_stamp

# The number of tasks sent at once is small enough that a killed run leaves few in the queue, and
# large enough to keep dozens of workers busy.
_TASKS_OUT = 200
_DEATHS_TO_GIVE_UP = 3
_POLL_SECONDS, _PATIENCE_SECONDS = 0.2, 30
_log = logging.getLogger(__name__)


@dataclass
class _Task:
    """A task that was sent, which has `counts` once it is over.

    `quiet_since` is when it was first seen neither queued nor held by a worker.
    """

    document: int
    stamp: str
    model: str
    id: str = field(default_factory=lambda: str(uuid4()))
    quiet_since: float | None = None
    deaths: int = 0
    counts: Counter[str] | None = None


class DistributedRun:
    def __init__(self, scopes: Scopes, app: Any, redis: Redis) -> None:
        self._scopes, self._app, self._redis = scopes, app, redis

    def run(self, documents: Iterable[int]) -> Iterator[Counter[str]]:
        """Yield each Document's counts as it is done."""
        waiting, out = deque(documents), list[_Task]()
        heard = time.monotonic()
        with queue.explaining_errors():
            while waiting or out:
                outlasting(lambda: self._send_and_check(waiting, out), queue.outages())
                done = [task.counts for task in out if task.counts is not None]
                out[:] = (task for task in out if task.counts is None)
                yield from done
                if done:
                    heard = time.monotonic()
                elif time.monotonic() - heard > _PATIENCE_SECONDS:
                    _log.info("Waiting for workers. Start one with `smallprint worker`.")
                    heard = float("inf")

    def _send_and_check(self, waiting: deque[int], out: list[_Task]) -> None:
        """This can be cut short anywhere and repeated, since a Document waits until it is sent."""
        while waiting and len(out) < _TASKS_OUT:
            out.append(self._send(self._task(waiting[0])))
            waiting.popleft()
        time.sleep(_POLL_SECONDS)
        queued = bool(self._redis.llen(queue.QUEUE))
        for task in out:
            if task.counts is None:
                task.counts = self._check(task, queued)

    def _task(self, document: int) -> _Task:
        language = Document.objects.values_list("current__language", flat=True).get(pk=document)
        return _Task(document, text_stamp(document), self._scopes[language].model)

    def _send(self, task: _Task) -> _Task:
        arguments = (task.model, task.document, task.stamp)
        self._app.send_task(queue.EXAMINE, arguments, task_id=task.id)
        task.quiet_since = None
        return task

    def _check(self, task: _Task, queued: bool) -> Counter[str] | None:
        """Return the task's counts if it is over."""
        started = cast(bytes | None, self._redis.get(queue.outcome_key(task.id)))
        outcome = json.loads(started or "{}")
        if "problem" in outcome:
            raise BackendError(f"A worker cannot do this run's work. {outcome['problem']}")
        if "counts" in outcome:
            return Counter(outcome["counts"])
        held = self._redis.exists(queue.hold_key(task.model, task.document, task.stamp))
        if held or (queued and not started):
            task.quiet_since = None
        elif task.quiet_since is None:
            task.quiet_since = time.monotonic()
        elif time.monotonic() - task.quiet_since > queue.HOLD_SECONDS / 2:
            return self._recover(task, bool(started))
        return None

    def _recover(self, task: _Task, started: bool) -> Counter[str] | None:
        if not (planned := plan(task.document, self._scopes)):
            return self._saved_status(task)
        if started:
            self._redis.delete(queue.outcome_key(task.id))
            task.deaths += 1
        if task.deaths == _DEATHS_TO_GIVE_UP:
            return save_failure(planned, self._scopes, "Each worker that took it stopped.")
        self._send(task)
        return None

    def _saved_status(self, task: _Task) -> Counter[str]:
        """Count a Document that was saved, although its worker's counts were lost."""
        examinations = Examination.objects.filter(
            model=self._task(task.document).model,
            version__document=task.document,
            version=F("version__document__current"),
        )
        return Counter(examinations.values_list("status", flat=True))

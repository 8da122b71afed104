"""A Celery worker, which examines Documents for a run, and searches sites for a crawl."""

import json
import logging
from contextlib import suppress
from typing import Any

from django.db import close_old_connections
from redis import Redis

from smallprint.analysis.engine import Engine
from smallprint.errors import SmallprintError
from smallprint.jobs import queue
from smallprint.jobs.batch import engine_scope, examine, record
from smallprint.jobs.crawl.working import SurveyTasks
from smallprint.jobs.holds import Holds
from smallprint.jobs.outages import outlasting
from smallprint.store.opening import explaining_errors
from smallprint.store.recording import assign, text_stamp

_log = logging.getLogger(__name__)


class Worker:
    def __init__(self, engine: Engine, app: Any, redis: Redis) -> None:
        self._engine, self._app, self._redis = engine, app, redis
        self._holds = Holds(redis)

    def serve(self) -> None:
        def task(call: Any, model: str, document: int, stamp: str) -> None:
            # The run sends a task again if nothing is heard of it.
            with suppress(*queue.outages()):
                self._task(queue.outcome_key(call.request.id), model, document, stamp)

        def survey(crawl: str, sites: list[str], options: dict[str, object]) -> None:
            surveys.take(crawl, sites, options)

        surveys = SurveyTasks(self._redis, self._holds)
        self._app.task(task, name=queue.EXAMINE, bind=True)
        self._app.task(survey, name=queue.SURVEY)
        _log.info("Working with model %s. Press Ctrl-C to stop.", self._engine.model.version)
        self._app.Worker(
            pool="threads",
            concurrency=self._engine.documents_at_once,
            loglevel="WARNING",
            quiet=True,
            without_mingle=True,
            without_gossip=True,
            without_heartbeat=True,
        ).start()

    def _task(self, key: str, model: str, document: int, stamp: str) -> None:
        def tell(**outcome: object) -> None:
            outlasting(lambda: self._redis.set(key, json.dumps(outcome), ex=3_600), queue.outages())

        if self._redis.exists(key):
            return
        with self._holds.holding(queue.hold_key(model, document, stamp)) as is_ours:
            if not is_ours:
                return
            try:
                tell()
                with explaining_errors():
                    close_old_connections()
                    tell(counts=outlasting(lambda: self._examine(model, document, stamp)))
            except SmallprintError as error:
                tell(problem=str(error))

    def _examine(self, model: str, document: int, stamp: str) -> dict[str, int]:
        if text_stamp(document) != stamp:
            raise SmallprintError("It has another store. Give both one SMALLPRINT_DATABASE_URL.")
        scopes = engine_scope(self._engine)
        if not (assignment := assign(document, scopes)):
            return {}
        if (own := scopes[assignment.plan.language].model) != model:
            raise SmallprintError(f"It has model {own}, not {model}. Give both one model.")
        return record(assignment, scopes, examine(self._engine, assignment))

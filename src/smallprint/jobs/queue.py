"""The Celery queue that a distributed run and its workers share."""

import hashlib
import os
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from smallprint.errors import BackendError

if TYPE_CHECKING:
    from redis import Redis

EXAMINE = "smallprint.examine"
QUEUE = "smallprint"
# A worker renews its hold on each task that it runs. A hold that lapses means a dead worker.
HOLD_SECONDS = 8


def connect() -> tuple[Any, "Redis"]:
    """Return the Celery app, and a client of the same Redis."""
    if not (find_spec("celery") and find_spec("redis")):
        raise BackendError(
            "A distributed run needs the extra [distributed]. "
            "In Smallprint's folder, run: pip install '.[distributed]'"
        )
    from celery import Celery
    from redis import Redis

    url = os.environ.get("SMALLPRINT_BROKER_URL", "").strip()
    if not url.startswith(("redis://", "rediss://")):
        raise BackendError("Set SMALLPRINT_BROKER_URL to a Redis URL: redis://localhost:6379/0")
    app = Celery("smallprint", broker=url, fixups=[])
    app.conf.update(
        task_default_queue=QUEUE,
        # Redis would requeue a dead worker's task only after an hour, so the run resends it
        # instead.
        task_acks_late=False,
        worker_prefetch_multiplier=1,
        worker_hijack_root_logger=False,
        worker_redirect_stdouts=False,
        broker_connection_retry_on_startup=True,
        task_ignore_result=True,
    )
    try:
        redis = Redis.from_url(url, socket_timeout=30, socket_connect_timeout=10)
    except ValueError:
        raise BackendError("SMALLPRINT_BROKER_URL is not a valid Redis URL.") from None
    with explaining_errors():
        redis.ping()
    return app, redis


@contextmanager
def explaining_errors() -> Iterator[None]:
    from kombu.exceptions import OperationalError
    from redis import RedisError

    try:
        yield
    except (RedisError, OperationalError) as error:
        raise BackendError(
            f"Redis cannot be used: {error} Start it, or check SMALLPRINT_BROKER_URL."
        ) from error


def hold_key(model: str, document: int, made: str) -> str:
    return f"smallprint:hold:{hashlib.sha256(f'{model} {document} {made}'.encode()).hexdigest()}"


def outcome_key(task: str) -> str:
    """Return the Redis key of a task's outcome.

    The value is a JSON object, which is empty when the task starts and later has "counts" or a
    "problem".
    """
    return f"smallprint:outcome:{task}"

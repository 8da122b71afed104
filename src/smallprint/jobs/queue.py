"""The Celery queue that distributed runs and crawls share with their workers."""

import hashlib
import os
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any
from urllib.parse import parse_qsl, urlencode

from smallprint.errors import BackendError

if TYPE_CHECKING:
    from redis import Redis

EXAMINE = "smallprint.examine"
SURVEY = "smallprint.survey"
QUEUE = "smallprint"
# A worker renews its hold on each task that it runs. A hold that lapses means a dead worker.
HOLD_SECONDS = 8
# Celery accepts any certificate unless it is told otherwise.
_VERIFIED = {"ssl_cert_reqs": "required", "ssl_check_hostname": "true"}


def connect() -> tuple[Any, "Redis"]:
    """Return the Celery app, and a client of the same Redis."""
    if not (find_spec("celery") and find_spec("redis")):
        raise BackendError(
            "A distributed run needs the extra [distributed]. "
            "In Smallprint's folder, run: pip install '.[distributed]'"
        )
    # These are some other program's, but Celery would prefer them to the settings that it is given.
    for name in [name for name in os.environ if name.startswith("CELERY_")]:
        del os.environ[name]
    from celery import Celery
    from redis import Redis

    url = _broker_url()
    app = Celery("smallprint", broker=url, fixups=[])
    app.conf.update(
        task_default_queue=QUEUE,
        # Redis would requeue a dead worker's task only after an hour, so the run resends it
        # instead.
        task_acks_late=False,
        # This affects only late acknowledgements, but Celery warns at each outage without it.
        worker_cancel_long_running_tasks_on_connection_loss=True,
        worker_prefetch_multiplier=1,
        worker_hijack_root_logger=False,
        worker_redirect_stdouts=False,
        broker_connection_retry_on_startup=True,
        broker_connection_max_retries=None,
        task_ignore_result=True,
    )
    try:
        redis = Redis.from_url(url, socket_timeout=30, socket_connect_timeout=10)
        with explaining_errors():
            redis.ping()
    except (ValueError, TypeError):
        raise BackendError("SMALLPRINT_BROKER_URL is not a valid Redis URL.") from None
    return app, redis


def _broker_url() -> str:
    url = os.environ.get("SMALLPRINT_BROKER_URL", "").strip()
    if url.startswith("rediss://"):
        address, _, options = url.partition("?")
        return f"{address}?{urlencode(_VERIFIED | dict(parse_qsl(options)))}"
    if not url.startswith("redis://"):
        raise BackendError("Set SMALLPRINT_BROKER_URL to a Redis URL: redis://localhost:6379/0")
    return url


def outages() -> tuple[type[Exception], ...]:
    """Return the errors that mean that Redis has gone away."""
    import redis
    from kombu.exceptions import OperationalError

    return redis.ConnectionError, redis.TimeoutError, OperationalError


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

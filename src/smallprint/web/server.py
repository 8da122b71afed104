"""Serve the app with waitress."""

import ctypes
import gc
import logging
import os
import sys
import threading
import time
from typing import Any

from django.core.wsgi import get_wsgi_application
from django.db import Error, connection
from waitress.server import create_server

from smallprint.store.review.statistics import note_today
from smallprint.web import checking
from smallprint.web.settings import MAX_UPLOAD_BYTES, public_url
from smallprint.web.turns import MOST_CONNECTIONS, TakingTurns

# A page gives way to a busy thread at each row that it reads, by default for 5 milliseconds.
_SWITCH_SECONDS = 0.0005
_M_MMAP_THRESHOLD = -3  # From glibc's malloc.h.
_log = logging.getLogger(__name__)


def serve(host: str, port: int) -> None:
    proxy: dict[str, Any] = {}
    if public_url().startswith("https://"):
        proxy = {
            "trusted_proxy": os.environ.get("SMALLPRINT_PROXY_ADDRESS", "127.0.0.1"),
            "trusted_proxy_headers": {"x-forwarded-for", "x-forwarded-proto"},
        }
    _give_memory_back()
    sys.setswitchinterval(_SWITCH_SECONDS)
    checking.engine()
    threading.Thread(target=_count_hourly, daemon=True).start()
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    logging.getLogger("smallprint.text").setLevel(logging.WARNING)
    # Do not log refused requests: they are the visitor's business, and the address may name a
    # policy.
    logging.getLogger("django.request").setLevel(logging.ERROR)
    server = create_server(
        TakingTurns(get_wsgi_application()),
        host=host,
        port=port,
        threads=MOST_CONNECTIONS,
        max_request_body_size=MAX_UPLOAD_BYTES + 100_000,
        connection_limit=MOST_CONNECTIONS,
        asyncore_use_poll=True,
        ident="Smallprint",
        **proxy,
    )
    port = getattr(server, "effective_port", port)
    _log.info(
        "Serving on http://%s:%s. Press Ctrl-C to stop.", f"[{host}]" if ":" in host else host, port
    )
    gc.freeze()  # What is loaded by now stays, and need not slow each collection.
    server.run()


def _give_memory_back() -> None:
    """By default glibc lets each thread keep the large blocks that it has freed."""
    if sys.platform == "linux":
        ctypes.CDLL(None).mallopt(_M_MMAP_THRESHOLD, 500_000)


def _count_hourly() -> None:
    while True:
        try:
            note_today()
        except Error as error:
            _log.warning("The dashboard's daily count was not taken: %s", error)
        connection.close()
        time.sleep(3_600)

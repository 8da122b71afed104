"""How long to wait before the next call to a backend."""

import time

import httpx2

from smallprint.text.fetching.hints import retry_after

LONGEST_WAIT = 600
# ToS;DR allows guests five calls in five seconds.
GUEST_PAUSE, _GUEST_WINDOW = 1.0, 5.0


class Pace:
    def __init__(self, pause: float) -> None:
        self._pause, self._ready_at = pause, 0.0

    @property
    def seconds_left(self) -> float:
        return max(0, self._ready_at - time.monotonic())

    def note(self, response: httpx2.Response) -> None:
        asked = retry_after(response)
        if asked is None:
            asked = _until_reset(response.headers)
        self._ready_at = time.monotonic() + max(self._pause, asked)


def _until_reset(headers: httpx2.Headers) -> float:
    if headers.get("x-ratelimit-remaining") != "0":
        return 0
    try:
        reset = float(headers["x-ratelimit-reset"])
    except (KeyError, ValueError):
        return _GUEST_WINDOW
    # Some gateways give seconds to wait, and others the time of day.
    return reset - time.time() if reset > 1e9 else reset

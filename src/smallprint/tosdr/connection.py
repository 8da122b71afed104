"""Make paced calls to one backend, with retries. The API key is sent nowhere else."""

import logging
import time
from collections.abc import Callable
from importlib import metadata
from typing import Any

import httpx2
import tenacity

from smallprint.errors import BackendError
from smallprint.fetching.response_hints import retry_after
from smallprint.tosdr import settings
from smallprint.tosdr.replies import (
    RateLimitError,
    Reply,
    ServerError,
    TurnedAwayError,
    UncertainError,
    read_reply,
    without,
)

LONGEST_WAIT = 600
# ToS;DR allows guests five calls in five seconds.
GUEST_PAUSE, _GUEST_WINDOW = 1.0, 5.0
TIMEOUT = httpx2.Timeout(120, connect=30)
FIRST_BACK_OFF = 1.0
_ATTEMPTS, _ATTEMPTS_IF_LIMITED = 5, 11
_NEVER_SENT = (httpx2.ConnectError, httpx2.ConnectTimeout, httpx2.ProxyError)
# After these statuses the backend has finished with the call. Any other 5xx, such as 504, may come
# from a gateway that timed out while the backend was still working.
_FINISHED = (500, 502, 503)

log = logging.getLogger(__name__)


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


class Connection:
    def __init__(self, pause: float | None = None) -> None:
        base = settings.base_url()
        local = settings.is_loopback(base)
        self.url = str(base).rstrip("/")
        self._pace = Pace((0 if local else GUEST_PAUSE) if pause is None else pause)
        self._slashed: set[str] = set()
        agent = {"User-Agent": f"smallprint/{metadata.version('smallprint')}"}
        # Use no proxy for loopback, since it could read the key in a plain http call.
        self._http = httpx2.Client(timeout=TIMEOUT, headers=agent, trust_env=not local)

    def close(self) -> None:
        self._http.close()

    def get(self, route: str, *, keyed: bool = False, **query: Any) -> Reply:
        return _patiently(lambda: self._call("GET", route, keyed, params=query))

    def post(self, route: str, body: object) -> Reply:
        """POST with retries. Use this only for a body that does no harm if it arrives twice."""
        return _patiently(lambda: self._call("POST", route, True, json=body))

    def post_once(self, route: str, body: object, before: Callable[[], object]) -> Reply:
        """POST, retrying only if the body surely did not arrive. `before` runs before each try."""
        return _patiently(
            lambda: self._call("POST", route, True, before, json=body), TurnedAwayError
        )

    def _call(
        self, method: str, route: str, keyed: bool, before: Callable[[], object] = bool, **data: Any
    ) -> Reply:
        key = settings.api_key() if keyed else None
        self._wait_our_turn()
        before()
        url = self.url + route + "/" * (route in self._slashed)
        headers = {"apikey": key} if key else {}
        try:
            response = self._http.request(method, url, headers=headers, **data)
        except httpx2.RequestError as error:
            kind = TurnedAwayError if isinstance(error, _NEVER_SENT) else UncertainError
            problem = without(key, f"{method} {url} failed ({error})")
            raise kind(f"{problem}. Check PHOENIX_API_URL, or try later.") from None
        self._pace.note(response)
        if route not in self._slashed and _wants_slash(response):
            self._slashed.add(route)
            return self._call(method, route, keyed, before, **data)
        reply = read_reply(response, key)
        if reply.status == 429:
            raise RateLimitError(f"{reply.summary}. Try later, or with a longer --pause.")
        if reply.status >= 500:
            fault = ServerError if reply.status in _FINISHED else UncertainError
            raise fault(f"{reply.summary}. Try later.")
        return reply

    def _wait_our_turn(self) -> None:
        if (seconds := self._pace.seconds_left) > LONGEST_WAIT:
            raise BackendError(f"{self.url} wants no calls for {seconds:,.0f} s. Try again then.")
        time.sleep(seconds)


def _wants_slash(response: httpx2.Response) -> bool:
    """Whether the redirect only adds a slash.

    Redirects are never followed as given, because behind a gateway they may even point to plain
    http.
    """
    asked, following = response.request, response.next_request
    if not following or (asked.method == "POST" and response.status_code in (302, 303)):
        return False
    return (following.url.netloc, following.url.path) == (asked.url.netloc, f"{asked.url.path}/")


def _patiently(
    call: Callable[[], Reply],
    passing: type[Exception] | tuple[type[Exception], ...] = (TurnedAwayError, UncertainError),
) -> Reply:
    def error(state: tenacity.RetryCallState) -> BaseException | None:
        return state.outcome.exception() if state.outcome else None

    def enough(state: tenacity.RetryCallState) -> bool:
        limited = isinstance(error(state), RateLimitError)
        return state.attempt_number >= (_ATTEMPTS_IF_LIMITED if limited else _ATTEMPTS)

    def announce(state: tenacity.RetryCallState) -> None:
        log.info("Waiting to try again: %s)", str(error(state)).rpartition("). ")[0])

    return tenacity.Retrying(
        retry=tenacity.retry_if_exception_type(passing),
        wait=tenacity.wait_exponential(FIRST_BACK_OFF, max=LONGEST_WAIT),
        stop=enough,
        before_sleep=announce,
        reraise=True,
    )(call)

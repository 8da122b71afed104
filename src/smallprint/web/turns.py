"""Make requests take turns, so that a crowd at one route does not hold up the others.

Every connection has a thread of waitress's, in which its request waits at no cost to anyone. Only
a request whose turn has come gets a worker, which is a thread that may use the database.
"""

import threading
from collections.abc import Hashable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.core.handlers.wsgi import WSGIRequest
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import Resolver404, resolve

from smallprint.web import large_requests, throttling
from smallprint.web.api import problems
from smallprint.web.forms import from_script

# This many readers, and as many writers, may be running or waiting before any is refused.
CROWD = 250
MOST_CONNECTIONS = 2 * CROWD + 100
# Workers start as they are needed. Each keeps a connection, of which PostgreSQL allows 100.
_MOST_WORKERS = throttling.MOST_WORKERS + 44
_RETRY_SECONDS = 10
# Posts to these routes have allowances of their own in `throttling`.
_ANALYSES = ("check", "draft", "analyze", "analyze_files")


class _Lines:
    """A line for each key, of which the first `places` may go ahead."""

    def __init__(self, places: int) -> None:
        self._places = places
        self._lines: dict[Hashable, list[threading.Event]] = {}
        self._lock = threading.Lock()

    def __contains__(self, key: Hashable) -> bool:
        return key in self._lines

    @contextmanager
    def turn(self, key: Hashable) -> Iterator[None]:
        called = threading.Event()
        with self._lock:
            line = self._lines.setdefault(key, [])
            line.append(called)
            self._call(line)
        try:
            called.wait()
            yield
        finally:
            with self._lock:
                line.remove(called)
                self._call(line)
                if not line:
                    del self._lines[key]

    def _call(self, line: list[threading.Event]) -> None:
        for called in line[: self._places]:
            called.set()


class _Lane:
    """The lines of either the readers or the writers."""

    def __init__(self) -> None:
        self._own, self._by_visitor, self._by_route = _Lines(1), _Lines(2), _Lines(2)
        self.size = 0
        self._lock = threading.Lock()

    @contextmanager
    def turn(self, visitor: str, route: str) -> Iterator[None]:
        """Wait for as long as it takes. Only a crowd's further requests raise `TooManyError`."""
        with self._lock:
            if self.size >= CROWD and (visitor, route) in self._own:
                raise throttling.TooManyError("requests at once", _RETRY_SECONDS)
            self.size += 1
        try:
            # In this order, a visitor has one request at most in the line that others must join.
            with (
                self._own.turn((visitor, route)),
                self._by_visitor.turn(visitor),
                self._by_route.turn(route),
            ):
                yield
        finally:
            with self._lock:
                self.size -= 1


class TakingTurns:
    """Wraps the app. Writers have their own lane, because they wait while an import runs."""

    def __init__(self, app: WSGIApplication) -> None:
        self._app, self._workers = app, ThreadPoolExecutor(_MOST_WORKERS)
        self.readers, self.writers = _Lane(), _Lane()

    def __call__(self, environ: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        request = WSGIRequest(dict(environ))  # It changes the paths in what it is given.
        route, name = _route_of(request)
        if large_requests.is_large(request) or (request.method == "POST" and name in _ANALYSES):
            return self._work(environ, start)
        lane = self.readers if request.method in ("GET", "HEAD", "OPTIONS") else self.writers
        try:
            with lane.turn(throttling.client(request), route):
                return self._work(environ, start)
        except throttling.TooManyError as error:
            response = _refusal(request, str(error))
            response["Retry-After"] = error.seconds
            start("429 Too Many Requests", list(response.items()))
            return [] if request.method == "HEAD" else [response.content]

    def _work(self, environ: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        return self._workers.submit(self._app, environ, start).result()


def _route_of(request: HttpRequest) -> tuple[str, str | None]:
    """Return the route's pattern and name. Static files and unknown paths count as one route."""
    try:
        match = resolve(request.path_info)
    except Resolver404:
        return "no route", None
    return match.route, match.url_name


def _refusal(request: HttpRequest, why: str) -> HttpResponse:
    """No page is rendered, because that would need a turn."""
    if problems.is_for_api(request):
        return problems.problem(429, why, {"Access-Control-Allow-Origin": "*"})
    if from_script(request):
        return JsonResponse({"message": why})
    return HttpResponse(why, content_type="text/plain; charset=utf-8")

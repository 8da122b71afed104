"""Make a rendered page's requests for it, so that they share the visit's proxy and limits."""

import asyncio
from contextlib import suppress

from playwright.async_api import Error, Page, Request, Route

from smallprint.batching import in_background
from smallprint.fetching.urls import origin, parse_url
from smallprint.fetching.visit import MAX_REDIRECTS, Reply, Visit
from smallprint.text import limits
from smallprint.text.content import RefusedError

MAX_REQUESTS = 400
_AT_ONCE = 6
_CODE = ("script", "stylesheet")
_NEEDED = (*_CODE, "document", "fetch", "xhr")
_NOT_RELAYED = ("accept-encoding", "content-encoding", "content-length", "transfer-encoding")


class Relay:
    """`leaving_for` is set when a script sends the page elsewhere."""

    def __init__(self, page: Page, reply: Reply, visit: Visit) -> None:
        self.pending = 0
        self.leaving_for: str | None = None
        self._page = page
        self._unserved: Reply | None = reply
        self._visit = visit
        self._turns = asyncio.Semaphore(_AT_ONCE)
        self._requests = 0
        self._bytes = 0

    async def handle(self, route: Route) -> None:
        # The page may close while a request is under way.
        with suppress(Error):
            request = route.request
            if not (request.is_navigation_request() and request.frame == self._page.main_frame):
                await _answer(route, await self._fetch(request))
            elif self._unserved:
                reply, self._unserved = self._unserved, None
                await _answer(route, reply)
            else:
                self.leaving_for = request.url
                await _answer(route, None)

    async def _fetch(self, request: Request) -> Reply | None:
        self._requests += request.resource_type in _NEEDED
        if request.resource_type not in _NEEDED or request.method not in ("GET", "POST"):
            return None
        self.pending += 1
        try:
            async with self._turns:
                if self._requests > MAX_REQUESTS or self._bytes > limits.MAX_BYTES:
                    return None
                return await asyncio.wrap_future(in_background(lambda: self._send(request)))
        except (RefusedError, UnicodeError):
            return None
        finally:
            self.pending -= 1

    def _send(self, request: Request) -> Reply | None:
        url = parse_url(request.url)
        headers = {name: text for name, text in request.headers.items() if name not in _NOT_RELAYED}
        reply = self._visit.send(url, request.method, headers, request.post_data_buffer)
        for _ in range(MAX_REDIRECTS):
            if not reply.response.has_redirect_location:
                self._bytes += len(reply.body)
                return reply
            target = parse_url(reply.response.headers["location"], reply.response.url)
            # The browser never sees this redirect, so following it would let the page read data
            # from another origin.
            if origin(target) != origin(url) and request.resource_type not in _CODE:
                return None
            reply = self._visit.send(target)
        return None


async def _answer(route: Route, reply: Reply | None) -> None:
    if reply is None:
        await route.abort("aborted")
        return
    response = reply.response
    headers = {name: text for name, text in response.headers.items() if name not in _NOT_RELAYED}
    headers.setdefault("content-type", "text/html")
    # Where this header is missing, Playwright adds one that lets any page read the reply.
    headers.setdefault("access-control-allow-origin", origin(response.url))
    await route.fulfill(status=response.status_code, headers=headers, body=reply.body)

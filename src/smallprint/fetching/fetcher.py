"""Fetch a URL within limits on time, size and redirects."""

import copy
import ssl
from collections.abc import Callable
from contextlib import closing
from functools import cached_property
from importlib.util import find_spec
from typing import Self

import httpx2

from smallprint.errors import SmallprintError
from smallprint.fetching.deadline import Deadline
from smallprint.fetching.pace import Pace
from smallprint.fetching.transport import Proxies, Transport
from smallprint.fetching.urls import parse_url
from smallprint.fetching.validators import Validators
from smallprint.fetching.visit import Visit
from smallprint.text.content import Content

MAX_SECONDS = 30.0


class Fetcher:
    """Threads may share one: each fetch has its own connections, cookies and browser.

    `public_only` refuses all but public addresses, and ignores proxy settings.
    `render` runs each web page's scripts in Chromium.
    """

    def __init__(self, *, public_only: bool = False, render: bool = False) -> None:
        if public_only and render:
            raise ValueError("A browser cannot be held to public addresses: drop `render`.")
        if render and find_spec("playwright") is None:
            raise SmallprintError(
                "Rendering pages needs the browser extra. "
                "In Smallprint's folder, run: pip install '.[browser]'"
            )
        self._public_only = public_only
        self._render = render
        self._proxies = Proxies()
        self.pace = Pace()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        """Each fetch has already closed what it opened."""

    def at_pace(self, pace: Pace) -> Self:
        """Return a Fetcher like this one, without loading the certificates again."""
        twin = copy.copy(self)
        twin.pace, twin._tls = pace, self._tls
        return twin

    def fetch(self, url: str, known: Validators | None = None) -> Content:
        """Raises RefusedError for anything but a whole, successful answer.

        Raises NotModifiedError if the page is still the one that `known` came with.
        """
        address = parse_url(url)
        with closing(self.visit()) as visit:
            # Scripts can build a new text in a page that has not changed.
            if known and not self._render:
                return visit.get(address, known).content()
            return self.load(address, visit)

    def visit(
        self, within: Deadline | None = None, approve: Callable[[httpx2.URL], None] | None = None
    ) -> Visit:
        """Start a fetch that is part of a longer job. The caller closes it."""
        seconds = min(MAX_SECONDS, within.left) if within else MAX_SECONDS
        deadline = Deadline(seconds, self.pace.clock)
        transport = Transport(self._tls, self._proxies, deadline, public_only=self._public_only)
        return Visit(transport, deadline, approve, self.pace)

    def load(self, url: httpx2.URL, visit: Visit) -> Content:
        if not self._render:
            return visit.get(url).content()
        from smallprint.fetching.browser import render

        return render(url, visit)

    @cached_property
    def _tls(self) -> ssl.SSLContext:
        try:
            return httpx2.create_ssl_context()
        except OSError as error:
            raise SmallprintError(
                f"The certificates in SSL_CERT_FILE cannot be read ({error.strerror}). "
                "Point it at a PEM file, or unset it."
            ) from error

"""Fetch pages that the user did not name: politely, and within a budget."""

import time
from contextlib import closing

from httpx2 import URL
from protego import Protego

from smallprint.fetching.deadline import Deadline
from smallprint.fetching.fetcher import Fetcher
from smallprint.fetching.refusals import RateLimitedError
from smallprint.fetching.urls import origin, shown
from smallprint.fetching.visit import PRODUCT
from smallprint.text.content import Content, RefusedError

MAX_REQUESTS = 60
MAX_SECONDS = 90.0
MAX_CRAWL_DELAY = 5.0
_MAX_ROBOTS_BYTES = 512_000
_GIVE_URLS = "Find the policy in a browser and give its URL."


class DisallowedError(RefusedError):
    """The site's robots.txt rules the request out."""


class OutOfBudgetError(RefusedError):
    """The search has used up its requests or its time."""


class Crawler:
    def __init__(self, fetcher: Fetcher) -> None:
        self._fetcher = fetcher
        self.allow(MAX_SECONDS)
        self._requests = 0
        self._pages: dict[URL, Content | RefusedError] = {}
        self._rules: dict[str, Protego] = {}
        self._closed: dict[str, RefusedError] = {}
        self._pauses: dict[str, Deadline] = {}

    def allow(self, seconds: float) -> None:
        """Give the search this long from now."""
        self._seconds, self._deadline = seconds, Deadline(seconds, self._fetcher.pace.clock)

    def close(self) -> None:
        """Free the pages now. Refusals refer back to the crawler, so they would linger."""
        self._pages.clear()
        self._closed.clear()

    def fetch(self, url: URL) -> Content:
        """Return the page or raise its refusal. Each URL is requested only once."""
        if url not in self._pages:
            self._pages[url] = self._fetch(url)
        outcome = self._pages[url]
        if isinstance(outcome, RefusedError):
            raise outcome
        return outcome

    def _fetch(self, url: URL) -> Content | RefusedError:
        asked: list[URL] = []

        def approve(hop: URL) -> None:
            self._obey_robots(hop)
            self._spend_request(hop)
            asked.append(hop)

        try:
            with closing(self._fetcher.visit(self._deadline, approve)) as visit:
                return self._fetcher.load(url, visit)
        except RefusedError as refusal:
            if isinstance(refusal, RateLimitedError) and asked:
                self._closed[origin(asked[-1])] = refusal
            # The traceback would keep the bytes of an answer that was too large.
            return refusal.with_traceback(None)

    def _spend_request(self, url: URL) -> None:
        if origin(url) in self._closed:
            raise self._closed[origin(url)]
        if self._requests >= MAX_REQUESTS or self._deadline.left <= 0:
            raise OutOfBudgetError(
                "unreachable",
                f"The search reached its limit of {MAX_REQUESTS} requests or "
                f"{self._seconds:.0f} seconds. {_GIVE_URLS}",
            )
        self._requests += 1
        self._pause(url)

    def _pause(self, url: URL) -> None:
        if pause := self._pauses.get(origin(url)):
            time.sleep(max(0, min(pause.left, self._deadline.left)))
        if rules := self._rules.get(origin(url)):
            delay = rules.crawl_delay(PRODUCT) or 0
            self._pauses[origin(url)] = Deadline(min(MAX_CRAWL_DELAY, delay))

    def _obey_robots(self, url: URL) -> None:
        site = origin(url)
        if site not in self._rules:
            try:
                self._rules[site] = self._rules_at(URL(f"{site}/robots.txt"))
            except RefusedError as refusal:
                self._closed[site] = refusal
                raise
        if not self._rules[site].can_fetch(shown(url), PRODUCT):
            raise DisallowedError(
                "blocked", f"The site's robots.txt asks programs to skip {shown(url)}. {_GIVE_URLS}"
            )

    def _rules_at(self, url: URL) -> Protego:
        return Protego.parse(self._read_robots(url))

    def _read_robots(self, url: URL) -> str:
        """Follow RFC 9309: a 4xx allows everything; a 5xx or network failure allows nothing."""
        with closing(self._fetcher.visit(self._deadline, self._spend_request)) as visit:
            reply = visit.get(url)
        response = reply.response
        if response.status_code == 429 or response.is_server_error:
            try:
                reply.content()
            except RefusedError as refusal:
                cause = refusal.message.partition(". ")[0]
                raise type(refusal)(
                    refusal.status, f"{cause}, so the site may not be searched. {_GIVE_URLS}"
                ) from refusal
        return reply.body[:_MAX_ROBOTS_BYTES].decode("utf-8-sig", errors="replace")

"""One visit to one URL: its redirects and retries, under one deadline and one cookie jar."""

import time
from collections.abc import Callable, Mapping
from contextlib import closing, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from importlib import metadata

import httpx2

from smallprint.fetching import response_hints
from smallprint.fetching.bodies import ACCEPTED_ENCODINGS, read_body
from smallprint.fetching.deadline import Deadline
from smallprint.fetching.pace import Pace
from smallprint.fetching.refusals import SAVE_IT, check_status, is_challenge, refusing_failures
from smallprint.fetching.urls import parse_url, shown
from smallprint.fetching.validators import NotModifiedError, Served, Validators, validators_from
from smallprint.text.content import Content, RefusedError
from smallprint.text.reading import is_a_document_file

PRODUCT = "Smallprint"
USER_AGENT = f"{PRODUCT}/{metadata.version('smallprint')} (reads terms and privacy policies)"
MAX_REDIRECTS = 10
MAX_RETRIES = 2
_MAX_ERROR_BYTES = 500_000
_HEADERS = {
    "User-Agent": USER_AGENT,
    "Accept": "text/html,application/xhtml+xml,application/pdf;q=0.9,*/*;q=0.8",
    "Accept-Language": "en",
    "Accept-Encoding": ACCEPTED_ENCODINGS,
}


@dataclass(frozen=True, slots=True)
class Reply:
    response: httpx2.Response
    body: bytes

    @property
    def media_type(self) -> str | None:
        header: str = self.response.headers.get("content-type", "")
        return header.partition(";")[0].strip().lower() or None

    @property
    def is_page(self) -> bool:
        is_html = self.media_type in ("text/html", "application/xhtml+xml", None)
        return is_html and not is_a_document_file(self.body)

    def content(self) -> Content:
        """Raises RefusedError unless the server gave what was asked for."""
        check_status(self.response, self.body, response_hints.retry_after(self.response))
        return Served(
            data=self.body,
            name=self.response.url.path,
            media_type=self.media_type,
            charset=self.response.charset_encoding,
            url=shown(self.response.url),
            fetched_at=datetime.now(UTC).isoformat(timespec="seconds"),
            validators=validators_from(shown(self.response.url), self.response.headers),
        )


class Visit:
    """`approve` sees each URL before `get` asks for it, and may wait or raise RefusedError."""

    def __init__(
        self,
        transport: httpx2.BaseTransport,
        deadline: Deadline,
        approve: Callable[[httpx2.URL], None] | None,
        pace: Pace,
    ) -> None:
        self.deadline = deadline
        self._client = httpx2.Client(transport=transport, headers=_HEADERS, trust_env=False)
        self._approve = approve
        self._pace = pace
        self._redirects = 0

    def close(self) -> None:
        self._client.close()

    def get(self, url: httpx2.URL, known: Validators | None = None) -> Reply:
        """The reply at the end of the redirects, whatever its status.

        Raises NotModifiedError if that is still the page that `known` came with.
        """
        while True:
            conditions = known.conditions if known and known.url == shown(url) else None
            reply = self._get_patiently(url, conditions)
            if conditions and reply.response.status_code == 304:
                raise NotModifiedError
            target = _next_url(reply)
            if target is None:
                return reply
            url = self.redirect(url, target)

    def redirect(self, url: httpx2.URL, target: str) -> httpx2.URL:
        self._redirects += 1
        if self._redirects > MAX_REDIRECTS:
            raise RefusedError(
                "unreachable",
                f"Gave up after {MAX_REDIRECTS} redirects, at {shown(url)}. {SAVE_IT}",
            )
        return parse_url(target, url)

    def send(
        self,
        url: httpx2.URL,
        method: str = "GET",
        headers: Mapping[str, str] | None = None,
        data: bytes | None = None,
    ) -> Reply:
        """A single request."""
        request = self._client.build_request(method, url, headers=headers, content=data)
        with self._pace.turn(url):
            return self._exchange(request)

    def _exchange(self, request: httpx2.Request) -> Reply:
        url, pace = request.url, self._pace
        with refusing_failures(url):
            try:
                response = self._client.send(request, stream=True)
            except (httpx2.InvalidURL, ValueError) as error:
                # httpx2 parses the Location header even when it does not follow redirects.
                raise RefusedError(
                    "unreachable", f"The redirect from {shown(url)} is malformed. {SAVE_IT}"
                ) from error
        with closing(response):
            pace.heed(response)
            if response.is_success:
                with refusing_failures(url):
                    return Reply(response, read_body(response, pace.max_bytes, pace.make_room))
            if response.status_code == 503:
                # Only the body can tell a bot check from an outage, so read it.
                with suppress(RefusedError), refusing_failures(url):
                    return Reply(response, read_body(response, _MAX_ERROR_BYTES, pace.make_room))
            return Reply(response, b"")

    def _get_patiently(self, url: httpx2.URL, headers: Mapping[str, str] | None) -> Reply:
        retries = 0
        while True:
            if self._approve:
                self._approve(url)
            reply = self.send(url, headers=headers)
            wait = response_hints.retry_after(reply.response)
            if wait is None or wait >= self.deadline.left - 1 or retries == MAX_RETRIES:
                return reply
            if is_challenge(reply.response, reply.body):
                return reply
            retries += 1
            time.sleep(wait)


def _next_url(reply: Reply) -> str | None:
    response = reply.response
    if response.has_redirect_location:
        return response.headers["location"]
    if not (response.is_success and reply.is_page) or is_challenge(response, reply.body):
        return None
    target = response_hints.refresh_target(reply.body)
    reloads = target and parse_url(target, response.url) == response.url
    return None if reloads else target

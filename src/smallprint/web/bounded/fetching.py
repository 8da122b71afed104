"""Fetch for a visitor: from public addresses only, in the check's time, and nothing heavy."""

from collections.abc import Callable

from httpx2 import URL

from smallprint.fetching.deadline import Deadline
from smallprint.fetching.fetcher import Fetcher
from smallprint.fetching.sources import Reader
from smallprint.fetching.visit import Visit
from smallprint.text.content import Content, RefusedError
from smallprint.web.bounded.limits import MAX_FETCHED_BYTES, MAX_SITE_BYTES, has_few_tags

_TOO_HEAVY = "This is too large to check by its address. Save the policy, and give that file."


class BoundedReader(Reader):
    def __init__(self, deadline: Deadline) -> None:
        super().__init__(public_only=True)
        self._fetcher = _BoundedFetcher(deadline)


class _BoundedFetcher(Fetcher):
    def __init__(self, deadline: Deadline) -> None:
        super().__init__(public_only=True)
        self._deadline = deadline
        self._bytes_left = MAX_SITE_BYTES

    def visit(
        self, within: Deadline | None = None, approve: Callable[[URL], None] | None = None
    ) -> Visit:
        sooner = within if within and within.left < self._deadline.left else self._deadline
        return super().visit(sooner, approve)

    def load(self, url: URL, visit: Visit) -> Content:
        if self._bytes_left > 0:
            content = super().load(url, visit)
            self._bytes_left -= len(content.data)
            if len(content.data) <= MAX_FETCHED_BYTES and has_few_tags(content.data):
                return content
            # A search keeps its refusals, and through their tracebacks it would keep these bytes.
            del content
        raise RefusedError("too_large", _TOO_HEAVY)

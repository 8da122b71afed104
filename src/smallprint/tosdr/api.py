"""Read from ToS;DR's routes, in whichever versions a backend has."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from typing import Any

from smallprint.corpus.rows import integer
from smallprint.errors import BackendError
from smallprint.tosdr.connection import Connection
from smallprint.tosdr.replies import Reply

POINTS, RECORDS = "/point/v1", "/docbotrecord/v1"
_ROUTES = {
    "cases": ("/case/v3", "/case/v2"),
    "services": ("/service/v3", "/service/v2"),
    "documents": ("/document/v2", "/document/v1"),
}
_NOTHING_THERE = (400, 404, 422)
_MOST_READINGS = 10

Item = dict[str, Any]


@dataclass(frozen=True)
class Listing:
    """If `complete` is false, the backend has items that none of its pages showed."""

    items: list[Item]
    complete: bool


def as_id(value: Any) -> int | None:
    with suppress(ValueError, TypeError, OverflowError):
        return integer(value)
    return None


def items_in(value: Any) -> list[Item]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


class Api:
    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        self._working: dict[str, tuple[str]] = {}

    def all(self, table: str) -> list[Item]:
        """Return the "cases" or "services", or none if the backend does not list them."""
        listings = (self._listing(route, table).items for route in _ROUTES[table])
        return next(filter(None, listings), [])

    def one(self, table: str, id: int, **query: Any) -> Item | None:
        for route in self._working.get(table) or _ROUTES[table]:
            reply = self.connection.get(route, id=id, **query)
            if reply.status == 200 and as_id(reply.field("id")) == id:
                self._working[table] = (route,)
                return dict(reply.payload)
            if reply.status not in _NOTHING_THERE:
                raise reply.error()
        if table == "documents" and table not in self._working:
            self.document_ids  # noqa: B018 (it raises if the 404 was about the route)
        return None

    @cached_property
    def document_ids(self) -> set[int] | None:
        """The listed ids, or None if the backend serves documents only by id."""
        statuses = set()
        for route in _ROUTES["documents"]:
            reply = self.connection.get(route)
            if reply.status not in _NOTHING_THERE:
                return {id for id, _ in _pairs(reply)}
            statuses.add(reply.status)
        if statuses == {404} and "documents" not in self._working:
            routes = " nor ".join(_ROUTES["documents"])
            raise BackendError(
                f"{self.connection.url} has neither {routes}. Check PHOENIX_API_URL."
            )
        return None

    def points(self, case_id: int) -> Listing:
        return self._listing(POINTS, "points", case_id=case_id)

    def recorded(self, case_id: int, model: str) -> set[tuple[int, str | None]]:
        """Return the (document id, text_version) pairs that have a Record."""
        reply = self.connection.get(RECORDS, keyed=True, case_id=case_id, docbot_version=model)
        if reply.status == 404 or (reply.status == 200 and reply.payload in ({}, [])):
            return set()
        return _pairs(reply)

    def _listing(self, route: str, key: str, **query: Any) -> Listing:
        """Read every page.

        The backend's order is not stable, so an item seen twice means that another was missed, and
        the pages are then read again.
        """
        found: dict[str, Item] = {}
        for _ in range(_MOST_READINGS):
            items = list(self._pages(route, key, query))
            found |= {str(item.get("id")): item for item in items}
            if len(found) >= len(items):
                return Listing(list(found.values()), complete=True)
        return Listing(list(found.values()), complete=False)

    def _pages(self, route: str, key: str, query: Item) -> Iterator[Item]:
        for page in count(1):
            reply = self.connection.get(route, **query, page=page)
            # A 422 means that the route needs an id and has no list, except for Points, which
            # always have a list.
            no_list = reply.status == 404 or (reply.status == 422 and route != POINTS)
            if reply.status == 400 or (page == 1 and no_list):
                return
            paging = reply.field("page") or reply.field("_page")
            end = as_id(paging.get("end")) if isinstance(paging, dict) else None
            if reply.status != 200 or not isinstance(items := reply.field(key), list):
                raise reply.error()
            yield from (item for item in items_in(items) if "id" in item)
            if not items or page >= (end or 1):
                return


def _pairs(reply: Reply) -> set[tuple[int, str | None]]:
    try:
        pairs = reply.field("documents")
        return {(integer(id), None if version is None else str(version)) for id, version in pairs}
    except (ValueError, TypeError, OverflowError):
        raise reply.error() from None

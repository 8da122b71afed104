"""Copy a backend's Cases, Services, Documents and Points into the store, resumably."""

import logging
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator

from smallprint.cases import Catalogue
from smallprint.errors import BackendError
from smallprint.store.models import Bookmark, Case
from smallprint.store.transfer.merger import keys_by_id
from smallprint.store.writing import writing
from smallprint.tosdr.api import Api, Item, as_id, items_in
from smallprint.tosdr.intake import Intake
from smallprint.tosdr.replies import ServerError

FAILED = "failed"
_FAILURES_IN_AN_OUTAGE = 3

Track = Callable[[Iterable[int], str, int], Iterable[int]]

log = logging.getLogger(__name__)


class Pull:
    """One pull.

    Its bookmark keeps the last Document read, and the Cases whose Points were read since.
    """

    def __init__(self, api: Api, catalogue: Catalogue, track: Track) -> None:
        self._api, self._catalogue, self._track = api, catalogue, track
        self._intake = Intake(api.connection.url, catalogue)
        self._bookmark: Item = {"backend": api.connection.url, "name": "pull"}
        saved = Bookmark.objects.filter(**self._bookmark).first()
        self._place: list[int] = saved.value["place"] if saved else [0, 0]
        self._cases_done: list[int] = saved.value["cases"] if saved else []

    @property
    def outcomes(self) -> dict[str, Counter[str]]:
        return self._intake.outcomes

    def run(self, limit: int | None, only_cases: Collection[int]) -> bool:
        """Return whether the last Document was reached, so that the next pull starts afresh."""
        if any(self._place) or self._cases_done:
            log.info("Going on from where the last pull stopped.")
        self._api.document_ids  # noqa: B018 (at a wrong address, this fails first)
        case_ids = self._cases(only_cases)
        services = self._api.all("services")
        self._intake.add("services", services)
        finished = self._documents(self._places(_ids(services)), limit)
        self._points([id for id in case_ids if id not in self._cases_done])
        self._save([0, 0] if finished else self._place, [])
        return finished

    def _cases(self, only: Collection[int]) -> list[int]:
        cases = [] if only else self._api.all("cases")
        ids = _ids(cases)
        if not ids:
            ids = sorted(
                set(only) or {*self._catalogue, *Case.objects.values_list("pk", flat=True)}
            )
            found = (self._api.one("cases", id) for id in self._track(ids, "Cases", len(ids)))
            cases = [case for case in found if case]
        self._intake.add("cases", cases)
        return [id for id in ids if not self._intake.placeholders.include("cases", {"id": id})]

    def _places(self, service_ids: list[int]) -> Iterator[list[int]]:
        """Yield [service id, document id] in order. The service id is 0 if documents are listed."""
        if (listed := self._api.document_ids) is not None:
            ids = sorted(id for id in listed if self._place[0] or id > self._place[1])
            yield from ([0, id] for id in self._track(ids, "Documents", len(ids)))
            return
        if not service_ids:
            raise BackendError("The backend lists neither its documents nor its services.")
        start = self._place
        left = [id for id in service_ids if id >= start[0]]
        for service_id in self._track(left, "Services' documents", len(left)):
            service = self._api.one("services", service_id) or {}
            places = ([service_id, id] for id in _ids(items_in(service.get("documents"))))
            yield from (place for place in places if place > start)

    def _documents(self, places: Iterable[list[int]], limit: int | None) -> bool:
        failures = 0
        for count, place in enumerate(places):
            if count == limit:
                return False
            try:
                document = self._api.one("documents", place[1])
            except ServerError as error:
                if (failures := failures + 1) == _FAILURES_IN_AN_OUTAGE:
                    raise
                log.warning("%s", error)
                self.outcomes["documents"][FAILED] += 1
                continue
            failures = 0
            if document:
                self._add_service_of(document)
                self._intake.add("documents", [document])
            else:
                self.outcomes["documents"]["gone"] += 1
            self._save(place, [])
        return True

    def _add_service_of(self, document: Item) -> None:
        id = as_id(document.get("service_id"))
        if id and not keys_by_id("services", [id]) and (service := self._api.one("services", id)):
            self._intake.add("services", [service])

    def _points(self, case_ids: list[int]) -> None:
        for id in self._track(case_ids, "Points, by Case", len(case_ids)):
            listing = self._api.points(id)
            if not listing.complete:
                log.warning("Case %s: the backend's pages kept shifting, and hid some Points.", id)
            if not keys_by_id("cases", [id]):
                self._intake.add("cases", items_in([p.get("case") for p in listing.items[:1]]))
            self._intake.add("points", ({"case_id": id} | point for point in listing.items))
            self._save(self._place, [*self._cases_done, id])

    def _save(self, place: list[int], cases_done: list[int]) -> None:
        self._place, self._cases_done = place, cases_done
        with writing():
            value = {"place": place, "cases": cases_done}
            Bookmark.objects.update_or_create(**self._bookmark, defaults={"value": value})


def _ids(items: Iterable[Item]) -> list[int]:
    return sorted({id for item in items if (id := as_id(item.get("id"))) is not None})

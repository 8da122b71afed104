"""Put what the API gives into the store, counting what does not fit instead of stopping."""

import logging
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from typing import Any

from smallprint.batching import batches
from smallprint.cases import Catalogue
from smallprint.corpus.rows import Row
from smallprint.errors import CorpusError
from smallprint.store.models import Topic
from smallprint.store.transfer.folder import merge_table
from smallprint.store.transfer.merger import keys_by_id
from smallprint.store.writing import writing
from smallprint.tosdr.api import Item, as_id

_NOT_KEPT = ("case", "documents", "points", "weight", "urls", "image", "localized_title")
_ROWS_PER_TRANSACTION = 500

log = logging.getLogger(__name__)


class Placeholders:
    """The dummy rows that ToS;DR's own integration tests write to.

    It also recognises the rows that belong to those, as long as it is shown parents first.
    """

    def __init__(self) -> None:
        self._ids = {
            "topic_id": {"53"},
            "case_id": {"235"},
            "service_id": {"502"},
            "document_id": {"1378"},
        }

    def include(self, table: str, cells: Mapping[str, Any]) -> bool:
        own, id = self._ids.get(f"{table[:-1]}_id", set()), str(cells.get("id"))
        if any(str(cells.get(column)) in ids for column, ids in self._ids.items()):
            own.add(id)
        return id in own


class Intake:
    def __init__(self, backend: str, catalogue: Catalogue) -> None:
        self.outcomes: dict[str, Counter[str]] = defaultdict(Counter)
        self.placeholders = Placeholders()
        self._backend, self._catalogue = backend, catalogue

    def add(self, table: str, items: Iterable[Item]) -> None:
        rows = (
            Row(f"{self._backend}, {table[:-1]} {cells.get('id')}", cells)
            for cells in map(_in_our_names, items)
            if not self.placeholders.include(table, cells)
        )
        for batch in batches(rows, _ROWS_PER_TRANSACTION):
            with writing():
                if table == "cases":
                    _add_topics(batch, self._catalogue)
                elif table == "documents":
                    self._add_services(batch)
                self._merge(table, self._with_parents(batch) if table == "points" else batch)

    def _merge(self, table: str, rows: list[Row]) -> None:
        try:
            with writing():
                self.outcomes[table] += merge_table(table, rows, pulled=True)
        except CorpusError as error:
            if len(rows) > 1:
                for row in rows:
                    self._merge(table, [row])
                return
            log.warning("Passed over %s", error)
            self.outcomes[table]["not valid"] += 1

    def _add_services(self, documents: list[Row]) -> None:
        for id in _missing("services", documents, "service_id"):
            merge_table("services", [Row(self._backend, {"id": id})], pulled=True)
            self.outcomes["services"]["known only by id"] += 1

    def _with_parents(self, points: list[Row]) -> list[Row]:
        missing = _missing("documents", points, "document_id")
        kept = [row for row in points if as_id(row.cells.get("document_id")) not in missing]
        self.outcomes["points"]["on a document that is not here"] += len(points) - len(kept)
        return kept


def _in_our_names(item: Item) -> Item:
    cells = {name: value for name, value in item.items() if name not in _NOT_KEPT}
    if "weight" in item:
        cells["score"] = item["weight"]
    if isinstance(urls := item.get("urls"), list):
        cells["url"] = ",".join(map(str, urls))
    if isinstance(case := item.get("case"), dict) and "id" in case:
        cells["case_id"] = case["id"]
    if not isinstance(cells.get("rating"), str):
        cells.pop("rating", None)  # The older route hides some grades.
    return cells


def _missing(table: str, children: list[Row], column: str) -> set[int]:
    ids = {id for row in children if (id := as_id(row.cells.get(column))) is not None}
    return ids - keys_by_id(table, ids).keys()


def _add_topics(cases: list[Row], catalogue: Catalogue) -> None:
    """Create the Cases' missing Topics, since the API has no route for Topics."""
    titles = {case.topic_id: case.topic for case in catalogue.values()}
    for id in _missing("topics", cases, "topic_id"):
        Topic.objects.create(id=id, title=titles.get(id))

"""Merge rows into a table, skipping those that have not changed since they were last imported."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, ClassVar

from smallprint.batching import batches
from smallprint.corpus.rows import Row
from smallprint.store.domains import index_domains
from smallprint.store.models import (
    FIRST_LOCAL_ID,
    Case,
    Document,
    Point,
    Service,
    Topic,
)
from smallprint.store.transfer.columns import TABLES

MODELS: dict[str, Any] = {
    "topics": Topic,
    "cases": Case,
    "services": Service,
    "documents": Document,
    "points": Point,
}
REFERENCES = {f"{table[:-1]}_id": table for table in MODELS}

Values = dict[str, Any]


def id_field(table: str) -> str:
    return "id" if table in ("topics", "cases") else "public_id"


def keys_by_id(table: str, ids: Iterable[int | None]) -> dict[int, int]:
    """Return the local key of each of these public ids that the store has."""
    found = MODELS[table].objects.filter(**{f"{id_field(table)}__in": set(ids) - {None}})
    return dict(found.values_list(id_field(table), "pk"))


class Merger:
    batch_size: ClassVar[int] = 2_000

    def __init__(self, table: str, pulled: bool) -> None:
        self.table, self.model, self.pulled = table, MODELS[table], pulled
        self.columns = TABLES[table].columns

    def merge(self, rows: Iterable[Row]) -> Counter[str]:
        outcomes: Counter[str] = Counter()
        for batch in batches(self._parsed(rows), self.batch_size):
            ids = [values["id"] for _, values in batch]
            self._resolve_references(batch)
            known = self.model.objects.in_bulk(ids, field_name=id_field(self.table))
            news = [(row, v) for row, v in batch if self._is_news(row, v, known.get(v["id"]))]
            outcomes["unchanged"] += len(batch) - len(news)
            outcomes += self.save(news, known)
        return outcomes

    def save(self, news: list[tuple[Row, Values]], known: Mapping[int, Any]) -> Counter[str]:
        created, changed = [], []
        for row, values in news:
            stored = self.fill(known.get(values["id"]), row, values)
            if values["id"] in known:
                stored.save()
                changed.append(stored)
            else:
                created.append(stored)
        self.model.objects.bulk_create(created)
        if self.model is Service:
            index_domains([*created, *changed])
        return Counter(new=len(created), changed=len(changed))

    def fill(self, stored: Any, row: Row, values: Values) -> Any:
        """Copy a row's values. Columns that it lacks are kept, since each source has only some."""
        stored = stored or self.model()
        if getattr(stored, "marked_by", None):
            values.pop("is_comprehensively_reviewed", None)
        if isinstance(stored, Service | Document) and stored.pk:
            # A curator's new name, removal or restoring stands.
            for column in stored.amendments.values_list("column", flat=True):
                values.pop(column, None)
        for name, value in values.items():
            setattr(stored, id_field(self.table) if name == "id" else name, value)
        extra = json.loads(stored.extra or "{}") | row.others(self.columns)
        stored.extra, stored.imported = json.dumps(extra) if extra else "", row.digest()
        return stored

    def _parsed(self, rows: Iterable[Row]) -> Iterator[tuple[Row, Values]]:
        seen: set[int] = set()
        for row in rows:
            values = row.parse(self.columns, ("id", "status") if self.model is Point else ("id",))
            if values["id"] in seen:
                raise row.error(f"an earlier row has the id {values['id']} too")
            seen.add(values["id"])
            if values.get("is_comprehensively_reviewed", False) is None:
                values["is_comprehensively_reviewed"] = False
            yield row, values

    def _resolve_references(self, batch: list[tuple[Row, Values]]) -> None:
        for column in REFERENCES.keys() & self.columns.keys():
            keys = keys_by_id(REFERENCES[column], (values.get(column) for _, values in batch))
            for row, values in batch:
                if (id := values.get(column)) is not None:
                    if id not in keys:
                        raise row.error(
                            f"{column} is {id}, but {REFERENCES[column]} has no such id"
                        )
                    values[column] = keys[id]

    def _is_news(self, row: Row, values: Values, stored: Any) -> bool:
        if stored is None:
            return True
        made = {stored.created_at, values.get("created_at")} - {None}
        if values["id"] >= FIRST_LOCAL_ID and len(made) > 1:
            raise row.error(
                f"the id {values['id']} was given out by another store, and means something else "
                "in this one. Import into an empty store"
            )
        return bool(stored.imported != row.digest())

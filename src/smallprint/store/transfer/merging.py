"""Merge rows into the five tables. A row that has not changed since it was last seen is no news."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import Any, ClassVar

from django.db.models import Model
from django.utils import timezone

from smallprint.store import texts
from smallprint.store.models import (
    FIRST_LOCAL_ID,
    Case,
    Document,
    Point,
    Review,
    Service,
    Status,
    Topic,
)
from smallprint.store.transfer.rows import TABLES, Row, batches
from smallprint.text.quotes import QuoteFinder

MODELS: dict[str, Any] = {
    "topics": Topic,
    "cases": Case,
    "services": Service,
    "documents": Document,
    "points": Point,
}
REFERENCES = {f"{table[:-1]}_id": table for table in MODELS}
_EDITED = "case_id quote_text quote_start quote_end ml_score level".split()
_DECIDED = ["status", "decline_reason", "updated_at", *_EDITED]

Values = dict[str, Any]


def merge_table(table: str, rows: Iterable[Row], *, pulled: bool = False) -> Counter[str]:
    """Return how many rows were "new", "changed" and "unchanged". Needs `writing`."""
    if table == "documents":
        return _DocumentMerger(table, pulled).merge(rows)
    return (_PointMerger if table == "points" else _Merger)(table, pulled).merge(rows)


def id_field(table: str) -> str:
    return "id" if table in ("topics", "cases") else "public_id"


def keys_by_id(table: str, ids: Iterable[int | None]) -> dict[int, int]:
    """Return the local key of each of these public ids that the store has."""
    found = MODELS[table].objects.filter(**{f"{id_field(table)}__in": set(ids) - {None}})
    return dict(found.values_list(id_field(table), "pk"))


class _Merger:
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
        created = []
        for row, values in news:
            stored = self.fill(known.get(values["id"]), row, values)
            if values["id"] in known:
                stored.save()
            else:
                created.append(stored)
        self.model.objects.bulk_create(created)
        return Counter(new=len(created), changed=len(news) - len(created))

    def fill(self, stored: Any, row: Row, values: Values) -> Any:
        """Keys that the row lacks keep their values, since each source has only some."""
        stored = stored or self.model()
        if getattr(stored, "marked_by", None):
            values.pop("is_comprehensively_reviewed", None)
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


class _DocumentMerger(_Merger):
    batch_size = 20

    def save(self, news: list[tuple[Row, Values]], known: Mapping[int, Any]) -> Counter[str]:
        for row, values in news:
            has_text = "text" in values
            text, extractor = values.pop("text", None), values.pop("extractor", None)
            document = self.fill(known.get(values["id"]), row, values)
            sha256 = texts.text_hash(text)
            document.pulled |= self.pulled
            takes_text = not document.current_id or (has_text and self._is_new(document, sha256))
            if takes_text and has_text:
                document.imported_sha256 = sha256
            document.save()
            if takes_text:
                texts.make_current(
                    document, texts.keep_version(document, text, extractor=extractor)
                )
        changes = sum(values["id"] in known for _, values in news)
        return Counter(new=len(news) - changes, changed=changes)

    def _is_new(self, document: Document, sha256: str) -> bool:
        """A text that the store has had, from an export say, must not undo a later refresh."""
        current = document.versions.filter(pk=document.current_id or 0)
        refreshed = not current.filter(sha256=document.imported_sha256).exists()
        return self.pulled or not (refreshed and document.versions.filter(sha256=sha256).exists())


class _PointMerger(_Merger):
    def __init__(self, table: str, pulled: bool) -> None:
        super().__init__(table, pulled)
        self._finder = lru_cache(1)(lambda key: QuoteFinder(texts.current_text(key)))

    def save(self, news: list[tuple[Row, Values]], known: Mapping[int, Any]) -> Counter[str]:
        superseded = set(
            Point.objects.filter(former_id__in=[v["id"] for _, v in news]).values_list(
                "former_id", flat=True
            )
        )
        fresh = [(row, values) for row, values in news if values["id"] not in superseded]
        # By Document, so that each text is read once.
        fresh.sort(key=lambda pair: (pair[1].get("document_id") or 0, pair[1]["id"]))
        returned = self._ours([values for _, values in fresh if values["id"] not in known])
        outcomes = super().save(fresh, {**known, **returned})
        return outcomes + Counter(unchanged=len(news) - len(fresh))

    def fill(self, stored: Any, row: Row, values: Values) -> Model:
        before = stored.status if stored else None
        older = (
            stored
            and stored.updated_at
            and (values.get("updated_at") or stored.updated_at) < stored.updated_at
        )
        if stored and (stored.decided_here or older):
            values = {name: value for name, value in values.items() if name not in _DECIDED}
        elif values["status"] != before:
            values = {"decline_reason": None} | values
        if stored and stored.revision:
            values = {name: value for name, value in values.items() if name not in _EDITED}
        if stored and stored.offer:
            # The backend does not give these back.
            values = {k: v for k, v in values.items() if v is not None or k == "decline_reason"}
        point: Point = super().fill(stored, row, values)
        if "service_id" not in values and point.document and not point.service_id:
            point.service_id = point.document.service_id
        point.start = point.end = None
        if point.document_id and point.quote_text:
            # A loose search is slow, and matters only for keeping a declined passage off limits.
            finder, loosely = self._finder(point.document_id), point.status == Status.DECLINED
            span = finder.find(point.quote_text, point.quote_start, loosely=loosely)
            point.start, point.end = span or (None, None)
        was_lost = before and before != texts.status_given_anchor(before, True)
        if (
            was_lost
            and point.start is None
            and point.reviews.filter(action=Review.Action.NOT_FOUND).exists()
        ):
            point.status = texts.status_given_anchor(point.status, False)
        if before and before != point.status:
            point.reviews.create(
                action=Review.Action.IMPORT,
                status_before=before,
                status_after=point.status,
                created_at=timezone.now(),
            )
        return point

    def _ours(self, unknown: list[Values]) -> dict[int, Point]:
        """Match the Points that ToS;DR has given ids to with those that were made here."""
        documents = {values.get("document_id") for values in unknown}
        ours: dict[object, Point] = {
            (point.document_id, point.case_id, point.quote_text): point
            for point in Point.objects.filter(document__in=documents, public_id__gte=FIRST_LOCAL_ID)
        }
        matched = {}
        for values in unknown:
            key = (values.get("document_id"), values.get("case_id"), values.get("quote_text"))
            if values["id"] < FIRST_LOCAL_ID and (point := ours.pop(key, None)):
                point.former_id = point.public_id
                matched[values["id"]] = point
        return matched

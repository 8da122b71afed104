"""Merge Points, without undoing what was done to them here."""

import random
from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from django.db.models import Model
from django.utils import timezone

from smallprint.corpus.rows import Row
from smallprint.store import texts
from smallprint.store.models import (
    FIRST_LOCAL_ID,
    Point,
    Review,
    Status,
)
from smallprint.store.models.review import MACHINE_APPROVALS_SAMPLED
from smallprint.store.transfer.merger import Merger, Values
from smallprint.text.quotes import QuoteFinder

_EDITED = "case_id quote_text quote_start quote_end ml_score level".split()
_DECIDED = ["status", "decline_reason", "updated_at", *_EDITED]
_UNDONE_BY: dict[str, str] = {
    Status.APPROVED: Review.Action.REOPEN,
    Status.APPROVED_NOT_FOUND: Review.Action.REOPEN,
    Status.MACHINE_APPROVED: Review.Action.REVOKE,
}


class PointMerger(Merger):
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
        # Sort by Document, so that each text is read only once.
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
        if stored and (stored.decided_here or older or _has_moved_on(stored, values["status"])):
            values = {name: value for name, value in values.items() if name not in _DECIDED}
        elif values["status"] != before:
            values = {"decline_reason": None} | values
        if stored and stored.revision:
            values = {name: value for name, value in values.items() if name not in _EDITED}
        if stored and stored.offer:
            # The backend returns null for some fields of a Point that was made here, so keep our
            # values.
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
        if before != point.status:
            by_machine = point.status == Status.MACHINE_APPROVED
            point.second_look = by_machine and random.random() < MACHINE_APPROVALS_SAMPLED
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


def _has_moved_on(stored: Point, incoming: str) -> bool:
    """Whether the incoming status is an approval that has been taken back here."""
    undoing = _UNDONE_BY.get(incoming) if incoming != stored.status else None
    return bool(undoing) and stored.reviews.filter(action=undoing).exists()

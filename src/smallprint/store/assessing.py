"""Hand out the quotes that a model has not judged yet, and keep its opinions."""

import hashlib
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import QuerySet

from smallprint.store.models import Assessment, Point
from smallprint.store.writing import writing


@dataclass(frozen=True)
class Quote:
    """`service` is a public id. `start` and `end` index the text that it is listed under."""

    point: int
    stamp: str
    case: int | None
    text: str
    start: int | None
    end: int | None
    service: int | None


def unassessed(points: QuerySet[Point], model: str) -> dict[int | None, list[Quote]]:
    """Return them by the key of their Document's text, so that each text is split once."""
    waiting = defaultdict[int | None, list[Quote]](list)
    rows = points.values_list(
        *("pk", "assessment__stamp", "service__public_id", "document__service__public_id"),
        *("document__current", "case", "quote_text", "start", "end"),
    )
    for key, known, service, owner, version, case, text, start, end in rows.iterator():
        judged = ascii((model, version, case, text, start))
        if known != (stamp := hashlib.sha256(judged.encode()).hexdigest()[:32]):
            waiting[version].append(
                Quote(key, stamp, case, text or "", start, end, owner or service)
            )
    return dict(waiting)


def save_assessments(assessments: Sequence[Assessment]) -> None:
    with writing():
        Assessment.objects.filter(pk__in=[each.pk for each in assessments]).delete()
        Assessment.objects.bulk_create(assessments)

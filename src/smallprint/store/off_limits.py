"""The passages that curators have declined, which prove nothing from then on."""

import hashlib
from collections import defaultdict
from collections.abc import Collection

from django.db.models import Exists, OuterRef, QuerySet

from smallprint.store.models import Point, Reason, Status
from smallprint.text.quote_contexts import QuotedText
from smallprint.text.quotes import Offsets

# A Document's key and a Case's id.
Pair = tuple[int, int]


def off_limits_hashes(documents: Collection[int]) -> dict[Pair, str]:
    """Hash each pair's off-limits spans. Pairs that have none are left out."""
    points = _barring().filter(document__in=documents)
    spans = defaultdict[Pair, set[Offsets]](set)
    for document, case, start, end in points.values_list("document", "case", "start", "end"):
        spans[document, case].add((start or 0, end or 0))
    return {
        pair: hashlib.sha256(str(sorted(barred)).encode()).hexdigest()[:16]
        for pair, barred in spans.items()
    }


def off_limits_spans(document: int, text: str) -> dict[int, list[Offsets]]:
    """Return each Case's spans. If a policy repeats a declined passage, every copy is included."""
    quoted, spans = QuotedText(text), defaultdict[int, list[Offsets]](list)
    for case, start, end in (
        _barring().filter(document=document).values_list("case", "start", "end")
    ):
        spans[case] += quoted.copies(start or 0, end or 0)
    return dict(spans)


def overlaps(start: int, end: int, spans: Collection[Offsets]) -> bool:
    return any(start < their_end and their_start < end for their_start, their_end in spans)


def _barring() -> QuerySet[Point]:
    """A duplicate is still true, and so is a declined passage that another Point has had approved.

    ToS;DR records no reasons, so the second is how its duplicates are recognised.
    """
    upheld = Point.objects.filter(
        document=OuterRef("document"),
        case=OuterRef("case"),
        status=Status.APPROVED,
        start__lt=OuterRef("end"),
        end__gt=OuterRef("start"),
    )
    declined = Point.objects.filter(status=Status.DECLINED, case__isnull=False, start__isnull=False)
    return declined.exclude(decline_reason=Reason.DUPLICATE).exclude(Exists(upheld))

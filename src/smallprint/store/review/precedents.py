"""Find decided Points that help a curator to judge an undecided one."""

import re

from smallprint.store.models import Point, Reason, Status
from smallprint.store.review.grades import WITH_MACHINE, live_points
from smallprint.store.texts import with_languages

_COMPARED = 150
_WORD = re.compile(r"[a-z]{4,}")


def similar_points(point: Point, most: int = 2) -> list[Point]:
    """Return the Case's most similar approved Points, then the most similar declined as wrong."""
    words = _words(point.quote_text)

    def likeness(candidate: tuple[int, str | None]) -> float:
        theirs = _words(candidate[1])
        return len(words & theirs) / (len(words | theirs) or 1)

    keys = []
    for status in (Status.APPROVED, Status.DECLINED):
        decided = Point.objects.filter(status=status, case=point.case_id, quote_text__isnull=False)
        decided = decided.exclude(pk=point.pk).exclude(
            decline_reason__in=(Reason.DUPLICATE, Reason.BETTER_QUOTE)
        )
        candidates = decided.order_by("position").values_list("pk", "quote_text")[:_COMPARED]
        keys += [key for key, _ in sorted(candidates, key=likeness, reverse=True)[:most]]
    points = with_languages(Point.objects.select_related("service")).in_bulk(keys)
    return [points[key] for key in keys]


def approved_twin(point: Point) -> Point | None:
    """Return an approved Point with the same Service and Case. Grades would count both."""
    if not point.service_id:
        return None
    approved = live_points().filter(service=point.service_id, status__in=WITH_MACHINE)
    twins = (other for other in approved if other.case_id == point.case_id and other != point)
    return next(twins, None)


def _words(quote: str | None) -> set[str]:
    return set(_WORD.findall((quote or "")[:1_000].lower()))

"""A Point's history, with what each edit replaced."""

from dataclasses import dataclass

import msgspec

from smallprint.store.models import Case, Point, Review


class _Wording(msgspec.Struct):
    case_id: int | None
    quote_text: str | None


@dataclass(frozen=True)
class Event:
    """`old_case` is a title. It and `old_quote` are None unless the event changed them."""

    review: Review
    old_case: str | None = None
    old_quote: str | None = None


def events(point: Point) -> list[Event]:
    """Return the events, oldest first."""
    after, newest_first = _Wording(point.case_id, point.quote_text), []
    for review in point.reviews.order_by("-pk"):
        before = _replaced(review) or after
        old_case = _title(before.case_id) if before.case_id != after.case_id else None
        old_quote = before.quote_text or "" if before.quote_text != after.quote_text else None
        newest_first.append(Event(review, old_case, old_quote))
        after = before
    return newest_first[::-1]


def _replaced(review: Review) -> _Wording | None:
    try:
        return msgspec.json.decode(review.detail or "null", type=_Wording | None)
    except msgspec.DecodeError:
        return None  # An imported history can hold any text.


def _title(case: int | None) -> str:
    if case is None:
        return "none"
    return Case.objects.filter(pk=case).values_list("title", flat=True).first() or f"Case {case}"

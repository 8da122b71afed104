"""Decide which Points may be offered to ToS;DR, from the store and the backend's current data."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from django.db.models import QuerySet

from smallprint.report import LEVELS, Level
from smallprint.store.models import FIRST_LOCAL_ID, Document, Point, Review, Status, Submission
from smallprint.text.language import ENGLISH
from smallprint.tosdr.api import Api, Item, Listing, as_id, items_in

_NO_CLAIM = (Status.DECLINED, Status.DRAFT)
_COMPARED = ("document_id", "status", "quote_text")


@dataclass(frozen=True)
class Offer:
    key: int
    id: int
    service_id: int
    document_id: int
    case_id: int
    quote: str
    score: float
    model: str
    service: str | None


def tosdr_documents(*, all_languages: bool) -> QuerySet[Document]:
    live = Document.objects.live()
    if not all_languages:
        live = live.filter(current__language=ENGLISH)
    return live.filter(public_id__lt=FIRST_LOCAL_ID, service__public_id__lt=FIRST_LOCAL_ID)


def unsent(backend: str, statuses: Collection[str] = (Status.PENDING,)) -> QuerySet[Point]:
    sent = Submission.objects.filter(backend=backend, confirmed=True).values("point")
    ours = Point.objects.filter(offer__isnull=False, public_id__gte=FIRST_LOCAL_ID)
    return ours.filter(status__in=statuses).exclude(pk__in=sent)


def best_first(backend: str, lowest: Level, *, all_languages: bool) -> Iterator[Offer]:
    """Yield offers, highest score first.

    Each is checked again just before it is yielded, because curators and this push change the store
    meanwhile.
    """
    eligible = unsent(backend).filter(
        document__in=tosdr_documents(all_languages=all_languages),
        level__in=LEVELS[LEVELS.index(lowest) :],
    )
    eligible = eligible.exclude(reviews__action=Review.Action.REOPEN)
    ids = ("pk", "public_id", "document__service__public_id", "document__public_id", "case_id")
    details = ("quote_text", "ml_score", "docbot_version", "document__service__name")
    for key in list(eligible.order_by("-ml_score", "pk").values_list("pk", flat=True)):
        row = unsent(backend).filter(pk=key).values_list(*ids, *details).first()
        if row and not _place_is_taken(backend, offer := Offer(*row)):
            yield offer


def _place_is_taken(backend: str, offer: Offer) -> bool:
    """Whether a Point for the same Service and Case was pushed, and ToS;DR has not declined it."""
    rivals = Submission.objects.filter(
        backend=backend,
        point__case=offer.case_id,
        point__document__service__public_id=offer.service_id,
    ).exclude(point=offer.key)
    back = rivals.filter(point__status=Status.DECLINED, point__public_id__lt=FIRST_LOCAL_ID)
    return rivals.exclude(pk__in=back).exists()


class ObstacleError(Exception):
    """A Point is held back. The message says why, and is worded to follow a count of Points."""


class Inspector:
    """Checks offers against the backend. Each Case's Points are cached, except by `has`."""

    def __init__(self, api: Api) -> None:
        self._api = api
        self._listings: dict[int, Listing] = {}

    def has(self, offer: Offer) -> bool:
        self._listings.pop(offer.case_id, None)
        return any(
            (as_id(point["document_id"]), point["quote_text"]) == (offer.document_id, offer.quote)
            for point in self._listing(offer.case_id).items
        )

    def locate(self, offer: Offer) -> Item:
        """Return where the backend's document has the quote, or raise `ObstacleError`."""
        listing = self._listing(offer.case_id)
        stored = Document.objects.filter(service__public_id=offer.service_id)
        siblings: set[int | None] = set(stored.values_list("public_id", flat=True))
        _require_no_claim(offer, _on(siblings, listing))
        if not listing.complete:
            raise ObstacleError("in a Case whose Points could not all be read")
        document = self._api.one("documents", offer.document_id)
        listed = self._api.document_ids
        if not document or (listed is not None and offer.document_id not in listed):
            raise ObstacleError("on a document that is gone")
        if as_id(document.get("service_id", offer.service_id)) != offer.service_id:
            raise ObstacleError("on a document that has moved to another service")
        if (start := (text := str(document.get("text") or "")).find(offer.quote)) < 0:
            raise ObstacleError("no longer in ToS;DR's text")
        # Only this route ties new documents, and Points that have none, to their service.
        service = self._api.one("services", offer.service_id, show_all="true") or {}
        siblings |= {as_id(each.get("id")) for each in items_in(service.get("documents"))}
        points = _on(siblings, listing) + [
            point
            for point in items_in(service.get("points"))
            if isinstance(case := point.get("case"), dict)
            and as_id(case.get("id")) == offer.case_id
        ]
        _require_no_claim(offer, points)
        end = start + len(offer.quote)
        if any(_covers(point, offer, text, start, end) for point in points):
            raise ObstacleError("declined there before")
        return {"source": document.get("url") or "", "quote_start": start, "quote_end": end}

    def _listing(self, case_id: int) -> Listing:
        if case_id not in self._listings:
            listing = self._api.points(case_id)
            slim = [{name: point.get(name) for name in _COMPARED} for point in listing.items]
            self._listings[case_id] = Listing(slim, listing.complete)
        return self._listings[case_id]


def _on(documents: set[int | None], listing: Listing) -> list[Item]:
    return [point for point in listing.items if as_id(point["document_id"]) in documents]


def _require_no_claim(offer: Offer, points: list[Item]) -> None:
    for point in points:
        elsewhere = as_id(point.get("document_id")) != offer.document_id
        retired = elsewhere and point.get("status") == Status.DELETED
        if point.get("status") not in _NO_CLAIM and not retired:
            raise ObstacleError("for a service and Case that have a Point there")


def _covers(point: Item, offer: Offer, text: str, start: int, end: int) -> bool:
    """Whether a declined Point's quote has the offer's words, or overlaps them in the text."""
    quote = str(point.get("quote_text") or "").strip()
    if point.get("status") != Status.DECLINED or not quote:
        return False
    theirs, ours = " ".join(quote.split()), " ".join(offer.quote.split())
    nearby = text[max(0, start - len(quote) + 1) : end + len(quote) - 1]
    return theirs in ours or ours in theirs or quote in nearby

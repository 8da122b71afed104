"""Change a Document's text, and locate its Points' quotes in the new text."""

import hashlib
from collections import Counter

from django.utils import timezone

from smallprint.store.models import Document, Point, Review, Status, TextChange, TextVersion
from smallprint.text.quotes import QuoteFinder

_WHEN_NOT_FOUND: dict[str, str] = {
    Status.APPROVED: Status.APPROVED_NOT_FOUND,
    Status.PENDING: Status.PENDING_NOT_FOUND,
}
_WHEN_FOUND = {lost: found for found, lost in _WHEN_NOT_FOUND.items()}
# A machine approval is dropped when its quote is lost. Only a curator's approval is remembered.
_WHEN_NOT_FOUND[Status.MACHINE_APPROVED] = Status.PENDING_NOT_FOUND


def text_hash(text: str | None) -> str:
    return hashlib.sha256((text or "").encode()).hexdigest()


def current_text(document_key: int) -> str:
    texts = Document.objects.filter(pk=document_key).values_list("current__text", flat=True)
    return texts.first() or ""


def keep_version(document: Document, text: str | None, **details: object) -> TextVersion:
    """Return the Document's version with this text, adding it if it is new."""
    defaults = {"text": text, "created_at": timezone.now(), **details}
    return document.versions.get_or_create(sha256=text_hash(text), defaults=defaults)[0]


def make_current(document: Document, version: TextVersion) -> Counter[str]:
    """Make this version the Document's text. Call this inside `writing`.

    Return how many Points lost their quote ("not found") and how many regained it ("restore").
    """
    outcomes: Counter[str] = Counter()
    if document.current_id == version.pk:
        return outcomes
    if had_text := document.current_id:
        TextChange.objects.create(
            document=document, before_id=had_text, after=version, created_at=timezone.now()
        )
    document.current = version
    document.save(update_fields=["current"])
    finder = QuoteFinder(version.text or "")
    for point in document.points.exclude(quote_text=None) if had_text else ():
        if point.quote_text and (action := _reanchor(point, finder)):
            outcomes[action] += 1
    return outcomes


def status_given_anchor(status: str, anchored: bool) -> str:
    return (_WHEN_FOUND if anchored else _WHEN_NOT_FOUND).get(status, status)


def _reanchor(point: Point, finder: QuoteFinder) -> str | None:
    span = finder.find(point.quote_text or "", point.start or point.quote_start)
    point.start, point.end = span or (None, None)
    if span:
        point.quote_start, point.quote_end = span
        point.quote_text = finder.text[span[0] : span[1]]
    before, point.status = point.status, status_given_anchor(point.status, span is not None)
    point.second_look &= point.status == before or before != Status.MACHINE_APPROVED
    point.save()
    if point.status == before:
        return None
    action = Review.Action.RESTORE if span else Review.Action.NOT_FOUND
    point.reviews.create(
        action=action, status_before=before, status_after=point.status, created_at=timezone.now()
    )
    return action

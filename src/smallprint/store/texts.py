"""Change a Document's text, and locate its Points' quotes in the new text."""

import hashlib
from collections import Counter
from collections.abc import Iterable

from django.db.models import F, QuerySet
from django.utils import timezone

from smallprint.store.models import Document, Point, Review, Status, TextChange, TextVersion
from smallprint.store.quote_contexts import fill_contexts, set_context
from smallprint.text.language import ENGLISH, guess_language
from smallprint.text.quote_contexts import QuotedText, reverses
from smallprint.text.quotes import Offsets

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


def current_language(document_key: int) -> str:
    noted = Document.objects.filter(pk=document_key).values_list("current__language", flat=True)
    return noted.first() or ENGLISH


def current_languages(documents: Iterable[Document]) -> dict[int, str]:
    """Return the language of each Document's present text, by the Document's key."""
    noted = Document.objects.filter(pk__in=[document.pk for document in documents])
    return {key: code or ENGLISH for key, code in noted.values_list("pk", "current__language")}


def with_languages(points: QuerySet[Point]) -> QuerySet[Point]:
    """Save `quote_language` a query for each of the Points."""
    return points.annotate(language=F("document__current__language"))


def quote_language(point: Point) -> str:
    if hasattr(point, "language"):
        return point.language or ENGLISH
    return current_language(point.document_id or 0)


def keep_version(document: Document, text: str | None, **details: object) -> TextVersion:
    """Return the Document's version with this text, adding it if it is new."""
    defaults = {"text": text, "created_at": timezone.now(), **details}
    defaults["language"] = lambda: guess_language(text or "")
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
    quoting = document.points.exclude(quote_text=None).exclude(quote_text="")
    points = list(quoting) if had_text else []
    fill_contexts(points)  # From the old text, while it is current.
    document.current = version
    document.save(update_fields=["current"])
    text = QuotedText(version.text or "")
    outcomes.update(filter(None, (_reanchor(point, text) for point in points)))
    return outcomes


def status_given_anchor(status: str, anchored: bool) -> str:
    return (_WHEN_FOUND if anchored else _WHEN_NOT_FOUND).get(status, status)


def _reanchor(point: Point, text: QuotedText) -> str | None:
    near = point.start or point.quote_start or 0
    spans = sorted(text.occurrences(point.quote_text or ""), key=lambda span: abs(span[0] - near))
    span = next((span for span in spans if _says_the_same(point, text, span)), None)
    point.start, point.end = span or (None, None)
    if span:
        point.quote_start, point.quote_end = span
        point.quote_text = text.text[span[0] : span[1]]
        set_context(point, text)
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


def _says_the_same(point: Point, text: QuotedText, span: Offsets) -> bool:
    """A quote's words can survive in a clause that now says something else."""
    if reverses(point.lead_in, text.context_at(*span).lead_in):
        return False
    if not point.level or point.revision:
        return True
    # `run` quotes whole sentences, and a longer one is a new claim. A curator's approval of the
    # exact words stands, since a new layout can also join sentences.
    is_approved = status_given_anchor(point.status, True) == Status.APPROVED
    return (is_approved and text.text[slice(*span)] == point.quote_text) or text.is_whole(*span)

"""Template filters."""

from django import template
from django.utils.text import Truncator

from smallprint.render import certainty
from smallprint.render.outline import quoted, under
from smallprint.report import Finding
from smallprint.store.models import Document, Point, Service
from smallprint.store.quote_contexts import quote_context
from smallprint.store.review.confidence import Confidence
from smallprint.store.review.grades import rating_of
from smallprint.store.texts import quote_language
from smallprint.text.quote_contexts import plain_quote

_LONGEST_HEADING = 120

register = template.Library()
register.filter("rating", rating_of)
register.filter("language", quote_language)
register.filter("quoted", quoted)
register.filter("under", under)
register.filter("grade_words", certainty.grade_words)
register.filter("grade_badge", certainty.grade_badge)
register.filter("left_out", certainty.left_out_words)


@register.filter
def sureness(claim: Finding | Confidence) -> str:
    return certainty.sureness(claim.probability, claim.level)


@register.filter
def words(text: str | None, longest: int = 5_000) -> str:
    """Return untrusted text as one plain line, without its markup."""
    return Truncator(plain_quote((text or "")[: 4 * longest])).chars(longest)


@register.filter
def lead_in(point: Point) -> str:
    """Return what to put before the Point's quote, as a report does."""
    introduction = quote_context(point).lead_in
    return introduction and f"[{introduction}] "


@register.filter
def remarks(point: Point, confidence: Confidence | None = None) -> str:
    """Say how sure the model is, or was when it made the Point, and name the quote's heading."""
    level = sureness(confidence) if confidence else point.level and f"queued as {point.level}"
    heading = Truncator(quote_context(point).heading).chars(_LONGEST_HEADING)
    return " · ".join(filter(None, (level, heading and f"under “{heading}”")))


@register.filter
def name(row: Service | Document | None) -> str:
    return (row.name or "").strip() or f"No. {row.public_id}" if row else ""


@register.filter
def statement(point: Point) -> str:
    return (point.case.title if point.case else None) or f"Point {point.public_id}"


@register.filter
def percent(share: float) -> str:
    return f"{share:.0%}"


@register.filter
def web_link(url: str | None) -> str:
    """The URL if it is safe to link to, since imported ones may be anything."""
    return url if url and url.lower().startswith(("http://", "https://")) else ""

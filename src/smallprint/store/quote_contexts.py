"""Keep each Point's lead-in and heading with it, since splitting texts would slow pages down."""

from collections import defaultdict
from collections.abc import Iterable

from django.db.models import F, QuerySet

from smallprint.store.models import Document, Point
from smallprint.store.writing import writing
from smallprint.text.quote_contexts import QuoteContext, QuotedText


def quote_context(point: Point) -> QuoteContext:
    """A quote that has left its text keeps the context that it last had."""
    fill_contexts([point])
    return QuoteContext(point.lead_in, point.heading)


def fill_contexts(points: Iterable[Point]) -> None:
    """Give a context to those that lack one, such as imported or edited Points, without saving."""
    lacking = defaultdict[int, list[Point]](list)
    for point in points:
        if point.document_id and point.start not in (None, point.context_start):
            lacking[point.document_id].append(point)
    if not lacking:
        return
    texts = Document.objects.filter(pk__in=lacking).values_list("pk", "current__text")
    for document, text in texts.iterator(20):
        quoted = QuotedText(text or "")
        for point in lacking[document]:
            set_context(point, quoted)


def set_context(point: Point, text: QuotedText) -> None:
    if point.start is not None and point.end is not None:
        context = text.context_at(point.start, point.end)
        point.lead_in, point.heading = context.lead_in, context.heading
        point.context_start = point.start


def save_contexts(documents: QuerySet[Document]) -> None:
    """Save the contexts that these Documents' Points lack. Never call this inside `writing`."""
    lacking = Point.objects.filter(start__isnull=False).exclude(context_start=F("start"))
    due = documents.filter(pk__in=lacking.filter(document__in=documents).values("document"))
    for document, version in list(due.values_list("pk", "current")):
        fill_contexts(points := list(lacking.filter(document=document)))
        with writing():
            if Document.objects.filter(pk=document, current=version).exists():
                Point.objects.bulk_update(points, ["lead_in", "heading", "context_start"], 200)

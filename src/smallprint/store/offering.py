"""Queue a Point for each finding that curators have not got before them already."""

import hashlib
from collections.abc import Mapping, Sequence

from django.utils import timezone

from smallprint.report import Finding
from smallprint.store.missing_cases import add_missing_cases
from smallprint.store.models import Document, Point, Status
from smallprint.store.off_limits import overlaps
from smallprint.store.planning import Scope
from smallprint.store.writing import local_ids
from smallprint.text.diff import wording
from smallprint.text.quote_contexts import QuotedText, reverses
from smallprint.text.quotes import Offsets


def queue_points(document: int, text: str, findings: Sequence[Finding], scope: Scope) -> int:
    """Return how many Points were queued. Call this inside `writing`."""
    points, quoted = list(Point.objects.filter(document=document)), QuotedText(text)
    offered = {point.offer: point for point in points if point.offer}
    offers = {
        offer: finding
        for finding in findings
        if finding.found
        and finding.case_id in scope.reliable
        and (offer := _offer(document, finding, offered)) not in offered
        and not any(_stands_for(point, finding, quoted, scope) for point in points)
    }
    add_missing_cases([finding.case_id for finding in offers.values()], scope.cases)
    service = Document.objects.values_list("service", flat=True).get(pk=document)
    ids, now = local_ids(Point), timezone.now()
    Point.objects.bulk_create(
        Point(
            public_id=next(ids),
            service_id=service,
            document_id=document,
            case_id=finding.case_id,
            status=Status.PENDING,
            quote_text=finding.quote,
            quote_start=finding.start,
            quote_end=finding.end,
            start=finding.start,
            end=finding.end,
            lead_in=finding.lead_in or "",
            heading=finding.heading or "",
            context_start=finding.start,
            ml_score=finding.score,
            docbot_version=scope.model,
            level=finding.level,
            offer=offer,
            created_at=now,
        )
        for offer, finding in offers.items()
    )
    return len(offers)


def _offer(document: int, finding: Finding, offered: Mapping[str, Point]) -> str:
    """The same words are a new offer when they come after the opposite lead-in."""
    offer = _hash(f"{document} {finding.case_id} {finding.quote}")
    is_reversed = offer in offered and reverses(offered[offer].lead_in, finding.lead_in)
    return _hash(f"{offer} reversed") if is_reversed else offer


def _hash(key: str) -> str:
    return hashlib.sha256(key.encode()).hexdigest()[:32]


def _stands_for(point: Point, finding: Finding, text: QuotedText, scope: Scope) -> bool:
    """Whether this Point leaves no need for one with the finding's quote."""
    if point.case_id != finding.case_id or point.status == Status.DRAFT:
        return False
    if point.status in (Status.APPROVED, Status.MACHINE_APPROVED):
        return True
    places = _places(point, text)
    is_there = overlaps(finding.start, finding.end, places)
    if point.status in (Status.DECLINED, Status.DELETED):
        return is_there
    if point.docbot_version == scope.model and not point.revision:
        # This model chose the Point's quote, so if it prefers another now, the text has changed.
        return is_there and wording(finding.quote) in wording(point.quote_text or "")
    case = scope.calibrations[finding.case_id]
    return is_there or any(
        overlaps(other.start, other.end, places)
        and (case.level(other.score), case.is_shown(other.score)) == (finding.level, finding.shown)
        for other in finding.more_passages
    )


def _places(point: Point, text: QuotedText) -> list[Offsets]:
    if point.start is not None and point.end is not None:
        return text.copies(point.start, point.end)
    # An import locates only exact quotes.
    return text.occurrences(point.quote_text or "") if point.status == Status.PENDING else []

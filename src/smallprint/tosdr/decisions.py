"""Curators' decisions as a file, since ToS;DR's API cannot approve or decline."""

from pathlib import Path

from django.db.models import OuterRef, Subquery

from smallprint.files import write_spreadsheet
from smallprint.store.models import Point, Review

_COLUMNS = {
    "point_id": "public_id",
    "status": "status",
    "reason": "decline_reason",
    "reviewer": "reviewer",
    "decided_at": "decided_at",
    "service_id": "service__public_id",
    "service": "service__name",
    "document_id": "document__public_id",
    "case_id": "case_id",
    "case": "case__title",
    "quote": "quote_text",
}


def write_decisions(path: Path) -> int:
    last = Review.objects.filter(point=OuterRef("pk"), reviewer__isnull=False).order_by("-pk")[:1]
    decided = Point.objects.filter(decided_here=True).annotate(
        reviewer=Subquery(last.values("reviewer")), decided_at=Subquery(last.values("created_at"))
    )
    rows = list(decided.order_by("public_id").values_list(*_COLUMNS.values()))
    write_spreadsheet(path, list(_COLUMNS), rows)
    return len(rows)

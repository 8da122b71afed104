"""The lists of Points that `audit` and `triage` print."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated, Any

import typer

from smallprint.cli.console import write_json, write_lines

if TYPE_CHECKING:
    from smallprint.store.models import Point

Limit = Annotated[int, typer.Option(min=0, metavar="N", help="List at most this many Points.")]
Row = dict[str, Any]
_QUOTE_CHARS = 400


def point_row(point: "Point") -> Row:
    from smallprint.store.quote_contexts import quote_context
    from smallprint.store.review.grades import rating_of

    # A Point that was queued a moment ago may have no Audit yet.
    audit = getattr(point, "audit", None)
    context = quote_context(point)
    return {
        "point_id": point.public_id,
        "service_id": point.service.public_id if point.service else None,
        "service": point.service.name if point.service else None,
        "document_id": point.document.public_id if point.document else None,
        "case_id": point.case_id,
        "title": point.case.title if point.case else None,
        "rating": rating_of(point),
        "quote": point.quote_text,
        "lead_in": context.lead_in or None,
        "heading": context.heading or None,
        "level": point.level,
        **{
            key: getattr(audit, key, None) for key in ("model", "score", "threshold", "probability")
        },
    }


def print_rows(rows: list[Row], output_format: str, notes: Callable[[Row], list[str]]) -> None:
    """In the text format, each Point's score is followed by the command's own `notes`."""
    if output_format == "json":
        write_json(rows)
    else:
        write_lines(line for row in rows for line in _lines(row, notes(row)))


def _lines(row: Row, notes: list[str]) -> list[str]:
    from smallprint.text.quote_contexts import plain_quote

    quote = plain_quote(row["quote"] or "")
    lead_in = f"[{row['lead_in']}] " if row["lead_in"] else ""
    notes = ["No score" if row["score"] is None else f"Score {row['score']:.3f}", *notes]
    notes += [f"Queued as {row['level']}"] if row["level"] else []
    notes += [f"Under “{row['heading']}”"] if row["heading"] else []
    return [
        f"Point {row['point_id']}, {row['service'] or 'no service'}: {row['title']} "
        f"(Case {row['case_id']}, {row['rating']})",
        f"  {lead_in}“{quote[:_QUOTE_CHARS]}{'…' * (len(quote) > _QUOTE_CHARS)}”",
        f"  {'. '.join(notes)}.",
        "",
    ]

"""`smallprint audit` and `smallprint triage`. Neither decides anything."""

from typing import TYPE_CHECKING, Annotated, Any

import typer

from smallprint.cases import catalogue
from smallprint.cli.batch import give_way
from smallprint.cli.console import tell, track, write_json, write_lines
from smallprint.cli.options import Jobs, ModelFolder, TextOrJson, the_store

if TYPE_CHECKING:
    from smallprint.store.models import Point

Limit = Annotated[int, typer.Option(min=0, metavar="N", help="List at most this many Points.")]
_QUOTE_CHARS = 400


def audit(
    limit: Limit = 50,
    output_format: TextOrJson = "text",
    jobs: Jobs = None,
    model: ModelFolder = None,
) -> None:
    """List the approved Points that the model doubts, worst first."""
    from smallprint.analysis.engine import Engine

    give_way()
    engine = Engine(model, jobs)
    with the_store():
        from smallprint.jobs.assessing import assess
        from smallprint.store.review.doubts import auditable, doubted

        assess(engine, auditable(), track)
        rows = [_described(point) | _doubt(point) for point in doubted()[:limit]]
        judged = auditable().filter(assessment__score__isnull=False).count()
        summary = (
            f"The model doubts {doubted().count():,} of the {judged:,} approved Points that it can "
            f"judge, and cannot judge {auditable().count() - judged:,}. "
            "Curators answer under Review, then Audit, in the web app."
        )
        summary = summary if auditable().exists() else "No approved Point awaits an audit."
    _print(rows, output_format, summary)


def triage(
    limit: Limit = 50,
    output_format: TextOrJson = "text",
    jobs: Jobs = None,
    model: ModelFolder = None,
) -> None:
    """Order the pending Points by their chance of changing a grade."""
    from smallprint.analysis.engine import Engine

    give_way()
    engine = Engine(model, jobs)
    with the_store():
        from smallprint.jobs.assessing import assess
        from smallprint.store.review.triage import backlog, order_backlog, triaged

        assess(engine, backlog(), track)
        order_backlog()
        leaders = triaged().filter(triage__duplicate_of=None)
        shown = leaders.select_related("assessment", "triage", "case", "service", "document")
        rows = [_described(point) | _group(point) for point in shown[:limit]]
        summary = (
            f"Pending Points: {triaged().count():,}. "
            f"Could change a grade: {leaders.filter(triage__chance__gt=0).count():,}. "
            f"Likely duplicates, which come last: {triaged().count() - leaders.count():,}. "
            "Curators get this order under Review, then Triage, in the web app."
        )
    _print(rows, output_format, summary)


def _described(point: "Point") -> dict[str, Any]:
    from smallprint.store.review.grades import rating_of

    # One that was queued a moment ago may have none yet.
    assessment = getattr(point, "assessment", None)
    return {
        "point_id": point.public_id,
        "service_id": point.service.public_id if point.service else None,
        "service": point.service.name if point.service else None,
        "document_id": point.document.public_id if point.document else None,
        "case_id": point.case_id,
        "title": point.case.title if point.case else None,
        "rating": rating_of(point),
        "quote": point.quote_text,
        **{key: getattr(assessment, key, None) for key in ("model", "score", "threshold")},
    }


def _doubt(point: "Point") -> dict[str, Any]:
    better = catalogue().get(point.assessment.better_case or 0)
    return {
        "doubt": round(point.assessment.doubt or 0, 3),
        "better_case_id": better.id if better else None,
        "better_case": better.title if better else None,
        "trained_on": point.assessment.trained_on,
    }


def _group(point: "Point") -> dict[str, Any]:
    repeats = point.repeats.order_by("position")
    return {
        "chance": round(point.triage.chance, 4),
        "duplicates": list(repeats.values_list("point__public_id", flat=True)),
    }


def _print(rows: list[dict[str, Any]], output_format: str, summary: str) -> None:
    if output_format == "json":
        write_json(rows)
    else:
        write_lines(line for row in rows for line in _lines(row))
    tell(summary)


def _lines(row: dict[str, Any]) -> list[str]:
    from smallprint.text.markup import clean

    quote = clean(row["quote"] or "")
    notes = ["No score" if row["score"] is None else f"Score {row['score']:.3f}"]
    if "chance" in row:
        notes.append(f"Chance of changing the grade: {row['chance']:.0%}")
    if row.get("duplicates"):
        notes.append(f"Duplicates: {', '.join(map(str, row['duplicates']))}")
    if row.get("better_case"):
        notes.append(f"Fits better: {row['better_case']} (Case {row['better_case_id']})")
    if row.get("trained_on"):
        notes.append("The model was trained on this service's Points")
    return [
        f"Point {row['point_id']}, {row['service'] or 'no service'}: {row['title']} "
        f"(Case {row['case_id']}, {row['rating']})",
        f"  “{quote[:_QUOTE_CHARS]}{'…' * (len(quote) > _QUOTE_CHARS)}”",
        f"  {'. '.join(notes)}.",
        "",
    ]

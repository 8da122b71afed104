"""`smallprint audit`. It only lists Points, and decides nothing."""

from typing import TYPE_CHECKING

from smallprint.cases import Catalogue
from smallprint.cli.batch import give_way
from smallprint.cli.console import tell, track
from smallprint.cli.options import Jobs, ModelFolder, TextOrJson, the_store
from smallprint.cli.point_lists import Limit, Row, point_row, print_rows

if TYPE_CHECKING:
    from smallprint.store.models import Point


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
        from smallprint.jobs.audit import audit_quotes
        from smallprint.store.review.audit import auditable, doubted

        audit_quotes(engine, auditable(), track)
        rows = [point_row(p) | _doubt(p, engine.catalogue) for p in doubted()[:limit]]
        approved, judged = (
            auditable().count(),
            auditable().filter(audit__score__isnull=False).count(),
        )
        summary = (
            f"The model doubts {doubted().count():,} of the {judged:,} approved Points that it can "
            f"judge, and cannot judge {approved - judged:,}. "
            "Curators answer under Review, then Audit, in the web app."
        )
    print_rows(rows, output_format, _notes)
    tell(summary if approved else "No approved Point awaits an audit.")


def _doubt(point: "Point", catalogue: Catalogue) -> Row:
    better = catalogue.get(point.audit.better_case or 0)
    return {
        "doubt": round(point.audit.doubt or 0, 3),
        "better_case_id": better.id if better else None,
        "better_case": better.title if better else None,
        "trained_on": point.audit.trained_on,
    }


def _notes(row: Row) -> list[str]:
    notes = []
    if row["better_case"]:
        notes.append(f"Fits better: {row['better_case']} (Case {row['better_case_id']})")
    if row["trained_on"]:
        notes.append("The model was trained on this service's Points")
    return notes

"""`smallprint triage`. It only orders Points, and decides nothing."""

from typing import TYPE_CHECKING

from smallprint.cli.batch import give_way
from smallprint.cli.console import tell, track
from smallprint.cli.options import Jobs, ModelFolder, TextOrJson, the_store
from smallprint.cli.point_lists import Limit, Row, point_row, print_rows
from smallprint.render.certainty import sureness

if TYPE_CHECKING:
    from smallprint.store.models import Point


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
        from smallprint.jobs.audit import audit_quotes
        from smallprint.store.models import Status
        from smallprint.store.review.triage import triage_pending, triaged, undecided_points

        audit_quotes(engine, undecided_points(), track)
        triage_pending()
        leaders = triaged().filter(triage__duplicate_of=None)
        shown = leaders.select_related("audit", "triage", "case", "service", "document")
        rows = [point_row(point) | _group(point) for point in shown[:limit]]
        total, pending = triaged().count(), triaged().filter(status=Status.PENDING).count()
        sample = f"Sampled machine approvals: {total - pending:,}. " if total > pending else ""
        summary = (
            f"Pending Points: {pending:,}. {sample}"
            f"Could change a grade: {leaders.filter(triage__chance__gt=0).count():,}. "
            f"Likely duplicates, which come last: {total - leaders.count():,}. "
            "Curators get this order under Review, then Triage, in the web app."
        )
    print_rows(rows, output_format, _notes)
    tell(summary)


def _group(point: "Point") -> Row:
    from smallprint.store.review.triage import triaged

    repeats = triaged().filter(triage__duplicate_of=point)
    return {
        "chance": round(point.triage.chance, 4),
        "duplicates": list(repeats.values_list("public_id", flat=True)),
    }


def _notes(row: Row) -> list[str]:
    notes = [f"Chance of changing the grade: {row['chance']:.0%}"]
    if row["probability"] is not None:
        notes.insert(0, sureness(row["probability"], None))
    if row["duplicates"]:
        notes.append(f"Duplicates: {', '.join(map(str, row['duplicates']))}")
    return notes

"""`smallprint auto-approve`."""

import math
from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

import typer

from smallprint.cases import load_catalogue
from smallprint.cli.console import tell, write_lines
from smallprint.cli.options import the_store

if TYPE_CHECKING:
    from smallprint.store.models import AutoApproval

SUMMARY = "Let the machine approve its surest Points. Off by default."
app = typer.Typer(help=SUMMARY, no_args_is_help=True)


@app.command()
def dry_run(
    score: Annotated[
        float, typer.Option(min=0, max=1, metavar="NUMBER", help="The lowest score to approve.")
    ] = 0.99,
    precision: Annotated[
        float,
        typer.Option(
            min=0.5,
            max=0.999,
            metavar="NUMBER",
            help="What the 95% lower bound of a Case's precision must reach.",
        ),
    ] = 0.9,
) -> None:
    """Show what would be approved, and the effect on grades. No Point changes."""
    if math.isnan(score + precision):
        raise typer.BadParameter("--score and --precision take numbers from 0 to 1.")
    with the_store():
        from smallprint.store.auto_approval.approving import note_dry_run
        from smallprint.store.models import AutoApproval

        rule = AutoApproval(min_score=score, min_precision=precision)
        write_lines(_rehearsal(rule))
        note_dry_run(rule)
    tell("Nothing was approved. `smallprint auto-approve on` adopts these settings.")


@app.command()
def on() -> None:
    """Apply the settings of the last `dry-run`, now and after each `run`."""
    with the_store():
        from smallprint.store.auto_approval.approving import approve_due, turn_on

        rule = turn_on()
        approved = approve_due(load_catalogue())
        tell(f"Auto-approval is on, {_settings(rule)}. Points approved now: {approved:,}.")


@app.command()
def off() -> None:
    """Stop approving. The machine's earlier approvals stay in place."""
    with the_store():
        from smallprint.store.auto_approval.approving import turn_off

        turn_off()
    tell("Auto-approval is off. `smallprint auto-approve revoke` takes its approvals back.")


@app.command()
def revoke() -> None:
    """Turn it off, and make every machine-approved Point pending again."""
    with the_store():
        from smallprint.store.auto_approval.approving import revoke_all

        tell(f"Auto-approval is off. Points that are pending again: {revoke_all():,}.")


@app.command()
def status() -> None:
    """Say whether it is on, and how curators have judged its approvals."""
    with the_store():
        from smallprint.store.auto_approval.approving import track_record
        from smallprint.store.models import AutoApproval

        rule, record = AutoApproval.current(), track_record()
    print(f"Auto-approval is on, {_settings(rule)}." if rule.enabled else "Auto-approval is off.")
    print(
        f"Machine-approved Points: {record.standing:,}, with {record.sampled:,} queued for review."
    )
    print(f"Curators have upheld {record.upheld:,} and declined {record.declined:,}.")


def _settings(rule: "AutoApproval") -> str:
    return f"from score {rule.min_score:g}, where precision is at least {rule.min_precision:g}"


def _rehearsal(rule: "AutoApproval") -> Iterator[str]:
    from smallprint.store.auto_approval.proposal import grade_effects, propose

    proposal = propose(rule, load_catalogue())
    effects = grade_effects(proposal.points)
    if proposal.cases:
        yield "Case  Right  Decided  Lower bound  To approve  Title"
    for row in proposal.cases:
        measured = f"{row.precision.right:5}  {row.precision.decided:7}"
        count = row.points if row.qualifies else "-"
        yield (
            f"{row.case:4}  {measured}  {row.precision.lower_bound:11.3f}  {count:>10}  "
            f"{row.title}" + f" ({row.model})" * proposal.several_models
        )
    for effect in effects:
        before, after = effect.before or "no grade", effect.after or "no grade"
        yield f"{effect.service.name}: {before} to {after}"
    yield (
        f"Approving {_settings(rule)}, which takes {proposal.decisions_needed} decisions or more. "
        "Cases that qualify: "
        f"{sum(row.qualifies for row in proposal.cases)} of {len(proposal.cases)} with decisions. "
        f"Points to approve: {len(proposal.points):,}. Grades that would change: {len(effects):,}."
    )

"""`smallprint retrain`."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from smallprint.cases import Catalogue, load_catalogue
from smallprint.cli.batch import give_way
from smallprint.cli.console import FAILED, tell, track, write_json, write_lines
from smallprint.cli.options import TextOrJson, the_store
from smallprint.cli.train import RecipeFile, prepare_to_train

if TYPE_CHECKING:
    from smallprint.jobs.retraining.reports import RetrainingReport

_OUTCOMES = {
    "promoted": "Promoted {0.candidate} over {0.current}. `retrain --rollback` undoes that.",
    "better": "{0.candidate} is better than {0.current}, and was not promoted, as asked.",
    "rejected": "Kept {0.current}, and not the candidate {0.candidate}.",
    "failed": "Kept {0.current}: no candidate could be trained and compared.",
}


def retrain(
    supplements: Annotated[
        list[Path] | None,
        typer.Option(
            "--with",
            metavar="CORPUS",
            exists=True,
            file_okay=False,
            help="Add a corpus folder's labels, or a folder of present-day policies. Repeatable.",
        ),
    ] = None,
    epochs: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="The most epochs to run.")
    ] = None,
    base: Annotated[
        str | None, typer.Option(metavar="HUB_NAME", help="A BERT encoder on the Hugging Face hub.")
    ] = None,
    recipe_file: RecipeFile = None,
    promote: Annotated[
        bool, typer.Option("--promote/--no-promote", help="Make a better candidate the default.")
    ] = True,
    force: Annotated[
        bool, typer.Option("--force", help="Train even if no decision is new since the last time.")
    ] = False,
    rollback: Annotated[
        bool,
        typer.Option("--rollback", help="Only go back to the model before the last promotion."),
    ] = False,
    output_format: TextOrJson = "text",
) -> None:
    """Train a candidate on curators' decisions, and promote it if it is better."""
    import msgspec

    from smallprint.training.recipe import load_recipe

    if rollback:
        _roll_back()
        return
    give_way()
    prepare_to_train("retrain")
    recipe = load_recipe(recipe_file, encoder={"base": base, "epochs": epochs})
    catalogue = load_catalogue()
    with the_store():
        from smallprint.jobs.retraining import attempt

        request = attempt.Request(recipe, catalogue, supplements or (), promote, force)
        result = attempt.retrain(request, track)
    if not result:
        tell("No decision or setting is new since the last attempt. --force trains anyway.")
        if output_format == "json":
            write_json({"outcome": "skipped"})
        return
    folder, report = result
    if output_format == "json":
        write_json(msgspec.to_builtins(report, str_keys=True))
    else:
        write_lines(_lines(report, catalogue))
    tell(f"The report is kept in {folder}.")
    if report.outcome == "failed":
        raise typer.Exit(FAILED)


def _roll_back() -> None:
    from smallprint.model.folder import load_model
    from smallprint.model.promotion import roll_back

    roll_back()
    tell(f"Model {load_model().version} is the default again.")


def _lines(report: "RetrainingReport", catalogue: Catalogue) -> Iterator[str]:
    yield _OUTCOMES[report.outcome].format(report)
    yield from report.reasons
    if contest := report.contest:
        yield ""
        yield f"On {contest.documents} documents of {len(contest.services)} validation services:"
        yield f"{'AP':16} {'F1.5':16} Positives"
        names = {id: f"{id} {catalogue[id].title}" for id in contest.blockers}
        rows = [(f"Mean of {contest.cases} Cases", contest.overall)]
        for name, s in rows + [(names[id], s) for id, s in contest.blockers.items()]:
            ap = f"{s.current_ap:.3f} to {s.candidate_ap:.3f}"
            yield f"{ap}   {s.current_f:.3f} to {s.candidate_f:.3f}   {s.positives:9}  {name}"

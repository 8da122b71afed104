"""`smallprint evaluate`."""

from pathlib import Path
from typing import Annotated, Any

import typer

from smallprint.cases import Catalogue, load_catalogue
from smallprint.cli.console import print_summary, results_console, tell, track, write_json
from smallprint.cli.options import CorpusFolder, TextOrJson, require_train_extra

_CASE_FIGURES = ("f1.5", "ap", "precision", "recall", "evidence")


def evaluate(
    corpus: CorpusFolder,
    models: Annotated[
        list[str] | None,
        typer.Option(
            "--model",
            metavar="MODEL",
            help="A model folder, a Hugging Face repository as owner/name[@revision], or the word "
            "default. Repeat it to compare with the first.",
        ),
    ] = None,
    cases: Annotated[
        list[int] | None,
        typer.Option(
            "--case", metavar="ID", help="Score only this Case, and no grades. Repeatable."
        ),
    ] = None,
    out: Annotated[
        Path | None,
        typer.Option(metavar="DIR", file_okay=False, help="Write JSON, a report and plots here."),
    ] = None,
    split: Annotated[
        str, typer.Option(metavar="NAME", help="Score the services that have this split.")
    ] = "test",
    output_format: TextOrJson = "text",
    volunteer_labels: Annotated[
        bool, typer.Option("--volunteer-labels", help="Count doubtful labels as negatives.")
    ] = False,
) -> None:
    """Measure one model, or several side by side, on a corpus's held-out services."""
    require_train_extra("evaluate", "sklearn", *(["matplotlib"] if out else []))
    from smallprint.training.evaluation.plan import caveats, model_folder, plan_evaluation
    from smallprint.training.evaluation.results import measure
    from smallprint.training.evaluation.scoring import score_models

    folders = [model_folder(name) for name in models] if models else [None]
    catalogue = load_catalogue()
    plan = plan_evaluation(
        corpus, split, catalogue, folders, cases or (), volunteer_labels=volunteer_labels
    )
    if out:
        from smallprint.training.evaluation import output

        output.require_writable(out)
    else:
        tell("For the report, with its plots and intervals, add --out DIR.")
    for caveat in caveats(plan):
        tell(caveat)
    evaluation = measure(plan, score_models(plan, track))
    if out:
        output.write_evaluation(evaluation, out)
        tell(f"Wrote {out / output.REPORT}, with {output.RESULTS} and the plots beside it.")
    if output_format == "json":
        write_json(evaluation.results)
    else:
        _print_results(evaluation.results, catalogue)


def _print_results(results: dict[str, Any], catalogue: Catalogue) -> None:
    from smallprint.training.evaluation.results import case_title

    lines = [" Id  F1.5    AP  Prec  Rec.  Evid  Positives  Case"] + [
        f"{row['case_id']:3}  {'  '.join(f'{row[key]:.2f}' for key in _CASE_FIGURES)}  "
        f"{row['positives']:9}  {case_title(row['case_id'], catalogue)}"
        for row in sorted(results["cases"], key=lambda row: -row["f1.5"])
    ]
    results_console().print("\n".join(lines) + "\n", soft_wrap=True)
    print_summary(results["summary"])
    if results["differences"]:
        results_console().print("\n".join(_comparison(results)), soft_wrap=True)


def _comparison(results: dict[str, Any]) -> list[str]:
    lines = [
        f"\nThe figures above are for {results['models'][0]['name']}. Side by side, "
        f"with 95% intervals (Cases in common: {len(results['compared_cases'])}):"
    ]
    rows = [(model["name"], model["compared"], " .3f") for model in results["models"]] + [
        (f"{other['model']} minus {other['reference']}", other["compared"], "+.3f")
        for other in results["differences"]
    ]
    width = max(len(name) for name, _, _ in rows)
    for figure in _CASE_FIGURES:
        lines.append(f"{figure}:")
        for name, row, style in rows:
            ends = ", ".join(f"{end:{style}}".strip() for end in row["intervals"][figure] or ())
            lines.append(f"  {name:{width}}  {row[figure]:{style}}  [{ends}]")
    return lines

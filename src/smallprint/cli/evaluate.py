"""`smallprint evaluate`."""

from typing import Annotated

import typer

from smallprint.cases import catalogue
from smallprint.cli.console import results_console, track, write_json
from smallprint.cli.corpora import CorpusFolder, print_summary, require_train_extra
from smallprint.cli.options import ModelFolder, TextOrJson

_CASE_FIGURES = ("f1.5", "ap", "precision", "recall", "evidence")


def evaluate(
    corpus: CorpusFolder,
    split: Annotated[str, typer.Option(help="Score the services that have this split.")] = "test",
    output_format: TextOrJson = "text",
    model: ModelFolder = None,
) -> None:
    """Measure a model on a corpus's held-out services."""
    require_train_extra("evaluate", "sklearn")
    from smallprint.training.evaluation.summary import evaluate_model

    results = evaluate_model(corpus, split, model, track)
    if output_format == "json":
        write_json(results)
        return
    lines = [" Id  F1.5    AP  Prec  Rec.  Evid  Positives  Case"] + [
        f"{row['case_id']:3}  {'  '.join(f'{row[key]:.2f}' for key in _CASE_FIGURES)}  "
        f"{row['positives']:9}  {catalogue()[row['case_id']].title}"
        for row in sorted(results["cases"], key=lambda row: -row["f1.5"])
    ]
    results_console().print("\n".join(lines) + "\n", soft_wrap=True)
    print_summary(results["summary"])

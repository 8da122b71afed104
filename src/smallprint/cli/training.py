"""`smallprint train` and `smallprint evaluate`."""

import logging
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated, Any

import typer

from smallprint.cases import catalogue
from smallprint.cli.console import results_console, tell, track, write_json
from smallprint.cli.options import ModelFolder, TextOrJson
from smallprint.errors import SmallprintError
from smallprint.training.settings import Settings

CorpusFolder = Annotated[
    Path, typer.Argument(metavar="CORPUS", exists=True, file_okay=False, help="A corpus folder.")
]
_CASE_FIGURES = ("f1.5", "ap", "precision", "recall", "evidence")


def train(
    corpus: CorpusFolder,
    out: Annotated[Path, typer.Option(metavar="DIR", file_okay=False, help="The folder to write.")],
    base: Annotated[
        str, typer.Option(metavar="HUB_NAME", help="A BERT encoder on the Hugging Face hub.")
    ] = Settings.base,
    epochs: Annotated[int, typer.Option(min=1, help="The most epochs to run.")] = Settings.epochs,
    restarts: Annotated[
        int, typer.Option(min=1, help="Attempts in all. The best on validation is kept.")
    ] = Settings.restarts,
    seed: Annotated[int, typer.Option(min=0, help="The first attempt's seed.")] = Settings.seed,
) -> None:
    """Fit and calibrate a model. Run it again to resume."""
    _require("train", "torch", "transformers", "peft", "sklearn")
    from transformers.utils import logging as transformers_log

    from smallprint.training.train import train_model

    transformers_log.set_verbosity(logging.ERROR)
    transformers_log.disable_progress_bar()  # type: ignore[no-untyped-call]
    settings = Settings(base=base, seed=seed, epochs=epochs, restarts=restarts)
    model = train_model(corpus, out, settings, track)
    tell(f"Wrote model {model.version} to {out}. On the validation services:")
    _print_summary(model.manifest.validation)


def evaluate(
    corpus: CorpusFolder,
    split: Annotated[str, typer.Option(help="Score the services that have this split.")] = "test",
    output_format: TextOrJson = "text",
    model: ModelFolder = None,
) -> None:
    """Measure a model on a corpus's held-out services."""
    _require("evaluate", "sklearn")
    from smallprint.training.evaluation import evaluate_model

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
    _print_summary(results["summary"])


def _print_summary(summary: dict[str, Any], indent: str = "") -> None:
    for name, value in summary.items():
        if isinstance(value, dict):
            print(f"{indent}{name}:")
            _print_summary(value, indent + "  ")
        else:
            print(f"{indent}{name}: {value}")


def _require(command: str, *modules: str) -> None:
    if not all(map(find_spec, modules)):
        raise SmallprintError(
            f"`smallprint {command}` needs the extra [train]. "
            "In Smallprint's folder, run: pip install -c constraints.txt '.[train]'"
        )

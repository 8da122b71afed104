"""`smallprint train`."""

import logging
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from smallprint.cases import UNQUOTABLE, catalogue
from smallprint.cli.console import tell, track
from smallprint.cli.corpora import CorpusFolder, print_summary, require_extra, require_train_extra
from smallprint.training.settings import PerCaseSettings, Settings


def _defaults(name: str) -> str:
    return f"{getattr(Settings, name)}, or {getattr(PerCaseSettings, name)} with --per-case"


def prepare_to_train(command: str) -> None:
    require_train_extra(command, "torch", "transformers", "peft", "sklearn")
    from transformers.utils import logging as transformers_log

    transformers_log.set_verbosity(logging.ERROR)
    transformers_log.disable_progress_bar()  # type: ignore[no-untyped-call]


def train(
    corpus: CorpusFolder,
    out: Annotated[Path, typer.Option(metavar="DIR", file_okay=False, help="The folder to write.")],
    base: Annotated[
        str | None,
        typer.Option(
            metavar="HUB_NAME",
            show_default=_defaults("base"),
            help="A BERT encoder on the Hugging Face hub.",
        ),
    ] = None,
    epochs: Annotated[
        int | None,
        typer.Option(min=1, show_default=_defaults("epochs"), help="The most epochs to run."),
    ] = None,
    restarts: Annotated[
        int | None,
        typer.Option(
            min=1,
            show_default=_defaults("restarts"),
            help="Attempts in all. The best on validation is kept.",
        ),
    ] = None,
    layers: Annotated[
        int | None,
        typer.Option(
            min=1,
            metavar="N",
            show_default="half of the base's",
            help="Distil the encoder into this many layers.",
        ),
    ] = None,
    seed: Annotated[int, typer.Option(min=0, help="The first attempt's seed.")] = Settings.seed,
    per_case: Annotated[
        bool, typer.Option("--per-case", help="Use Docbot's method: one adapter for each Case.")
    ] = False,
    cases: Annotated[
        list[int] | None,
        typer.Option("--case", metavar="ID", help="With --per-case: a Case to train. Repeatable."),
    ] = None,
    max_steps: Annotated[
        int | None,
        typer.Option(min=1, metavar="N", help="With --per-case: the most steps in an attempt."),
    ] = None,
    evaluate_every: Annotated[
        int | None,
        typer.Option(
            min=1,
            metavar="N",
            show_default=str(PerCaseSettings.steps_per_evaluation),
            help="With --per-case: the steps between evaluations.",
        ),
    ] = None,
    tracking: Annotated[
        Literal["wandb"] | None,
        typer.Option("--track", help="Send settings and curves there. Needs the extra [wandb]."),
    ] = None,
) -> None:
    """Fit and calibrate a model. Run it again to resume."""
    if (cases or max_steps or evaluate_every) and not per_case:
        raise typer.BadParameter("--case, --max-steps and --evaluate-every need --per-case.")
    if layers and per_case:
        raise typer.BadParameter("--layers does not go with --per-case.")
    if unknown := set(cases or ()) - (catalogue().keys() - UNQUOTABLE):
        raise typer.BadParameter(
            f"{min(unknown)} is not a live Case that a quote can show. See `smallprint cases`."
        )
    prepare_to_train("train")
    if tracking:
        require_extra("wandb", "--track wandb", "wandb")
    from smallprint.training.train import train_model

    given = {"base": base, "epochs": epochs, "restarts": restarts, "seed": seed}
    given |= {"max_steps": max_steps, "steps_per_evaluation": evaluate_every, "layers": layers}
    chosen: dict[str, Any] = {name: value for name, value in given.items() if value is not None}
    settings = (
        PerCaseSettings(cases=tuple(cases or ()), **chosen) if per_case else Settings(**chosen)
    )
    model = train_model(corpus, out, settings, track, wandb=tracking == "wandb")
    tell(f"Wrote model {model.version} to {out}. On the validation services:")
    print_summary(model.manifest.validation)

"""`smallprint train`."""

import logging
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from smallprint.cases import UNQUOTABLE, load_catalogue
from smallprint.cli.console import print_summary, tell, track
from smallprint.cli.options import CorpusFolders, require_extra, require_train_extra
from smallprint.model.names import find_model

if TYPE_CHECKING:
    from smallprint.model.manifest import Manifest

_FROM_RECIPE = "the recipe's"
RecipeFile = Annotated[
    Path | None,
    typer.Option(
        "--recipe",
        metavar="FILE",
        exists=True,
        dir_okay=False,
        help="A TOML file of changes to the recipe.",
    ),
]


def prepare_to_train(command: str) -> None:
    require_train_extra(command, "torch", "transformers", "peft", "sklearn")
    from transformers.utils import logging as transformers_log

    transformers_log.set_verbosity(logging.ERROR)
    transformers_log.disable_progress_bar()  # type: ignore[no-untyped-call]


def train(
    corpora: CorpusFolders,
    out: Annotated[Path, typer.Option(metavar="DIR", file_okay=False, help="The folder to write.")],
    base: Annotated[
        str | None,
        typer.Option(
            metavar="HUB_NAME",
            show_default=_FROM_RECIPE,
            help="A BERT encoder on the Hugging Face hub.",
        ),
    ] = None,
    epochs: Annotated[
        int | None,
        typer.Option(min=1, metavar="N", show_default=_FROM_RECIPE, help="The most epochs to run."),
    ] = None,
    restarts: Annotated[
        int | None,
        typer.Option(
            min=1,
            metavar="N",
            show_default=_FROM_RECIPE,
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
    seed: Annotated[
        int | None,
        typer.Option(
            min=0, metavar="N", show_default=_FROM_RECIPE, help="The first attempt's seed."
        ),
    ] = None,
    recipe_file: RecipeFile = None,
    start_from: Annotated[
        Path | None,
        typer.Option(
            metavar="MODEL",
            parser=find_model,
            help="Fit this model's encoder further, which is quicker than starting from the base.",
        ),
    ] = None,
    teacher: Annotated[
        Path | None,
        typer.Option(
            metavar="DIR", help="Train the model for other languages, from this English model."
        ),
    ] = None,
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
            show_default=_FROM_RECIPE,
            help="With --per-case: the steps between evaluations.",
        ),
    ] = None,
    package: Annotated[
        Path | None,
        typer.Option(
            metavar="DIR",
            file_okay=False,
            help="Then measure it on the test services, and release it into this folder.",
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
    if start_from and (per_case or base or layers or restarts):
        raise typer.BadParameter(
            "--start-from does not go with --per-case, --base, --layers or --restarts."
        )
    if teacher and (per_case or start_from or layers or restarts or epochs):
        raise typer.BadParameter(
            "--teacher does not go with --per-case, --start-from, --layers, --restarts or --epochs."
        )
    if layers and per_case:
        raise typer.BadParameter("--layers does not go with --per-case.")
    catalogue = load_catalogue()
    if unknown := set(cases or ()) - (catalogue.keys() - UNQUOTABLE):
        raise typer.BadParameter(
            f"{min(unknown)} is not a live Case that a quote can show. See `smallprint cases`."
        )
    prepare_to_train("train")
    if tracking:
        require_extra("wandb", "--track wandb", "wandb")
    from smallprint.model.folder import MANIFEST
    from smallprint.training.recipe import load_recipe
    from smallprint.training.train import train_model

    given = {"base": base, "epochs": epochs, "restarts": restarts}
    if per_case:
        only = {"cases": cases, "max_steps": max_steps, "steps_per_evaluation": evaluate_every}
        recipe = load_recipe(recipe_file, seed=seed, per_case=given | only)
    elif teacher:
        recipe = load_recipe(recipe_file, seed=seed, multilingual={"base": base})
    elif start_from:
        encoder = {"start_from": start_from.as_posix()}
        recipe = load_recipe(
            recipe_file, seed=seed, encoder=encoder, continuation={"epochs": epochs}
        )
    else:
        recipe = load_recipe(recipe_file, seed=seed, encoder=given | {"layers": layers})
    # A run that was stopped while it was being packaged has nothing left to train.
    if not (package and (out / MANIFEST).exists()):
        method = {"per_case": per_case, "wandb": tracking == "wandb"}
        model = train_model(corpora, out, recipe, catalogue, track, teacher=teacher, **method)
        tell(f"Wrote model {model.version} to {out}. On the validation services:")
        _print_figures(model.manifest, "validation")
    if package:
        from smallprint.training.packaging import package_model

        model = package_model(out, corpora, package, catalogue, track, teacher)
        tell(f"Released it as {model.version} in {package}. On the test services:")
        _print_figures(model.manifest, "test")


def _print_figures(manifest: "Manifest", split: Literal["validation", "test"]) -> None:
    by_language = {code: getattr(own, split) for code, own in manifest.languages.items()}
    print_summary(by_language or getattr(manifest, split))

"""`smallprint train`."""

import logging
from pathlib import Path
from typing import Annotated

import typer

from smallprint.cli.console import tell, track
from smallprint.cli.corpora import CorpusFolder, print_summary, require_train_extra
from smallprint.training.settings import Settings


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
    require_train_extra("train", "torch", "transformers", "peft", "sklearn")
    from transformers.utils import logging as transformers_log

    from smallprint.training.train import train_model

    transformers_log.set_verbosity(logging.ERROR)
    transformers_log.disable_progress_bar()  # type: ignore[no-untyped-call]
    settings = Settings(base=base, seed=seed, epochs=epochs, restarts=restarts)
    model = train_model(corpus, out, settings, track)
    tell(f"Wrote model {model.version} to {out}. On the validation services:")
    print_summary(model.manifest.validation)

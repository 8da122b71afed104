"""Train a model from corpus folders: fit it, calibrate it, and write its folder."""

import shutil
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from filelock import FileLock, Timeout

from smallprint.batching import Track
from smallprint.cases import Catalogue
from smallprint.corpus.present_day import load_corpora
from smallprint.corpus.reading import TRAIN, VALIDATION
from smallprint.errors import ModelError
from smallprint.model.folder import MANIFEST, Model
from smallprint.training.joint import JointTraining
from smallprint.training.multilingual.teacher import english_engine
from smallprint.training.multilingual.training import MultilingualTraining
from smallprint.training.per_case.fit import PerCaseFit
from smallprint.training.recipe import Recipe
from smallprint.training.tracking import Tracker

CHECKPOINTS = "smallprint-checkpoints"


def train_model(
    folders: Sequence[Path],
    out: Path,
    recipe: Recipe,
    catalogue: Catalogue,
    track: Track,
    *,
    per_case: bool = False,
    teacher: Path | None = None,
    wandb: bool = False,
) -> Model:
    """With `teacher`, an English model's folder, train the model for other languages from it."""
    if (out / MANIFEST).exists():
        raise ModelError(f"{out} already holds a finished model. Choose another --out.")
    tracker, summary = Tracker(out, wandb=wandb), None
    checkpoints = out / CHECKPOINTS
    method: Callable[
        [Recipe, Path, Tracker, Track], JointTraining | PerCaseFit | MultilingualTraining
    ]
    if teacher:
        method = partial(MultilingualTraining, folders, english_engine(teacher, catalogue))
    else:
        training, validation = (load_corpora(folders, s, catalogue) for s in (TRAIN, VALIDATION))
        if per_case:
            method = partial(PerCaseFit, training, validation)
        else:
            method = partial(JointTraining, training, validation)
    checkpoints.mkdir(parents=True, exist_ok=True)
    try:
        with FileLock(checkpoints / "lock", timeout=0):
            model = method(recipe, checkpoints, tracker, track).run()
            tracker.save()
            model.save(out)
            summary = model.manifest.validation
    except Timeout as error:
        raise ModelError(f"Another run is training into {out}. Choose another --out.") from error
    finally:
        tracker.finish(summary)
    shutil.rmtree(checkpoints)
    return model

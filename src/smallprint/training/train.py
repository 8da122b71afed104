"""Train a model from a corpus folder: fit it, calibrate it, and write its folder."""

import shutil
from dataclasses import replace
from pathlib import Path

from filelock import FileLock, Timeout

from smallprint.errors import ModelError
from smallprint.model.folder import MANIFEST, Model
from smallprint.model.scorer import JointScorer
from smallprint.training.calibration import calibrate
from smallprint.training.corpus import TRAIN, VALIDATION, load_corpus
from smallprint.training.fit import fit_model
from smallprint.training.progress import Track
from smallprint.training.settings import Settings

CHECKPOINTS = "smallprint-checkpoints"


def train_model(corpus: Path, out: Path, settings: Settings, track: Track) -> Model:
    if (out / MANIFEST).exists():
        raise ModelError(f"{out} already holds a finished model. Choose another --out.")
    training, validation = load_corpus(corpus, TRAIN), load_corpus(corpus, VALIDATION)
    (out / CHECKPOINTS).mkdir(parents=True, exist_ok=True)
    try:
        with FileLock(out / CHECKPOINTS / "lock", timeout=0):
            model = fit_model(training, validation, settings, out / CHECKPOINTS, track)
            manifest = calibrate(model.manifest, JointScorer(model), validation, track)
            model = replace(model, manifest=manifest)
            model.save(out)
    except Timeout as error:
        raise ModelError(f"Another run is training into {out}. Choose another --out.") from error
    shutil.rmtree(out / CHECKPOINTS)
    return model

"""Train a model from a corpus folder: fit it, calibrate it, and write its folder."""

import logging
import shutil
from dataclasses import replace
from pathlib import Path

from filelock import FileLock, Timeout

from smallprint.errors import ModelError
from smallprint.model.folder import MANIFEST, Model
from smallprint.model.joint import JointScorer
from smallprint.training.calibration import HeldOut, calibrate
from smallprint.training.corpus import TRAIN, VALIDATION, Corpus, load_corpus
from smallprint.training.dataset import build_span_dataset
from smallprint.training.fit import fit_model
from smallprint.training.judgments import with_packaged_judgments
from smallprint.training.per_case.fit import PerCaseFit
from smallprint.training.progress import Track
from smallprint.training.settings import PerCaseSettings, Settings
from smallprint.training.sparing import spare_services
from smallprint.training.tracking import Tracker
from smallprint.training.veto import with_early_veto

CHECKPOINTS = "smallprint-checkpoints"
_log = logging.getLogger(__name__)


def train_model(
    corpus: Path,
    out: Path,
    settings: Settings | PerCaseSettings,
    track: Track,
    *,
    wandb: bool = False,
) -> Model:
    if (out / MANIFEST).exists():
        raise ModelError(f"{out} already holds a finished model. Choose another --out.")
    tracker, summary = Tracker(out, wandb=wandb), None
    training, validation = load_corpus(corpus, TRAIN), load_corpus(corpus, VALIDATION)
    checkpoints = out / CHECKPOINTS
    checkpoints.mkdir(parents=True, exist_ok=True)
    try:
        with FileLock(checkpoints / "lock", timeout=0):
            if isinstance(settings, PerCaseSettings):
                model = PerCaseFit(
                    training, validation, settings, checkpoints, tracker, track
                ).run()
            else:
                model = _train_joint(training, validation, settings, checkpoints, tracker, track)
            tracker.save()
            model.save(out)
            summary = model.manifest.validation
    except Timeout as error:
        raise ModelError(f"Another run is training into {out}. Choose another --out.") from error
    finally:
        tracker.finish(summary)
    shutil.rmtree(checkpoints)
    return model


def _train_joint(
    training: Corpus,
    validation: Corpus,
    settings: Settings,
    checkpoints: Path,
    tracker: Tracker,
    track: Track,
) -> Model:
    training, spared = spare_services(with_packaged_judgments(training))
    validation = with_packaged_judgments(validation)
    _log.info("Building the span dataset.")
    dataset = build_span_dataset(training, settings.seed)
    model = fit_model(training, dataset, validation, settings, checkpoints, tracker, track)
    model = with_early_veto(model, dataset)
    held = HeldOut(validation, spared, dataset.labels.keys())
    manifest = calibrate(model.manifest, JointScorer(model), held, track)
    return replace(model, manifest=manifest)

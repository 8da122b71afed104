"""The last step of `make model`: measure a trained model, number it, and put it in the package."""

import shutil
from collections.abc import Sequence
from pathlib import Path

from smallprint.analysis.engine import Engine
from smallprint.batching import Track
from smallprint.cases import Catalogue
from smallprint.corpus.present_day import load_corpora
from smallprint.corpus.reading import TEST
from smallprint.model.folder import MANIFEST, Model, load_model
from smallprint.training.data.judgments import TEST_JUDGMENTS, with_judgments
from smallprint.training.evaluation.plan import plan_evaluation
from smallprint.training.evaluation.present_day import present_day_figures, present_day_reports
from smallprint.training.evaluation.results import measure
from smallprint.training.evaluation.scoring import score_models
from smallprint.training.run_record import RUN


def package_model(
    trained: Path, folders: Sequence[Path], target: Path, catalogue: Catalogue, track: Track
) -> Model:
    """Put the trained model in `target`, with its test figures and the next version number."""
    corpus = with_judgments(load_corpora(folders, TEST, catalogue), [TEST_JUDGMENTS])
    plan = plan_evaluation(corpus.folder, TEST, catalogue, [trained])
    figures = measure(plan, score_models(plan, track)).results["summary"]
    model = load_model(trained)
    if reports := present_day_reports(Engine(model, catalogue=catalogue), corpus, track):
        figures["present_day"] = present_day_figures(reports, corpus)
    version = model.manifest.version
    if (target / MANIFEST).exists():
        version = next_version(version, load_model(target).manifest.version)
    model = model.with_manifest(version=version, test=figures)
    model.save(target)
    shutil.copyfile(trained / RUN, target / RUN)
    return model


def next_version(trained: str, replaced: str) -> str:
    """Versions are year.month.number, and the number starts from 0 in each month."""
    month, _, number = replaced.rpartition(".")
    return f"{month}.{int(number) + 1}" if trained <= replaced else trained

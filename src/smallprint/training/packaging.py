"""The last step of `make model`: measure a trained model, number it, and put it in the package."""

import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from msgspec.structs import replace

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
from smallprint.training.multilingual.measuring import language_figures
from smallprint.training.multilingual.teacher import english_engine
from smallprint.training.run_record import RUN


def package_model(
    trained: Path,
    folders: Sequence[Path],
    target: Path,
    catalogue: Catalogue,
    track: Track,
    teacher: Path | None = None,
) -> Model:
    """Put the trained model in `target`, with its test figures and the next version number."""
    model = load_model(trained)
    if teacher:
        figures = language_figures(model, english_engine(teacher, catalogue), folders, TEST, track)
        languages = model.manifest.languages.items()
        model = model.with_manifest(
            languages={code: replace(own, test=figures[code]) for code, own in languages}
        )
    else:
        model = model.with_manifest(test=_english_figures(trained, folders, catalogue, track))
    version = model.manifest.version
    if (target / MANIFEST).exists():
        version = next_version(version, load_model(target).manifest.version)
    model = model.with_manifest(version=version)
    model.save(target)
    shutil.copyfile(trained / RUN, target / RUN)
    return model


def _english_figures(
    trained: Path, folders: Sequence[Path], catalogue: Catalogue, track: Track
) -> dict[str, Any]:
    corpus = with_judgments(load_corpora(folders, TEST, catalogue), [TEST_JUDGMENTS])
    plan = plan_evaluation(corpus.folder, TEST, catalogue, [trained])
    figures: dict[str, Any] = measure(plan, score_models(plan, track)).results["summary"]
    if reports := present_day_reports(Engine(trained, catalogue=catalogue), corpus, track):
        figures["present_day"] = present_day_figures(reports, corpus)
    return figures


def next_version(trained: str, replaced: str) -> str:
    """Versions are year.month.number, and the number starts from 0 in each month."""
    month, _, number = replaced.rpartition(".")
    return f"{month}.{int(number) + 1}" if trained <= replaced else trained

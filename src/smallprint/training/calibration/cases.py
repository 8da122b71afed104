"""Set a model's thresholds, levels, measured quality and grade level on validation services."""

from collections.abc import Sequence, Set
from dataclasses import asdict, dataclass

from msgspec.structs import replace

from smallprint.analysis.engine import Engine
from smallprint.batching import Track
from smallprint.corpus.reading import Corpus
from smallprint.model.manifest import CaseCalibration, Manifest, Quality
from smallprint.report import LEVELS, Level
from smallprint.training.calibration.rare_cases import (
    judged_sentences,
    sentence_outcomes,
    shares_found,
)
from smallprint.training.calibration.thresholds import (
    CutChooser,
    Cuts,
    thresholds_among_look_alikes,
)
from smallprint.training.data.documents import benchmark_labels, label_documents
from smallprint.training.evaluation.grades import compare_grades
from smallprint.training.evaluation.metrics import case_figures, positives
from smallprint.training.evaluation.outcomes import (
    Outcome,
    ScoredDocuments,
    document_outcomes,
    score_documents,
)
from smallprint.training.evaluation.summary import summarise
from smallprint.training.recipe import CalibrationRecipe


@dataclass(frozen=True)
class HeldOut:
    """Services that were not trained on, and the texts that were."""

    validation: Corpus
    reserved: Corpus
    seen: Set[str]


def calibrate(engine: Engine, held: HeldOut, recipe: CalibrationRecipe, track: Track) -> Manifest:
    manifest, validation = engine.model.manifest, held.validation
    ids = [case.id for case in manifest.cases]
    documents, benchmark = label_documents(validation), benchmark_labels(validation)
    scored = score_documents(engine, validation, documents, track)
    by_document = document_outcomes(documents, scored)
    tuning = judged_sentences(held.reserved, ids, held.seen)
    checking = judged_sentences(validation, ids, held.seen | tuning.keys())
    tuned, checked = sentence_outcomes(engine, tuning), sentence_outcomes(engine, checking)
    rare = set(ids).difference(*(labels.positive for labels in benchmark))
    chooser, thresholds = (
        CutChooser(by_document, recipe),
        thresholds_among_look_alikes(tuned, rare, recipe),
    )
    cases = [
        measure_case(
            id,
            chooser.choose(id, thresholds.get(id)),
            recipe,
            by_document.get(id, []),
            [*tuned.get(id, ()), *checked.get(id, ())],
        )
        for id in ids
    ]
    cases = [replace(case, rare=case.id in rare) for case in cases]
    services = sorted(validation.services | held.reserved.services)
    manifest = replace(manifest, cases=cases, calibrated_on_services=services)
    manifest = _with_grade_level(manifest, validation, scored, recipe.clearly_better_grades)
    figures = summarise(document_outcomes(benchmark, scored), manifest)
    figures["rare_cases"] = shares_found(checked, [case for case in cases if case.id in rare])
    return replace(manifest, validation=figures | manifest.validation)


def measure_case(
    id: int,
    cuts: Cuts,
    recipe: CalibrationRecipe,
    by_document: Sequence[Outcome],
    by_sentence: Sequence[Outcome] = (),
) -> CaseCalibration:
    on_sentences = not _enough(by_document, recipe) and _enough(by_sentence, recipe)
    outcomes = by_sentence if on_sentences else by_document
    if not positives(outcomes):
        return CaseCalibration(id, **asdict(cuts))
    figures = case_figures(outcomes, cuts.threshold)
    quality = Quality(
        basis="sentences" if on_sentences else "documents",
        positives=positives(outcomes),
        negatives=len(outcomes) - positives(outcomes),
        precision=round(figures["precision"], 3),
        recall=round(figures["recall"], 3),
        f_score=round(figures["f1.5"], 3),
    )
    proven = _enough(outcomes, recipe) and quality.f_score >= recipe.min_f_score
    return CaseCalibration(id, **asdict(cuts), experimental=not proven, quality=quality)


def _enough(outcomes: Sequence[Outcome], recipe: CalibrationRecipe) -> bool:
    return recipe.min_positives <= positives(outcomes) <= len(outcomes) - recipe.min_negatives


def _with_grade_level(
    manifest: Manifest, corpus: Corpus, scored: ScoredDocuments, margin: float
) -> Manifest:
    """Count the level whose grades agree best with the volunteers'."""
    grades = {
        level: compare_grades(corpus, scored, replace(manifest, grade_level=level))
        for level in reversed(LEVELS)
    }
    if not grades[manifest.grade_level]["services"]:
        return manifest

    def merit(level: Level) -> float:
        head_start = margin * (level == manifest.grade_level)
        return grades[level]["exact"] + grades[level]["within_one"] + head_start

    best = max(grades, key=merit)
    return replace(manifest, grade_level=best, validation={"grades_by_level": grades})

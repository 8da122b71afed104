"""Set a model's thresholds, levels, measured quality and grade level on validation services."""

from collections.abc import Sequence, Set
from dataclasses import asdict, dataclass

from msgspec.structs import replace

from smallprint.model.manifest import CaseCalibration, Manifest, Quality
from smallprint.model.scorer import Scorer
from smallprint.report import LEVELS, Level
from smallprint.training.corpus import Corpus
from smallprint.training.documents import benchmark_labels, label_documents
from smallprint.training.evaluation.summary import summarise
from smallprint.training.grades import compare_grades
from smallprint.training.metrics import case_figures, positives
from smallprint.training.outcomes import (
    Outcome,
    ScoredDocuments,
    document_outcomes,
    score_documents,
)
from smallprint.training.progress import Track
from smallprint.training.sentence_outcomes import judged_sentences, sentence_outcomes, shares_found
from smallprint.training.thresholds import CutChooser, Cuts, thresholds_among_look_alikes

# What a Case must show to leave `experimental`. Without negatives, "yes" is always right.
_MIN_F_SCORE, _MIN_POSITIVES, _MIN_NEGATIVES = 0.6, 5, 2
# A few dozen services' grades are noisy, so another level must beat the usual one by this much.
_CLEARLY_BETTER = 0.2


@dataclass(frozen=True)
class HeldOut:
    """Services that were not trained on, and the texts that were."""

    validation: Corpus
    spared: Corpus
    seen: Set[str]


def calibrate(manifest: Manifest, scorer: Scorer, held: HeldOut, track: Track) -> Manifest:
    validation, ids = held.validation, list(scorer.case_ids)
    documents, benchmark = label_documents(validation), benchmark_labels(validation)
    scored = score_documents(scorer, validation, documents, track)
    by_document = document_outcomes(documents, scored)
    tuning = judged_sentences(held.spared, ids, held.seen)
    checking = judged_sentences(validation, ids, held.seen | tuning.labels.keys())
    tuned, checked = sentence_outcomes(scorer, tuning), sentence_outcomes(scorer, checking)
    rare = set(ids).difference(*(labels.positive for labels in benchmark))
    chooser, thresholds = CutChooser(by_document), thresholds_among_look_alikes(tuned, rare)
    cases = [
        measure_case(
            id,
            chooser.choose(id, thresholds.get(id)),
            by_document.get(id, []),
            [*tuned.get(id, ()), *checked.get(id, ())],
        )
        for id in ids
    ]
    cases = [replace(case, rare=case.id in rare) for case in cases]
    services = sorted(validation.services | held.spared.services)
    manifest = replace(manifest, cases=cases, calibrated_on_services=services)
    manifest = _with_grade_level(manifest, validation, scored)
    figures = summarise(document_outcomes(benchmark, scored), manifest)
    figures["rare_cases"] = shares_found(checked, [case for case in cases if case.id in rare])
    return replace(manifest, validation=figures | manifest.validation)


def measure_case(
    id: int, cuts: Cuts, by_document: Sequence[Outcome], by_sentence: Sequence[Outcome] = ()
) -> CaseCalibration:
    on_sentences = not _enough(by_document) and _enough(by_sentence)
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
    proven = _enough(outcomes) and quality.f_score >= _MIN_F_SCORE
    return CaseCalibration(id, **asdict(cuts), experimental=not proven, quality=quality)


def _enough(outcomes: Sequence[Outcome]) -> bool:
    return _MIN_POSITIVES <= positives(outcomes) <= len(outcomes) - _MIN_NEGATIVES


def _with_grade_level(manifest: Manifest, corpus: Corpus, scored: ScoredDocuments) -> Manifest:
    """Count the level whose grades agree best with the volunteers'."""
    grades = {
        level: compare_grades(corpus, scored, replace(manifest, grade_level=level))
        for level in reversed(LEVELS)
    }
    if not grades[manifest.grade_level]["services"]:
        return manifest

    def merit(level: Level) -> float:
        head_start = _CLEARLY_BETTER * (level == manifest.grade_level)
        return grades[level]["exact"] + grades[level]["within_one"] + head_start

    best = max(grades, key=merit)
    return replace(manifest, grade_level=best, validation={"grades_by_level": grades})

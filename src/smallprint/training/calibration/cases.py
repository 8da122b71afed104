"""Set a model's thresholds, levels and measured quality on validation services."""

from collections.abc import Sequence, Set
from dataclasses import asdict, dataclass

from msgspec.structs import replace

from smallprint.analysis.engine import Engine
from smallprint.batching import Track
from smallprint.corpus.reading import Corpus
from smallprint.model.manifest import Basis, CaseCalibration, Manifest, Quality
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
    document_outcomes,
    score_documents,
)
from smallprint.training.evaluation.present_day import present_day_figures, present_day_reports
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
            case,
            chooser.choose(case.id, thresholds.get(case.id)),
            recipe,
            by_document.get(case.id, []),
            [*tuned.get(case.id, ()), *checked.get(case.id, ())],
        )
        for case in manifest.cases
    ]
    cases = [replace(case, rare=case.id in rare) for case in cases]
    services = sorted(validation.services | held.reserved.services)
    manifest = replace(manifest, cases=cases, calibrated_on_services=services)
    figures = summarise(document_outcomes(benchmark, scored), manifest)
    figures["rare_cases"] = shares_found(checked, [case for case in cases if case.id in rare])
    calibrated = Engine(engine.model.with_manifest(cases=cases), catalogue=engine.catalogue)
    figures["grades"] = compare_grades(validation, scored, manifest)
    if reports := present_day_reports(calibrated, validation, track):
        figures["present_day"] = present_day_figures(reports, validation)
    return replace(manifest, validation=figures)


def measure_case(
    case: CaseCalibration,
    cuts: Cuts,
    recipe: CalibrationRecipe,
    by_document: Sequence[Outcome],
    by_sentence: Sequence[Outcome] = (),
) -> CaseCalibration:
    """Give the Case its cuts, and its quality on documents or, failing that, on sentences."""
    # Whatever is shown must also be found.
    case = replace(case, **asdict(cuts) | {"threshold": min(cuts.threshold, case.shown_from or 1)})
    bases: dict[Basis, Sequence[Outcome]] = {"documents": by_document, "sentences": by_sentence}
    measured = [
        _quality(basis, rows, case.threshold) for basis, rows in bases.items() if positives(rows)
    ]
    enough = [
        quality
        for quality in measured
        if quality.positives >= recipe.min_positives and quality.negatives >= recipe.min_negatives
    ]
    if proven := [quality for quality in enough if _is_good_enough(quality, case, recipe)]:
        return replace(case, experimental=False, quality=proven[0])
    return replace(
        case, experimental=True, shown_from=None, quality=next(iter(enough or measured), None)
    )


def _is_good_enough(quality: Quality, case: CaseCalibration, recipe: CalibrationRecipe) -> bool:
    """With probabilities, a Case that is often missed but seldom wrong misleads nobody."""
    is_precise = case.odds is not None and quality.precision >= recipe.precise_from
    return quality.f_score >= (recipe.min_f_score_if_precise if is_precise else recipe.min_f_score)


def _quality(basis: Basis, outcomes: Sequence[Outcome], threshold: float) -> Quality:
    figures = case_figures(outcomes, threshold)
    return Quality(
        basis=basis,
        positives=positives(outcomes),
        negatives=len(outcomes) - positives(outcomes),
        precision=round(figures["precision"], 3),
        recall=round(figures["recall"], 3),
        f_score=round(figures["f1.5"], 3),
    )

"""Set a model's thresholds, levels, measured quality and grade level on validation services."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict

from msgspec.structs import replace

from smallprint.model.manifest import CaseCalibration, Manifest, Quality
from smallprint.model.scorer import Scorer, to_score
from smallprint.report import LEVELS
from smallprint.training.corpus import Corpus
from smallprint.training.documents import benchmark_labels, label_documents
from smallprint.training.evaluation.summary import summarise
from smallprint.training.grades import compare_grades
from smallprint.training.metrics import case_figures, positives
from smallprint.training.outcomes import (
    Best,
    Outcome,
    Outcomes,
    ScoredDocuments,
    document_outcomes,
    score_documents,
)
from smallprint.training.passages import find_passages, marked_documents
from smallprint.training.progress import Track
from smallprint.training.spans import FIRST_POSITIVE, Kind, SpanDataset
from smallprint.training.thresholds import CutChooser, Cuts

# What a Case must show to leave `experimental`. Without negatives, "yes" is always right.
_MIN_F_SCORE, _MIN_POSITIVES, _MIN_NEGATIVES = 0.6, 5, 2


def calibrate(manifest: Manifest, scorer: Scorer, validation: Corpus, track: Track) -> Manifest:
    documents = label_documents(validation)
    scored = score_documents(scorer, validation, documents, track)
    by_document = document_outcomes(documents, scored)
    by_sentence = _sentence_outcomes(scorer, validation)
    chooser = CutChooser(by_document)
    cases = [
        measure_case(id, chooser.choose(id), by_document.get(id, []), by_sentence.get(id, []))
        for id in scorer.case_ids
    ]
    manifest = replace(manifest, cases=cases, calibrated_on_services=sorted(validation.services))
    manifest = _with_grade_level(manifest, validation, scored)
    outcomes = document_outcomes(benchmark_labels(validation), scored)
    return replace(manifest, validation=summarise(outcomes, manifest) | manifest.validation)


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


def _sentence_outcomes(scorer: Scorer, corpus: Corpus) -> Outcomes:
    """Score real evidence among its look-alikes, for Cases that too few documents show."""
    spans = SpanDataset(list(scorer.case_ids))
    for passage in find_passages(corpus, marked_documents(corpus)):
        if passage.kind >= Kind.NO_EVIDENCE and passage.case_id in spans.case_ids:
            spans.add(passage.text, passage.case_id, passage.kind)
    outcomes = defaultdict(list)
    for labels, logits in zip(
        spans.labels.values(), scorer.logits(list(spans.labels)), strict=True
    ):
        for id, kind in labels.items():
            score = to_score(logits[spans.case_ids.index(id)])
            outcomes[id].append(Outcome(Best(score), kind >= FIRST_POSITIVE))
    return outcomes


def _with_grade_level(manifest: Manifest, corpus: Corpus, scored: ScoredDocuments) -> Manifest:
    """Count the level whose grades agree best with the volunteers'."""
    grades = {
        level: compare_grades(corpus, scored, replace(manifest, grade_level=level))
        for level in reversed(LEVELS)
    }
    if not grades[manifest.grade_level]["services"]:
        return manifest
    # Strictest first, so that it wins a tie.
    best = max(grades, key=lambda level: grades[level]["exact"] + grades[level]["within_one"])
    return replace(manifest, grade_level=best, validation={"grades_by_level": grades})

"""Measure a calibrated model on services that it was not trained on."""

import logging
from collections import defaultdict
from pathlib import Path
from statistics import mean, median
from typing import Any

from smallprint.errors import CorpusError
from smallprint.model.folder import load_model
from smallprint.model.manifest import Manifest
from smallprint.model.scorer import JointScorer
from smallprint.report import LEVELS
from smallprint.training.corpus import load_corpus
from smallprint.training.documents import benchmark_labels
from smallprint.training.grades import compare_grades
from smallprint.training.metrics import case_figures, measurable, positives
from smallprint.training.outcomes import Outcomes, document_outcomes, score_documents
from smallprint.training.progress import Track

SCHEMA = 1
_log = logging.getLogger(__name__)


def evaluate_model(
    folder: Path, split: str, model_folder: Path | None, track: Track
) -> dict[str, Any]:
    model, corpus = load_model(model_folder), load_corpus(folder, split)
    documents = benchmark_labels(corpus)
    services = {corpus.documents[labels.id].service_id for labels in documents}
    if seen := services.intersection(model.manifest.trained_on_services):
        raise CorpusError(
            f'The model was trained on {len(seen)} of the services whose split is "{split}", '
            "so its figures there would flatter it. Choose another --split."
        )
    if services.intersection(model.manifest.calibrated_on_services):
        _log.info("The thresholds were chosen on these services, so the figures are optimistic.")
    scored = score_documents(JointScorer(model), corpus, documents, track)
    outcomes = document_outcomes(documents, scored)
    grades = compare_grades(corpus, scored, model.manifest)
    return {
        "schema": SCHEMA,
        "model": model.version,
        "split": split,
        "documents": len(documents),
        "summary": summarise(outcomes, model.manifest) | {"grades": grades},
        "cases": _case_rows(outcomes, model.manifest),
    }


def summarise(outcomes: Outcomes, manifest: Manifest) -> dict[str, Any]:
    """Return the means over Cases, the quotes' relative length, and each level's precision."""
    rows = _case_rows(outcomes, manifest)
    lengths, by_level = [], defaultdict(list)
    for case in manifest.cases:
        for outcome in outcomes.get(case.id, ()):
            if level := case.level(outcome.best.score):
                if not case.experimental:
                    by_level[level].append(outcome.positive)
                for start, end in outcome.quotes[:1]:
                    lengths.append((outcome.best.end - outcome.best.start, end - start))
    ratio = median(a for a, _ in lengths) / median(b for _, b in lengths) if lengths else None
    names = ("ap", "f1.5", "precision", "recall", "evidence")
    return {
        "cases": len(rows),
        **{name: round(mean(row[name] for row in rows), 4) for name in names},
        "quote_length_ratio": ratio and round(ratio, 2),
        "levels": {
            level: {"findings": len(truths), "precision": round(sum(truths) / len(truths), 3)}
            for level in LEVELS
            if (truths := by_level[level])
        },
    }


def _case_rows(outcomes: Outcomes, manifest: Manifest) -> list[dict[str, Any]]:
    thresholds = {case.id: case.threshold for case in manifest.cases}
    return [
        {
            "case_id": id,
            "positives": positives(rows),
            "negatives": len(rows) - positives(rows),
            # A Case that the model lacks has only zero scores, so nothing is found.
            **{name: round(v, 6) for name, v in case_figures(rows, thresholds.get(id, 1)).items()},
        }
        for id, rows in measurable(outcomes).items()
    ]

"""Figures of quality for one Case, and their means over Cases."""

from collections.abc import Sequence
from statistics import mean

import numpy as np
from sklearn.metrics import average_precision_score

from smallprint.model.arrays import Floats
from smallprint.training.outcomes import Outcome, Outcomes

MIN_POSITIVES = 3
BETA = 1.5


def positives(outcomes: Sequence[Outcome]) -> int:
    return sum(outcome.positive for outcome in outcomes)


def measurable(outcomes: Outcomes) -> Outcomes:
    """Keep the Cases with enough positives, or any that have one if the corpus is tiny."""
    for least in (MIN_POSITIVES, 1):
        if kept := {case: rows for case, rows in outcomes.items() if positives(rows) >= least}:
            return kept
    return {}


def average_precision(outcomes: Sequence[Outcome]) -> float:
    labels, scores = [o.positive for o in outcomes], [o.best.score for o in outcomes]
    return float(average_precision_score(labels, scores))


def mean_average_precision(outcomes: Outcomes) -> float:
    return mean(map(average_precision, measurable(outcomes).values()))


def f_beta(hits: Floats, positives: float, found: Floats) -> Floats:
    return np.asarray((1 + BETA**2) * hits / np.maximum(BETA**2 * positives + found, 1e-9))


def case_figures(outcomes: Sequence[Outcome], threshold: float) -> dict[str, float]:
    found = [outcome for outcome in outcomes if outcome.best.score >= threshold]
    hits = [outcome for outcome in found if outcome.positive]
    return {
        "ap": average_precision(outcomes),
        "f1.5": float(f_beta(np.array(len(hits)), positives(outcomes), np.array(len(found)))),
        "precision": len(hits) / max(len(found), 1),
        "recall": len(hits) / positives(outcomes),
        "evidence": sum(map(_is_on_a_quote, hits)) / max(len(hits), 1),
    }


def _is_on_a_quote(outcome: Outcome) -> bool:
    """Whether the span overlaps a volunteer's quote without being far longer."""
    best = outcome.best
    return any(
        best.start < end
        and start < best.end
        and best.end - best.start <= max(600, 3 * (end - start))
        for start, end in outcome.quotes
    )

"""Precision against recall, and F1.5 against the threshold, for one Case or the mean of many."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from smallprint.model.arrays import Floats
from smallprint.training.evaluation.metrics import Sweep, sweep
from smallprint.training.evaluation.outcomes import Outcome

# Scores crowd at both ends of 0..1, so thresholds are spaced by logit.
WIDEST_LOGIT = 9
_THRESHOLDS = 1 / (1 + np.exp(-np.linspace(-WIDEST_LOGIT, WIDEST_LOGIT, 73)))
_RECALLS = np.linspace(0, 1, 51)


def mean_curves(cases: Sequence[Sequence[Outcome]]) -> dict[str, Any]:
    """Precision is not interpolated, so the area under its curve is the average precision."""
    sweeps = [sweep(outcomes) for outcomes in cases]
    candidates = np.unique(np.concatenate([swept.cuts for swept in sweeps]))
    f_scores = _mean_f_score(sweeps, candidates)
    best = candidates[f_scores.argmax()]
    thresholds = np.union1d(_THRESHOLDS.round(6), [best])
    return {
        "recall": _RECALLS.round(2).tolist(),
        "precision": np.mean([_precision(swept) for swept in sweeps], axis=0).round(4).tolist(),
        "threshold": thresholds.tolist(),
        "f1.5": _mean_f_score(sweeps, thresholds).round(4).tolist(),
        "optimum": {"threshold": float(best), "f1.5": round(float(f_scores.max()), 4)},
    }


def to_logit(scores: Sequence[float]) -> Floats:
    """Scores beyond the range that is drawn are put at its edge."""
    inside = np.clip(scores, _THRESHOLDS[0], _THRESHOLDS[-1])
    return np.asarray(np.log(inside / (1 - inside)))


def _precision(swept: Sweep) -> Floats:
    first_to_reach = np.searchsorted(swept.recall[0], np.maximum(_RECALLS - 1e-9, 1e-9))
    return np.asarray(swept.precision[0][first_to_reach])


def _mean_f_score(sweeps: Sequence[Sweep], thresholds: Floats) -> Floats:
    f_scores = [
        np.append(0, swept.f_score[0])[np.searchsorted(-swept.cuts, -thresholds, side="right")]
        for swept in sweeps
    ]
    return np.asarray(np.mean(f_scores, axis=0))

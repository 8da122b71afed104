"""Each Case's figures and their means, with intervals, for a model or a difference of two."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from smallprint.model.arrays import Floats
from smallprint.model.manifest import Manifest
from smallprint.training.evaluation.bootstrap import DIGITS, Bootstrap, interval, ratio
from smallprint.training.evaluation.metrics import FIGURES, weighted_figures
from smallprint.training.evaluation.outcomes import Outcomes
from smallprint.training.evaluation.plan import Plan
from smallprint.training.evaluation.summary import threshold_of

Draws = dict[str, Floats]


def draw_cases(
    plan: Plan, outcomes: Outcomes, manifest: Manifest, bootstrap: Bootstrap
) -> dict[int, Draws]:
    draws = {}
    for id in plan.measured:
        weights = bootstrap.weights(plan.service_of(o.document_id) for o in outcomes[id])
        figures = weighted_figures(outcomes[id], threshold_of(id, manifest), weights)
        draws[id] = dict(zip(FIGURES, figures.T, strict=True))
    return draws


def mean_over(cases: Sequence[int], draws: Mapping[int, Draws]) -> Draws:
    """A resample's mean leaves out the Cases of which it drew no positive."""
    stacked = {name: np.array([draws[id][name] for id in cases]) for name in FIGURES}
    return {
        name: ratio(np.nansum(rows, axis=0), np.isfinite(rows).sum(axis=0, dtype=float))
        for name, rows in stacked.items()
    }


def difference(draws: Draws, reference: Draws) -> Draws:
    return {name: draws[name] - reference[name] for name in draws}


def estimates(draws: Draws) -> dict[str, Any]:
    """Return each figure by name, and all their intervals under `intervals`."""
    return {
        **{name: round(float(values[0]), DIGITS) for name, values in draws.items()},
        "intervals": {name: interval(values) for name, values in draws.items()},
    }

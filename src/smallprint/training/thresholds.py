"""Choose each Case's threshold and levels from its outcomes on held-out documents."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np

from smallprint.model.arrays import Floats
from smallprint.model.scorer import to_score
from smallprint.training.metrics import f_beta, measurable, positives
from smallprint.training.outcomes import Outcome, Outcomes

LIKELY_PRECISION, STRONG_PRECISION = 0.85, 0.95

# In logits. They start above `Mix.encode_from`, so that nothing is found without the veto's say.
_CUTS = np.arange(-39, 81) / 10
# In logits. Soft counts keep a threshold from sitting right against one validation document.
_SMOOTHING = 0.4
# How many of a Case's own positives, or own findings, weigh as much as all Cases together.
_PRIOR_POSITIVES = 10
_PRIOR_FINDINGS = 10
_PRIOR_SENTENCES = 30
# In pieces of evidence missed.
_COST_OF_A_LOOK_ALIKE = 0.8


@dataclass(frozen=True, slots=True)
class Cuts:
    threshold: float
    likely: float
    strong: float


class CutChooser:
    """Shrinks each Case toward all Cases together, the more so the fewer labels it has."""

    def __init__(self, outcomes: Outcomes) -> None:
        self._outcomes = outcomes
        measured = measurable(outcomes).values()
        self._common_f = np.mean([_f_curve(rows) for rows in measured], axis=0)
        hits, found = _counts([outcome for rows in measured for outcome in rows])
        # Past the last findings there is nothing to measure, so the best precision so far holds.
        self._common_precision = np.maximum.accumulate(hits / (found + 1))

    def choose(self, case_id: int, given_threshold: float | None = None) -> Cuts:
        own = self._outcomes.get(case_id, [])
        if given_threshold is None:
            blend = positives(own) * _f_curve(own) + _PRIOR_POSITIVES * self._common_f
            threshold = int(np.argmax(blend))
        else:
            threshold = int(np.argmin([abs(to_score(cut) - given_threshold) for cut in _CUTS]))
        hits, found = _counts(own)
        precision = (hits + _PRIOR_FINDINGS * self._common_precision) / (found + _PRIOR_FINDINGS)

        def lowest_cut(target: float) -> float:
            reached = np.flatnonzero(precision[threshold:] >= target)
            return to_score(_CUTS[threshold + reached[0]]) if len(reached) else 1.0

        return Cuts(
            to_score(_CUTS[threshold]), lowest_cut(LIKELY_PRECISION), lowest_cut(STRONG_PRECISION)
        )


def thresholds_among_look_alikes(outcomes: Outcomes, case_ids: Collection[int]) -> dict[int, float]:
    """Choose on sentences. F1.5 would not do there: look-alikes are far commoner in a policy."""
    pooled = [outcome for id in case_ids for outcome in outcomes.get(id, ())]
    if not 0 < positives(pooled) < len(pooled):
        return {}
    common = _PRIOR_SENTENCES * _gain_curve(pooled) / len(pooled)
    return {
        id: to_score(_CUTS[np.argmax(_gain_curve(outcomes.get(id, [])) + common)])
        for id in case_ids
    }


def _gain_curve(outcomes: Sequence[Outcome]) -> Floats:
    hits, found = _counts(outcomes)
    return hits - _COST_OF_A_LOOK_ALIKE * (found - hits)


def _f_curve(outcomes: Sequence[Outcome]) -> Floats:
    hits, found = _counts(outcomes)
    return f_beta(hits, positives(outcomes), found)


def _counts(outcomes: Sequence[Outcome]) -> tuple[Floats, Floats]:
    """Return the true findings and all findings at each cut."""
    scores = np.clip([outcome.best.score for outcome in outcomes], 1e-7, 1 - 1e-7)
    margins = np.log(scores / (1 - scores))[:, None] - _CUTS
    found = 1 / (1 + np.exp(-margins / _SMOOTHING))
    return found[[outcome.positive for outcome in outcomes]].sum(axis=0), found.sum(axis=0)

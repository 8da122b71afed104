"""Choose each Case's threshold and levels from its outcomes on held-out documents."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np

from smallprint.model.arrays import Floats
from smallprint.model.scorer import to_score
from smallprint.training.evaluation.metrics import f_beta, measurable, positives
from smallprint.training.evaluation.outcomes import Outcome, Outcomes
from smallprint.training.recipe import CalibrationRecipe


@dataclass(frozen=True, slots=True)
class Cuts:
    threshold: float
    likely: float
    strong: float


class CutChooser:
    """Pulls each Case's cuts toward those that suit all Cases. The fewer its labels, the more."""

    def __init__(self, outcomes: Outcomes, recipe: CalibrationRecipe) -> None:
        self._outcomes, self._recipe, self._curves = outcomes, recipe, _Curves(recipe)
        measured = measurable(outcomes).values()
        self._common_f = np.mean([self._curves.f_score(rows) for rows in measured], axis=0)
        hits, found = self._curves.counts([outcome for rows in measured for outcome in rows])
        # Past the last findings there is nothing to measure, so the best precision so far holds.
        self._common_precision = np.maximum.accumulate(hits / (found + 1))

    def choose(self, case_id: int, given_threshold: float | None = None) -> Cuts:
        own, recipe, cuts = self._outcomes.get(case_id, []), self._recipe, self._curves.cuts
        if given_threshold is None:
            own_f = positives(own) * self._curves.f_score(own)
            threshold = int(np.argmax(own_f + recipe.prior_positives * self._common_f))
        else:
            threshold = int(np.argmin([abs(to_score(cut) - given_threshold) for cut in cuts]))
        hits, found = self._curves.counts(own)
        prior = recipe.prior_findings
        precision = (hits + prior * self._common_precision) / (found + prior)

        def lowest_cut(target: float) -> float:
            reached = np.flatnonzero(precision[threshold:] >= target)
            return to_score(cuts[threshold + reached[0]]) if len(reached) else 1.0

        likely, strong = lowest_cut(recipe.likely_precision), lowest_cut(recipe.strong_precision)
        return Cuts(to_score(cuts[threshold]), likely, strong)


def thresholds_among_look_alikes(
    outcomes: Outcomes, case_ids: Collection[int], recipe: CalibrationRecipe
) -> dict[int, float]:
    """Choose thresholds on judged sentences.

    F1.5 would set them too low, because a policy has far more look-alikes than were judged.
    """
    pooled = [outcome for id in case_ids for outcome in outcomes.get(id, ())]
    if not 0 < positives(pooled) < len(pooled):
        return {}
    curves = _Curves(recipe)
    common = recipe.prior_sentences * curves.gain(pooled) / len(pooled)
    return {
        id: to_score(curves.cuts[np.argmax(curves.gain(outcomes.get(id, [])) + common)])
        for id in case_ids
    }


class _Curves:
    """Figures at each of the logits in `cuts`."""

    def __init__(self, recipe: CalibrationRecipe) -> None:
        self._recipe = recipe
        self.cuts = (
            np.arange(round(10 * recipe.lowest_cut), round(10 * recipe.highest_cut) + 1) / 10
        )

    def gain(self, outcomes: Sequence[Outcome]) -> Floats:
        hits, found = self.counts(outcomes)
        return hits - self._recipe.cost_of_a_look_alike * (found - hits)

    def f_score(self, outcomes: Sequence[Outcome]) -> Floats:
        hits, found = self.counts(outcomes)
        return f_beta(hits, positives(outcomes), found)

    def counts(self, outcomes: Sequence[Outcome]) -> tuple[Floats, Floats]:
        """Return the true findings and all findings at each cut."""
        scores = np.clip([outcome.best.score for outcome in outcomes], 1e-7, 1 - 1e-7)
        margins = np.log(scores / (1 - scores))[:, None] - self.cuts
        found = 1 / (1 + np.exp(-margins / self._recipe.smoothing))
        return found[[outcome.positive for outcome in outcomes]].sum(axis=0), found.sum(axis=0)

"""Figures of quality for one Case, and their means over Cases."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import mean

import numpy as np
from sklearn.metrics import average_precision_score

from smallprint.model.arrays import Floats
from smallprint.training.evaluation.outcomes import Outcome, Outcomes

MIN_POSITIVES = 3
BETA = 1.5
FIGURES = ("ap", "f1.5", "f1.5_best_cut", "precision", "recall", "evidence")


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


def f_beta(hits: Floats, positives: float | Floats, found: Floats) -> Floats:
    return np.asarray((1 + BETA**2) * hits / np.maximum(BETA**2 * positives + found, 1e-9))


def case_figures(outcomes: Sequence[Outcome], threshold: float) -> dict[str, float]:
    found = [outcome for outcome in outcomes if outcome.best.score >= threshold]
    hits = [outcome for outcome in found if outcome.positive]
    return {
        "ap": average_precision(outcomes),
        "f1.5": float(f_beta(np.array(len(hits)), positives(outcomes), np.array(len(found)))),
        "precision": len(hits) / max(len(found), 1),
        "recall": len(hits) / positives(outcomes),
        "evidence": sum(map(is_on_a_quote, hits)) / max(len(hits), 1),
    }


@dataclass(frozen=True)
class Sweep:
    """The counts at each distinct score, highest first, with a row for each weighting."""

    cuts: Floats
    hits: Floats
    found: Floats

    @property
    def precision(self) -> Floats:
        return _share(self.hits, self.found)

    @property
    def recall(self) -> Floats:
        return _share(self.hits, self.hits[:, -1:])

    @property
    def f_score(self) -> Floats:
        return f_beta(self.hits, self.hits[:, -1:], self.found)


def sweep(outcomes: Sequence[Outcome], weights: Floats | None = None) -> Sweep:
    """Lower the threshold past every score. Tied scores enter together."""
    scores = np.array([outcome.best.score for outcome in outcomes], float)
    order = np.argsort(-scores, kind="stable")
    ends_of_ties = np.flatnonzero(np.diff(scores[order], append=-1))
    labels = np.array([outcome.positive for outcome in outcomes])[order]
    ranked = np.ones((1, len(outcomes))) if weights is None else weights[:, order]
    return Sweep(
        cuts=scores[order][ends_of_ties],
        hits=np.cumsum(ranked * labels, axis=1)[:, ends_of_ties],
        found=np.cumsum(ranked, axis=1)[:, ends_of_ties],
    )


def weighted_figures(outcomes: Sequence[Outcome], threshold: float, weights: Floats) -> Floats:
    """Return `FIGURES` for each row of weights, or NaN where no positive has any weight."""
    swept = sweep(outcomes, weights)
    is_found = np.array([outcome.best.score >= threshold for outcome in outcomes])
    is_hit = is_found & np.array([outcome.positive for outcome in outcomes])
    on_quote = is_hit & np.array([is_on_a_quote(outcome) for outcome in outcomes])
    found, hits, total = weights @ is_found, weights @ is_hit, swept.hits[:, -1]
    figures = {
        "ap": (np.diff(swept.recall, axis=1, prepend=0) * swept.precision).sum(axis=1),
        "f1.5": f_beta(hits, total, found),
        "f1.5_best_cut": swept.f_score.max(axis=1),
        "precision": _share(hits, found),
        "recall": _share(hits, total),
        "evidence": _share(weights @ on_quote, hits),
    }
    return np.where(total[:, None] > 0, np.column_stack([figures[n] for n in FIGURES]), np.nan)


def _share(part: Floats, whole: Floats) -> Floats:
    return np.asarray(part / np.maximum(whole, 1e-9))


def is_on_a_quote(outcome: Outcome) -> bool:
    """Whether the span overlaps a volunteer's quote without being far longer."""
    best = outcome.best
    return any(
        best.start < end
        and start < best.end
        and best.end - best.start <= max(600, 3 * (end - start))
        for start, end in outcome.quotes
    )

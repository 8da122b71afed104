"""How scores and quote lengths are spread, pooled over Cases."""

from collections import defaultdict
from collections.abc import Sequence
from statistics import mean, median
from typing import Any

import numpy as np

from smallprint.model.manifest import Manifest
from smallprint.training.evaluation.bootstrap import Bootstrap
from smallprint.training.evaluation.estimates import estimates
from smallprint.training.evaluation.outcomes import Outcome, Outcomes
from smallprint.training.evaluation.plan import Plan
from smallprint.training.evaluation.summary import quote_lengths

_SCORE_BINS = 10
_LENGTH_EDGES = np.geomspace(10, 10_000, 25).round().astype(int)


def calibration(plan: Plan, outcomes: Outcomes, bootstrap: Bootstrap) -> dict[str, Any]:
    """Return the share of positives at each score, and how far that is from the score."""
    pooled = [outcome for rows in outcomes.values() for outcome in rows]
    by_bin: defaultdict[int, list[Outcome]] = defaultdict(list)
    for outcome in pooled:
        by_bin[min(int(outcome.best.score * _SCORE_BINS), _SCORE_BINS - 1)].append(outcome)
    bins = []
    for _, members in sorted(by_bin.items()):
        services = [plan.service_of(outcome.document_id) for outcome in members]
        share = bootstrap.mean([outcome.positive for outcome in members], services)
        score = round(mean(outcome.best.score for outcome in members), 4)
        bins.append({"pairs": len(members), "score": score} | estimates({"positive": share}))
    error = sum(each["pairs"] * abs(each["score"] - each["positive"]) for each in bins)
    return {
        "expected_error": round(error / len(pooled), 4),
        "brier": round(mean((o.best.score - o.positive) ** 2 for o in pooled), 4),
        "bins": bins,
    }


def length_histograms(outcomes: Outcomes, manifest: Manifest) -> dict[str, Any]:
    ours, theirs = quote_lengths(outcomes, manifest)
    return {
        "findings": len(ours),
        "edges": _LENGTH_EDGES.tolist(),
        "model": _histogram(ours),
        "volunteers": _histogram(theirs),
    }


def _histogram(lengths: Sequence[int]) -> dict[str, Any]:
    counts, _ = np.histogram(np.clip(lengths, _LENGTH_EDGES[0], _LENGTH_EDGES[-1]), _LENGTH_EDGES)
    return {"median": median(lengths) if lengths else None, "counts": counts.tolist()}

"""The headline figures of one model, as its manifest records them."""

from collections import defaultdict
from statistics import mean, median
from typing import Any

from smallprint.model.manifest import Manifest
from smallprint.report import LEVELS
from smallprint.training.evaluation.metrics import case_figures, measurable
from smallprint.training.evaluation.outcomes import Outcomes


def summarise(outcomes: Outcomes, manifest: Manifest) -> dict[str, Any]:
    """Return the means over Cases, the quotes' relative length, and each level's precision."""
    rows = [
        case_figures(examples, threshold_of(id, manifest))
        for id, examples in measurable(outcomes).items()
    ]
    by_level = defaultdict(list)
    for case in manifest.cases:
        for outcome in outcomes.get(case.id, ()):
            if not case.experimental and (level := case.level(outcome.best.score)):
                by_level[level].append(outcome.positive)
    ours, theirs = quote_lengths(outcomes, manifest)
    names = ("ap", "f1.5", "precision", "recall", "evidence")
    return {
        "cases": len(rows),
        **{name: round(mean(row[name] for row in rows), 4) for name in names},
        "quote_length_ratio": round(median(ours) / max(median(theirs), 1), 2) if ours else None,
        "levels": {
            level: {"findings": len(truths), "precision": round(sum(truths) / len(truths), 3)}
            for level in LEVELS
            if (truths := by_level[level])
        },
    }


def threshold_of(case_id: int, manifest: Manifest) -> float:
    """A Case that the model lacks has only zero scores, so nothing is found."""
    return next((case.threshold for case in manifest.cases if case.id == case_id), 1)


def quote_lengths(outcomes: Outcomes, manifest: Manifest) -> tuple[list[int], list[int]]:
    """Return the length of our quote, and of the volunteers' first, in each true finding."""
    ours, theirs = [], []
    for case in manifest.cases:
        for outcome in outcomes.get(case.id, ()):
            if outcome.quotes and outcome.best.score >= case.threshold:
                start, end = outcome.quotes[0]
                ours.append(outcome.best.end - outcome.best.start)
                theirs.append(end - start)
    return ours, theirs

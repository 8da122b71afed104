"""The most confident mistakes. Nothing else in an evaluation holds a corpus's text."""

from typing import Any

from smallprint.model.manifest import Manifest
from smallprint.render.outline import printable
from smallprint.text.markup import clean
from smallprint.training.evaluation.outcomes import Outcome, Outcomes
from smallprint.training.evaluation.plan import Plan

_OF_EACH_KIND = 15
_LONGEST_QUOTE = 700


def confident_mistakes(
    plan: Plan, outcomes: Outcomes, manifest: Manifest
) -> dict[str, list[dict[str, Any]]]:
    """The model gave no answer on a refused document or a Case that it lacks."""
    thresholds = {case.id: case.threshold for case in manifest.cases}
    wrong = [
        (id, outcome)
        for id, rows in outcomes.items()
        for outcome in rows
        if id in thresholds
        and outcome.document_id not in plan.refused
        and outcome.positive != (outcome.best.score >= thresholds[id])
    ]
    wrong.sort(key=lambda pair: -abs(pair[1].positive - pair[1].best.score))

    def worst(*, positive: bool) -> list[dict[str, Any]]:
        pairs = [pair for pair in wrong if pair[1].positive == positive][:_OF_EACH_KIND]
        return [_describe(plan, id, thresholds[id], outcome) for id, outcome in pairs]

    return {"false_positives": worst(positive=False), "false_negatives": worst(positive=True)}


def _describe(plan: Plan, case_id: int, threshold: float, outcome: Outcome) -> dict[str, Any]:
    text, best = plan.document(outcome.document_id).text, outcome.best
    return {
        "case_id": case_id,
        "service": printable(plan.corpus.services[plan.service_of(outcome.document_id)].name),
        "document_id": outcome.document_id,
        "score": best.score,
        "threshold": threshold,
        "start": best.start,
        "end": best.end,
        "quote": _readable(text[best.start : best.end]),
        "volunteer_quotes": [_readable(text[start:end]) for start, end in outcome.quotes],
    }


def _readable(passage: str) -> str:
    quote = printable(" ".join(clean(passage).split()))
    return quote if len(quote) <= _LONGEST_QUOTE else quote[:_LONGEST_QUOTE] + "…"

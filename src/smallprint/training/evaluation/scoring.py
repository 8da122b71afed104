"""Run each model over the documents: the one slow step."""

import time
from collections.abc import Iterable
from dataclasses import dataclass

from smallprint.analysis.engine import Engine
from smallprint.batching import T, Track
from smallprint.model.folder import Model
from smallprint.training.data.documents import LabelledDocument
from smallprint.training.evaluation.outcomes import ScoredDocuments, score_documents
from smallprint.training.evaluation.plan import Plan


@dataclass(frozen=True)
class Scores:
    """`seconds` leaves out loading, and `pairs` counts each Case asked of each document."""

    documents: ScoredDocuments
    seconds: float
    pairs: int


def score_models(plan: Plan, track: Track) -> dict[str, Scores]:
    return {name: _score(name, model, plan, track) for name, model in plan.models.items()}


def _score(name: str, model: Model, plan: Plan, track: Track) -> Scores:
    def track_by_name(items: Iterable[T], description: str, total: int) -> Iterable[T]:
        return track(items, f"{description} with {name}", total)

    engine = Engine(model, catalogue=plan.corpus.catalogue)
    engine.load()
    started = time.perf_counter()
    documents = score_documents(
        engine,
        plan.corpus,
        plan.documents,
        track_by_name,
        cases=_labelled_cases if plan.chosen_cases else None,
    )
    seconds = time.perf_counter() - started
    pairs = sum(
        len(_labelled_cases(labels) if plan.chosen_cases else model.manifest.cases)
        for labels in plan.documents
        if labels.id not in plan.refused
    )
    return Scores(documents, seconds, pairs)


def _labelled_cases(labels: LabelledDocument) -> list[int]:
    return sorted({*labels.positive, *labels.negative})

"""Turn scores into the evaluation's JSON."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from smallprint.cases import Catalogue
from smallprint.training.evaluation import grade_errors
from smallprint.training.evaluation.bootstrap import CONFIDENCE, RESAMPLES, SEED, Bootstrap
from smallprint.training.evaluation.curves import mean_curves
from smallprint.training.evaluation.distributions import calibration, length_histograms
from smallprint.training.evaluation.estimates import difference, draw_cases, estimates, mean_over
from smallprint.training.evaluation.grades import (
    GradedService,
    agreement,
    grade_services,
    live_ratings,
)
from smallprint.training.evaluation.history import size_on_disk
from smallprint.training.evaluation.metrics import positives
from smallprint.training.evaluation.mistakes import confident_mistakes
from smallprint.training.evaluation.outcomes import document_outcomes
from smallprint.training.evaluation.plan import Plan, cases_of, caveats
from smallprint.training.evaluation.scoring import Scores
from smallprint.training.evaluation.summary import summarise, threshold_of

SCHEMA = 1
Json = dict[str, Any]


@dataclass(frozen=True)
class Evaluation:
    """`case_curves`, by Case and then by model, are for the report and too bulky for the JSON."""

    results: Json
    case_curves: dict[int, list[Json]]
    catalogue: Catalogue


def measure(plan: Plan, scores: Mapping[str, Scores]) -> Evaluation:
    bootstrap = Bootstrap(plan.services)
    models = [_Measured(name, scores[name], plan, bootstrap) for name in plan.models]
    described = [model.describe() for model in models]
    results = {
        "schema": SCHEMA,
        "model": described[0]["version"],
        "split": plan.corpus.split,
        "documents": len(plan.documents),
        "summary": described[0]["summary"],
        "cases": described[0]["cases"],
        "services": len(plan.services),
        "labelling": {
            "source": "table" if plan.label_table else "points",
            "doubtful": sum(len(labels.doubtful) for labels in plan.documents),
            "doubtful_as_negatives": plan.volunteer_labels,
        },
        "bootstrap": {"resamples": RESAMPLES, "seed": SEED, "confidence": CONFIDENCE},
        "notes": caveats(plan),
        "chosen_cases": plan.chosen_cases,
        "compared_cases": plan.compared,
        "models": described,
        "differences": [model.minus(models[0]) for model in models[1:]],
        "quoted_mistakes": {
            model.name: confident_mistakes(plan, model.compared, model.manifest) for model in models
        },
    }
    curves = {id: [mean_curves([model.outcomes[id]]) for model in models] for id in plan.compared}
    return Evaluation(results, curves, plan.corpus.catalogue)


def case_title(case_id: int, catalogue: Catalogue) -> str:
    """A label table can name a Case that has since been retired."""
    return catalogue[case_id].title if case_id in catalogue else "Not a live Case"


def rows_by_case(model: Json) -> dict[int, Json]:
    return {row["case_id"]: row for row in model["cases"]}


class _Measured:
    def __init__(self, name: str, scores: Scores, plan: Plan, bootstrap: Bootstrap) -> None:
        self.name, self.scores, self.plan, self.bootstrap = name, scores, plan, bootstrap
        self.model = plan.models[name]
        self.manifest = self.model.manifest
        self.outcomes = document_outcomes(plan.documents, scores.documents)
        self.compared = {id: self.outcomes[id] for id in plan.compared}
        self.draws = draw_cases(plan, self.outcomes, self.manifest, bootstrap)
        self.compared_draws = mean_over(plan.compared, self.draws)
        self.graded = self._grade(live_ratings(plan.corpus.catalogue))
        self.grade_draws = (
            grade_errors.draw_agreement(self.graded, bootstrap) if self.graded else {}
        )

    def describe(self) -> Json:
        overall = estimates(mean_over(self.plan.measured, self.draws))
        summary = summarise(self.outcomes, self.manifest)
        if not self.plan.chosen_cases:
            summary["grades"] = agreement(self.graded)
        summary["f1.5_best_cut"] = round(overall["f1.5_best_cut"], 4)
        summary["refused"] = len(self.plan.refused)
        return {
            "name": self.name,
            "version": self.model.version,
            "covered_cases": len(cases_of(self.model)),
            "size_bytes": size_on_disk(self.model),
            "scoring_seconds": round(self.scores.seconds, 2),
            "scored_pairs": self.scores.pairs,
            "summary": summary,
            "overall": overall,
            "compared": estimates(self.compared_draws),
            "cases": [self._case_row(id) for id in self.plan.measured],
            "curves": mean_curves(list(self.compared.values())),
            "calibration": calibration(self.plan, self.compared, self.bootstrap),
            "quote_lengths": length_histograms(self.compared, self.manifest),
            "grades": self._grades() if self.graded else None,
            "training": self.plan.histories[self.name],
        }

    def minus(self, reference: "_Measured") -> Json:
        grades = difference(self.grade_draws, reference.grade_draws)
        return {
            "model": self.name,
            "reference": reference.name,
            "compared": estimates(difference(self.compared_draws, reference.compared_draws)),
            "cases": [
                {"case_id": id} | estimates(difference(self.draws[id], reference.draws[id]))
                for id in self.plan.compared
            ],
            "grades": estimates(grades) if grades else None,
        }

    def _case_row(self, id: int) -> Json:
        rows = self.outcomes[id]
        return {
            "case_id": id,
            "positives": positives(rows),
            "negatives": len(rows) - positives(rows),
            **estimates(self.draws[id]),
            "threshold": threshold_of(id, self.manifest) if id in cases_of(self.model) else None,
        }

    def _grade(self, ratings: Mapping[int, str]) -> list[GradedService]:
        if self.plan.chosen_cases:
            return []
        return grade_services(self.plan.corpus, self.scores.documents, self.manifest, ratings)

    def _grades(self) -> Json:
        ratings = grade_errors.corpus_ratings(self.plan.corpus)
        return {
            **agreement(self.graded),
            **estimates(self.grade_draws),
            "with_retired_cases": agreement(self._grade(ratings)) if ratings else None,
            "confusion": grade_errors.confusion(self.graded),
            "misleading_cases": grade_errors.misleading_cases(
                self.graded, self.plan.corpus.catalogue
            ),
        }

"""On held-out excerpts, weigh the second stage's signals and turn its logits into probabilities."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from msgspec.structs import replace

from smallprint.analysis.second_stage import SearchInContext
from smallprint.cases import RATINGS_WORST_FIRST, Catalogue
from smallprint.model.arrays import Flags, Floats
from smallprint.model.manifest import CaseCalibration, SecondStage
from smallprint.model.scorer import to_logit, to_score
from smallprint.model.second_stage.scorer import Candidate, Readings
from smallprint.training.calibration.regression import fit_logistic
from smallprint.training.data.excerpts import LabelledExcerpt
from smallprint.training.recipe import ProbabilityRecipe


@dataclass(frozen=True)
class HeldOutCandidates:
    """The held-out excerpts that the first stage passes on, weighted by trust in their labels."""

    candidates: list[Candidate]
    readings: Readings
    labels: Flags
    weights: Floats


def held_out_candidates(
    search: SearchInContext, labelled: Sequence[LabelledExcerpt], recipe: ProbabilityRecipe
) -> HeldOutCandidates:
    columns = search.first.columns
    first_logits = search.first.score_spans([each.span for each in labelled])
    passed = [
        (each, Candidate(each.excerpt, columns[each.case_id], logit))
        for each, row in zip(labelled, first_logits, strict=True)
        if (logit := row[columns[each.case_id]].item()) >= search.second.stage.floor
    ]
    held = HeldOutCandidates(
        candidates=[candidate for _, candidate in passed],
        readings={},
        labels=np.array([each.supports for each, _ in passed], bool),
        weights=np.array([recipe.source_weights.get(each.source, 0) for each, _ in passed]),
    )
    search.second.skim(held.candidates)
    search.second.read(held.candidates, held.readings)
    return held


def with_fitted_mix(
    stage: SecondStage, held: HeldOutCandidates, recipe: ProbabilityRecipe
) -> SecondStage:
    """Both stages trained on the same labels, so only held-out ones show how far to trust each."""
    signals = np.array(
        [
            (c.first_logit, c.words_support, held.readings[c.excerpt][c.column, 0], 1)
            for c in held.candidates
        ]
    ).reshape(-1, len(stage.full))

    def fit(columns: list[int], prior: Sequence[float]) -> list[float]:
        penalties = np.full(len(prior), recipe.mix_penalty)
        return fit_logistic(
            signals[:, columns], held.labels, held.weights, np.array(prior), penalties
        )

    return replace(
        stage, quick=tuple(fit([0, 1, 3], stage.quick)), full=tuple(fit([0, 1, 2, 3], stage.full))
    )


def with_odds(
    cases: Sequence[CaseCalibration],
    held: HeldOutCandidates,
    catalogue: Catalogue,
    recipe: ProbabilityRecipe,
) -> list[CaseCalibration]:
    """Fit one slope, and an offset for each rating and each Case, to the final logits."""
    logits = np.array([candidate.logit for candidate in held.candidates])
    columns = np.array([candidate.column for candidate in held.candidates], int)
    ratings = [RATINGS_WORST_FIRST.index(catalogue[case.id].rating) for case in cases]
    offsets = np.hstack([np.eye(len(RATINGS_WORST_FIRST))[ratings], np.eye(len(cases))])
    slope, *coefficients = fit_logistic(
        np.column_stack([logits, offsets[columns]]),
        held.labels,
        # Far below any threshold, the veto makes logits that would only distort the slope.
        held.weights * (logits >= recipe.lowest_logit),
        prior=np.array([1, *np.zeros(offsets.shape[1])]),
        penalties=np.array([recipe.mix_penalty, *np.full(offsets.shape[1], recipe.offset_penalty)]),
    )
    calibrated = []
    for column, (case, offset) in enumerate(
        zip(cases, (offsets @ coefficients).tolist(), strict=True)
    ):
        cut = (to_logit(recipe.shown_from[catalogue[case.id].rating]) - offset) / slope
        shown = held.weights * (columns == column) * (logits >= cut)
        imprecise = (
            shown.sum() >= recipe.min_shown
            and shown @ held.labels < recipe.min_precision * shown.sum()
        )
        shown_from = None if imprecise else to_score(cut)
        calibrated.append(replace(case, odds=(slope, round(offset, 4)), shown_from=shown_from))
    return calibrated

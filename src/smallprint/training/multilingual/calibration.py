"""Give each language its probabilities, its cuts and its experimental Cases."""

from collections.abc import Sequence

import numpy as np

from smallprint.cases import RATINGS_WORST_FIRST, Catalogue
from smallprint.model.manifest import CaseCalibration, Language
from smallprint.model.scorer import to_logit, to_score
from smallprint.training.calibration.regression import fit_logistic
from smallprint.training.multilingual.held_out import Trial
from smallprint.training.recipe import Recipe


def calibrate_languages(
    trials: Sequence[Trial],
    english: Sequence[CaseCalibration],
    catalogue: Catalogue,
    recipe: Recipe,
) -> dict[str, Language]:
    """Fit one slope, and offsets for each rating, each Case and each language.

    No language has enough labels for all the Cases, so each learns from the others. A Case that is
    experimental in English is so everywhere, because the English model was the teacher.
    """
    own, probability = recipe.multilingual, recipe.probability
    trials = [trial for trial in trials if trial.logit >= probability.lowest_logit]
    languages = sorted({*own.languages, *(trial.language for trial in trials)})
    ratings = [RATINGS_WORST_FIRST.index(catalogue[case.id].rating) for case in english]
    by_case = np.hstack([np.eye(len(RATINGS_WORST_FIRST))[ratings], np.eye(len(english))])
    columns = {case.id: column for column, case in enumerate(english)}
    signals = np.column_stack(
        [
            [trial.logit for trial in trials],
            np.eye(len(languages))[[languages.index(trial.language) for trial in trials]],
            by_case[[columns[trial.case_id] for trial in trials]],
        ]
    )
    offsets = signals.shape[1] - 1
    slope, *fitted = fit_logistic(
        signals,
        np.array([trial.proves for trial in trials]),
        np.array([own.calibration.source_weights[trial.source] for trial in trials]),
        prior=np.array([1, *np.zeros(offsets)]),
        penalties=np.array([probability.mix_penalty, *[probability.offset_penalty] * offsets]),
    )
    case_offsets = (by_case @ fitted[len(languages) :]).tolist()
    return {
        language: Language(
            cases=[
                _case(case, (slope, round(offset + shift, 4)), language, trials, recipe)
                for case, offset in zip(english, case_offsets, strict=True)
            ]
        )
        for language, shift in zip(languages, fitted, strict=False)
        if language in own.languages
    }


def _case(
    english: CaseCalibration,
    odds: tuple[float, float],
    language: str,
    trials: Sequence[Trial],
    recipe: Recipe,
) -> CaseCalibration:
    own, (slope, offset) = recipe.multilingual.calibration, odds

    def cut(probability: float) -> float:
        return to_score((to_logit(probability) - offset) / slope)

    shown_from = cut(own.shown_from)
    shown = [t for t in trials if t.case_id == english.id and to_score(t.logit) >= shown_from]
    in_this_language = [trial for trial in shown if trial.language == language]
    experimental = not english.can_be_shown or any(
        _is_imprecise(each, recipe) for each in (shown, in_this_language)
    )
    return CaseCalibration(
        id=english.id,
        threshold=cut(own.found_from),
        likely=cut(own.likely_from),
        strong=cut(own.strong_from),
        experimental=experimental,
        rare=english.rare,
        odds=odds,
        shown_from=None if experimental else shown_from,
    )


def _is_imprecise(shown: Sequence[Trial], recipe: Recipe) -> bool:
    weights = [recipe.multilingual.calibration.source_weights[trial.source] for trial in shown]
    right = sum(weight * trial.proves for weight, trial in zip(weights, shown, strict=True))
    limits = recipe.probability
    return sum(weights) >= limits.min_shown and right < limits.min_precision * sum(weights)

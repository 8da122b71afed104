"""Fit the context words model: one logistic regression for support, and one for reversal."""

from collections.abc import Sequence
from dataclasses import asdict

import numpy as np
from safetensors.numpy import save
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from smallprint.model.arrays import Flags, Floats, Integers
from smallprint.model.second_stage.words import FEATURE_BITS, ContextWords, ExcerptTerms
from smallprint.training.data.excerpts import LabelledExcerpt
from smallprint.training.data.spans import DENIALS
from smallprint.training.recipe import ContextWordsRecipe


def fit_context_words(
    excerpts: Sequence[LabelledExcerpt], groups: dict[int, int], recipe: ContextWordsRecipe
) -> bytes:
    """Return the content of the model folder's file. `groups` is by Case, in the outputs' order."""
    matrix = _feature_matrix(excerpts, groups)
    used = np.flatnonzero(np.bincount(matrix.indices) >= recipe.min_excerpts_per_feature)
    matrix = matrix[:, used]
    supports = np.array([each.supports for each in excerpts])
    is_reversed = np.array([each.kind in DENIALS for each in excerpts])

    def fit(labels: Flags, rows: Flags, by_source: dict[str, float]) -> Floats:
        weights = rows * np.array([by_source.get(each.source, 0) for each in excerpts])
        chosen = np.flatnonzero(weights)
        regression = LogisticRegression(
            C=recipe.inverse_penalty, solver="liblinear", tol=recipe.tolerance, fit_intercept=False
        )
        return np.asarray(regression.fit(matrix[chosen], labels[chosen], weights[chosen]).coef_[0])

    # Reversal is asked only of passages that are on the Case's subject.
    weights = np.column_stack(
        [
            fit(supports, np.ones(len(excerpts), bool), recipe.support_weights),
            fit(is_reversed, supports | is_reversed, recipe.reversal_weights),
        ]
    )
    kept = np.sort(np.argsort(-np.abs(weights).max(axis=1), kind="stable")[: recipe.features])
    model = ContextWords(
        features=used[kept].astype(np.uint32),
        weights=weights[kept].astype(np.float16),
        groups=np.array(list(groups.values()), np.uint8),
    )
    return save(asdict(model))


def _feature_matrix(
    excerpts: Sequence[LabelledExcerpt], groups: dict[int, int]
) -> sparse.csr_array:
    columns = {case_id: column for column, case_id in enumerate(groups)}
    values: list[Floats] = []
    features: list[Integers] = []
    for each in excerpts:
        terms = ExcerptTerms(each.excerpt)
        values.append(terms.values)
        features.append(terms.features(columns[each.case_id], groups[each.case_id]))
    ends = np.cumsum([0, *map(len, values)], dtype=np.int32)
    parts = (np.concatenate(values), np.concatenate(features), ends)
    return sparse.csr_array(parts, shape=(len(excerpts), 2**FEATURE_BITS))

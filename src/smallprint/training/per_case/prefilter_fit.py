"""Fit a Case's prefilter: the classifier that drops the most text while keeping every positive."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.ensemble import RandomForestClassifier
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS, CountVectorizer, TfidfTransformer
from sklearn.linear_model import LogisticRegression, SGDClassifier
from sklearn.model_selection import StratifiedKFold

from smallprint.model.arrays import Flags, Tensors
from smallprint.model.per_case.prefilter import hashed_terms
from smallprint.training.per_case.data import Labelled
from smallprint.training.recipe import PrefilterRecipe

CLASSIFIERS: tuple[Callable[..., Any], ...] = (
    partial(LogisticRegression, class_weight="balanced", max_iter=1000),
    partial(SGDClassifier, loss="log_loss", class_weight="balanced"),
    partial(RandomForestClassifier, class_weight="balanced", n_jobs=-1),
)


def fit_prefilter(spans: Labelled, recipe: PrefilterRecipe, seed: int) -> Tensors:
    labels = np.array(list(spans.values()))
    if min(labels.sum(), (~labels).sum()) < 2:
        return _keeping_everything()
    try:
        vocabulary, features = tf_idf(list(spans), recipe)
    except ValueError:  # No term is in enough spans.
        return _keeping_everything()
    trials = [_cross_validate(kind, features, labels, recipe, seed) for kind in CLASSIFIERS]
    best = max(range(len(trials)), key=lambda index: trials[index][0])
    fitted = CLASSIFIERS[best](random_state=seed).fit(features, labels)
    return vocabulary | export(fitted) | {"threshold": np.array([trials[best][1]], np.float32)}


def tf_idf(texts: list[str], recipe: PrefilterRecipe) -> tuple[Tensors, sparse.csr_matrix]:
    counter = CountVectorizer(
        analyzer=partial(hashed_terms, stop_words=ENGLISH_STOP_WORDS),
        min_df=recipe.min_spans_per_term,
        max_df=recipe.max_share_of_spans,
    )
    weigher = TfidfTransformer(norm="l1")
    features = weigher.fit_transform(counter.fit_transform(texts).sqrt())
    terms = counter.get_feature_names_out().astype(np.uint32)
    return {"terms": terms, "idf": weigher.idf_}, features


def export(fitted: Any) -> Tensors:
    if not isinstance(fitted, RandomForestClassifier):
        return {"weights": fitted.coef_[0].astype(np.float32), "bias": fitted.intercept_}
    trees = [estimator.tree_ for estimator in fitted.estimators_]
    roots = np.cumsum([0] + [tree.node_count for tree in trees[:-1]])
    shifts = np.repeat(roots, [tree.node_count for tree in trees])

    def joined(name: str) -> Any:
        return np.concatenate([getattr(tree, name) for tree in trees])

    leaves = joined("children_left") < 0
    return {
        "roots": roots.astype(np.int32),
        "left": np.where(leaves, -1, joined("children_left") + shifts).astype(np.int32),
        "right": np.where(leaves, -1, joined("children_right") + shifts).astype(np.int32),
        "term": np.where(leaves, 0, joined("feature")).astype(np.int32),
        "value": np.where(leaves, joined("value")[:, 0, 1], joined("threshold")),
    }


def _keeping_everything() -> Tensors:
    zeros = dict.fromkeys(("idf", "weights", "bias", "threshold"), np.zeros(1, np.float32))
    return zeros | {"terms": np.zeros(1, np.uint32)}


def _cross_validate(
    kind: Callable[..., Any],
    features: sparse.csr_matrix,
    labels: Flags,
    recipe: PrefilterRecipe,
    seed: int,
) -> tuple[float, float]:
    """Return the classifier's merit and its threshold."""
    count = min(recipe.folds, labels.sum(), (~labels).sum())
    folds = StratifiedKFold(count, shuffle=True, random_state=seed)
    thresholds, dropped = [], []
    for fit, held in folds.split(features, labels):
        fitted = kind(random_state=seed).fit(features[fit], labels[fit])
        chances = fitted.predict_proba(features[held])[:, 1]
        thresholds.append(chances[labels[held]].min())
        dropped.append((chances < thresholds[-1]).mean())
    mean, deviation = np.mean(thresholds), np.std(thresholds)
    variation = deviation / mean if mean else 1
    return float(np.mean(dropped) + 1 - variation), float(
        mean - recipe.deviations_below_mean * deviation
    )

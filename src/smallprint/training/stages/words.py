"""Fit the sparse word model: one logistic regression for each Case."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict
from functools import partial

import numpy as np
from safetensors.numpy import save
from scipy import sparse
from scipy.sparse.linalg import norm
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression

from smallprint.batching import Track, usable_cores
from smallprint.model.arrays import Floats, Integers
from smallprint.model.words import WordModel, hashed_terms
from smallprint.training.data.spans import (
    FIRST_POSITIVE,
    FIRST_READ,
    Kind,
    SpanDataset,
    weights_by_kind,
)
from smallprint.training.recipe import WordsRecipe


def fit_word_model(dataset: SpanDataset, recipe: WordsRecipe, seed: int, track: Track) -> bytes:
    """Return the content of the model folder's word file."""
    texts, kinds = dataset.table()
    vectorizer = TfidfVectorizer(
        analyzer=partial(hashed_terms, stem_length=recipe.stem_length),
        min_df=recipe.min_spans_per_term,
        sublinear_tf=True,
        norm=None,
    )
    features = vectorizer.fit_transform(texts)
    features = sparse.diags_array(1 / np.hypot(norm(features, axis=1), recipe.damping)) @ features
    top = kinds.max(axis=1)
    shares = np.select(
        [top >= Kind.SUPPORTS, top < FIRST_READ],
        [recipe.share_of_positives, recipe.share_of_unread],
    )
    shared = np.random.default_rng(seed).random(len(texts)) < shares

    def fit_case(case_kinds: Integers) -> tuple[Floats, float]:
        weights = weights_by_kind(1, recipe.weights)[case_kinds] * (
            shared | (case_kinds != Kind.UNMARKED)
        )
        rows = np.flatnonzero(weights)
        # The primal solver draws no random numbers, so threads cannot change its result.
        regression = LogisticRegression(
            C=recipe.inverse_penalty,
            solver="liblinear",
            tol=recipe.tolerance,
            intercept_scaling=recipe.intercept_scaling,
        )
        regression.fit(features[rows], case_kinds[rows] >= FIRST_POSITIVE, weights[rows])
        coefficients = regression.coef_[0].astype(np.float32)
        coefficients[np.argsort(np.abs(coefficients))[: -recipe.weights_per_case]] = 0
        return coefficients, regression.intercept_[0]

    with ThreadPoolExecutor(usable_cores()) as pool:
        fitted = list(track(pool.map(fit_case, kinds.T), "Fitting the word model", kinds.shape[1]))
    by_term = sparse.csr_array(np.array([coefficients for coefficients, _ in fitted]).T)
    model = WordModel(
        terms=vectorizer.get_feature_names_out().astype(np.uint32),
        idf=vectorizer.idf_.astype(np.float16),
        offsets=by_term.indptr.astype(np.int32),
        columns=by_term.indices.astype(np.uint16),
        weights=by_term.data.astype(np.float16),
        bias=np.array([bias for _, bias in fitted], np.float32),
        damping=np.array([recipe.damping], np.float32),
        stem_length=np.array([recipe.stem_length], np.int32),
    )
    return save(asdict(model))

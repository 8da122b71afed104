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

from smallprint.model.arrays import Floats, Integers
from smallprint.model.cores import usable_cores
from smallprint.model.words import WordModel, hashed_terms
from smallprint.training.progress import Track
from smallprint.training.spans import FIRST_POSITIVE, FIRST_READ, Kind, SpanDataset, weights_by_kind

_MIN_SPANS_PER_TERM = 3
_WEIGHTS_PER_CASE = 2_000
STEM_LENGTH, DAMPING = 5, 40.0
_INVERSE_PENALTY = 18
# Besides its own spans, each Case meets these shares of all others as unmarked text.
_SHARE_OF_POSITIVES, _SHARE_OF_UNREAD = 0.6, 0.2
# Word counts cannot see what a denial turns on: that is the veto's job.
_WEIGHTS = weights_by_kind(1, {Kind.UNKNOWN: 0, Kind.FLIPPED: 0, Kind.WRITTEN_DENIAL: 0})


def fit_word_model(dataset: SpanDataset, seed: int, track: Track) -> bytes:
    """Return the content of the model folder's word file."""
    texts, kinds = dataset.table()
    vectorizer = TfidfVectorizer(
        analyzer=partial(hashed_terms, stem_length=STEM_LENGTH),
        min_df=_MIN_SPANS_PER_TERM,
        sublinear_tf=True,
        norm=None,
    )
    features = vectorizer.fit_transform(texts)
    features = sparse.diags_array(1 / np.hypot(norm(features, axis=1), DAMPING)) @ features
    top = kinds.max(axis=1)
    shares = np.select(
        [top >= Kind.SUPPORTS, top < FIRST_READ], [_SHARE_OF_POSITIVES, _SHARE_OF_UNREAD]
    )
    shared = np.random.default_rng(seed).random(len(texts)) < shares

    def fit_case(case_kinds: Integers) -> tuple[Floats, float]:
        weights = _WEIGHTS[case_kinds] * (shared | (case_kinds != Kind.UNMARKED))
        rows = np.flatnonzero(weights)
        # The primal solver draws no random numbers, so threads cannot change its result.
        regression = LogisticRegression(
            C=_INVERSE_PENALTY, solver="liblinear", tol=1e-2, intercept_scaling=2
        )
        regression.fit(features[rows], case_kinds[rows] >= FIRST_POSITIVE, weights[rows])
        coefficients = regression.coef_[0].astype(np.float32)
        coefficients[np.argsort(np.abs(coefficients))[:-_WEIGHTS_PER_CASE]] = 0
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
        damping=np.array([DAMPING], np.float32),
        stem_length=np.array([STEM_LENGTH], np.int32),
    )
    return save(asdict(model))

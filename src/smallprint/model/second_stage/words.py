"""The context words model: linear weights on the words of a quote and of its context."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from smallprint.model.arrays import Floats, Integers
from smallprint.model.second_stage.excerpts import Excerpt
from smallprint.model.words import hashed_terms

FEATURE_BITS = 22
_STEM_LENGTH = 5
# A term counts for all Cases, for the Cases of one rating, or for one Case. A heading such as
# "Children" undoes every promise, whereas "30 days' notice" undoes only a few Cases.
_ALL, _GROUP, _CASE = range(3)
_QUOTE, _AFTER, _ABOVE, _BIAS = range(4)
_FEATURES = (
    *((_QUOTE, _ALL), (_QUOTE, _GROUP), (_QUOTE, _CASE), (_AFTER, _ALL), (_AFTER, _CASE)),
    *((_ABOVE, _ALL), (_ABOVE, _GROUP), (_BIAS, _ALL), (_BIAS, _GROUP), (_BIAS, _CASE)),
)
_KINDS = np.arange(len(_FEATURES), dtype=np.uint64) << 32
_SCOPES = np.array([scope for _, scope in _FEATURES])
_SPREAD = np.uint64(0x9E3779B97F4A7C15)


class ExcerptTerms:
    """An excerpt's terms are hashed once, however many Cases it is a candidate for."""

    def __init__(self, excerpt: Excerpt) -> None:
        sets = [*(set(hashed_terms(part, _STEM_LENGTH)) for part in excerpt), {0}]
        parts = [np.fromiter(terms, np.uint64, len(terms)) for terms in sets]
        sizes = np.array([len(parts[part]) for part, _ in _FEATURES])
        self._terms = np.concatenate([parts[part] for part, _ in _FEATURES]) + _KINDS.repeat(sizes)
        self._scopes = _SCOPES.repeat(sizes)
        self.values = (np.maximum(sizes, 1) ** -0.5).astype(np.float32).repeat(sizes)

    def features(self, column: int, group: int) -> Integers:
        """Return the index of each of `values`, for one Case."""
        keys = self._terms + (np.array([0, group, column], np.uint64) << 40).take(self._scopes)
        return np.asarray((keys * _SPREAD) >> (64 - FEATURE_BITS), np.int32)


@dataclass(frozen=True)
class ContextWords:
    """`weights` has a row for each of `features`: one weight for support and one for reversal.

    `groups` has each Case's group, which is its rating at the time of training.
    """

    features: Integers
    weights: Floats
    groups: Integers

    def logits(self, excerpts: Sequence[Excerpt], columns: Sequence[int]) -> Floats:
        """Return the support and reversal logits of each excerpt, for the Case in its column."""
        terms = {excerpt: ExcerptTerms(excerpt) for excerpt in dict.fromkeys(excerpts)}
        logits = np.zeros((len(excerpts), 2), np.float32)
        for row, excerpt, column in zip(logits, excerpts, columns, strict=True):
            features = terms[excerpt].features(column, self.groups[column])
            row += terms[excerpt].values @ self._table.take(features, axis=0).astype(np.float32)
        return logits

    @cached_property
    def _table(self) -> Floats:
        table = np.zeros((2**FEATURE_BITS, 2), np.float16)
        # A pair of weights is moved as one number, which is several times as fast.
        pairs = np.ascontiguousarray(self.weights, np.float16).view(np.uint32)
        table.view(np.uint32).put(self.features, pairs)
        return table

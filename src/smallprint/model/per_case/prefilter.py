"""A Case's TF-IDF prefilter, which says cheaply which sentences its classifier should read."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from zlib import crc32

import numpy as np

from smallprint.model.arrays import Floats, Integers, Tensors

PREFIX = "prefilter."
_TOKEN = re.compile(r"\w+|[^\w\s]")

TermCounts = tuple[Integers, Integers]


def hashed_terms(text: str, stop_words: frozenset[str] = frozenset()) -> list[int]:
    """Return the words and word pairs. A vocabulary fitted without stop words ignores them."""
    words = [t if t.isalnum() and t not in stop_words else "" for t in _TOKEN.findall(text.lower())]
    pairs = (f"{a} {b}" for a, b in pairwise(words) if a and b)
    return [crc32(term.encode()) for term in (*words, *pairs) if term]


def count_terms(text: str) -> TermCounts:
    return np.unique(np.array(hashed_terms(text), np.uint32), return_counts=True)


@dataclass(frozen=True)
class Prefilter:
    """`tensors` has `terms`, `idf` and `threshold`, and a linear model's or a forest's arrays."""

    tensors: Tensors

    @classmethod
    def within(cls, case_file: Tensors) -> "Prefilter":
        return cls(
            {n.removeprefix(PREFIX): t for n, t in case_file.items() if n.startswith(PREFIX)}
        )

    def margins(self, counted: Sequence[TermCounts]) -> Floats:
        """Return how far each sentence's probability is above the threshold."""
        features = self._tf_idf(counted)
        chances = self._forest(features) if "roots" in self.tensors else self._linear(features)
        return np.asarray(chances - self.tensors["threshold"])

    def _tf_idf(self, counted: Sequence[TermCounts]) -> Floats:
        terms, idf = self.tensors["terms"], self.tensors["idf"]
        features = np.zeros((len(counted), len(terms)), np.float32)
        for row, (hashes, counts) in zip(features, counted, strict=True):
            places = np.minimum(np.searchsorted(terms, hashes), len(terms) - 1)
            known = terms[places] == hashes
            values = np.sqrt(counts[known]) * idf[places[known]]
            row[places[known]] = values / (values.sum() or 1)
        return features

    def _linear(self, features: Floats) -> Floats:
        logits = (features * self.tensors["weights"]).sum(axis=1) + self.tensors["bias"]
        return np.asarray(0.5 + 0.5 * np.tanh(logits / 2))

    def _forest(self, features: Floats) -> Floats:
        """A leaf has no `left`, and its `value` is a probability. Elsewhere that is the split."""
        left, right, term, value = (self.tensors[n] for n in ("left", "right", "term", "value"))
        nodes = np.tile(self.tensors["roots"], (len(features), 1))
        rows, trees = np.nonzero(left[nodes] >= 0)
        while len(rows):
            at = nodes[rows, trees]
            at = np.where(features[rows, term[at]] <= value[at], left[at], right[at])
            nodes[rows, trees] = at
            rows, trees = rows[left[at] >= 0], trees[left[at] >= 0]
        return np.asarray(value[nodes].mean(axis=1))

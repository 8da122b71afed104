"""The sparse word model: TF-IDF over words and word pairs, with linear weights for each Case."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from zlib import crc32

import numpy as np

from smallprint.model.arrays import Floats, Integers

_WORD = re.compile(r"\w+")
_CONTRACTIONS = re.compile(r"\b(?:can't|cannot)|\bwon't|n't\b")
_SPELLED_OUT = {"can't": "can not", "cannot": "can not", "won't": "will not", "n't": " not"}


def hashed_terms(text: str, stem_length: int = 0) -> list[int]:
    """Return the hashes of a text's terms. Hashing avoids a vocabulary, which is slow to load.

    With a `stem_length`, the first letters of each word are a term too, and word pairs are made of
    those stems.
    """
    words = _WORD.findall(_CONTRACTIONS.sub(lambda m: _SPELLED_OUT[m[0]], text.lower()))
    stems = [word[:stem_length] for word in words] if stem_length else words
    longer = [f"{word}." for word in words if 0 < stem_length < len(word)]
    return [crc32(term.encode()) for term in (*stems, *longer, *map(" ".join, pairwise(stems)))]


@dataclass(frozen=True)
class WordModel:
    """Term `i` has the hash `terms[i]`, and its weights at `offsets[i]:offsets[i + 1]`.

    `damping` is added to every vector's length before normalising, so that a two-word heading
    does not score as highly as a whole clause. Model format 1 has neither damping nor stems.
    """

    terms: Integers
    idf: Floats
    offsets: Integers
    columns: Integers
    weights: Floats
    bias: Floats
    damping: Floats = field(default_factory=lambda: np.zeros(1, np.float32))
    stem_length: Integers = field(default_factory=lambda: np.zeros(1, np.int32))

    def logits(self, texts: Sequence[str]) -> Floats:
        """Return one row for each text and one column for each Case."""
        logits = np.tile(self.bias.astype(np.float32), (len(texts), 1))
        for row, text in zip(logits, texts, strict=True):
            terms, values = self._tf_idf(text)
            starts = self.offsets[terms]
            sizes = self.offsets[terms + 1] - starts
            entries = np.repeat(starts + sizes - np.cumsum(sizes), sizes) + np.arange(sizes.sum())
            products = self.weights[entries] * np.repeat(values, sizes)
            row += np.bincount(self.columns[entries], products, minlength=len(row))
        return logits

    def _tf_idf(self, text: str) -> tuple[Integers, Floats]:
        terms = hashed_terms(text, self.stem_length.item())
        hashes, counts = np.unique(np.array(terms, np.uint32), return_counts=True)
        places = np.minimum(np.searchsorted(self.terms, hashes), len(self.terms) - 1)
        known = self.terms[places] == hashes
        values = (1 + np.log(counts[known])) * self.idf[places[known]]
        return places[known], values / (np.hypot(np.linalg.norm(values), self.damping.item()) or 1)

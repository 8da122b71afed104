"""Compare texts by their words, as TF-IDF vectors."""

from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from itertools import chain

import numpy as np
from safetensors.numpy import load

from smallprint.model.arrays import Floats, Integers
from smallprint.model.folder import WORDS
from smallprint.model.words import hashed_terms

# The packaged model's terms have stems of this length.
_STEM_LENGTH = 5
# This lengthens every vector, so that a long clause matches nearly as well as a short one.
_DAMPING = 90.0
# A term's hash and its row are packed into one number, to sort them together.
_ROW_BITS = 24


class TermIndex:
    """The vectors of some texts, stored by term: a cell has a row, a term's hash and a value."""

    def __init__(self, texts: Sequence[str]) -> None:
        self.texts = texts
        hashed = [terms_of(text) for text in texts]
        owners = np.repeat(np.arange(len(texts)), [len(terms) for terms in hashed])
        cells = np.unique(np.fromiter(chain(*hashed), np.int64, len(owners)) << _ROW_BITS | owners)
        self._terms, self._rows = cells >> _ROW_BITS, cells & (1 << _ROW_BITS) - 1
        rarities = rarity(self._terms)
        lengths = np.sqrt(np.bincount(self._rows, rarities**2, len(texts)))
        self._values = rarities / np.hypot(lengths, _DAMPING)[self._rows]

    def similarities(self, other: "TermIndex") -> Floats:
        """Return a row for each of these texts, and a column for each of the other's."""
        starts = np.searchsorted(self._terms, other._terms, "left")
        sizes = np.searchsorted(self._terms, other._terms, "right") - starts
        own = np.repeat(starts + sizes - np.cumsum(sizes), sizes) + np.arange(sizes.sum())
        width = len(other.texts)
        cells = self._rows[own] * width + np.repeat(other._rows, sizes)
        products = self._values[own] * np.repeat(other._values, sizes)
        sums = np.bincount(cells, products, len(self.texts) * width)
        return sums.reshape(len(self.texts), width).astype(np.float32)


def terms_of(text: str) -> list[int]:
    return hashed_terms(text, _STEM_LENGTH)


def rarity(terms: Integers) -> Floats:
    known, idf = _policy_idf()
    places = np.minimum(np.searchsorted(known, terms), len(known) - 1)
    return np.where(known[places] == terms, idf[places], idf.max())


@cache
def _policy_idf() -> tuple[Integers, Floats]:
    """How rare each term is in policies. The packaged model knows, whichever model is in use."""
    words = load((files("smallprint") / "data" / "model" / WORDS).read_bytes())
    return words["terms"].astype(np.int64), words["idf"]

"""Compare texts by their words, as TF-IDF vectors."""

from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from itertools import chain

import numpy as np
from safetensors.numpy import load

from smallprint.model.arrays import Floats, Integers
from smallprint.model.folder import WORDS
from smallprint.model.words import WordModel, hashed_terms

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
    return hashed_terms(text, _packaged_words().stem_length.item())


def rarity(terms: Integers) -> Floats:
    known, idf = _packaged_words().terms, _packaged_words().idf
    places = np.minimum(np.searchsorted(known, terms.astype(known.dtype)), len(known) - 1)
    return np.where(known[places] == terms, idf[places], idf.max())


@cache
def _packaged_words() -> WordModel:
    """It knows how rare each term is in policies, which a model of a small corpus does not."""
    return WordModel(**load((files("smallprint") / "data" / "model" / WORDS).read_bytes()))

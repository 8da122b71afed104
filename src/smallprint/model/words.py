"""The sparse word model: TF-IDF over words and word pairs, with linear weights for each Case."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache
from itertools import chain, pairwise
from zlib import crc32

import numpy as np

from smallprint.model.arrays import Floats, Integers

_WORD = re.compile(r"\w+")
_CONTRACTIONS = re.compile(r"\b(?:can't|cannot)|\bwon't|n't\b")
_SPELLED_OUT = {"can't": "can not", "cannot": "can not", "won't": "will not", "n't": " not"}
# Their terms' weights take about 10 MB.
_TEXTS_AT_ONCE = 256


def hashed_terms(text: str, stem_length: int = 0) -> list[int]:
    """Return the hashes of a text's terms. Hashing avoids a vocabulary, which is slow to load.

    With a `stem_length`, the first letters of each word are a term too, and word pairs are made of
    those stems.
    """
    text = text.lower()
    if "n't" in text or "cannot" in text:
        text = _CONTRACTIONS.sub(lambda m: _SPELLED_OUT[m[0]], text)
    if not (words := _WORD.findall(text)):
        return []
    stems, wholes, after_a_space = zip(*map(_word_terms(stem_length), words), strict=True)
    # A checksum can go on from an earlier one, so a pair's text need not be put together.
    pairs = map(crc32, after_a_space[1:], stems)
    return [*stems, *filter(None, wholes), *pairs]


@cache
def _word_terms(stem_length: int) -> Callable[[str], tuple[int, int | None, bytes]]:
    # The cache is quickest with a lone string as its key.
    @lru_cache(20_000)
    def terms(word: str) -> tuple[int, int | None, bytes]:
        """Return its stem's hash, a longer word's own hash, and the stem as a pair's end."""
        stem = (word[:stem_length] if stem_length else word).encode()
        whole = crc32(f"{word}.".encode()) if 0 < stem_length < len(word) else None
        return crc32(stem), whole, b" " + stem

    return terms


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
        for at in range(0, len(texts), _TEXTS_AT_ONCE):
            part = texts[at : at + _TEXTS_AT_ONCE]
            rows, terms, values = self._tf_idf(part)
            distinct, places = np.unique(terms, return_inverse=True)
            table = self._weights_of(distinct)
            edges = np.searchsorted(rows, np.arange(len(part) + 1)).tolist()
            for row, (start, stop) in enumerate(pairwise(edges), at):
                own = table.take(places[start:stop], axis=0)
                logits[row] += np.einsum("t,tc->c", values[start:stop], own)
        return logits

    def _weights_of(self, terms: Integers) -> Floats:
        """Return a row for each term. Common terms have a weight for nearly every Case."""
        starts = self.offsets[terms]
        sizes = self.offsets[terms + 1] - starts
        entries = np.repeat(starts + sizes - np.cumsum(sizes), sizes) + np.arange(sizes.sum())
        table = np.zeros((len(terms), len(self.bias)))
        cells = np.repeat(np.arange(len(terms)) * len(self.bias), sizes) + self.columns.take(
            entries
        )
        table.ravel()[cells] = self.weights.take(entries)
        return table

    def _tf_idf(self, texts: Sequence[str]) -> tuple[Integers, Integers, Floats]:
        """Return the row, the term and the value of each cell that is not zero."""
        hashed = [hashed_terms(text, self.stem_length.item()) for text in texts]
        owners = np.repeat(np.arange(len(texts)), [len(terms) for terms in hashed])
        keys = owners << 32 | np.fromiter(chain(*hashed), np.int64, len(owners))
        keys, counts = np.unique(keys, return_counts=True)
        hashes = keys.astype(np.uint32)
        places = np.minimum(np.searchsorted(self.terms, hashes), len(self.terms) - 1)
        known = self.terms[places] == hashes
        rows, values = keys[known] >> 32, (1 + np.log(counts[known])) * self.idf[places[known]]
        lengths = np.hypot(np.sqrt(np.bincount(rows, values**2)), self.damping.item())
        return rows, places[known], values / np.where(lengths, lengths, 1)[rows]

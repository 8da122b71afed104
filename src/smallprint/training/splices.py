"""New sentences near the line between claim and denial, for a teacher to label."""

import random
from dataclasses import replace

import numpy as np
from tokenizers import Tokenizer

from smallprint.training.examples import Examples
from smallprint.training.spans import WRITTEN, Kind

_PER_WRITTEN_SENTENCE, _TRIES_FOR_EACH = 3, 10
_SHARE_WITHIN_A_CASE = 0.6
# Enough of the real spans that they are not forgotten.
_SHARE_OF_THE_REST = 0.17


def with_splices(examples: Examples, tokenizer: Tokenizer, seed: int) -> Examples:
    """Add them with no labels, and make them most of an epoch."""
    texts = _splices(examples, random.Random(seed))
    shape = (len(texts), examples.kinds.shape[1])
    return replace(
        examples,
        texts=examples.texts + texts,
        tokens=examples.tokens + [encoding.ids for encoding in tokenizer.encode_batch_fast(texts)],
        kinds=np.concatenate([examples.kinds, np.full(shape, Kind.UNKNOWN, np.int8)]),
        chances=np.concatenate([_SHARE_OF_THE_REST * examples.chances, np.ones(len(texts))]),
        maybe_missed=np.concatenate([examples.maybe_missed, np.zeros(shape, bool)]),
    )


def _splices(examples: Examples, draw: random.Random) -> list[str]:
    """Each is the start of one written sentence and the end of another, joined at a shared word."""
    by_case = [
        [examples.texts[row].split() for row in np.flatnonzero(written)]
        for written in np.isin(examples.kinds, WRITTEN).T
        if written.any()
    ]
    wanted, splices = _PER_WRITTEN_SENTENCE * sum(map(len, by_case)), set[str]()
    for _ in range(_TRIES_FOR_EACH * wanted):
        own = draw.choice(by_case)
        other = own if draw.random() < _SHARE_WITHIN_A_CASE else draw.choice(by_case)
        start, end = draw.choice(own), draw.choice(other)
        joints = [
            (i, j) for i in range(1, len(start)) for j in range(1, len(end)) if start[i] == end[j]
        ]
        if joints:
            i, j = draw.choice(joints)
            splices.add(" ".join(start[:i] + end[j:]))
        if len(splices) == wanted:
            break
    return sorted(splices)

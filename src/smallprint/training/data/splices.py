"""New sentences near the line between claim and denial, for a teacher to label."""

import random
from dataclasses import replace

import numpy as np
from tokenizers import Tokenizer

from smallprint.training.data.examples import Examples
from smallprint.training.data.spans import WRITTEN, Kind
from smallprint.training.recipe import SplicesRecipe


def with_splices(
    examples: Examples, tokenizer: Tokenizer, recipe: SplicesRecipe, seed: int
) -> Examples:
    """Add them with no labels, and make them most of an epoch."""
    texts = _splices(examples, recipe, random.Random(seed))
    shape = (len(texts), examples.kinds.shape[1])
    return replace(
        examples,
        texts=examples.texts + texts,
        tokens=examples.tokens + [encoding.ids for encoding in tokenizer.encode_batch_fast(texts)],
        kinds=np.concatenate([examples.kinds, np.full(shape, Kind.UNKNOWN, np.int8)]),
        chances=np.concatenate([recipe.share_of_the_rest * examples.chances, np.ones(len(texts))]),
        maybe_missed=np.concatenate([examples.maybe_missed, np.zeros(shape, bool)]),
    )


def _splices(examples: Examples, recipe: SplicesRecipe, draw: random.Random) -> list[str]:
    """Each is the start of one written sentence and the end of another, joined at a shared word."""
    by_case = [
        [examples.texts[row].split() for row in np.flatnonzero(written)]
        for written in np.isin(examples.kinds, WRITTEN).T
        if written.any()
    ]
    wanted, splices = recipe.per_written_sentence * sum(map(len, by_case)), set[str]()
    for _ in range(recipe.tries_for_each * wanted):
        own = draw.choice(by_case)
        other = own if draw.random() < recipe.share_within_a_case else draw.choice(by_case)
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

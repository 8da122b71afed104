"""Choose, by word logits alone, the sentences of a document that the encoder should read."""

import numpy as np

from smallprint.model.arrays import Flags, Floats

BEST_FOR_EACH_CASE, MOST_BEHIND = 3, 1.0
# However many are better: those may all be denials, which word counts cannot tell.
ALWAYS_FROM = -1.0


def worth_encoding(word_logits: Floats, floor: float) -> Flags:
    """Keep each Case's best few of those that reach `floor`. Their order makes no difference."""
    ranked = np.sort(word_logits, axis=0)[-BEST_FOR_EACH_CASE:]
    contending = np.maximum(ranked[0], ranked[-1] - MOST_BEHIND)
    bars = np.maximum(np.minimum(contending, ALWAYS_FROM), floor)
    return np.asarray((word_logits >= bars).any(axis=1))

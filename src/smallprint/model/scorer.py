"""Scorers turn spans of text into one logit for each Case."""

import math
from collections.abc import Sequence
from typing import Protocol

from smallprint.model.arrays import Flags, Floats

_SCORE_DIGITS = 6


class Scorer(Protocol):
    """Results have a row for each text and a column for each Case."""

    case_ids: Sequence[int]

    def relevance(self, texts: Sequence[str]) -> Floats:
        """Return a cheap guess that is negative for those sentences not worth scoring."""

    def logits(self, texts: Sequence[str], wanted: Flags | None = None) -> Floats:
        """Score the texts, each independently. Cells that are not `wanted` may hold anything."""


def to_score(logit: float) -> float:
    """Return the 0..1 score that reports show and thresholds are compared with."""
    return round(0.5 + 0.5 * math.tanh(logit / 2), _SCORE_DIGITS)


def to_logit(score: float) -> float:
    least = 10.0**-_SCORE_DIGITS
    return math.log(max(score, least) / max(1 - score, least))

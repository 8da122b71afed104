"""Mix the second stage's signals with the first stage's logit."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
from safetensors.numpy import load

from smallprint.cases import RATINGS_WORST_FIRST
from smallprint.model.arrays import Floats
from smallprint.model.building import load_built
from smallprint.model.folder import CONTEXT_ENCODER, CONTEXT_WORDS, Model
from smallprint.model.manifest import SecondStage
from smallprint.model.row_cache import RowCache
from smallprint.model.second_stage.encoder import ContextEncoder
from smallprint.model.second_stage.excerpts import Excerpt
from smallprint.model.second_stage.words import ContextWords

# The context encoder's claim and reversal logits for every Case, by the excerpt that it read.
Readings = dict[Excerpt, Floats]
# Each cached reading takes about 2 KB.
_READINGS_KEPT = 5_000


@dataclass
class Candidate:
    """One excerpt, as evidence for the Case in one column. The scorer fills in the rest."""

    excerpt: Excerpt
    column: int
    first_logit: float
    words_support: float = 0.0
    words_reversal: float = 0.0
    logit: float = 0.0
    needs_reading: bool = False
    # Its words suggest a reversal, and the context encoder has not yet read it.
    suspected: bool = False


class SecondStageScorer:
    def __init__(
        self,
        model: Model,
        stage: SecondStage,
        build_folder: Path | None = None,
        cores: int | None = None,
        *,
        cache_readings: bool = False,
    ) -> None:
        self.stage = stage
        self._words = ContextWords(**load(model.weights[CONTEXT_WORDS]))
        self.ratings = [RATINGS_WORST_FIRST[group] for group in self._words.groups]
        max_tokens = model.manifest.max_tokens
        opener = partial(ContextEncoder, stage=stage, cores=cores, max_tokens=max_tokens)
        self._encoder = load_built(model, CONTEXT_ENCODER, opener, build_folder)
        self._known = RowCache(_READINGS_KEPT) if cache_readings else None

    def skim(self, candidates: Sequence[Candidate]) -> None:
        """Give each its quick logit, and note whether that is too unsure to stand."""
        stage = self.stage
        signals = self._words.logits(
            [c.excerpt for c in candidates], [c.column for c in candidates]
        )
        for each, (support, reversal) in zip(candidates, signals.tolist(), strict=True):
            each.words_support, each.words_reversal = support, reversal
            each.logit = _weighted(stage.quick, each.first_logit, support)
            each.suspected = reversal >= stage.suspect_from
            low, high = stage.unsure.get(self.ratings[each.column], (0, 0))
            suspicious = each.suspected and each.logit >= stage.read_from
            each.needs_reading = suspicious or low <= each.logit < high

    def read(self, candidates: Sequence[Candidate], readings: Readings) -> None:
        """Give skimmed candidates their full logit. Excerpts in `readings` are not read again."""
        if fresh := [*dict.fromkeys(c.excerpt for c in candidates if c.excerpt not in readings)]:
            rows = self._known.rows(fresh, self._encode) if self._known else self._encode(fresh)
            readings.update(zip(fresh, rows, strict=True))
        stage, share = self.stage, self.stage.words_share_of_reversal
        for each in candidates:
            claim, reversal = readings[each.excerpt][each.column].tolist()
            reversal = share * each.words_reversal + (1 - share) * reversal
            evidence = _weighted(stage.full, each.first_logit, each.words_support, claim)
            each.logit = evidence - stage.veto * max(reversal - stage.veto_from, 0)
            each.needs_reading = each.suspected = False

    def _encode(self, excerpts: Sequence[Excerpt]) -> Floats:
        return np.stack(self._encoder.logits(excerpts), axis=2)


def _weighted(weights: Sequence[float], *signals: float) -> float:
    """The last weight is the bias."""
    return sum(weight * signal for weight, signal in zip(weights, (*signals, 1), strict=True))

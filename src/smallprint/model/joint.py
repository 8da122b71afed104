"""The default scorer: one encoder and one word model for all Cases together."""

from collections.abc import Sequence
from functools import partial
from itertools import compress
from pathlib import Path

import numpy as np
from safetensors.numpy import load

from smallprint.model.arrays import Flags, Floats
from smallprint.model.building import load_built
from smallprint.model.folder import ENCODER, WORDS, Model
from smallprint.model.row_cache import RowCache
from smallprint.model.words import WordModel

BEST_FOR_EACH_CASE, MOST_BEHIND = 3, 1.0
# A sentence whose word logit reaches this is encoded however many others score higher. Those others
# may all be denials, which the word model cannot recognise.
ALWAYS_FROM = -1.0
# `relevance` leaves the word logits of the sentences that it picks, for `logits` to find.
_WORD_LOGITS_KEPT = 2_000


class JointScorer:
    """Mix the encoder and the word model, whose errors differ, and apply the denial veto."""

    def __init__(
        self, model: Model, build_folder: Path | None = None, cores: int | None = None
    ) -> None:
        # ONNX Runtime is slow to import, and some commands never score anything.
        from smallprint.model.encoder import Encoder, require_device

        require_device(model.runtime.device)
        self.case_ids: Sequence[int] = [case.id for case in model.manifest.cases]
        self._mix = model.manifest.mix
        self._first_pass = model.runtime.first_pass
        self._words = WordModel(**load(model.weights[WORDS]))
        self._word_logits = RowCache(_WORD_LOGITS_KEPT)
        opener = partial(Encoder, max_tokens=model.manifest.max_tokens, cores=cores)
        self._encoder = load_built(model, ENCODER, opener, build_folder)

    def relevance(self, texts: Sequence[str]) -> Floats:
        relevance = np.zeros((len(texts), len(self.case_ids)), np.float32)
        if self._first_pass:
            distinct = list(dict.fromkeys(texts))
            logits = self._words.logits(distinct)
            worth = worth_encoding(logits, self._mix.encode_from)
            kept = dict(compress(zip(distinct, logits, strict=True), worth))
            self._word_logits.add(kept)
            relevance[[text not in kept for text in texts]] = -1
        return relevance

    def logits(self, texts: Sequence[str], wanted: Flags | None = None) -> Floats:
        mix, known = self._mix, self._word_logits.rows(texts, self._words.logits)
        logits = np.array(known, np.float32).reshape(-1, len(self.case_ids))
        floor = mix.encode_from if self._first_pass else -np.inf
        rows = np.flatnonzero(logits.max(axis=1) >= floor).tolist()
        if rows:
            claims, denials = self._encoder.logits([texts[row] for row in rows])
            evidence = mix.encoder * claims + mix.words * logits[rows]
            logits[rows] = evidence - mix.veto * np.maximum(denials - mix.veto_from, 0)
        return logits


def worth_encoding(word_logits: Floats, floor: float) -> Flags:
    """Flag the texts that reach `floor` and are among the best for some Case.

    The result does not depend on the order of the texts.
    """
    ranked = np.sort(word_logits, axis=0)[-BEST_FOR_EACH_CASE:]
    contending = np.maximum(ranked[0], ranked[-1] - MOST_BEHIND)
    bars = np.maximum(np.minimum(contending, ALWAYS_FROM), floor)
    return np.asarray((word_logits >= bars).any(axis=1))

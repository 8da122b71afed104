"""The default scorer: one encoder and one word model for all Cases together."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from safetensors.numpy import load

from smallprint.errors import ModelError
from smallprint.model.arrays import Flags, Floats
from smallprint.model.cache import built_encoder
from smallprint.model.folder import WORDS, Model
from smallprint.model.words import WordModel

if TYPE_CHECKING:
    from smallprint.model.encoder import Encoder


class JointScorer:
    """The encoder and the word model, which err differently, and the veto for denials."""

    def __init__(self, model: Model, cache: Path | None = None, cores: int | None = None) -> None:
        self.case_ids: Sequence[int] = [case.id for case in model.manifest.cases]
        self._mix = model.manifest.mix
        self._words = WordModel(**load(model.weights[WORDS]))
        self._encoder = _load_encoder(model, cache, cores)

    def relevance(self, texts: Sequence[str]) -> Floats:
        return np.zeros((len(texts), len(self.case_ids)), np.float32)

    def logits(self, texts: Sequence[str], wanted: Flags | None = None) -> Floats:
        mix, logits = self._mix, self._words.logits(texts)
        rows = np.flatnonzero(logits.max(axis=1) >= mix.encode_from).tolist()
        if rows:
            claims, denials = self._encoder.logits([texts[row] for row in rows])
            evidence = mix.encoder * claims + mix.words * logits[rows]
            logits[rows] = evidence - mix.veto * np.maximum(denials, 0)
        return logits


def _load_encoder(model: Model, cache: Path | None, cores: int | None) -> "Encoder":
    from smallprint.model.encoder import Encoder

    built = built_encoder(model, cache)
    # Neither ONNX Runtime nor tokenizers has a base error. A damaged cache is simply built again.
    with suppress(Exception):
        return Encoder(built, model.manifest.max_tokens, cores)
    built = built_encoder(model, cache, rebuild=True)
    try:
        return Encoder(built, model.manifest.max_tokens, cores)
    except Exception as error:
        raise ModelError(f"The built model {built.graph} cannot be loaded: {error}") from error

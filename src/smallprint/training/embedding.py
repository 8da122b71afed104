"""Sentence vectors from the base encoder, before any training."""

from collections.abc import Sequence

import numpy as np
import torch
from tokenizers import Tokenizer

from smallprint.model.arrays import Floats
from smallprint.model.manifest import BaseEncoder
from smallprint.training.network import load_bert, mean_pooled
from smallprint.training.precision import training_device

_BATCH = 32


class Embedder:
    def __init__(self, base: BaseEncoder, tokenizer: Tokenizer) -> None:
        self._bert: torch.nn.Module = load_bert(base)
        self._bert.to(training_device())
        self._tokenizer = tokenizer

    @torch.no_grad()
    def __call__(self, texts: Sequence[str]) -> Floats:
        spans = [encoding.ids for encoding in self._tokenizer.encode_batch_fast(list(texts))]
        order = np.argsort([len(span) for span in spans], kind="stable")
        batches = np.split(order, range(_BATCH, len(order), _BATCH))
        vectors = torch.cat([mean_pooled(self._bert, [spans[i] for i in rows]) for rows in batches])
        return vectors.cpu().numpy()[np.argsort(order)]

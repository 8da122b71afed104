"""Start the veto early, as far as most of the model's claims stay clear of it."""

import random
from dataclasses import replace

import msgspec
import numpy as np

from smallprint.model.cache import built_encoder
from smallprint.model.encoder import Encoder
from smallprint.model.folder import Model
from smallprint.training.spans import SpanDataset

# In logits. A missed claim costs less trust than a denial reported as its opposite.
_EARLIEST, _CLEARANCE = -1.5, 0.5
_CLAIMS, _SHARE_KEPT_CLEAR = 500, 0.9


def with_early_veto(model: Model, dataset: SpanDataset) -> Model:
    """After brief training every denial logit is near zero, so there it starts no earlier."""
    claims = dataset.positives()
    claims = random.Random(0).sample(claims, min(len(claims), _CLAIMS))
    encoder = Encoder(built_encoder(model), model.manifest.max_tokens)
    _, denials = encoder.logits([text for text, _, _ in claims])
    own = [row[dataset.case_ids.index(id)] for row, (_, id, _) in zip(denials, claims, strict=True)]
    start = np.clip(np.quantile(own, _SHARE_KEPT_CLEAR) + _CLEARANCE, _EARLIEST, 0)
    mix = msgspec.structs.replace(model.manifest.mix, veto_from=round(float(start), 2))
    return replace(model, manifest=msgspec.structs.replace(model.manifest, mix=mix))

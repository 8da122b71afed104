"""Start the veto early, as far as most of the model's claims stay clear of it."""

import random

import msgspec
import numpy as np

from smallprint.model.building import built_encoder
from smallprint.model.encoder import Encoder
from smallprint.model.folder import Model
from smallprint.training.data.spans import SpanDataset
from smallprint.training.recipe import VetoRecipe


def with_early_veto(model: Model, dataset: SpanDataset, recipe: VetoRecipe) -> Model:
    """After brief training every denial logit is near zero, so there it starts no earlier."""
    claims = dataset.positives()
    claims = random.Random(0).sample(claims, min(len(claims), recipe.claims_sampled))
    encoder = Encoder(built_encoder(model), model.manifest.max_tokens)
    _, denials = encoder.logits([text for text, _, _ in claims])
    own = [row[dataset.case_ids.index(id)] for row, (_, id, _) in zip(denials, claims, strict=True)]
    start = np.clip(
        np.quantile(own, recipe.share_kept_clear) + recipe.clearance, recipe.earliest, 0
    )
    mix = msgspec.structs.replace(model.manifest.mix, veto_from=round(float(start), 2))
    return model.with_manifest(mix=mix)

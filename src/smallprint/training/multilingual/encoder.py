"""Fit the multilingual encoder's top layers, on top of lower ones that stay as they are.

The lower layers are what makes the languages alike. Leaving them alone also makes training about
three times as fast, because they can run in int8 and need read each text only once.
"""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import cast

import numpy as np
import torch
from msgspec.structs import replace
from safetensors.numpy import load, load_file, save
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits

from smallprint.batching import Track, in_order, usable_cores
from smallprint.model.arrays import Integers
from smallprint.model.encoder import open_session
from smallprint.model.graph import EMBEDDING_SCALE, build_token_graph
from smallprint.model.hub import fetch_weights
from smallprint.model.manifest import BaseEncoder
from smallprint.training.hardware import fast_arithmetic
from smallprint.training.multilingual.targets import Course
from smallprint.training.recipe import PassRecipe, Recipe
from smallprint.training.stages.encoder import EncoderFit
from smallprint.training.tracking import Tracker


class LowerLayers:
    """Gives each text's token vectors, and remembers them: about 30 KB a text."""

    def __init__(self, base: BaseEncoder, trained_layers: int) -> None:
        self.count = base.layers - trained_layers
        self.top = replace(base, kept_layers=tuple(range(self.count, base.layers)))
        lower = replace(base, kept_layers=tuple(range(self.count)))
        self._session = open_session(
            build_token_graph(lower, load_file(fetch_weights(base))), "cpu"
        )
        self._known: dict[tuple[int, ...], Tensor] = {}

    def vectors(self, spans: Sequence[list[int]]) -> list[Tensor]:
        keys = [tuple(tokens) for tokens in spans]
        fresh = [key for key in dict.fromkeys(keys) if key not in self._known]
        self._known.update(zip(fresh, in_order(self._run, fresh, usable_cores()), strict=True))
        return [self._known[key] for key in keys]

    def under(self, encoder: bytes) -> bytes:
        """Number the top layers' adapters by their places in the whole encoder."""

        def moved(name: str) -> str:
            return re.sub(r"(?<=layer\.)\d+", lambda place: str(int(place[0]) + self.count), name)

        return save({moved(name): tensor for name, tensor in load(encoder).items()})

    def _run(self, tokens: tuple[int, ...]) -> Tensor:
        (vectors,) = self._session.run(None, {"tokens": np.array([tokens], np.int64)})
        return torch.from_numpy(vectors[0]).half()


class TopLayersFit(EncoderFit):
    """One of the recipe's passes. It goes on from `start`, the encoder of the pass before."""

    def __init__(
        self,
        course: Course,
        lower: LowerLayers,
        plan: PassRecipe,
        start: bytes | None,
        recipe: Recipe,
        folder: Path,
        tracker: Tracker,
    ) -> None:
        self.stage, own = plan.name, recipe.multilingual
        self._course, self._lower, self._inherited = course, lower, start
        self._temperature = own.temperature
        self._chances = np.array([plan.shares.get(source, 0) for source in course.sources])
        encoder = replace(
            recipe.encoder,
            epochs=plan.epochs,
            patience=plan.epochs,
            learning_rate=plan.learning_rate,
            lora_rank=own.lora_rank,
            lora_alpha=own.lora_rank * recipe.encoder.lora_alpha // recipe.encoder.lora_rank,
        )
        super().__init__(course.examples, lower.top, encoder, recipe.seed, folder, tracker)

    def _warm_start(self, track: Track) -> None:
        if self._inherited:
            self._network.inherit(self._inherited, range(len(self._lower.top.kept_layers)))
        else:
            super()._warm_start(track)

    def _draw(self, random: np.random.Generator) -> Integers:
        return np.flatnonzero(random.random(len(self._chances)) < self._chances)

    def _embed(self, rows: Integers) -> Tensor:
        vectors = self._lower.vectors([self._examples.tokens[row] for row in rows])
        hidden = nn.utils.rnn.pad_sequence(vectors, batch_first=True).to(self._device).float()
        lengths = hidden.new_tensor([len(each) for each in vectors])
        filled = torch.arange(hidden.shape[1], device=self._device) < lengths[:, None]
        mask = torch.where(filled, 0, torch.finfo(torch.bfloat16).min)[:, None, None, :]
        with fast_arithmetic(self._device):
            for layer in cast(nn.ModuleList, self._network.bert.get_submodule("encoder.layer")):
                hidden = layer(hidden, mask)
        sums = (hidden.float() * filled[:, :, None]).sum(dim=1)
        return EMBEDDING_SCALE * nn.functional.normalize(sums, dim=1)

    def _loss(self, outputs: tuple[Tensor, Tensor], rows: Integers) -> Tensor:
        (claims, denials), denied = outputs, self._examples.denials(rows)
        wanted = claims.new_tensor(self._course.logits[rows])
        on_claims = binary_cross_entropy_with_logits(
            claims / self._temperature,
            (wanted / self._temperature).sigmoid(),
            claims.new_tensor(self._course.weights[rows]),
            reduction="sum",
        )
        on_denials = binary_cross_entropy_with_logits(
            denials,
            denials.new_tensor(denied.labels),
            denials.new_tensor(denied.weights),
            reduction="sum",
        )
        return (self._temperature * on_claims + on_denials) / len(rows)

"""Teach an encoder with fewer layers to give a fitted one's answers."""

from pathlib import Path

import msgspec
import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, mse_loss

from smallprint.batching import Track
from smallprint.model.arrays import Floats, Integers
from smallprint.model.building import built_encoder
from smallprint.model.encoder import Encoder
from smallprint.model.folder import ENCODER, Model
from smallprint.model.manifest import BaseEncoder
from smallprint.training.data.examples import Examples
from smallprint.training.data.spans import WRITTEN
from smallprint.training.recipe import DistillationRecipe, Recipe
from smallprint.training.stages.encoder import EncoderFit
from smallprint.training.tracking import Tracker


def with_fewer_layers(base: BaseEncoder, count: int | None) -> BaseEncoder | None:
    """Keep layers at even steps from the first to the last. None if that would be all of them."""
    count = count or max(base.layers // 2, 1)
    kept = tuple(np.linspace(0, base.layers - 1, count).astype(int).tolist())
    return msgspec.structs.replace(base, kept_layers=kept) if count < base.layers else None


class Distillation(EncoderFit):
    """The student starts from `start`, or else from the teacher's own adapters."""

    stage = "distilled"

    def __init__(
        self,
        examples: Examples,
        teacher: Model,
        student: BaseEncoder,
        recipe: Recipe,
        folder: Path,
        tracker: Tracker,
        start: bytes | None = None,
    ) -> None:
        self._lesson, epochs = self._plan(recipe)
        wider = msgspec.structs.replace(
            recipe.encoder,
            epochs=epochs,
            lora_rank=self._lesson.rank_factor * recipe.encoder.lora_rank,
            lora_alpha=self._lesson.rank_factor * recipe.encoder.lora_alpha,
            learning_rate=self._lesson.learning_rate,
        )
        super().__init__(examples, student, wider, recipe.seed, folder, tracker)
        self._inherited = start or teacher.weights[ENCODER]
        self._layers = range(len(student.kept_layers)) if start else student.kept_layers
        self._teacher = Encoder(built_encoder(teacher, folder), wider.max_tokens)
        self._answers: dict[int, Floats] = {}

    def _plan(self, recipe: Recipe) -> tuple[DistillationRecipe, int]:
        """Return how to learn from the teacher, and for how many epochs at most."""
        return recipe.distillation, recipe.encoder.epochs

    def _warm_start(self, track: Track) -> None:
        self._network.inherit(self._inherited, self._layers)

    def _draw(self, random: np.random.Generator) -> Integers:
        """Fewer layers lose denials first, so the written pairs come twice."""
        written = np.isin(self._examples.kinds, WRITTEN).any(axis=1)
        return np.concatenate([super()._draw(random), np.flatnonzero(written)])

    def _loss(self, outputs: tuple[Tensor, Tensor], rows: Integers) -> Tensor:
        claims, denials = outputs
        their_claims, their_denials = claims.new_tensor(self._ask_teacher(rows)).unbind(1)
        taught = claims.new_tensor(~np.isin(self._examples.kinds[rows], WRITTEN))
        soft_labels = binary_cross_entropy_with_logits(
            claims / self._lesson.temperature,
            (their_claims / self._lesson.temperature).sigmoid(),
            taught,
            reduction="sum",
        )
        near = (
            taught
            * (their_claims > self._lesson.near_logit)
            * torch.square(denials - their_denials)
        )
        return (
            self._lesson.weight_of_labels * super()._loss(outputs, rows)
            + (soft_labels + self._lesson.weight_of_near_denials * near.sum()) / len(rows)
            + mse_loss(claims, their_claims)
            + mse_loss(denials, their_denials)
        )

    def _ask_teacher(self, rows: Integers) -> Floats:
        """Return its logits by row, output and Case. It reads each span once."""
        if fresh := [row for row in rows.tolist() if row not in self._answers]:
            answers = self._teacher.logits([self._examples.texts[row] for row in fresh])
            self._answers.update(zip(fresh, np.stack(answers, axis=1), strict=True))
        return np.array([self._answers[row] for row in rows.tolist()])


class SplicePass(Distillation):
    """A last, gentle epoch, on examples `with_splices`."""

    stage = "spliced"

    def _plan(self, recipe: Recipe) -> tuple[DistillationRecipe, int]:
        gentler = msgspec.structs.replace(
            recipe.distillation,
            learning_rate=recipe.splices.learning_rate,
            weight_of_near_denials=recipe.splices.weight_of_near_denials,
        )
        return gentler, 1

    def _draw(self, random: np.random.Generator) -> Integers:
        return self._examples.draw(random)

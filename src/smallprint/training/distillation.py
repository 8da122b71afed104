"""Teach an encoder with fewer layers to give a fitted one's answers."""

from dataclasses import replace
from pathlib import Path

import msgspec
import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, mse_loss

from smallprint.model.arrays import Floats, Integers
from smallprint.model.cache import built_encoder
from smallprint.model.encoder import Encoder
from smallprint.model.folder import ENCODER, Model
from smallprint.model.manifest import BaseEncoder
from smallprint.training.encoder_fit import EncoderFit
from smallprint.training.examples import Examples
from smallprint.training.progress import Track
from smallprint.training.settings import Settings
from smallprint.training.spans import WRITTEN
from smallprint.training.tracking import Tracker

_RANK_FACTOR = 3
_WEIGHT_OF_LABELS, _TEMPERATURE = 0.5, 2.0
# The veto matters only where a claim is near being found.
_NEAR_LOGIT = -4.0


def with_fewer_layers(base: BaseEncoder, count: int | None) -> BaseEncoder | None:
    """Keep layers at even steps from the first to the last. None if that would be all of them."""
    count = count or max(base.layers // 2, 1)
    kept = tuple(np.linspace(0, base.layers - 1, count).astype(int).tolist())
    return msgspec.structs.replace(base, kept_layers=kept) if count < base.layers else None


class Distillation(EncoderFit):
    """The student starts from `start`, or else from the teacher's own adapters."""

    stage = "distilled"
    _learning_rate, _weight_of_near_denials = 1e-3, 0.1

    def __init__(
        self,
        examples: Examples,
        teacher: Model,
        student: BaseEncoder,
        settings: Settings,
        folder: Path,
        tracker: Tracker,
        start: bytes | None = None,
    ) -> None:
        wider = replace(
            settings,
            lora_rank=_RANK_FACTOR * settings.lora_rank,
            lora_alpha=_RANK_FACTOR * settings.lora_alpha,
            learning_rate=self._learning_rate,
        )
        super().__init__(examples, student, wider, settings.seed, folder, tracker)
        self._inherited = start or teacher.weights[ENCODER]
        self._layers = range(len(student.kept_layers)) if start else student.kept_layers
        self._teacher = Encoder(built_encoder(teacher, folder), settings.max_tokens)
        self._answers: dict[int, Floats] = {}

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
            claims / _TEMPERATURE, (their_claims / _TEMPERATURE).sigmoid(), taught, reduction="sum"
        )
        near = taught * (their_claims > _NEAR_LOGIT) * torch.square(denials - their_denials)
        return (
            _WEIGHT_OF_LABELS * super()._loss(outputs, rows)
            + (soft_labels + self._weight_of_near_denials * near.sum()) / len(rows)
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
    _learning_rate, _weight_of_near_denials = 4e-4, 0.3

    def _draw(self, random: np.random.Generator) -> Integers:
        return self._examples.draw(random)

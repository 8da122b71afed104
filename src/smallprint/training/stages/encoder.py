"""Fit the encoder: outputs first on frozen embeddings, then outputs and adapter together."""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from smallprint.batching import Track
from smallprint.files import write_atomically
from smallprint.model.arrays import Integers
from smallprint.model.manifest import BaseEncoder
from smallprint.training.data.examples import Examples
from smallprint.training.hardware import training_device
from smallprint.training.recipe import EncoderRecipe
from smallprint.training.stages.checkpoints import Position, restore_checkpoint, save_checkpoint
from smallprint.training.stages.network import Network
from smallprint.training.tracking import Tracker

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Attempt:
    """The encoder file of the best epoch, and the validation quality after each epoch."""

    encoder: bytes
    qualities: list[float]


class EncoderFit:
    """One seeded attempt. It resumes from its checkpoint in `folder`, to the same result."""

    stage = ""
    # The outputs read one pooled vector for each part of a text.
    _parts = 1

    def __init__(
        self,
        examples: Examples,
        base: BaseEncoder,
        recipe: EncoderRecipe,
        seed: int,
        folder: Path,
        tracker: Tracker,
    ) -> None:
        torch.manual_seed(seed)
        self._examples, self._recipe, self._seed, self._folder = examples, recipe, seed, folder
        self._device = training_device()
        self._network = Network(base, examples.polarity, recipe, self._parts).to(self._device)
        self._parameters = list(self._network.trained_parameters().values())
        self._optimizer = torch.optim.AdamW(self._parameters, weight_decay=recipe.weight_decay)
        self._tracker, self._curve = tracker, tracker.curve(None, seed, stage=self.stage)
        self._name = f"{self.stage or 'seed'}-{seed}"
        self._checkpoint = folder / f"{self._name}.safetensors"

    def run(self, judge: Callable[[bytes], float], track: Track) -> Attempt:
        """Train until the epochs run out or `judge`, given an encoder file, stops improving."""
        position = self._start(track)
        epochs = [self._batches(epoch) for epoch in range(self._recipe.epochs)]
        ends = np.cumsum([len(batches) for batches in epochs]).tolist()
        losses: list[float] = []
        while not self._finished(position.qualities):
            epoch = len(position.qualities)
            remaining = epochs[epoch][len(epochs[epoch]) - (ends[epoch] - position.step) :]
            for rows in track(remaining, f"Epoch {epoch + 1} of {len(epochs)}", len(remaining)):
                losses.append(self._step(rows, (position.step + 0.5) / ends[-1]))
                position.step += 1
                if (
                    position.step % self._recipe.steps_per_checkpoint == 0
                    or position.step == ends[epoch]
                ):
                    self._tracker.log(self._curve, position.step, loss=float(np.mean(losses)))
                    losses.clear()
                    self._save(position)
            encoder = self._network.export()
            write_atomically(self._epoch_file(epoch), encoder)
            position.qualities.append(judge(encoder))
            self._tracker.log(self._curve, position.step, ap=position.qualities[-1])
            self._save(position)
            _log.info("Epoch %d: average precision %.4f", epoch + 1, position.qualities[-1])
        enough = max(position.qualities) - self._recipe.noise
        best = max(e for e, quality in enumerate(position.qualities) if quality >= enough)
        self._curve.kept_step = ends[best]
        return Attempt(self._epoch_file(best).read_bytes(), position.qualities)

    def _start(self, track: Track) -> Position:
        _log.info("Training on %s with seed %d.", self._device, self._seed)
        if self._checkpoint.exists():
            position = restore_checkpoint(self._checkpoint, self._network, self._optimizer)
            _log.info("Resuming after step %d.", position.step)
            return position
        self._warm_start(track)
        return Position()

    def _finished(self, qualities: list[float]) -> bool:
        stale = len(qualities) - 1 - int(np.argmax(qualities)) if qualities else 0
        return len(qualities) == self._recipe.epochs or stale >= self._recipe.patience

    def _batches(self, epoch: int) -> list[Integers]:
        random = np.random.default_rng([self._seed, epoch + 1])
        return self._examples.batches(self._draw(random), self._recipe.batch_size, random)

    def _draw(self, random: np.random.Generator) -> Integers:
        return self._examples.draw(random)

    def _step(self, rows: Integers, progress: float) -> float:
        warm_up = self._recipe.warm_up_share
        schedule = min(progress / warm_up, (1 - progress) / (1 - warm_up))
        self._optimizer.param_groups[0]["lr"] = self._recipe.learning_rate * schedule
        self._optimizer.zero_grad()
        loss = self._loss(self._network.outputs(self._embed(rows)), rows)
        torch.autograd.backward(loss)
        torch.nn.utils.clip_grad_norm_(self._parameters, self._recipe.max_gradient_norm)
        self._optimizer.step()
        return loss.item()

    def _warm_start(self, track: Track) -> None:
        """Fit the outputs alone: random ones would send noise through the adapter."""
        random = np.random.default_rng([self._seed, 0])
        rows = random.permutation(self._examples.draw(random))[: self._recipe.frozen_spans]
        batches = self._examples.batches(rows, self._recipe.batch_size, random)
        with torch.no_grad():
            pooled = torch.cat([self._embed(b) for b in track(batches, "Embedding", len(batches))])
        rows = np.concatenate(batches)
        optimizer = torch.optim.Adam(
            self._network.outputs.parameters(), lr=self._recipe.frozen_learning_rate
        )
        for _ in range(self._recipe.frozen_epochs):
            for chosen in np.array_split(
                random.permutation(len(rows)), 1 + len(rows) // self._recipe.frozen_batch_size
            ):
                optimizer.zero_grad()
                torch.autograd.backward(
                    self._loss(self._network.outputs(pooled[chosen]), rows[chosen])
                )
                optimizer.step()

    def _embed(self, rows: Integers) -> Tensor:
        return self._network.embed([self._examples.tokens[row] for row in rows])

    def _loss(self, outputs: tuple[Tensor, Tensor], rows: Integers) -> Tensor:
        targets = (self._examples.claims(rows), self._examples.denials(rows))
        losses = [
            binary_cross_entropy_with_logits(
                logits,
                logits.new_tensor(wanted.labels),
                logits.new_tensor(wanted.weights),
                reduction="sum",
            )
            for logits, wanted in zip(outputs, targets, strict=True)
        ]
        return torch.stack(losses).sum() / len(rows)

    def _save(self, position: Position) -> None:
        save_checkpoint(self._checkpoint, self._network, self._optimizer, position)

    def _epoch_file(self, epoch: int) -> Path:
        return self._folder / f"{self._name}-epoch-{epoch + 1}.safetensors"

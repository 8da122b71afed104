"""Go on fitting an encoder that is already trained, in place of starting from the base."""

from pathlib import Path

import msgspec
from safetensors.numpy import load

from smallprint.batching import Track
from smallprint.errors import ModelError
from smallprint.model.folder import ENCODER, Model, load_model
from smallprint.training.data.examples import Examples
from smallprint.training.recipe import Recipe, Schedule
from smallprint.training.stages.encoder import EncoderFit
from smallprint.training.tracking import Tracker


def starting_model(folder: str, case_ids: list[int]) -> Model:
    model = load_model(folder)
    if model.manifest.scorer != "joint" or [case.id for case in model.manifest.cases] != case_ids:
        raise ModelError(
            f"Training cannot start from {folder}, because it is not a joint model of the same "
            "Cases as this corpus has. Leave out --start-from."
        )
    return model


class ContinuedFit(EncoderFit):
    """It keeps the layers and the adapter's rank of the model that it starts from."""

    stage = "continued"

    def __init__(
        self,
        examples: Examples,
        start: Model,
        recipe: Recipe,
        schedule: Schedule,
        folder: Path,
        tracker: Tracker,
    ) -> None:
        self._inherited, base = start.weights[ENCODER], start.manifest.base
        self._layers = range(len(base.running_layers))
        rank = next(len(t) for name, t in load(self._inherited).items() if name.endswith("lora_A"))
        encoder = msgspec.structs.replace(
            recipe.encoder,
            epochs=schedule.epochs,
            learning_rate=schedule.learning_rate,
            lora_rank=rank,
            lora_alpha=rank * recipe.encoder.lora_alpha // recipe.encoder.lora_rank,
        )
        super().__init__(examples, base, encoder, recipe.seed, folder, tracker)

    def _warm_start(self, track: Track) -> None:
        self._network.inherit(self._inherited, self._layers)

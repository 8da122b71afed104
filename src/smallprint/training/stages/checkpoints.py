"""Save and restore a run in progress, in safetensors and JSON."""

import json
from collections.abc import Callable
from dataclasses import asdict, dataclass, field
from pathlib import Path

import torch
from safetensors import safe_open
from safetensors.torch import load_file, save

from smallprint.files import write_atomically
from smallprint.training.stages.network import Network


@dataclass
class Position:
    """The steps taken, and the validation quality after each finished epoch."""

    step: int = 0
    qualities: list[float] = field(default_factory=list)


def save_checkpoint(
    path: Path, network: Network, optimizer: torch.optim.Optimizer, position: Position
) -> None:
    tensors = {}
    for name, parameter in network.trained_parameters().items():
        tensors[name] = parameter.detach().cpu()
        tensors |= {
            f"{name}/{key}": value.cpu() for key, value in optimizer.state[parameter].items()
        }
    write_atomically(path, save(tensors, {"position": json.dumps(asdict(position))}))


def restore_checkpoint(path: Path, network: Network, optimizer: torch.optim.Optimizer) -> Position:
    tensors = load_file(path)
    state = optimizer.state_dict()
    for index, (name, parameter) in enumerate(network.trained_parameters().items()):
        parameter.data.copy_(tensors[name])
        state["state"][index] = {
            key.removeprefix(f"{name}/"): value
            for key, value in tensors.items()
            if key.startswith(f"{name}/")
        }
    optimizer.load_state_dict(state)
    with safe_open(path, "pt") as file:
        return Position(**json.loads(file.metadata()["position"]))


def kept_or_made(path: Path, make: Callable[[], bytes]) -> bytes:
    """Return a stage's result from an earlier run, or else make it and keep it."""
    if not path.exists():
        write_atomically(path, make())
    return path.read_bytes()

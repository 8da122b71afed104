"""The record that a training run leaves in its model folder: settings, data hash and curves."""

from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from smallprint.errors import ModelError
from smallprint.files import write_atomically

RUN = "training.json"


class Curve(Struct):
    """One attempt, at one Case or at all together. Each point has its `step` and some figures."""

    case_id: int | None
    seed: int
    points: list[dict[str, float]] = []
    kept_step: int = 0
    stage: str = ""


class Run(Struct, kw_only=True):
    format: int = 1
    settings: dict[str, Any]
    seconds: float = 0
    curves: list[Curve] = []


def read_run(folder: Path) -> Run | None:
    """Folders from before this record existed have none."""
    try:
        return msgspec.json.decode((folder / RUN).read_bytes(), type=Run)
    except FileNotFoundError:
        return None
    except (OSError, msgspec.DecodeError) as error:
        raise ModelError(f"{folder / RUN} is damaged: {error}.") from error


def write_run(folder: Path, run: Run) -> None:
    write_atomically(folder / RUN, msgspec.json.encode(run) + b"\n")

"""How a model is run. Either choice can change a score, so both are part of the model version."""

from dataclasses import dataclass
from typing import Literal

Device = Literal["cpu", "cuda"]


@dataclass(frozen=True)
class Runtime:
    device: Device = "cpu"
    first_pass: bool = True


USUAL_RUNTIME = Runtime()

"""Start an engine quickly, by loading its two slow parts side by side."""

import os
from concurrent.futures import ThreadPoolExecutor
from typing import TYPE_CHECKING

# Both sides need NumPy, and two threads importing it at once can meet it half made.
import numpy  # noqa: F401

from smallprint.text.language import load_identifier

if TYPE_CHECKING:
    from smallprint.analysis.engine import Engine


def start_engine(folder: str | os.PathLike[str] | None, cores: int | None = None) -> "Engine":
    with ThreadPoolExecutor(1) as background:
        background.submit(load_identifier)
        from smallprint.analysis.engine import Engine

        return Engine(folder, cores)

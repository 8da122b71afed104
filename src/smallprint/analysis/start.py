"""Start an engine quickly, by loading its slow parts side by side."""

import os
import threading
from typing import TYPE_CHECKING

# Both sides need NumPy, and two threads importing it at once can meet it half made.
import numpy  # noqa: F401

from smallprint.model.runtime import USUAL_RUNTIME, Runtime
from smallprint.text.language import load_identifier

if TYPE_CHECKING:
    from smallprint.analysis.engine import Engine


def start_engine(
    folder: str | os.PathLike[str] | None,
    cores: int | None = None,
    *,
    wait: bool = True,
    runtime: Runtime = USUAL_RUNTIME,
) -> "Engine":
    """Without `wait`, the scorer loads when a document needs it, so a refusal comes sooner."""
    loading = threading.Thread(target=load_identifier)
    loading.start()
    from smallprint.analysis.engine import Engine

    engine = Engine(folder, cores, runtime)
    if wait:
        engine.load_scorer()
        loading.join()
    return engine

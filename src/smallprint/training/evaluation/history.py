"""What a model's folder says about its training and its size."""

from typing import Any

import msgspec

from smallprint.model.folder import Model
from smallprint.model.manifest import encode_manifest
from smallprint.training.run_record import read_run


def training_history(model: Model) -> dict[str, Any]:
    if model.folder and (run := read_run(model.folder)):
        curves = msgspec.to_builtins(run.curves)
        return {"seconds": run.seconds or None, "unit": "step", "curves": curves}
    return {"seconds": None, "unit": "epoch", "curves": _curves_by_epoch(model.manifest.training)}


def size_on_disk(model: Model) -> int:
    return len(encode_manifest(model.manifest)) + sum(map(len, model.weights.values()))


def _curves_by_epoch(training: dict[str, Any]) -> list[dict[str, Any]]:
    """Folders without a run file have only each restart's validation figure."""
    return [
        {
            "case_id": None,
            "seed": training.get("seed", 0) + restart,
            "points": [{"step": epoch, "ap": ap} for epoch, ap in enumerate(figures, 1)],
            "kept_step": figures.index(max(figures)) + 1,
        }
        for restart, figures in enumerate(training.get("validation_ap_by_epoch", ()))
        if figures
    ]

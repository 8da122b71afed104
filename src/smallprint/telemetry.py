"""Stop dependencies from reporting to their makers. They read these variables when imported."""

import os

_OPT_OUTS = {
    # ONNX Runtime would keep a device id and a queue of events, and keep trying to send them.
    "ORT_DISABLE_TELEMETRY": "1",
    # The hub's client would tell the hub which libraries and tools are installed.
    "HF_HUB_DISABLE_TELEMETRY": "1",
    # `train --track wandb` is meant to send curves, and not crash reports as well.
    "WANDB_ERROR_REPORTING": "false",
}


def turn_off_telemetry() -> None:
    """Set the opt-out variables, except for those that the user has already set."""
    for name, value in _OPT_OUTS.items():
        os.environ[name] = os.environ.get(name) or value

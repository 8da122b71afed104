"""Open a graph on ONNX Runtime, on the device asked for and never silently on another."""

from pathlib import Path

import onnxruntime

from smallprint.errors import ModelError
from smallprint.model.runtime import Device

_CUDA = "CUDAExecutionProvider"


def require_device(device: Device) -> None:
    if device == "cuda" and _CUDA not in onnxruntime.get_available_providers():
        raise ModelError(
            "This build of ONNX Runtime has no CUDA provider. With an NVIDIA GPU and its driver, "
            "run: pip uninstall onnxruntime && pip install 'onnxruntime-gpu[cuda,cudnn]'"
        )


def open_session(graph: Path | bytes, device: Device) -> onnxruntime.InferenceSession:
    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.enable_mem_pattern = False
    # The graph is written already fused.
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    if device == "cpu":
        return onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])
    onnxruntime.preload_dlls()
    failed = (
        "ONNX Runtime could not start CUDA. Check that `nvidia-smi` lists a GPU, and that the "
        "CUDA and cuDNN libraries are the versions that onnxruntime-gpu needs."
    )
    try:
        # Its fallback would print on standard output and carry on with the processor.
        session = onnxruntime.InferenceSession(graph, options, [_CUDA], enable_fallback=False)
    except Exception as error:  # ONNX Runtime has no base error.
        raise ModelError(f"{failed} The cause: {error}") from error
    if _CUDA not in session.get_providers():
        raise ModelError(failed)
    return session

"""Run the built encoder on ONNX Runtime. Each span is scored alone, and calls run in parallel."""

import math
import os
from abc import ABC, abstractmethod
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Generic, TypeVar

import numpy as np
import onnxruntime
from tokenizers import Tokenizer

from smallprint.batching import usable_cores
from smallprint.errors import ModelError
from smallprint.model.arrays import Floats, Tensors
from smallprint.model.building import BuiltEncoder
from smallprint.model.runtime import Device
from smallprint.model.tokenizing import parse_tokenizer, quick_tokenize

_CUDA = "CUDAExecutionProvider"
_MOST_SPANS_IN_A_TASK = 32

T = TypeVar("T")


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
    # The graph's operators are already fused, so there is nothing left to optimise.
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    if device == "cpu":
        return onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])
    onnxruntime.preload_dlls()
    failed = (
        "ONNX Runtime could not start CUDA. Check that `nvidia-smi` lists a GPU, and that the "
        "CUDA and cuDNN libraries are the versions that onnxruntime-gpu needs."
    )
    try:
        # ONNX Runtime's fallback would print to standard output and carry on with the CPU.
        session = onnxruntime.InferenceSession(graph, options, [_CUDA], enable_fallback=False)
    except Exception as error:  # ONNX Runtime's errors have no common base class.
        raise ModelError(f"{failed} The cause: {error}") from error
    if _CUDA not in session.get_providers():
        raise ModelError(failed)
    return session


@cache
def _threads(process_id: int, count: int) -> ThreadPoolExecutor:
    """One pool for each process, because a forked child does not inherit its parent's threads."""
    return ThreadPoolExecutor(count, "smallprint-encoder")


def load_tokenizer(path: Path, max_tokens: int) -> Tokenizer:
    return parse_tokenizer(path.read_bytes(), max_tokens)


class GraphRunner(ABC, Generic[T]):
    def __init__(self, built: BuiltEncoder, max_tokens: int, cores: int | None = None) -> None:
        self._cores = cores or usable_cores()
        self._session = open_session(built.graph, built.device)
        self._tokenize = quick_tokenize(built.tokenizer.read_bytes(), max_tokens)
        self._run = self._run_together if built.batched else self._run_one_by_one

    def logits(self, items: Sequence[T]) -> tuple[Floats, Floats]:
        """Return the claim and denial logits, with a row per item and a column per Case."""
        claims, denials = self.outputs(items)
        return claims, denials

    def outputs(self, items: Sequence[T]) -> Floats:
        """Return each of the graph's outputs, with a row per item."""
        rounds = math.ceil(len(items) / (self._cores * _MOST_SPANS_IN_A_TASK))
        count = min(rounds * self._cores, len(items))
        edges = [len(items) * task // count for task in range(count + 1)]
        tasks = [items[start:stop] for start, stop in pairwise(edges)]
        threads = _threads(os.getpid(), self._cores)
        return np.concatenate(list(threads.map(self._run, tasks)), axis=1)

    def _run_together(self, items: Sequence[T]) -> Floats:
        inputs = [self._inputs(item) for item in items]
        lists = {name: [each[name] for each in inputs] for name in inputs[0]}
        return np.stack(self._session.run(None, lists)).squeeze(axis=2)

    def _run_one_by_one(self, items: Sequence[T]) -> Floats:
        return np.concatenate([self._session.run(None, self._inputs(i)) for i in items], axis=1)

    @abstractmethod
    def _inputs(self, item: T) -> Tensors: ...


class Encoder(GraphRunner[str]):
    def _inputs(self, item: str) -> Tensors:
        return {"tokens": np.array([self._tokenize(item)], np.int64)}

from dataclasses import replace

import numpy as np
import onnx
import onnxruntime
import pytest
from safetensors.numpy import load, load_file

from smallprint import Analyzer, ModelError
from smallprint.model.building import built_encoder
from smallprint.model.encoder import Encoder
from smallprint.model.folder import ENCODER, load_model
from smallprint.model.graph import build_graph
from smallprint.model.hub import fetch_weights
from smallprint.model.runtime import Runtime


def test_a_missing_cuda_provider_is_named(monkeypatch):
    monkeypatch.setattr(onnxruntime, "get_available_providers", lambda: ["CPUExecutionProvider"])
    with pytest.raises(ModelError, match=r"no CUDA provider.*onnxruntime-gpu"):
        Analyzer(device="cuda")


def test_an_unknown_device_is_refused():
    with pytest.raises(ValueError, match="not 'gpu'"):
        Analyzer(device="gpu")


def test_the_batched_graph_gives_the_very_scores_of_the_graph_for_one_span(driftwood, tmp_path):
    model = load_model()
    built, base = built_encoder(model), model.manifest.base
    one_span = build_graph(base, load_file(fetch_weights(base)), load(model.weights[ENCODER]))
    (tmp_path / "one.onnx").write_bytes(one_span)
    plain = replace(built, graph=tmp_path / "one.onnx", batched=False)
    texts = driftwood.read_text("utf-8").split("\n\n")[:20]
    assert np.array_equal(Encoder(built, 128).outputs(texts), Encoder(plain, 128).outputs(texts))


def test_the_graph_for_cuda_is_float_and_agrees_with_the_int8_one(driftwood, tmp_path):
    built = built_encoder(load_model(runtime=Runtime("cuda")), tmp_path)
    operators = {node.op_type for node in onnx.load(built.graph).graph.node}
    assert "DynamicQuantizeMatMul" not in operators
    texts = driftwood.read_text("utf-8").split("\n\n")[:20]
    exact, _ = Encoder(replace(built, device="cpu"), 128).logits(texts)
    rounded, _ = Encoder(built_encoder(load_model()), 128).logits(texts)
    assert 0 < np.abs(exact - rounded).mean() < 0.15 * exact.std()

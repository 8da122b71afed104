"""Merge the adapter into the base encoder and write it as an ONNX graph, without torch.

The graph takes the token ids of a single span. Activations are quantised over a whole call, so in a
batch a span's score would depend on the other spans.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import NodeProto, TensorProto, helper, numpy_helper

from smallprint.model.arrays import Tensors
from smallprint.model.manifest import BaseEncoder

EMBEDDING_SCALE = 8.0
_FUSED = "com.microsoft"
# Weights use seven bits instead of eight so that AVX2's 16-bit sums cannot saturate. All processors
# then give the same results.
_WEIGHT_LIMIT = 63

# The type and shape of each input, by name.
Inputs = dict[str, tuple[int, list[int | str]]]
_TOKENS: Inputs = {"tokens": (TensorProto.INT64, [1, "length"])}


def build_graph(
    base: BaseEncoder,
    base_weights: Tensors,
    trained: Tensors,
    *,
    int8: bool = True,
    in_parts: bool = False,
) -> bytes:
    """With `in_parts`, the input "pooling" says which tokens belong to each part of the text.

    The outputs then read one vector for each part, where otherwise they read one for all tokens.
    """
    inputs = dict(_TOKENS)
    graph = _Graph(base, _merge(base, base_weights, trained), int8)
    hidden = graph.encode("tokens")
    if in_parts:
        inputs["pooling"] = (TensorProto.FLOAT, ["parts", "length"])
        sums = graph.node("MatMul", "pooling", hidden)
        pooled = graph.node("Flatten", graph.node("LpNormalization", sums))
    else:
        pooled = graph.pool(hidden)
    pooled = graph.node("Mul", pooled, np.array(EMBEDDING_SCALE, np.float32))
    return graph.serialise(
        inputs, {name: graph.output(pooled, name) for name in ("claim", "denial")}
    )


def build_embedding_graph(base: BaseEncoder, base_weights: Tensors, *, int8: bool = True) -> bytes:
    """The base encoder without an adapter. Its output is the span's embedding, of length one."""
    graph = _Graph(base, _merge(base, base_weights, {}), int8)
    return graph.serialise(_TOKENS, {"embedding": graph.pool(graph.encode("tokens"))})


def build_token_graph(base: BaseEncoder, base_weights: Tensors) -> bytes:
    """Build the base encoder alone, with each token's vector as its output."""
    graph = _Graph(base, _merge(base, base_weights, {}), int8=True)
    return graph.serialise(_TOKENS, {"vectors": graph.encode("tokens")})


def _merge(base: BaseEncoder, base_weights: Tensors, trained: Tensors) -> Tensors:
    def usual_name(name: str) -> str:
        return name.removeprefix("bert.").replace(".gamma", ".weight").replace(".beta", ".bias")

    pretrained = {usual_name(name): tensor for name, tensor in base_weights.items()}
    renumbered = {
        name.replace(f".layer.{layer}.", f".layer.{place}."): tensor
        for place, layer in enumerate(base.running_layers)
        for name, tensor in pretrained.items()
        if f".layer.{layer}." in name
    }
    weights = {n: t.astype(np.float32) for n, t in (pretrained | renumbered | trained).items()}
    for name in trained:
        if name.endswith(".lora_A"):
            module = name.removesuffix(".lora_A")
            # In float64, so that every BLAS rounds to the same float32.
            update = weights[f"{module}.lora_B"].astype(np.float64) @ weights[name]
            weights[f"{module}.weight"] += update.astype(np.float32)
    return weights


class _Graph:
    def __init__(self, base: BaseEncoder, weights: Tensors, int8: bool) -> None:
        self._base, self._weights, self._int8 = base, weights, int8
        self._nodes: list[NodeProto] = []
        self._constants: list[TensorProto] = []

    def node(self, operator: str, *inputs: str | NDArray[Any], **attributes: Any) -> str:
        names = [value if isinstance(value, str) else self._constant(value) for value in inputs]
        output = f"value{len(self._nodes)}"
        self._nodes.append(helper.make_node(operator, names, [output], **attributes))
        return output

    def encode(self, tokens: str) -> str:
        hidden = self.embeddings(tokens)
        for layer in range(len(self._base.running_layers)):
            hidden = self.layer(hidden, f"encoder.layer.{layer}")
        return hidden

    def pool(self, hidden: str) -> str:
        return self.node("LpNormalization", self.node("ReduceMean", hidden, axes=[1], keepdims=0))

    def embeddings(self, tokens: str) -> str:
        words, positions, types = (
            self._weights[f"embeddings.{kind}_embeddings.weight"]
            for kind in ("word", "position", "token_type")
        )
        looked_up = self.node("Gather", words.astype(np.float16), tokens)
        length = self.node("Shape", tokens, start=1)
        placed = self.node(
            "Slice", (positions + types[0])[None], np.array([0]), length, np.array([1])
        )
        return self._add_norm(
            self.node("Cast", looked_up, to=TensorProto.FLOAT), placed, "embeddings"
        )

    def layer(self, hidden: str, name: str) -> str:
        parts = [
            self._linear(hidden, f"{name}.attention.self.{p}") for p in ("query", "key", "value")
        ]
        heads = self._base.attention_heads
        attended = self.node("MultiHeadAttention", *parts, domain=_FUSED, num_heads=heads)
        attended = self._linear(attended, f"{name}.attention.output.dense")
        hidden = self._add_norm(attended, hidden, f"{name}.attention.output")
        widened = self.node(
            "Gelu", self._linear(hidden, f"{name}.intermediate.dense"), domain=_FUSED
        )
        return self._add_norm(
            self._linear(widened, f"{name}.output.dense"), hidden, f"{name}.output"
        )

    def output(self, pooled: str, name: str) -> str:
        return self.node("Gemm", pooled, *self._parameters(name), transB=1)

    def serialise(self, inputs: Inputs, outputs: dict[str, str]) -> bytes:
        named = [helper.make_node("Identity", [value], [name]) for name, value in outputs.items()]
        graph = helper.make_graph(
            self._nodes + named,
            "smallprint",
            [helper.make_tensor_value_info(name, *kind) for name, kind in inputs.items()],
            [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in outputs],
            self._constants,
        )
        opsets = [helper.make_opsetid("", 17), helper.make_opsetid(_FUSED, 1)]
        model = helper.make_model(graph, opset_imports=opsets, ir_version=8)
        return bytes(model.SerializeToString())

    def _linear(self, hidden: str, name: str) -> str:
        weight, bias = self._parameters(name)
        if not self._int8:
            return self.node("Add", self.node("MatMul", hidden, weight.T), bias)
        scales = np.maximum(np.abs(weight).max(axis=1), 1e-8) / _WEIGHT_LIMIT
        quantised = np.round(weight.T / scales).astype(np.int8)
        return self.node(
            "DynamicQuantizeMatMul", hidden, quantised, scales, "", bias, domain=_FUSED
        )

    def _add_norm(self, hidden: str, residual: str, name: str) -> str:
        # The fused SkipLayerNormalization takes four times as long on a CPU.
        inputs = (self.node("Add", hidden, residual), *self._parameters(f"{name}.LayerNorm"))
        return self.node("LayerNormalization", *inputs, epsilon=self._base.layer_norm_epsilon)

    def _parameters(self, name: str) -> tuple[NDArray[Any], NDArray[Any]]:
        return self._weights[f"{name}.weight"], self._weights[f"{name}.bias"]

    def _constant(self, value: NDArray[Any]) -> str:
        self._constants.append(numpy_helper.from_array(value, f"constant{len(self._constants)}"))
        return self._constants[-1].name

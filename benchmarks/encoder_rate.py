"""On one core: the encoder's share of the time, and how near it comes to the processor's rate."""

import time
from collections.abc import Sequence

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

from smallprint.analysis.search import find_spans
from smallprint.model.arrays import Floats
from smallprint.model.building import built_encoder
from smallprint.model.encoder import Encoder, load_tokenizer, open_session
from smallprint.model.folder import load_model
from smallprint.model.joint import JointScorer
from smallprint.text.reading import read_text
from smallprint.text.screening import screen

MATRIX_SIDE, REPEATS = 1024, 30


class TimedEncoder(Encoder):
    seconds = 0.0
    texts: tuple[str, ...] = ()

    def logits(self, texts: Sequence[str]) -> tuple[Floats, Floats]:
        start = time.perf_counter()
        logits = super().logits(texts)
        self.seconds += time.perf_counter() - start
        self.texts += tuple(texts)
        return logits


def measure_encoder(texts: list[str]) -> dict[str, float]:
    """Time the encoder. Only its int8 matrix products are counted as arithmetic."""
    model = load_model()
    built, max_tokens = built_encoder(model), model.manifest.max_tokens
    scorer = JointScorer(model, cores=1)
    scorer._encoder = encoder = TimedEncoder(built, max_tokens, cores=1)
    start, sentences = time.perf_counter(), 0
    for text in texts:
        _, split = screen(read_text(text, "policy"))
        find_spans(scorer, split)
        sentences += len(split)
    seconds = time.perf_counter() - start
    tokenizer = load_tokenizer(built.tokenizer, max_tokens)
    tokens = sum(len(tokenizer.encode(text)) for text in encoder.texts)
    loops = onnx.load(built.graph).graph.node
    constants = [c for loop in loops for body in loop.attribute for c in body.g.initializer]
    weights = sum(int(np.prod(c.dims)) for c in constants if c.data_type == TensorProto.INT8)
    return {
        "spans_encoded_per_sentence": round(len(encoder.texts) / sentences, 2),
        "share_of_time": round(encoder.seconds / seconds, 2),
        "billion_operations_a_second": round(2 * weights * tokens / encoder.seconds / 1e9),
        "large_int8_product": round(int8_operations_a_second() / 1e9),
    }


def int8_operations_a_second() -> float:
    shape = (MATRIX_SIDE, MATRIX_SIDE)
    graph = helper.make_graph(
        [helper.make_node("MatMulInteger", ["a", "b"], ["product"])],
        "product",
        [helper.make_tensor_value_info("a", TensorProto.UINT8, shape)],
        [helper.make_tensor_value_info("product", TensorProto.INT32, shape)],
        [numpy_helper.from_array(np.ones(shape, np.int8), "b")],
    )
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)], ir_version=8)
    session, times = open_session(model.SerializeToString(), "cpu"), []
    inputs = {"a": np.ones(shape, np.uint8)}
    for _ in range(REPEATS):
        start = time.perf_counter()
        session.run(None, inputs)
        times.append(time.perf_counter() - start)
    return float(2 * MATRIX_SIDE**3 / min(times))

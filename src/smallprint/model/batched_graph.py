"""Turn a graph for one span into a graph for a list of spans, which suits a processor better.

The graph is cut into steps, and each step loops over all the spans before the next begins. A
step's weights then stay in the processor's cache, and a call runs for long without Python's lock.
Every operator still sees a single span, so the results are the same to the last bit.
"""

from collections.abc import Iterable, Sequence

import onnx
from onnx import GraphProto, NodeProto, TensorProto, ValueInfoProto, helper
from onnx.external_data_helper import set_external_data

# This operator ends the embeddings, and each half of a layer.
_ENDS_A_STEP = "LayerNormalization"
_LARGEST_INLINE_BYTES, _ALIGNMENT = 4096, 64


def batch_graph(one_span: bytes, weights_name: str) -> tuple[bytes, bytes]:
    """Return the graph, and the weights that it expects beside it in the file `weights_name`.

    Each input becomes a list with an entry for each span, and each output gains an axis for them.
    """
    model = onnx.load_from_string(one_span)
    graph = model.graph
    weights = _take_out_weights(graph.initializer, weights_name)
    nodes = [helper.make_node("SequenceLength", [graph.input[0].name], ["count"])]
    *steps, last = _steps(graph.node)
    for step in steps:
        (result,) = step[-1].output
        nodes += [
            helper.make_node("SequenceEmpty", [], [f"{result}.empty"]),
            helper.make_node(
                "Loop", ["count", "", f"{result}.empty"], [result], body=_adding_step(graph, step)
            ),
        ]
    names = [output.name for output in graph.output]
    body = _loop_body(graph, last, [], [_tensor(_own(name)) for name in names])
    nodes.append(helper.make_node("Loop", ["count", ""], names, body=body))
    inputs = [_list(each.name, each.type.tensor_type.elem_type) for each in graph.input]
    batched = helper.make_graph(nodes, graph.name, inputs, graph.output)
    model = helper.make_model(
        batched, opset_imports=model.opset_import, ir_version=model.ir_version
    )
    return bytes(model.SerializeToString()), weights


def _take_out_weights(constants: Iterable[TensorProto], file_name: str) -> bytes:
    """ONNX Runtime maps a separate file into memory, whereas it copies a graph several times."""
    weights = bytearray()
    for constant in constants:
        if len(data := constant.raw_data) > _LARGEST_INLINE_BYTES:
            set_external_data(constant, file_name, len(weights), len(data))
            constant.ClearField("raw_data")
            weights += data + bytes(-len(data) % _ALIGNMENT)
    return bytes(weights)


def _steps(nodes: Iterable[NodeProto]) -> list[list[NodeProto]]:
    steps: list[list[NodeProto]] = [[]]
    for node in nodes:
        steps[-1].append(node)
        if node.op_type == _ENDS_A_STEP:
            steps.append([])
    return steps


def _adding_step(graph: GraphProto, step: Sequence[NodeProto]) -> GraphProto:
    """Spans differ in length, so their results are added to a list instead of being stacked."""
    body = _loop_body(graph, step, [_list("so_far")], [_list("with_this")])
    result = _own(step[-1].output[0])
    body.node.append(helper.make_node("SequenceInsert", ["so_far", result], ["with_this"]))
    return body


def _loop_body(
    graph: GraphProto,
    step: Sequence[NodeProto],
    inputs: Sequence[ValueInfoProto],
    outputs: Sequence[ValueInfoProto],
) -> GraphProto:
    """Run the step on one span, which it takes from the lists that the outer graph holds."""
    used = {name for node in step for name in node.input if name}
    constants = [constant for constant in graph.initializer if constant.name in used]
    made = {name for node in step for name in node.output}
    listed = sorted(used - made - {constant.name for constant in constants})
    body = helper.make_graph(
        [
            helper.make_node("Identity", ["going"], ["going_on"]),
            *(helper.make_node("SequenceAt", [name, "span"], [_own(name)]) for name in listed),
        ],
        "step",
        [_scalar("span", TensorProto.INT64), _scalar("going", TensorProto.BOOL), *inputs],
        [_scalar("going_on", TensorProto.BOOL), *outputs],
        constants,
    )
    for node in step:
        copy = body.node.add()
        copy.CopyFrom(node)
        copy.input[:] = [_own(n) if n in made or n in listed else n for n in node.input]
        copy.output[:] = map(_own, node.output)
    return body


def _own(name: str) -> str:
    """Name one span's value. Outside the loop, the plain name stands for those of all spans."""
    return f"{name}.own"


def _list(name: str, kind: int = TensorProto.FLOAT) -> ValueInfoProto:
    return helper.make_tensor_sequence_value_info(name, kind, None)


def _tensor(name: str) -> ValueInfoProto:
    return helper.make_tensor_value_info(name, TensorProto.FLOAT, None)


def _scalar(name: str, kind: int) -> ValueInfoProto:
    return helper.make_tensor_value_info(name, kind, [])

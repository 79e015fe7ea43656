"""From a trained network to weights and an ONNX graph, in fp32 or int8."""

import io
import warnings

import numpy as np
import onnx
import torch
from onnx import TensorProto, helper, numpy_helper
from torch import nn

from spanwise.runtime.modelfile import ModelFile
from spanwise.runtime.weights import SCALE, Weights
from spanwise.text.tokens import Inputs

QUANTISED_SIZE = 2048  # smaller matrices stay in fp32
INTEGER_PRODUCT_SIZE = 32_768  # below this, scaling the rows costs more than an int8 product saves
NARROW_TABLE_SIZE = 500_000  # a smaller table is widened at load, as scaling short rows is slow
_FIXED_LAST_AXIS = ("ids", "subwords", "words", "distances")


def weights_of(network: nn.Module, *, int8: bool) -> Weights:
    """The weights under their PyTorch names."""
    weights: Weights = {name: tensor.numpy().copy() for name, tensor in network.state_dict().items()}
    linear = {f"{name}.weight" for name, module in network.named_modules() if isinstance(module, nn.Linear)}
    return _quantised(weights, linear) if int8 else weights


def in_int8(model: ModelFile) -> ModelFile:
    """A model that was exported in fp32, as it would have been in int8."""
    traced = onnx.load_from_string(model.graph or b"")
    linear = {node.input[0] for node in traced.graph.node if node.op_type == "Transpose"}
    weights = _quantised(model.weights, linear)
    manifest = model.manifest.model_copy(update={"precision": "int8"})
    return ModelFile(manifest, weights, model.vocabularies, bind(traced, weights))


def _quantised(wide: Weights, linear: set[str]) -> Weights:
    """Each row of a matrix has its own scale.

    Processors without VNNI saturate when two 8-bit products are added, so one side of an integer product must
    take 7 bits. The weights do: a transformer's states have outliers, and lose twice as much by it.
    """
    weights = dict(wide)
    for name, weight in wide.items():
        if weight.ndim == 2 and weight.size >= QUANTISED_SIZE and "weight" in name:
            most = 63 if name in linear and weight.size >= INTEGER_PRODUCT_SIZE else 127
            scale = weights[name + SCALE] = np.abs(weight).max(axis=1, keepdims=True).clip(min=1e-12) / most
            weights[name] = np.rint(weight / scale).astype(np.int8)
    return weights


def trace(network: nn.Module, example: Inputs) -> onnx.ModelProto:
    """The network's graph, in which the weights are inputs."""
    inputs = {name: torch.from_numpy(each) for name, each in example.items()}
    file = io.BytesIO()
    with warnings.catch_warnings(), torch.no_grad():
        # The tracing exporter is deprecated, but it takes a second, and keeps LSTMs of any length whole.
        warnings.simplefilter("ignore")
        torch.onnx.export(
            network,
            (inputs, {}),
            file,  # type: ignore[arg-type]
            dynamo=False,
            export_params=False,
            do_constant_folding=False,
            opset_version=17,
            input_names=list(inputs),
            output_names=["scores"],
            dynamic_axes={
                name: {axis: f"{name}_{axis}" for axis in range(each.ndim - (name in _FIXED_LAST_AXIS))}
                for name, each in example.items()
            },
        )
    model = onnx.load_from_string(file.getvalue())
    model.graph.output[0].type.tensor_type.ClearField("shape")
    return model


def bind(traced: onnx.ModelProto, weights: Weights) -> bytes:
    """The graph with each weight as a named place, which the runtime fills from the weights file."""
    # Where two weights happen to be equal, the exporter derives one from the other.
    nodes = _Rewrite(weights).apply([node for node in traced.graph.node if node.output[0] not in weights])
    used = {name for node in nodes for name in node.input}
    places = []
    for name, weight in weights.items():
        if name in used:
            kind = helper.np_dtype_to_tensor_dtype(weight.dtype)
            place = TensorProto(
                name=name, data_type=kind, dims=weight.shape, data_location=TensorProto.EXTERNAL
            )
            place.external_data.add(key="location", value="weights.safetensors")
            places.append(place)
    inputs = [each for each in traced.graph.input if each.name not in weights]
    graph = helper.make_graph(nodes, "spanwise", inputs, traced.graph.output, places)
    model = helper.make_model(graph, opset_imports=traced.opset_import, ir_version=traced.ir_version)
    return bytes(model.SerializeToString())


class _Rewrite:
    """Makes a graph's nodes read int8 weights."""

    def __init__(self, weights: Weights) -> None:
        self.int8 = {name: weight for name, weight in weights.items() if weight.dtype == np.int8}
        self.nodes: list[onnx.NodeProto] = []

    def apply(self, nodes: list[onnx.NodeProto]) -> list[onnx.NodeProto]:
        # A linear layer is traced as MatMul(x, Transpose(weight)).
        large = {
            name
            for name, weight in self.int8.items()
            if weight.size >= INTEGER_PRODUCT_SIZE and np.abs(weight).max() <= 63
        }
        linear = {n.output[0]: n.input[0] for n in nodes if n.op_type == "Transpose" and n.input[0] in large}
        tables = {name for name, weight in self.int8.items() if weight.size >= NARROW_TABLE_SIZE}
        for node in nodes:
            if node.op_type == "Gather" and node.input[0] in tables:
                table, ids = node.input
                rows = self.add("Cast", self.add("Gather", table, ids), to=TensorProto.FLOAT)
                self.add("Mul", rows, self.add("Gather", table + SCALE, ids), output=node.output[0])
            elif node.op_type == "MatMul" and node.input[1] in linear:
                self.integer_product(node.input[0], linear[node.input[1]], node.output[0])
            elif node.output[0] not in linear:
                # Anything else, an LSTM above all, runs in fp32: ONNX Runtime widens its weights as it loads.
                inputs = [self.widened(name) if name in self.int8 else name for name in node.input]
                self.nodes.append(helper.make_node(node.op_type, inputs, node.output, domain=node.domain))
                self.nodes[-1].attribute.extend(node.attribute)
        return self.nodes

    def widened(self, weight: str) -> str:
        return self.add("Mul", self.add("Cast", weight, to=TensorProto.FLOAT), weight + SCALE)

    def integer_product(self, states: str, weight: str, output: str) -> None:
        """Each row of `states` has its own range, so a text's result does not depend on its batch."""
        least = self.add("ReduceMin", states, axes=[-1])
        spread = self.add("Sub", self.add("ReduceMax", states, axes=[-1]), least)
        scale = self.add("Div", self.add("Max", spread, self.constant(1e-12)), self.constant(255))
        steps = self.add("Div", self.add("Sub", states, least), scale)
        rows = self.add("QuantizeLinear", steps, self.constant(1), self.constant(0, np.uint8))
        columns = self.add("Transpose", weight)
        product = self.add("Cast", self.add("MatMulInteger", rows, columns), to=TensorProto.FLOAT)
        sums = self.add(
            "ReduceSum", self.add("Cast", columns, to=TensorProto.FLOAT), self.constant([0], np.int64)
        )
        whole = self.add("Add", self.add("Mul", product, scale), self.add("Mul", least, sums))
        self.add("Mul", whole, self.add("Transpose", weight + SCALE), output=output)

    def constant(self, value: float | list[int], kind: type = np.float32) -> str:
        return self.add("Constant", value=numpy_helper.from_array(np.array(value, kind)))

    def add(self, operator: str, *inputs: str, output: str = "", **attributes: object) -> str:
        output = output or f"int8/{len(self.nodes)}"
        self.nodes.append(helper.make_node(operator, inputs, [output], None, None, None, None, **attributes))
        return output

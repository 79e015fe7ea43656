"""What a model file's graph may hold: arithmetic on its inputs and on the file's own weights.

ONNX can name files, operators from other libraries, and endless loops. So before ONNX Runtime sees a graph,
its bytes are read against the few fields that our export writes, and any other field is refused.
"""

from collections.abc import Iterator, Mapping
from typing import Any

from numpy.typing import NDArray

# The standard operators that only compute with numbers: far more than our recipes use, for other encoders.
_OPERATOR_NAMES = """
    Abs Add And ArgMax ArgMin AveragePool BatchNormalization Cast CastLike Ceil Celu Clip Concat Constant
    ConstantOfShape Conv ConvTranspose Cos CumSum DequantizeLinear Div Dropout DynamicQuantizeLinear Einsum
    Elu Equal Erf Exp Expand EyeLike Flatten Floor GRU Gather GatherElements GatherND Gelu Gemm
    GlobalAveragePool GlobalMaxPool Greater GreaterOrEqual HardSigmoid HardSwish Identity If
    InstanceNormalization IsInf IsNaN LSTM LayerNormalization LeakyRelu Less LessOrEqual Log LogSoftmax MatMul
    MatMulInteger Max MaxPool Mean Min Mish Mod Mul Neg NonZero Not OneHot Or PRelu Pad Pow QuantizeLinear RNN
    Range Reciprocal ReduceL1 ReduceL2 ReduceLogSumExp ReduceMax ReduceMean ReduceMin ReduceProd ReduceSum
    ReduceSumSquare Relu Reshape Resize ReverseSequence Round ScatterElements ScatterND Selu Shape Sigmoid
    Sign Sin Size Slice Softmax Softplus Softsign Split Sqrt Squeeze Sub Sum Tanh Tile TopK Transpose Trilu
    Unsqueeze Where Xor
"""
OPERATORS = frozenset(_OPERATOR_NAMES.encode().split())

# The fields of each message of onnx.proto, by number: another message, the bytes allowed, or None for any.
_STANDARD = frozenset({b""})
_FIELDS: dict[str, dict[int, str | frozenset[bytes] | None]] = {
    "model": {1: None, 2: None, 3: None, 7: "graph", 8: "operator set"},
    "operator set": {1: _STANDARD, 2: None},
    "graph": {1: "node", 2: None, 5: "weight", 11: None, 12: None},
    "branch": {1: "node", 2: None, 12: None},
    "node": {1: None, 2: None, 3: None, 4: OPERATORS, 5: "attribute", 6: None, 7: _STANDARD},
    "attribute": {**dict.fromkeys((1, 2, 3, 4, 7, 8, 9, 20)), 5: "constant", 6: "branch"},
    "constant": dict.fromkeys((1, 2, 4, 5, 7, 8, 9, 10)),
    "weight": {1: None, 2: None, 8: None, 13: "place", 14: None},
    "place": {1: frozenset({b"location"}), 2: frozenset({b"weights.safetensors"})},
}
_DIMENSION, _NAME = 1, 8  # of a tensor
_VARINT, _BYTES, _WIDTHS = 0, 2, {1: 8, 5: 4}


class GraphError(ValueError):
    """The message names what the graph holds and may not."""


def weights_named(graph: bytes, weights: Mapping[str, NDArray[Any]]) -> list[str]:
    """Check the graph, and give the weights that it names. Any that were not handed over would be looked
    for on disk, so each must be among `weights`, once and in the same shape.
    """
    names: dict[str, None] = {}
    for tensor in _weights_in(memoryview(graph), "model"):
        given = [bytes(value) for number, value in _fields(tensor) if number == _NAME]
        shape = tuple(_varint(value, 0)[0] for number, value in _fields(tensor) if number == _DIMENSION)
        name = given[0].decode() if len(given) == 1 else None
        if name is None or name in names or name not in weights or weights[name].shape != shape:
            raise GraphError("a weight that is not in the file")
        names[name] = None
    return list(names)


def _weights_in(message: memoryview, kind: str) -> Iterator[memoryview]:
    allowed = _FIELDS[kind]
    for number, value in _fields(message):
        if number not in allowed:
            raise GraphError(f"field {number} in its {kind}")
        rule = allowed[number]
        if isinstance(rule, str):
            yield from _weights_in(value, rule)
        elif rule is not None and bytes(value) not in rule:
            raise GraphError(f"the {kind} {bytes(value[:40]).decode(errors='replace')!r}")
    if kind == "weight":
        yield message


def _fields(message: memoryview) -> Iterator[tuple[int, memoryview]]:
    """The number and the bytes of each field of a protocol buffer."""
    end = 0
    while end < len(message):
        key, start = _varint(message, end)
        if key & 7 == _VARINT:
            end = _varint(message, start)[1]
        elif key & 7 == _BYTES:
            size, start = _varint(message, start)
            end = start + size
        else:
            end = start + _WIDTHS[key & 7]
        if end > len(message):
            raise EOFError
        yield key >> 3, message[start:end]


def _varint(message: memoryview, at: int) -> tuple[int, int]:
    """The number that starts there, and where it ends."""
    if (value := message[at]) < 0x80:
        return value, at + 1
    value = 0
    for count, byte in enumerate(message[at : at + 10]):
        value |= (byte & 0x7F) << 7 * count
        if byte < 0x80:
            return value, at + count + 1
    raise EOFError

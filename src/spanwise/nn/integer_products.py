"""Products of two matrices of 8-bit integers, by the library that is fast at them on this processor."""

from functools import cache
from typing import Any

import torch
from onnx import TensorProto, helper
from torch import Tensor

from spanwise.runtime.session import import_onnxruntime

WIDE = 127  # the greatest magnitude in 8 bits


def cpu_has_vnni() -> bool:
    return bool(torch.cpu._is_vnni_supported())


def narrow_limit() -> int:
    """Give the greatest magnitude for one side of a product. Without VNNI, two wide sides would overflow."""
    return WIDE if cpu_has_vnni() else 63


def product(left: Tensor, right: Tensor, left_limit: int) -> Tensor:
    """Multiply exactly, and give fp32. Either matrix may be a transposed view."""
    if cpu_has_vnni():
        sums = torch._int_mm(left, right)
    else:  # PyTorch would take a plain loop, thirty times slower than fp32
        flipped = not left.is_contiguous(), not right.is_contiguous()
        zero = left_limit + 1  # the left side must be unsigned
        inputs = {
            "left": ((left.T if flipped[0] else left).view(torch.uint8) + zero).numpy(),
            "right": (right.T if flipped[1] else right).numpy(),
        }
        sums = torch.from_numpy(_session(*flipped, zero, torch.get_num_threads()).run(None, inputs)[0])
    return sums.view(torch.float32).copy_(sums)


@cache
def _session(flip_left: bool, flip_right: bool, zero: int, threads: int) -> Any:
    """Make a graph of one product. ONNX Runtime also transposes bytes much faster than PyTorch does."""
    nodes = [
        helper.make_node("Transpose" if flip_left else "Identity", ["left"], ["rows"]),
        helper.make_node("Transpose" if flip_right else "Identity", ["right"], ["columns"]),
        helper.make_node("MatMulInteger", ["rows", "columns", "zero"], ["sums"]),
    ]
    left, right, sums = (
        helper.make_tensor_value_info(name, kind, [None, None])
        for name, kind in (
            ("left", TensorProto.UINT8),
            ("right", TensorProto.INT8),
            ("sums", TensorProto.INT32),
        )
    )
    constants = [helper.make_tensor("zero", TensorProto.UINT8, [], [zero])]
    graph = helper.make_graph(nodes, "product", [left, right], [sums], constants)
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)], ir_version=8)
    onnxruntime = import_onnxruntime()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.enable_mem_pattern = options.enable_cpu_mem_arena = False
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")  # PyTorch needs the cores next
    return onnxruntime.InferenceSession(model.SerializeToString(), options, ["CPUExecutionProvider"])

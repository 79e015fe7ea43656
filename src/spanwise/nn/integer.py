"""A linear layer whose products, forward and backward, are of 8-bit integers."""

from typing import Any

import torch
from torch import Tensor, nn
from torch.autograd.function import once_differentiable

from spanwise.nn.integer_products import WIDE, narrow_limit, product

# Added to a small float, this leaves the nearest integer in its lowest byte, which saves a pass to round.
_ROUNDING = 1.5 * 2**23

Quantised = tuple[Tensor, Tensor]  # integers, and the scale of each row or column


class IntegerLinear(nn.Linear):
    """Shares the weights of `linear`. They and their gradients stay in fp32, and so does a traced graph."""

    def __init__(self, linear: nn.Linear) -> None:
        super().__init__(linear.in_features, linear.out_features, device="meta")
        self.weight, self.bias = linear.weight, linear.bias
        self.frozen = None if self.weight.requires_grad else _quantised(self.weight, 1, narrow_limit())

    def forward(self, input: Tensor) -> Tensor:
        if torch.jit.is_tracing():  # type: ignore[attr-defined, no-untyped-call]
            return super().forward(input)
        rows = input.reshape(-1, self.in_features)
        result: Tensor = _Product.apply(rows, self.weight, self.bias, self.frozen)  # type: ignore[no-untyped-call]
        return result.view(*input.shape[:-1], self.out_features)


class _Product(torch.autograd.Function):
    @staticmethod
    def forward(
        ctx: Any, rows: Tensor, weight: Tensor, bias: Tensor | None, frozen: Quantised | None
    ) -> Tensor:
        left, row_scales = _quantised(rows, 1, WIDE)
        right, weight_scales = frozen or _quantised(weight, 1, narrow_limit())
        ctx.save_for_backward(left, row_scales, right, weight_scales)
        result = product(left, right.T, WIDE).mul_(row_scales)
        if bias is None:
            return result.mul_(weight_scales.T)
        return torch.addcmul(bias, result, weight_scales.T, out=result)

    @staticmethod
    @once_differentiable
    def backward(ctx: Any, gradient: Tensor) -> tuple[Tensor | None, ...]:
        """The forward pass's integers serve again, once their scales are moved into the gradient."""
        left, row_scales, right, weight_scales = ctx.saved_tensors
        of_rows = of_weight = None
        if ctx.needs_input_grad[0]:
            integers, scales = _quantised(gradient * weight_scales.T, 1, WIDE)
            of_rows = product(integers, right, WIDE).mul_(scales)
        if ctx.needs_input_grad[1]:
            integers, scales = _quantised(gradient * row_scales, 0, narrow_limit())
            of_weight = product(integers.T, left, narrow_limit()).mul_(scales.T)
        return of_rows, of_weight, gradient.sum(0) if ctx.needs_input_grad[2] else None, None


def _quantised(matrix: Tensor, axis: int, limit: int) -> Quantised:
    scales = torch.maximum(matrix.amax(axis, True), -matrix.amin(axis, True)).clamp_(min=1e-30) / limit
    rounding = torch.full(matrix.shape[1:], _ROUNDING)  # with one number for all, addcmul is not vectorised
    return torch.addcmul(rounding, matrix, 1 / scales).view(torch.int32).to(torch.int8), scales

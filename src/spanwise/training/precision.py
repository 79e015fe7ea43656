"""Narrow numbers for a transformer's products: bfloat16 or 8-bit integers, where the processor has them."""

import torch
from torch import nn

from spanwise.nn.integer import IntegerLinear

INTEGER_SIZE = 250_000  # with fewer weights, rounding costs more than an integer product saves


def cpu_has_bfloat16() -> bool:
    return bool(torch.cpu._is_avx512_bf16_supported())


def cpu_has_avx2() -> bool:
    return bool(torch.cpu._is_avx2_supported())


def autocast(network: nn.Module) -> torch.autocast:
    """On a CPU, only a transformer's products are large enough to gain."""
    device = next(network.parameters()).device.type
    if device == "cuda":
        return torch.autocast("cuda", torch.bfloat16, torch.cuda.is_bf16_supported(including_emulation=False))
    large = any(map(_is_pretrained, network.modules()))
    return torch.autocast("cpu", torch.bfloat16, device == "cpu" and large and cpu_has_bfloat16())


def narrow(network: nn.Module, *, int8: bool) -> None:
    """Ready the linear layers for training: in bfloat16 if there is any, or else in int8 if allowed."""
    device = next(network.parameters()).device.type
    with autocast(network):
        in_bfloat16 = torch.is_autocast_enabled(device)
    if in_bfloat16:
        for module in network.modules():
            if isinstance(module, nn.Linear) and not module.weight.requires_grad:
                module.bfloat16()  # or it would be converted at every step
    elif int8 and device == "cpu" and cpu_has_avx2():
        for module in list(filter(_is_pretrained, network.modules())):
            for name, child in module.named_children():
                if type(child) is nn.Linear and child.weight.numel() >= INTEGER_SIZE:
                    setattr(module, name, IntegerLinear(child))


def _is_pretrained(module: nn.Module) -> bool:
    return type(module).__module__.startswith("transformers.")

"""bfloat16, where the processor has it."""

import torch
from torch import nn


def cpu_has_bfloat16() -> bool:
    return bool(torch.cpu._is_avx512_bf16_supported())


def autocast(network: nn.Module) -> torch.autocast:
    """On a CPU, only a transformer's products are large enough to gain."""
    device = next(network.parameters()).device.type
    if device == "cuda":
        return torch.autocast("cuda", torch.bfloat16, torch.cuda.is_bf16_supported(including_emulation=False))
    large = any(type(module).__module__.startswith("transformers.") for module in network.modules())
    return torch.autocast("cpu", torch.bfloat16, device == "cpu" and large and cpu_has_bfloat16())


def narrow_frozen(network: nn.Module) -> None:
    """Keep the linear layers that do not learn in bfloat16, so that they are not converted at every step."""
    with autocast(network):
        narrows = torch.is_autocast_enabled(next(network.parameters()).device.type)
    for module in network.modules():
        if narrows and isinstance(module, nn.Linear) and not module.weight.requires_grad:
            module.bfloat16()

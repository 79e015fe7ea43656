"""The optimisers and the rate schedule."""

import torch
from torch import nn

from spanwise.runtime.recipe import Training


def make_optimisers(network: nn.Module, settings: Training) -> list[torch.optim.Optimizer]:
    """One for the dense weights, and one for large tables, whose gradients are sparse."""
    tables = [module for module in network.modules() if isinstance(module, nn.Embedding)]
    sparse = [table.weight for table in tables if table.sparse]
    small = [table.weight for table in tables if not table.sparse]
    others = [weight for weight in network.parameters() if all(weight is not t.weight for t in tables)]
    table_rate = settings.embedding_rate or settings.rate
    dense_groups = [
        {"params": others, "lr": settings.rate, "peak": settings.rate, "weight_decay": settings.weight_decay},
        {"params": small, "lr": settings.rate, "peak": settings.rate, "weight_decay": 0.0},
    ]
    sparse_groups = [{"params": sparse, "lr": table_rate, "peak": table_rate}]
    if settings.optimizer == "sgd":
        return [torch.optim.SGD(dense_groups, momentum=settings.momentum), torch.optim.SGD(sparse_groups)]
    betas = (settings.momentum, 0.99)
    return [
        torch.optim.AdamW(dense_groups, betas=betas, fused=True),
        torch.optim.SparseAdam(sparse_groups, betas=betas),
    ]


def rate_factor(settings: Training, progress: float, epoch: int) -> float:
    """The share of the peak rate to use, `progress` of the way through the run."""
    rising = min(1.0, (progress + 1e-4) / settings.warmup) if settings.warmup else 1.0
    falling = {"linear": max(1 - progress, 0.0), "inverse": 1 / (1 + settings.decay * epoch), "constant": 1.0}
    return rising * falling[settings.schedule]


def clip_gradients(network: nn.Module, limit: float) -> None:
    """Clip the total norm. PyTorch's own function refuses sparse gradients."""
    gradients = []
    for weight in network.parameters():
        if weight.grad is not None and weight.grad.is_sparse:
            weight.grad = weight.grad.coalesce()
            gradients.append(weight.grad.values())
        elif weight.grad is not None:
            gradients.append(weight.grad)
    factor = (limit / (nn.utils.get_total_norm(gradients) + 1e-6)).clamp(max=1)
    for gradient in gradients:
        gradient.mul_(factor)

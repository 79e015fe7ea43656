"""The optimisers and the rate schedule."""

from collections import defaultdict

import torch
from torch import nn

from spanwise.nn.heads.globalpointer import GlobalPointerHead
from spanwise.nn.network import Network
from spanwise.nn.pos import PosNetwork
from spanwise.runtime.recipe import Training

# A new label has few weights of its own, and at a rate that keeps the old labels they barely move.
NEW_LABEL_GAIN, NEW_LABEL_RATE = 20, 2e-2  # so they learn this many times as fast, up to this rate


def learning(network: nn.Module) -> dict[str, nn.Parameter]:
    return {name: weight for name, weight in network.named_parameters() if weight.requires_grad}


def has_sparse_gradients(device: str, processes: int) -> bool:
    """Say whether a run may use them. NCCL cannot sum them, and older PyTorch has none on Apple silicon."""
    return device == "cpu" or (device == "cuda" and processes == 1)


def make_optimisers(
    network: Network | PosNetwork, settings: Training, *, sparse: bool
) -> list[torch.optim.Optimizer]:
    """Make one for large tables, and one for the rest. Unless `sparse`, make the tables' gradients dense."""
    tables = {}
    for module in network.modules():
        if isinstance(module, nn.Embedding):
            tables[module.weight] = module.sparse
            module.sparse &= sparse
    pretrained = set(network.transformer.parameters()) if network.transformer else set()
    large, dense = [], defaultdict(list)
    for weight in learning(network).values():
        if tables.get(weight):
            large.append(weight)
        else:
            rate = settings.transformer_rate if weight in pretrained else settings.rate
            dense[rate, 0.0 if weight in tables else settings.weight_decay].append(weight)
    dense_groups = [
        {"params": weights, "lr": rate, "peak": rate, "weight_decay": decay}
        for (rate, decay), weights in dense.items()
    ]
    table_rate = settings.embedding_rate or settings.rate
    table_groups = [{"params": large, "lr": table_rate, "peak": table_rate}]
    if settings.optimizer == "sgd":
        return [torch.optim.SGD(dense_groups, momentum=settings.momentum), torch.optim.SGD(table_groups)]
    betas, head = (settings.momentum, 0.99), network.head
    adam = torch.optim.AdamW(dense_groups, betas=betas, fused=True)
    if isinstance(head, GlobalPointerHead) and head.ends and head.new_ends and settings.rate < NEW_LABEL_RATE:
        for weight in head.ends.parameters():
            _hasten(adam, weight, head.new_ends, min(NEW_LABEL_GAIN, NEW_LABEL_RATE / settings.rate))
    return [adam, (torch.optim.SparseAdam if sparse else torch.optim.Adam)(table_groups, betas=betas)]


def _hasten(optimiser: torch.optim.Optimizer, weight: nn.Parameter, rows: list[int], gain: float) -> None:
    """Lengthen each step of these rows. An optimiser has one rate for a whole weight."""
    before = weight.data[rows]

    def remember(*_: object) -> None:
        before.copy_(weight.data[rows])

    def lengthen(*_: object) -> None:
        weight.data[rows] = before.lerp(weight.data[rows], gain)

    optimiser.register_step_pre_hook(remember)
    optimiser.register_step_post_hook(lengthen)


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

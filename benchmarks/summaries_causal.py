"""Fine-tune DistilGPT2 on headlines, as a fluency model for contextual matching."""

import random
from collections import Counter
from itertools import chain
from pathlib import Path

import torch
from torch import nn
from torch.nn.utils.rnn import pad_sequence
from transformers import AutoModelForCausalLM, AutoTokenizer
from transformers.pytorch_utils import Conv1D

from spanwise.summary.methods import ENCODER
from spanwise.summary.sentences import words_of
from spanwise.training.precision import narrow

LINES, BATCH_LINES, TRAINED_LAYERS = 48_000, 64, 4
RATE, WARMUP = 4e-4, 0.05
SAMPLED = 2000  # about this many pieces stand for the vocabulary in a step's softmax


def fine_tune(lines: list[str], folder: Path, count: int = LINES) -> None:
    """Train on `count` lines, written as the search reads them: in lower case, without punctuation."""
    torch.manual_seed(0)
    tokenizer = AutoTokenizer.from_pretrained(ENCODER)
    no_dropout = {"attn_pdrop": 0, "embd_pdrop": 0, "resid_pdrop": 0}
    model = AutoModelForCausalLM.from_pretrained(
        ENCODER, activation_function="gelu_pytorch_tanh", **no_dropout
    )
    model.requires_grad_(False)
    model.transformer.h[-TRAINED_LAYERS:].requires_grad_(True)
    originals = as_linear(model.transformer)
    narrow(model.transformer, int8=True)

    chosen = random.Random(0).sample(lines, count)
    texts = ["".join(f" {word.text}" for word in words_of(line.lower(), "en")) + "." for line in chosen]
    rows = sorted(([tokenizer.bos_token_id, *ids] for ids in tokenizer(texts)["input_ids"]), key=len)
    batches = [rows[start : start + BATCH_LINES] for start in range(0, len(rows), BATCH_LINES)]
    random.Random(0).shuffle(batches)
    seen = Counter(chain.from_iterable(rows))
    weights = torch.tensor([seen[piece] + 1.0 for piece in range(len(tokenizer))]) ** 0.75
    chances = (SAMPLED * weights / weights.sum()).clamp(max=1)

    learning = [weight for weight in model.parameters() if weight.requires_grad]
    optimiser = torch.optim.AdamW(learning, betas=(0.9, 0.99), fused=True)
    for step, batch in enumerate(batches):
        progress = (step + 0.5) / len(batches)
        optimiser.param_groups[0]["lr"] = RATE * min(progress / WARMUP, 1 - progress)
        ids = pad_sequence([torch.tensor(row) for row in batch], batch_first=True, padding_value=-1)
        states = model.transformer(input_ids=ids[:, :-1].clamp(min=0), use_cache=False)[0]
        real = ids[:, 1:] >= 0
        loss = sampled_loss(states[real], ids[:, 1:][real], model.lm_head.weight, chances)
        optimiser.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(learning, 1.0)
        optimiser.step()
        if step % 25 == 0:
            print(f"step {step} of {len(batches)}, loss {loss.item():.2f}", flush=True)

    for name, original in originals.items():
        original.weight.data = model.transformer.get_submodule(name).weight.data.T.float().contiguous()
        model.transformer.set_submodule(name, original)
    tokenizer.save_pretrained(folder)
    model.float().save_pretrained(folder)


def as_linear(model: nn.Module) -> dict[str, Conv1D]:
    """Swap GPT-2's transposed layers for linear ones, which can train in integers. Give the originals."""
    originals = {name: module for name, module in model.named_modules() if isinstance(module, Conv1D)}
    for name, original in originals.items():
        linear = nn.Linear(*original.weight.shape, device="meta")
        linear.weight = nn.Parameter(original.weight.data.T.contiguous(), original.weight.requires_grad)
        linear.bias = original.bias
        model.set_submodule(name, linear)
    return originals


def sampled_loss(states, targets, table, chances):
    """Estimate the cross-entropy. A drawn piece counts for 1 / chance of them in the denominator."""
    [drawn] = (torch.rand(len(chances)) < chances).nonzero(as_tuple=True)
    others = (states @ table[drawn].T - chances[drawn].log()).masked_fill(drawn == targets[:, None], -1e4)
    return nn.functional.softplus(others.logsumexp(dim=1) - (states * table[targets]).sum(dim=1)).mean()

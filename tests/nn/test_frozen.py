"""The cache of frozen layers, against the whole encoder."""

import copy

import pytest
import torch
from transformers import AutoConfig, AutoModel

from spanwise.nn import frozen
from spanwise.nn.transformer import Transformer

SIZES = {"hidden_size": 32, "intermediate_size": 32, "num_attention_heads": 2, "num_hidden_layers": 3}
ROWS = [[5, 6, 7, 8, 9, 10, 11], [9, 8, 7], [4, 4, 5, 6]]


def encoder(kind, **options):
    torch.manual_seed(0)
    config = AutoConfig.for_model(
        kind, vocab_size=20, pad_token_id=0, initializer_range=0.2, **SIZES, **options
    )
    return Transformer(AutoModel.from_config(config, attn_implementation="eager"), trained=1).eval()


def through(transformer, rows):
    """Give each row's first three states, and the gradient of a weight that learns."""
    longest = max(map(len, rows))
    subwords = torch.tensor(
        [[[piece, 0, 1] for piece in row] + [[0, 0, 0]] * (longest - len(row)) for row in rows]
    )
    states = transformer(subwords, torch.arange(3).expand(len(rows), -1))
    first = next(weight for weight in transformer.parameters() if weight.requires_grad)
    return states, torch.autograd.grad(states[..., 0].sum(), first)[0]


@pytest.mark.parametrize("kind", ["bert", "roberta", "distilbert", "electra"])
@pytest.mark.parametrize("room", [frozen.MOST_BYTES, 800])
def test_states_and_gradients_are_the_whole_encoders(kind, room, monkeypatch):
    monkeypatch.setattr(frozen, "MOST_BYTES", room)
    whole = encoder(kind)
    cached = copy.deepcopy(whole)
    cached.cache_frozen_layers()
    assert cached.cache
    for rows in (ROWS[:2], ROWS[1:], ROWS[::-1]):
        for ours, theirs in zip(through(cached, rows), through(whole, rows), strict=True):
            assert (ours - theirs).norm() < 0.01 * theirs.norm()
    assert cached.state_dict().keys() == whole.state_dict().keys()


def test_frozen_layers_read_a_row_once():
    transformer, read = encoder("bert"), []
    transformer.cache_frozen_layers()
    lowest = transformer.model.encoder.layer[0]
    lowest.register_forward_pre_hook(lambda _, arguments: read.append(len(arguments[0])))
    for rows in (ROWS[:2], ROWS, ROWS[::-1]):
        through(transformer, rows)
    assert read == [2, 1]


def test_an_encoder_whose_layers_go_by_their_number_is_not_cached():
    transformer = encoder("deberta-v2", conv_kernel_size=3)  # it adds a convolution to layer 0
    transformer.cache_frozen_layers()
    assert transformer.cache is None

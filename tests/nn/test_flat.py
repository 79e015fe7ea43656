"""FLAT's table form against the plain form, which builds a vector for every pair of items."""

import torch

from spanwise.nn.encoders.flat import Attention, RelativePositions
from spanwise.runtime.lattice import Lattice
from spanwise.runtime.recipe import Recipe

WORDS = ["南京", "南京市", "市长", "长江", "长江大桥", "大桥"]
SIZE, HEADS = 8, 2


def wave(distance):
    angles = distance * 10000 ** (-torch.arange(SIZE // 2) / (SIZE / 2 - 1))
    return torch.cat([angles.sin(), angles.cos()])


@torch.no_grad()
def test_attention_equals_the_plain_form():
    torch.manual_seed(0)
    texts = ["南京市长江大桥", "过长江", "好"]
    lattice = Lattice(Recipe(task="entities", lang="zh"), {"words": WORDS, "classes": [1] * 6, "learned": 6})
    inputs = {name: torch.from_numpy(each) for name, each in lattice.inputs(texts).items()}
    positions, attention = RelativePositions(SIZE, 16), Attention(SIZE, HEADS)
    attention.u.normal_()
    attention.v.normal_()
    states = torch.randn(*inputs["present"].shape, SIZE)
    bias = -1e4 * (1 - inputs["present"][:, None, None])
    ours = attention(states, positions(inputs["distances"]), inputs["pairs"], bias)

    for row, text in enumerate(texts):
        words = [WORDS[number - 1] for number in inputs["words"][row, :, 0] if number]
        assert sorted(words) == sorted(word for word in WORDS if word in text)
        items = [(i, i) for i in range(len(text))] + [
            (text.find(w), text.find(w) + len(w) - 1) for w in words
        ]
        joined = [
            [torch.cat([wave(a - b) for a in left for b in right]) for right in items] for left in items
        ]
        relations = attention.relate(positions.fuse(torch.stack([*map(torch.stack, joined)])).relu())
        relations = relations.view(len(items), len(items), HEADS, -1)
        present = inputs["present"][row].bool()
        queries, keys, values = (
            attention.project(states[row, present]).view(len(items), 3, HEADS, -1).unbind(1)
        )
        scores = torch.einsum("ihd,jhd->hij", queries + attention.u[:, 0], keys)
        scores += torch.einsum("ihd,ijhd->hij", queries + attention.v[:, 0], relations)
        expected = torch.einsum("hij,jhd->ihd", scores.softmax(dim=2), values).flatten(1)
        torch.testing.assert_close(ours[row, present], expected)

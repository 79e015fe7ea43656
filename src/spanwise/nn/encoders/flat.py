"""The flat-lattice Transformer (Li et al. 2020): units and matched words attend to each other."""

import torch
from torch import Tensor, nn

from spanwise.nn.dropout import Dropout
from spanwise.runtime.recipe import Recipe

MASKED = -1e4


class FlatEncoder(nn.Module):
    def __init__(self, recipe: Recipe, inputs: int, *, words: int, classes: int) -> None:
        super().__init__()
        settings, vector = recipe.encoder, max(recipe.embeddings.lattice.size, 1)
        self.size = settings.size
        self.words = nn.Embedding(words + 1, vector, sparse=True)
        self.classes = nn.Embedding(classes + 1, vector)
        for table in (self.words, self.classes):
            nn.init.normal_(table.weight, std=vector**-0.5)
        self.word_dropout = Dropout(recipe.embeddings.dropout)
        self.from_units, self.from_words = nn.Linear(inputs, self.size), nn.Linear(vector, self.size)
        self.positions = RelativePositions(self.size, recipe.text.window)
        self.blocks = nn.ModuleList(
            Block(self.size, settings.heads, settings.dropout / 2) for _ in range(settings.layers)
        )
        self.dropout = Dropout(settings.dropout)

    def forward(self, vectors: Tensor, lattice: dict[str, Tensor]) -> Tensor:
        """Vectors (batch, length, inputs), and the inputs that `Lattice` describes."""
        words = self.words(lattice["words"][:, :, 0]) + self.classes(lattice["words"][:, :, 1])
        states = torch.cat([self.from_units(vectors), self.from_words(self.word_dropout(words))], dim=1)
        relations = self.positions(lattice["distances"])
        bias = MASKED * (1 - lattice["present"][:, None, None, :])
        for block in self.blocks:
            states = block(states, relations, lattice["pairs"], bias)
        units: Tensor = self.dropout(states[:, : vectors.shape[1]])
        return units


class RelativePositions(nn.Module):
    """R = ReLU(W [P(d1); P(d2); P(d3); P(d4)] + b), which is a sum of four tables, one for each distance."""

    waves: Tensor

    def __init__(self, size: int, reach: int) -> None:
        super().__init__()
        self.reach = reach
        angles = torch.arange(-reach, reach + 1)[:, None] * 10000 ** (
            -torch.arange(size // 2) / (size // 2 - 1)
        )
        self.register_buffer("waves", torch.cat([angles.sin(), angles.cos()], dim=1), persistent=False)
        self.fuse = nn.Linear(4 * size, size)

    def forward(self, distances: Tensor) -> Tensor:
        """(kinds, 4) -> (kinds, size)"""
        total: Tensor = self.fuse.bias
        for number, weight in enumerate(self.fuse.weight.chunk(4, dim=1)):
            total = total + (self.waves @ weight.t()).index_select(0, distances[:, number] + self.reach)
        return total.relu()


class Attention(nn.Module):
    """A_ij = (q_i + u) . k_j + (q_i + v) . r_ij, unscaled. r is never built for each pair: each query is
    scored against each kind of pair, and those numbers are gathered.
    """

    def __init__(self, size: int, heads: int) -> None:
        super().__init__()
        self.heads = heads
        self.project = nn.Linear(size, 3 * size)
        self.relate = nn.Linear(size, size)
        self.u, self.v = (nn.Parameter(torch.zeros(heads, 1, size // heads)) for _ in range(2))

    def forward(self, states: Tensor, relations: Tensor, pairs: Tensor, bias: Tensor) -> Tensor:
        batch, items = states.shape[0], states.shape[1]
        projected = self.project(states).reshape(batch, items, 3 * self.heads, -1).transpose(1, 2)
        queries, keys, values = projected.chunk(3, dim=1)  # (batch, heads, items, size)
        kinds = self.relate(relations).reshape(relations.shape[0], self.heads, -1).permute(1, 2, 0)
        by_position = ((queries + self.v) @ kinds).gather(3, pairs[:, None].expand(-1, self.heads, -1, -1))
        scores = (queries + self.u) @ keys.transpose(2, 3) + by_position + bias
        mixed: Tensor = scores.softmax(dim=3) @ values
        return mixed.transpose(1, 2).flatten(2)


class Block(nn.Module):
    def __init__(self, size: int, heads: int, dropout: float) -> None:
        super().__init__()
        self.attention = Attention(size, heads)
        self.feed = nn.Sequential(
            nn.Linear(size, 3 * size),
            nn.ReLU(),
            Dropout(dropout),
            nn.Linear(3 * size, size),
            Dropout(dropout),
        )
        self.norms = nn.ModuleList(nn.LayerNorm(size) for _ in range(2))

    def forward(self, states: Tensor, relations: Tensor, pairs: Tensor, bias: Tensor) -> Tensor:
        states = self.norms[0](states + self.attention(states, relations, pairs, bias))
        result: Tensor = self.norms[1](states + self.feed(states))
        return result

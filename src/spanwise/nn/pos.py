"""The network for parts of speech. `tags/reference.py` has its formula."""

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, embedding_bag, pad

from spanwise.nn.dropout import Dropout
from spanwise.runtime.chain import Floats
from spanwise.runtime.recipe import Recipe
from spanwise.tags.tagger import WINDOW
from spanwise.text.tokens import Ints

SMOOTHING = 0.05


class WordHead(nn.Module):
    def __init__(self, inputs: int, labels: int) -> None:
        super().__init__()
        self.emit = nn.Linear(inputs, labels)

    def loss(self, scores: Tensor, lengths: Tensor, spans: Ints, chances: Floats) -> Tensor:
        row, place, _, label = torch.from_numpy(spans).to(scores.device).T
        return cross_entropy(scores[row, place].float(), label, reduction="sum", label_smoothing=SMOOTHING)


class PosNetwork(nn.Module):
    """`vectors` are pretrained, with zeros in row 0. They stay as they are, and their projection learns."""

    transformer = None

    def __init__(self, recipe: Recipe, rows: int, labels: int, vectors: Floats) -> None:
        super().__init__()
        size, hidden = recipe.embeddings.units.size, recipe.encoder.size
        self.table = nn.Embedding(rows, size, padding_idx=0, sparse=True)
        self.table.weight.data *= 0.05
        self.vectors = nn.Parameter(torch.from_numpy(vectors), requires_grad=False)
        self.projection = nn.Linear(vectors.shape[1], size, bias=False)
        widths = [size] + [hidden] * (recipe.encoder.layers - 1)
        self.layers = nn.ModuleList(nn.Linear(WINDOW * width, hidden) for width in widths)
        self.head = WordHead(hidden, labels)
        self.input_dropout, self.dropout = Dropout(recipe.embeddings.dropout), Dropout(recipe.encoder.dropout)

    def forward(self, inputs: dict[str, Tensor]) -> Tensor:
        """Score each label at each place: (batch, length, labels).

        `rows` are the distinct rows of the table in use, and `ids`, (batch, length, columns), number those.
        `vectors` and `is_word` are (batch, length). A place with no word parts two passages.
        """
        ids, is_word = inputs["ids"], inputs["is_word"][:, :, None].float()
        states = embedding_bag(ids.flatten(0, 1), self.table(inputs["rows"]), mode="sum")
        states = states.unflatten(0, ids.shape[:2]) + self.projection(self.vectors[inputs["vectors"]])
        states = self.input_dropout(states) * is_word
        for number, layer in enumerate(self.layers):
            edged = pad(states, (0, 0, 1, 1))
            windows = torch.cat([edged[:, :-2], states, edged[:, 2:]], dim=2)
            change = self.dropout(layer(windows).relu()) * is_word
            states = states + change if number else change
        scores: Tensor = self.head.emit(states)
        return scores

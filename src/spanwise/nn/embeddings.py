"""Ids to vectors."""

import math

import torch
from torch import Tensor, nn

from spanwise.nn.dropout import Dropout
from spanwise.nn.encoders.lstm import BiLSTM
from spanwise.runtime import recipe

SPARSE_ROWS = 2000  # a batch touches few rows of a larger table, so only those are updated


class Embeddings(nn.Module):
    """Each column's vector, side by side. `tables` gives each feature's rows and columns, in column order."""

    def __init__(self, settings: recipe.Embeddings, tables: dict[str, tuple[int, int]]) -> None:
        super().__init__()
        self.columns = {name: columns for name, (_, columns) in tables.items()}
        self.tables = nn.ModuleDict()
        self.size = 0
        for name, (rows, columns) in tables.items():
            size = getattr(settings, name).size
            table = self.tables[name] = nn.Embedding(rows, size, sparse=rows > SPARSE_ROWS)
            bound = initial_bound(settings.init, rows, size)
            nn.init.uniform_(table.weight, -bound, bound)
            if name == "spelling":
                self.speller = Speller(size, settings.spelling.hidden)
                self.size += 2 * settings.spelling.hidden
            else:
                self.size += size if name == "affixes" else size * columns
        self.dropout = Dropout(settings.dropout)

    def forward(self, ids: Tensor) -> Tensor:
        """(batch, length, columns) -> (batch, length, size)"""
        parts = []
        for name, columns in zip(self.columns, ids.split(list(self.columns.values()), dim=2), strict=True):
            table = self.tables[name]
            if name == "spelling":
                parts.append(self.speller(table, columns))
            else:
                parts.append(table(columns).sum(dim=2) if name == "affixes" else table(columns).flatten(2))
        vectors: Tensor = self.dropout(torch.cat(parts, dim=2))
        return vectors


class Speller(nn.Module):
    """The two final states of an LSTM over a token's characters (Lample et al. 2016)."""

    def __init__(self, inputs: int, hidden: int) -> None:
        super().__init__()
        self.lstm = BiLSTM(inputs, hidden)

    def forward(self, table: nn.Module, letters: Tensor) -> Tensor:
        """(batch, length, letters), with 0 after a token's end -> (batch, length, 2 * hidden)"""
        tokens = letters.flatten(0, 1)
        if torch.jit.is_tracing():  # type: ignore[attr-defined, no-untyped-call]
            states = self._read(table, tokens)
        else:  # most tokens of a batch are repeats
            distinct, places = tokens.unique(dim=0, return_inverse=True)
            states = self._read(table, distinct).index_select(0, places)
        return states.reshape(letters.shape[0], letters.shape[1], -1)

    def _read(self, table: nn.Module, tokens: Tensor) -> Tensor:
        lengths = (tokens > 0).sum(dim=1).clamp(min=1)
        onward, back = self.lstm(table(tokens[:, : lengths.max()]), lengths).chunk(2, dim=2)
        last = torch.arange(onward.shape[0], device=tokens.device) * onward.shape[1] + lengths - 1
        return torch.cat([onward.flatten(0, 1).index_select(0, last), back[:, 0]], dim=1)


def initial_bound(init: str, rows: int, size: int) -> float:
    """A table starts uniform within plus or minus this."""
    bounds = {
        "xavier": math.sqrt(6 / (rows + size)),
        "lecun": math.sqrt(3 / size),
        "word2vec": 0.5 / size,
        "fasttext": 1 / size,
    }
    return bounds[init]

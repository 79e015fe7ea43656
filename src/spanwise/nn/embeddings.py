"""Ids to vectors."""

import math

import torch
from torch import Tensor, nn
from torch.nn.functional import pad

from spanwise.nn.encoders.recurrent import Bidirectional
from spanwise.nn.indexing import pick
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
                self.speller = Speller(settings.spelling)
                self.size += self.speller.size
            else:
                self.size += size if name == "affixes" else size * columns

    def forward(self, ids: Tensor) -> list[Tensor]:
        """(batch, length, columns) -> each table's (batch, length, its size)"""
        parts = []
        for name, columns in zip(self.columns, ids.split(list(self.columns.values()), dim=2), strict=True):
            table = self.tables[name]
            if name == "spelling":
                parts.append(self.speller(table, columns))
            else:
                parts.append(table(columns).sum(dim=2) if name == "affixes" else table(columns).flatten(2))
        return parts


class Speller(nn.Module):
    """A token's characters, as an LSTM's two final states (Lample et al. 2016) or as the maximum of a
    convolution of width 3 (Ma and Hovy 2016).
    """

    def __init__(self, settings: recipe.Spelling) -> None:
        super().__init__()
        recurrent = settings.type == "lstm"
        self.lstm = Bidirectional(nn.LSTM, settings.size, settings.hidden) if recurrent else None
        self.filters = None if recurrent else nn.Linear(3 * settings.size, settings.hidden)
        self.size = settings.hidden * (1 + recurrent)

    def forward(self, table: nn.Module, letters: Tensor) -> Tensor:
        """(batch, length, letters), with 0 after a token's end -> (batch, length, size)"""
        tokens = letters.flatten(0, 1)
        if torch.jit.is_tracing():  # type: ignore[attr-defined, no-untyped-call]
            states = self._read(table, tokens)
        else:  # most tokens of a batch are repeats
            distinct, places = tokens.unique(dim=0, return_inverse=True)
            states = self._read(table, distinct).index_select(0, places)
        return states.reshape(letters.shape[0], letters.shape[1], -1)

    def _read(self, table: nn.Module, tokens: Tensor) -> Tensor:
        lengths = (tokens > 0).sum(dim=1).clamp(min=1)
        tokens = tokens[:, : lengths.max()]
        if self.filters is not None:
            real = (tokens > 0)[:, :, None]
            padded = pad(table(tokens) * real, (0, 0, 1, 1))
            filtered = self.filters(torch.cat([padded[:, :-2], padded[:, 1:-1], padded[:, 2:]], dim=2))
            return torch.where(real, filtered.tanh(), -1).max(dim=1).values
        assert self.lstm is not None
        onward, back = self.lstm(table(tokens), lengths).chunk(2, dim=2)
        last = torch.arange(onward.shape[0], device=tokens.device) * onward.shape[1] + lengths - 1
        return torch.cat([pick(onward, last[:, None])[:, 0], back[:, 0]], dim=1)


def initial_bound(init: str, rows: int, size: int) -> float:
    """A table starts uniform within plus or minus this."""
    bounds = {
        "xavier": math.sqrt(6 / (rows + size)),
        "lecun": math.sqrt(3 / size),
        "word2vec": 0.5 / size,
        "fasttext": 1 / size,
    }
    return bounds[init]

"""A recipe's network."""

from torch import Tensor, nn

from spanwise.nn.embeddings import Embeddings
from spanwise.nn.encoders.dense import DenseEncoder
from spanwise.nn.encoders.lstm import LstmEncoder
from spanwise.nn.encoders.pcnn import PcnnEncoder
from spanwise.nn.heads.gaps import GapsHead
from spanwise.nn.heads.globalpointer import GlobalPointerHead
from spanwise.nn.heads.tags import CrfHead, SoftmaxHead
from spanwise.runtime.recipe import Recipe
from spanwise.runtime.tags import TagSet

Encoder = LstmEncoder | DenseEncoder | PcnnEncoder
_ENCODERS: dict[str, type[Encoder]] = {"lstm": LstmEncoder, "dense": DenseEncoder, "pcnn": PcnnEncoder}


class Network(nn.Module):
    head: GlobalPointerHead | SoftmaxHead | GapsHead

    def __init__(self, recipe: Recipe, tables: dict[str, tuple[int, int]], labels: int) -> None:
        super().__init__()
        self.embeddings = Embeddings(recipe.embeddings, tables)
        self.encoder = _ENCODERS[recipe.encoder.type](recipe.encoder, self.embeddings.size)
        if recipe.head.type == "globalpointer":
            width = recipe.head.max_width or recipe.text.window
            self.head = GlobalPointerHead(recipe.head, self.encoder.size, labels, width)
        elif recipe.head.type == "gaps":
            self.head = GapsHead(self.encoder.size)
        else:
            head = CrfHead if recipe.head.type == "crf" else SoftmaxHead
            self.head = head(TagSet.of(recipe, labels), self.encoder.size)

    def forward(self, ids: Tensor, lengths: Tensor) -> Tensor:
        """Ids (batch, length, columns) and lengths (batch,) to the head's scores."""
        scores: Tensor = self.head(self.encoder(self.embeddings(ids), lengths))
        return scores

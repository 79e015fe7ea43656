"""A recipe's network."""

from typing import TYPE_CHECKING

import torch
from torch import Tensor, nn

from spanwise.nn.dropout import Dropout
from spanwise.nn.embeddings import Embeddings
from spanwise.nn.encoders.dense import DenseEncoder
from spanwise.nn.encoders.flat import FlatEncoder
from spanwise.nn.encoders.idcnn import IdcnnEncoder
from spanwise.nn.encoders.pcnn import PcnnEncoder
from spanwise.nn.encoders.recurrent import RecurrentEncoder
from spanwise.nn.heads.gaps import GapsHead
from spanwise.nn.heads.globalpointer import GlobalPointerHead
from spanwise.nn.heads.tags import CrfHead, SoftmaxHead
from spanwise.runtime.features import Features
from spanwise.runtime.recipe import Recipe
from spanwise.runtime.tags import TagSet

if TYPE_CHECKING:
    from spanwise.nn.transformer import Transformer

Encoder = RecurrentEncoder | DenseEncoder | PcnnEncoder | IdcnnEncoder
_ENCODERS: dict[str, type[Encoder]] = {
    "lstm": RecurrentEncoder,
    "gru": RecurrentEncoder,
    "dense": DenseEncoder,
    "none": DenseEncoder,
    "pcnn": PcnnEncoder,
    "idcnn": IdcnnEncoder,
}


class Network(nn.Module):
    encoder: Encoder | FlatEncoder
    head: GlobalPointerHead | SoftmaxHead | GapsHead

    def __init__(
        self, recipe: Recipe, features: Features, labels: int, transformer: "Transformer | None"
    ) -> None:
        super().__init__()
        self.embeddings = Embeddings(recipe.embeddings, features.tables)
        self.transformer = transformer
        self.dropout = Dropout(recipe.embeddings.dropout)
        size = self.embeddings.size + getattr(transformer, "size", 0)
        if lattice := features.lattice:
            self.encoder = FlatEncoder(recipe, size, words=lattice.learned, classes=lattice.classes)
        else:
            self.encoder = _ENCODERS[recipe.encoder.type](recipe.encoder, size)
        if recipe.head.type == "globalpointer":
            width = recipe.head.max_width or recipe.text.window
            self.head = GlobalPointerHead(recipe.head, self.encoder.size, labels, width)
        elif recipe.head.type == "gaps":
            self.head = GapsHead(self.encoder.size)
        else:
            head = CrfHead if recipe.head.type == "crf" else SoftmaxHead
            self.head = head(TagSet.of(recipe, labels), self.encoder.size)

    def forward(self, inputs: dict[str, Tensor]) -> Tensor:
        """What `Features.inputs` gives, to the head's scores."""
        parts = self.embeddings(inputs["ids"]) if "ids" in inputs else []
        if self.transformer is not None:
            parts.append(self.transformer(inputs["subwords"], inputs["firsts"]))
        context = inputs if isinstance(self.encoder, FlatEncoder) else inputs["lengths"]
        scores: Tensor = self.head(self.encoder(self.dropout(torch.cat(parts, dim=2)), context))
        return scores

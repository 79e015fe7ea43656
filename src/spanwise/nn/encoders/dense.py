"""Dense layers at each position, or none at all. Any context comes from the embeddings."""

from torch import Tensor, nn

from spanwise.nn.dropout import Dropout
from spanwise.runtime import recipe


class DenseEncoder(nn.Module):
    def __init__(self, settings: recipe.Encoder, inputs: int) -> None:
        super().__init__()
        sizes = [] if settings.type == "none" else [inputs] + [settings.size] * (settings.layers - 1)
        self.size = settings.size if sizes else inputs
        self.layers = nn.ModuleList(nn.Linear(size, self.size) for size in sizes)
        self.dropout = Dropout(settings.dropout)

    def forward(self, states: Tensor, lengths: Tensor) -> Tensor:
        for layer in self.layers:
            states = self.dropout(layer(states).relu())
        return states

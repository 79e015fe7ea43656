"""Dense layers at each position. All context comes from the embeddings' offsets."""

from torch import Tensor, nn

from spanwise.nn.dropout import Dropout
from spanwise.runtime import recipe


class DenseEncoder(nn.Module):
    def __init__(self, settings: recipe.Encoder, inputs: int) -> None:
        super().__init__()
        self.size = settings.size
        sizes = [inputs] + [self.size] * (settings.layers - 1)
        self.layers = nn.ModuleList(nn.Linear(size, self.size) for size in sizes)
        self.dropout = Dropout(settings.dropout)

    def forward(self, states: Tensor, lengths: Tensor) -> Tensor:
        for layer in self.layers:
            states = self.dropout(layer(states).relu())
        return states

"""How alike a summary is to its source, by the vectors of a sentence-embedding model."""

from collections.abc import Sequence
from typing import Any

import torch
from transformers import AutoConfig, AutoModel, AutoTokenizer

from spanwise.errors import SpanwiseError
from spanwise.runtime.hub import loading
from spanwise.summary.match.models import Vectors, unit

MOST_PIECES = 512  # of a sentence, whose 120 words at most very seldom have more


class SentenceVectors:
    """A text's vector is the mean of an encoder's last states, as in Sentence-BERT."""

    def __init__(self, name: str) -> None:
        with loading(name, "with --sentence-model FOLDER"):
            config = AutoConfig.from_pretrained(name)
            self._tokenizer: Any = AutoTokenizer.from_pretrained(name)
            if config.is_encoder_decoder or self._tokenizer.pad_token is None:
                raise SpanwiseError(
                    f"{name} is not a sentence encoder. Choose one such as "
                    "sentence-transformers/all-MiniLM-L6-v2."
                )
            self._model = AutoModel.from_pretrained(name, config=config, dtype=torch.float32).eval()
        self._most_pieces = min(self._tokenizer.model_max_length, MOST_PIECES)

    def __call__(self, source: str, summaries: Sequence[str]) -> Vectors:
        """Give each summary's cosine with the source."""
        # The source is read apart, or every summary would be padded to its length.
        cosines: Vectors = self._vectors(summaries) @ self._vectors([source])[0]
        return cosines

    @torch.inference_mode()
    def _vectors(self, texts: Sequence[str]) -> Vectors:
        texts = [text.encode(errors="replace").decode() for text in texts]  # a tokenizer refuses a surrogate
        inputs = self._tokenizer(
            texts, padding=True, truncation=True, max_length=self._most_pieces, return_tensors="pt"
        )
        states = self._model(**inputs)[0] * inputs["attention_mask"][:, :, None]
        return unit(states.sum(dim=1).numpy())

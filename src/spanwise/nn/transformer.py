"""A Hugging Face encoder as embeddings."""

import json
import re
from typing import Any

import torch
from torch import Tensor, nn
from transformers import AutoConfig, AutoModel, AutoTokenizer

from spanwise.errors import SpanwiseError
from spanwise.nn.dropout import Dropout
from spanwise.nn.frozen import FrozenCache
from spanwise.nn.indexing import pick
from spanwise.runtime import recipe
from spanwise.runtime.hub import loading

MOST_LAYERS = 256
_NAMES_CODE = re.compile("^_|auto_map|implementation|quantization")


class Transformer(nn.Module):
    """A unit's vector is the last layer's state at its first piece."""

    def __init__(self, model: Any, trained: int = 0) -> None:
        """Only the top `trained` layers learn, or with 0 the whole encoder, its table of pieces too."""
        super().__init__()
        if getattr(model, "pooler", None) is not None:
            model.pooler = None
        self.model, self.size = model, model.config.hidden_size
        self.typed = getattr(model.config, "type_vocab_size", 0) > 1
        self.slides = any(getattr(model.config, name, None) for name in ("sliding_window", "local_attention"))
        model.get_input_embeddings().requires_grad_(not trained)
        depth = model.config.num_hidden_layers
        stacks = [
            name
            for name, each in model.named_modules()
            if isinstance(each, nn.ModuleList) and len(each) == depth
        ]
        # The path of the list of layers, if some of them are frozen.
        self.stack, self.trained = stacks[0] if stacks and 0 < trained < depth else None, trained
        self.cache: FrozenCache | None = None
        if self.stack:
            model.requires_grad_(False)
            model.get_submodule(self.stack)[-trained:].requires_grad_(True)
        for module in list(model.modules()):
            learns = any(weight.requires_grad for weight in module.parameters())
            for name, child in module.named_children():
                if isinstance(child, nn.Dropout):
                    setattr(module, name, _cheaper(child, learns))

    @classmethod
    def blank(cls, stored: dict[str, Any], settings: recipe.Transformer) -> "Transformer":
        """With the stored shape, for weights that come from a model file, which may name no code to run."""
        shape = {key: value for key, value in stored["config"].items() if not _NAMES_CODE.search(key)}
        config = AutoConfig.for_model(**shape)
        if config.num_hidden_layers > MOST_LAYERS:
            raise ValueError("too many layers")
        model = AutoModel.from_config(config, attn_implementation="eager", trust_remote_code=False)
        return cls(model, settings.trained)

    def cache_frozen_layers(self) -> None:
        """Keep the frozen layers' output from now on, if the encoder allows. Call this before narrowing."""
        if not self.stack:
            return
        owner, _, name = self.stack.rpartition(".")
        cache = FrozenCache(self._states, self.model.get_submodule(owner), name, self.trained)
        probe = torch.tensor([[[piece, 0, 1] for piece in range(5, 10)]])
        self.eval()
        self.cache = cache if cache.is_sound(probe) else None

    def forward(self, subwords: Tensor, firsts: Tensor) -> Tensor:
        """(batch, pieces, 3) and (batch, length) -> (batch, length, size)"""
        states = (self.cache or self._states)(subwords)
        return pick(
            states, firsts + torch.arange(firsts.shape[0], device=firsts.device)[:, None] * states.shape[1]
        )

    def _states(self, subwords: Tensor) -> Tensor:
        states: Tensor = self.outputs(subwords)[0]
        return states

    def outputs(self, subwords: Tensor) -> Any:
        """Run the Hugging Face model on (batch, pieces, 3), and give what it returns."""
        options = {"token_type_ids": subwords[:, :, 1]} if self.typed else {}
        # The exported graph reads one window at a time, so it has no padding to mask. But given no mask,
        # transformers leaves out a sliding window that is wider than the short input which is traced.
        if self.slides or not torch.jit.is_tracing():  # type: ignore[attr-defined, no-untyped-call]
            options["attention_mask"] = subwords[:, :, 2]
        return self.model(input_ids=subwords[:, :, 0], **options)


def _cheaper(dropout: nn.Dropout, learns: bool) -> Dropout:
    replacement = Dropout(dropout.p * learns)
    # Attention reads `p`, and would draw PyTorch's slow dropout for every pair of positions.
    replacement.p = 0.0  # type: ignore[assignment]
    return replacement


def pretrained(settings: recipe.Transformer) -> tuple[Transformer, dict[str, Any]]:
    """The encoder of that name or folder, and what a model file must store of it beside its weights."""
    with loading(str(settings.name), "with --set embeddings.transformer.name=FOLDER"):
        config = AutoConfig.from_pretrained(str(settings.name))
        config.num_hidden_layers = min(settings.layers or config.num_hidden_layers, config.num_hidden_layers)
        tokenizer: Any = AutoTokenizer.from_pretrained(str(settings.name))
        model = AutoModel.from_pretrained(str(settings.name), config=config, attn_implementation="eager")
    return Transformer(model.float(), settings.trained), stored_with(str(settings.name), config, tokenizer)


def stored_with(name: str, config: Any, tokenizer: Any) -> dict[str, Any]:
    if config.is_encoder_decoder or not tokenizer.is_fast:
        raise SpanwiseError(f"{name} is not an encoder with a fast tokenizer. Choose one such as BERT.")
    shape = {
        key: value
        for key, value in json.loads(config.to_json_string(use_diff=False)).items()
        if key != "_name_or_path"
    }
    return {
        "config": shape,
        "tokenizer": tokenizer.backend_tokenizer.to_str(),
        "unknown": tokenizer.unk_token_id or 0,
        # RoBERTa's first two positions are not for text.
        "positions": min(tokenizer.model_max_length, getattr(config, "max_position_embeddings", 514) - 2),
    }

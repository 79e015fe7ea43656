"""A Hugging Face encoder as embeddings."""

import json
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import torch
from torch import Tensor, nn
from transformers import AutoConfig, AutoModel, AutoTokenizer
from transformers.utils import logging

from spanwise.errors import SpanwiseError
from spanwise.nn.dropout import Dropout
from spanwise.nn.indexing import pick
from spanwise.runtime import recipe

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
        stacks = [each for each in model.modules() if isinstance(each, nn.ModuleList) and len(each) == depth]
        if stacks and 0 < trained < depth:
            model.requires_grad_(False)
            stacks[0][-trained:].requires_grad_(True)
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

    def forward(self, subwords: Tensor, firsts: Tensor) -> Tensor:
        """(batch, pieces, 3) and (batch, length) -> (batch, length, size)"""
        states = self.outputs(subwords)[0]
        return pick(
            states, firsts + torch.arange(firsts.shape[0], device=firsts.device)[:, None] * states.shape[1]
        )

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


@contextmanager
def loading(name: str, how_to_name: str) -> Iterator[None]:
    """Load quietly: transformers would list every weight of the layers and heads that are left out."""
    verbosity, had_bar = logging.get_verbosity(), logging.is_progress_bar_enabled()
    logging.set_verbosity_error()
    if not sys.stderr.isatty():
        logging.disable_progress_bar()
    try:
        yield
    except (OSError, ValueError) as error:
        reason = str(error).partition("\n")[0][:120]
        raise SpanwiseError(
            f"The model {name} could not be loaded ({reason}). Give a local folder {how_to_name}, "
            "or name a mirror in HF_ENDPOINT."
        ) from error
    finally:
        logging.set_verbosity(verbosity)
        if had_bar:
            logging.enable_progress_bar()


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

"""A Hugging Face encoder as embeddings."""

import json
from typing import Any

import torch
from torch import Tensor, nn
from transformers import AutoConfig, AutoModel, AutoTokenizer
from transformers.utils import logging

from spanwise.errors import SpanwiseError
from spanwise.nn.indexing import pick
from spanwise.runtime import recipe


class Transformer(nn.Module):
    """A unit's vector is the last layer's state at its first piece."""

    def __init__(self, model: Any) -> None:
        super().__init__()
        if getattr(model, "pooler", None) is not None:
            model.pooler = None
        self.model, self.size = model, model.config.hidden_size
        self.typed = getattr(model.config, "type_vocab_size", 0) > 1

    @classmethod
    def blank(cls, stored: dict[str, Any]) -> "Transformer":
        """With the stored shape, for weights that come from a model file."""
        return cls(
            AutoModel.from_config(AutoConfig.for_model(**stored["config"]), attn_implementation="eager")
        )

    def forward(self, subwords: Tensor, firsts: Tensor) -> Tensor:
        """(batch, pieces, 3) and (batch, length) -> (batch, length, size)"""
        options = {"token_type_ids": subwords[:, :, 1]} if self.typed else {}
        # The exported graph reads one window at a time, so it has no padding to mask.
        if not torch.jit.is_tracing():  # type: ignore[attr-defined, no-untyped-call]
            options["attention_mask"] = subwords[:, :, 2]
        states = self.model(input_ids=subwords[:, :, 0], **options).last_hidden_state
        return pick(
            states, firsts + torch.arange(firsts.shape[0], device=firsts.device)[:, None] * states.shape[1]
        )


def pretrained(settings: recipe.Transformer) -> tuple[Transformer, dict[str, Any]]:
    """The encoder of that name or folder, and what a model file must store of it beside its weights."""
    verbosity = logging.get_verbosity()
    logging.set_verbosity_error()  # it would list every weight of the layers and heads that are left out
    try:
        config = AutoConfig.from_pretrained(str(settings.name))
        config.num_hidden_layers = min(settings.layers or config.num_hidden_layers, config.num_hidden_layers)
        tokenizer: Any = AutoTokenizer.from_pretrained(str(settings.name))
        model = AutoModel.from_pretrained(str(settings.name), config=config, attn_implementation="eager")
    except (OSError, ValueError) as error:
        reason = str(error).partition("\n")[0][:120]
        raise SpanwiseError(
            f"The encoder {settings.name} could not be loaded ({reason}). Give a local folder with "
            "--set embeddings.transformer.name=FOLDER, or name a mirror in HF_ENDPOINT."
        ) from error
    finally:
        logging.set_verbosity(verbosity)
    if config.is_encoder_decoder or not tokenizer.is_fast:
        raise SpanwiseError(
            f"{settings.name} is not an encoder with a fast tokenizer. Choose one such as BERT."
        )
    shape = {
        key: value
        for key, value in json.loads(config.to_json_string(use_diff=False)).items()
        if key != "_name_or_path"
    }
    return Transformer(model.float()), {
        "config": shape,
        "tokenizer": tokenizer.backend_tokenizer.to_str(),
        "unknown": tokenizer.unk_token_id or 0,
        # RoBERTa's first two positions are not for text.
        "positions": min(tokenizer.model_max_length, getattr(config, "max_position_embeddings", 514) - 2),
    }

"""A Hugging Face token-classification model as one of our own, in int8."""

import re
from collections.abc import Sequence

import torch
from torch import Tensor, nn
from transformers import AutoModelForTokenClassification, AutoTokenizer

from spanwise.errors import SpanwiseError
from spanwise.nn.transformer import Transformer, loading, stored_with
from spanwise.runtime.features import Features
from spanwise.runtime.modelfile import Manifest, ModelFile
from spanwise.runtime.recipe import Recipe
from spanwise.runtime.tags import BEGIN, INSIDE
from spanwise.training import export

_TAG = re.compile(r"(?:([BIESLUM])[-_])?(.+)")
_JOINERS = ".,-'"  # signs that stand inside words
_MAY_BEGIN = 0.01  # under IOB1, or with no prefixes, an inside tag also begins a span


class Classifier(nn.Module):
    """The model's probabilities, gathered into our BIO tags."""

    gather: Tensor
    gather_joiners: Tensor
    joiners: Tensor

    def __init__(self, model: nn.Module, tags: Sequence[str], joiners: Tensor) -> None:
        super().__init__()
        self.transformer = Transformer(model)
        parts = {tag: match.groups() for tag in tags if tag != "O" and (match := _TAG.fullmatch(tag))}
        self.labels = sorted({label for _, label in parts.values()})
        gather = torch.zeros(len(tags), 2 * len(self.labels) + 1)
        for row, tag in zip(gather, tags, strict=True):
            if tag not in parts:
                row[-1] = 1
                continue
            prefix, label = parts[tag]
            first, is_first = 2 * self.labels.index(label), prefix in ("B", "S", "U")
            row[first + BEGIN], row[first + INSIDE] = (1, 0) if is_first else (_MAY_BEGIN, 1)
        # Such models learn only a word's first piece, so at the stop in "J. Brook" a begin tag means nothing.
        begins = gather[:, BEGIN:-1:2]
        later = gather.clone()
        later[:, INSIDE:-1:2] += begins / 2
        later[:, -1] += begins.sum(dim=1) / 2
        later[:, BEGIN:-1:2] = 0
        for name, value in (("gather", gather), ("gather_joiners", later), ("joiners", joiners)):
            self.register_buffer(name, value, persistent=False)

    def forward(self, inputs: dict[str, Tensor]) -> Tensor:
        scores: Tensor = self.transformer(inputs["subwords"], inputs["firsts"])
        chances, pieces = scores.softmax(dim=2), inputs["subwords"][:, :, 0].gather(1, inputs["firsts"])
        joins = (pieces[:, :, None] == self.joiners).any(dim=2, keepdim=True)
        return (torch.where(joins, chances @ self.gather_joiners, chances @ self.gather) + 1e-12).log()


def converted(name: str, lang: str) -> ModelFile:
    with loading(name, "in its place"):
        tokenizer = AutoTokenizer.from_pretrained(name)
        model, missing = AutoModelForTokenClassification.from_pretrained(
            name, attn_implementation="eager", output_loading_info=True
        )
    if missing["missing_keys"]:
        raise SpanwiseError(f"{name} was not trained to tag tokens. Train it first, with --recipe bert-crf.")
    stored = stored_with(name, model.config, tokenizer)
    recipe = _recipe(name, lang, min(192, stored["positions"] - 4))
    vocabularies = {"units": [], "transformer": stored}
    example = Features(recipe, vocabularies).inputs([_JOINERS])
    del example["lengths"]
    joiners = torch.from_numpy(example["subwords"][0, example["firsts"][0], 0])
    network = Classifier(
        model.float(), [tag for _, tag in sorted(model.config.id2label.items())], joiners
    ).eval()
    weights = export.weights_of(network, int8=True)
    manifest = Manifest(
        task="entities", labels=network.labels, recipe_name=name, recipe=recipe, seed=0, precision="int8"
    )
    return ModelFile(manifest, weights, vocabularies, export.bind(export.trace(network, example), weights))


def _recipe(name: str, lang: str, window: int) -> Recipe:
    """The tokenizer does its own folding."""
    parts = {
        "text": {"fold_case": False, "fold_digits": False, "window": window, "overlap": window // 4},
        "embeddings": {"units": {"size": 0}, "transformer": {"name": name}},
        "encoder": {"type": "none"},
        "head": {"type": "softmax", "scheme": "bio", "nested": False},
    }
    return Recipe.model_validate({"task": "entities", "lang": lang} | parts)

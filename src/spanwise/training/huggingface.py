"""A Hugging Face model that tags tokens or answers questions, as one of our own."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import onnx
import regex
import torch
from torch import Tensor, nn
from transformers import (
    AutoConfig,
    AutoModelForQuestionAnswering,
    AutoModelForTokenClassification,
    AutoTokenizer,
)

from spanwise.doc import ANSWER
from spanwise.errors import SpanwiseError
from spanwise.nn.indexing import ahead
from spanwise.nn.transformer import Transformer, stored_with
from spanwise.runtime.features import Features
from spanwise.runtime.hub import loading
from spanwise.runtime.modelfile import Manifest, ModelFile, Vocabularies
from spanwise.runtime.recipe import Recipe
from spanwise.runtime.tags import BEGIN, INSIDE
from spanwise.text.language import HAN
from spanwise.text.tokens import SEPARATOR
from spanwise.training import export

_CHINESE = regex.compile(f"[{HAN}]")
_NEVER = -1e4  # the score of a span that cannot be the answer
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


class Reader(nn.Module):
    """The model's scores for an answer's start and end, as a band of spans."""

    def __init__(self, model: nn.Module, separator: int, closing: int, width: int) -> None:
        """`separator` is the piece that ends the question, and `closing` pieces follow the context."""
        super().__init__()
        self.transformer = Transformer(model)
        self.separator, self.closing, self.width = separator, closing, width

    def forward(self, inputs: dict[str, Tensor]) -> Tensor:
        """Score one window: (1, 1, width - 1, start). A span runs from a first piece to a last one."""
        subwords, firsts = inputs["subwords"], inputs["firsts"]
        found = self.transformer.outputs(subwords)
        stop = subwords[:, :, 2].sum(dim=1, keepdim=True) - self.closing
        lasts = torch.cat([firsts[:, 1:], stop], dim=1) - 1
        starts, ends = found.start_logits.gather(1, firsts), found.end_logits.gather(1, lasts)
        separators = (subwords[:, :, 0].gather(1, firsts) == self.separator).long()
        passed = separators.cumsum(dim=1)
        starts = starts.masked_fill(passed - separators == 0, _NEVER)  # up to the first separator
        band = ahead(ends[:, None], self.width) + starts[:, None, None]
        # Such models point at their first piece for "not here". Ours point at the separator.
        nothing = found.start_logits[:, :1] + found.end_logits[:, :1]
        is_nothing = (torch.arange(self.width)[:, None] == 0) & (passed * separators == 1)
        return torch.where(is_nothing, nothing, band)


@dataclass(frozen=True)
class Original:
    """A Hugging Face model in PyTorch, behind our inputs and scores."""

    network: nn.Module
    manifest: Manifest
    vocabularies: Vocabularies
    features: Features

    def trace(self) -> onnx.ModelProto:
        example = self.features.inputs([["Who", "?", SEPARATOR, "Ada", "Brook", "did", "."]])
        return export.trace(self.network, {name: example[name] for name in ("subwords", "firsts")})

    def exported(self, traced: onnx.ModelProto, *, int8: bool) -> ModelFile:
        weights = export.weights_of(self.network, int8=int8)
        manifest = self.manifest.model_copy(update={"precision": "int8" if int8 else "fp32"})
        return ModelFile(manifest, weights, self.vocabularies, export.bind(traced, weights))


def converted(name: str, lang: str) -> ModelFile:
    """Convert a token-classification model to int8, unchecked, for a teacher."""
    original = opened(name, "entities", lang)
    return original.exported(original.trace(), int8=True)


def task_of(name: str) -> str:
    """Tell from its configuration whether a model finds entities or answers."""
    with loading(name, "in its place"):
        kinds = AutoConfig.from_pretrained(name, trust_remote_code=False).architectures or ["bare encoder"]
    for ending, task in (("ForTokenClassification", "entities"), ("ForQuestionAnswering", "answers")):
        if kinds[0].endswith(ending):
            return task
    raise SpanwiseError(
        f"{name} is a {kinds[0]}, which neither tags tokens nor answers questions. "
        "Give one that does, or train this one with --recipe bert-crf or bert-qa."
    )


def opened(name: str, task: str, lang: str | None, *, as_written: bool = False) -> Original:
    """Load a model of entities or answers. With no `lang`, its vocabulary tells the language.

    With `as_written`, traditional characters reach it unchanged, and a tagger reads a block at a time.
    """
    kind = AutoModelForQuestionAnswering if task == "answers" else AutoModelForTokenClassification
    with loading(name, "in its place"):
        tokenizer: Any = AutoTokenizer.from_pretrained(name, trust_remote_code=False)
        model, missing = kind.from_pretrained(
            name, attn_implementation="eager", output_loading_info=True, trust_remote_code=False
        )
    if missing["missing_keys"]:
        work, remedy = ("answer questions", "bert-qa") if task == "answers" else ("tag tokens", "bert-crf")
        raise SpanwiseError(f"{name} was not trained to {work}. Train it first, with --recipe {remedy}.")
    if len(tokenizer) <= len(tokenizer.all_special_ids):  # transformers makes an empty one if it finds none
        raise SpanwiseError(f"{name} has no tokenizer. Save it there too, with tokenizer.save_pretrained.")
    vocabularies: Vocabularies = {"units": [], "transformer": stored_with(name, model.config, tokenizer)}
    shown = Path(name).resolve().name if Path(name).is_dir() else name  # a model file travels
    positions = vocabularies["transformer"]["positions"]
    recipe = _recipe(shown, task, lang or _language(tokenizer.get_vocab()), positions, as_written)
    features = Features(recipe, vocabularies)
    marks = features.inputs([[*_JOINERS, SEPARATOR]])
    pieces, firsts = marks["subwords"][0, :, 0], marks["firsts"][0]
    network: Reader | Classifier
    if task == "answers":
        pair = tokenizer("a", "a").sequence_ids()
        network = Reader(
            model.float(), int(pieces[firsts[-1]]), pair[::-1].index(1), recipe.head.max_width or 1
        )
        labels = [ANSWER]
    else:
        tags = [tag for _, tag in sorted(model.config.id2label.items())]
        network = Classifier(model.float(), tags, torch.from_numpy(pieces[firsts[:-1]]))
        labels = network.labels
    manifest = Manifest(task=task, labels=labels, recipe_name=shown, recipe=recipe, seed=0)
    return Original(network.eval(), manifest, vocabularies, features)


def _language(vocabulary: Collection[str]) -> str:
    """Give "zh" if many pieces are Chinese. Multilingual models have fewer, and read tokens."""
    return "zh" if sum(map(bool, map(_CHINESE.search, vocabulary))) > 0.3 * len(vocabulary) else "en"


def _recipe(name: str, task: str, lang: str, positions: int, as_written: bool) -> Recipe:
    """Describe how the model reads. The tokenizer does its own folding. A unit may take several pieces."""
    window = max(16, min(320 if task == "answers" else 192, positions * 5 // 8))
    text = {"fold_case": False, "fold_digits": False, "window": window, "overlap": window // 4}
    if as_written:
        text |= {"fold_script": False, "blocks": task == "entities"}
    head: dict[str, object] = {"type": "softmax", "scheme": "bio", "nested": False}
    if task == "answers":
        text["overlap"] = window // 3
        width = min(64 if lang == "zh" else 30, window // 4)
        head = {"type": "globalpointer", "objective": "softmax", "max_width": width, "nested": False}
    parts = {
        "text": text,
        "embeddings": {"units": {"size": 0}, "transformer": {"name": name}},
        "encoder": {"type": "none"},
        "head": head,
    }
    return Recipe.model_validate({"task": task, "lang": lang} | parts)

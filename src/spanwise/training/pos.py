"""Training a tagger of parts of speech: from tagged words to a model file."""

import json
import time
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import torch

from spanwise.doc import Doc, Span
from spanwise.errors import SpanwiseError
from spanwise.evaluation.scoring import score_spans
from spanwise.nn.pos import PosNetwork
from spanwise.runtime.limits import excesses
from spanwise.runtime.modelfile import Manifest, ModelFile
from spanwise.runtime.recipe import Recipe
from spanwise.runtime.weights import Weights
from spanwise.spans import Word
from spanwise.tags.features import rows_for
from spanwise.tags.gold import tagged_words
from spanwise.tags.tagger import WordTagger
from spanwise.training.examples import fingerprint
from spanwise.training.job import deliver, without_folders
from spanwise.training.loop import Loop
from spanwise.training.pos_data import PosBatcher, index_of
from spanwise.training.progress import Reporter
from spanwise.training.verdicts import judge_model

LEVELS = 10  # of the table, to one standard deviation. Finer ones gain nothing, and compress less.


class PosJob:
    def __init__(self, docs: Sequence[Doc], dev: Sequence[Doc], recipe: Recipe) -> None:
        passages = tagged_words([*docs, *dev])
        self.recipe, self.dev = recipe, passages[len(docs) :]
        for role, part in (("training", passages[: len(docs)]), ("dev", self.dev)):
            if not any(word.pos or word.tag for words in part for word in words):
                raise SpanwiseError(
                    f"The {role} data has no parts of speech. Give CoNLL-U, or words written as word/TAG."
                )
        self.data = {"train": fingerprint(docs, "words"), "dev": fingerprint(dev, "words"), "left_out": {}}
        self.batcher = batcher = PosBatcher(passages[: len(docs)], recipe)
        if excess := next(excesses(recipe, batcher.labels, {}, {}), None):
            raise SpanwiseError(f"The model would have {excess}. Merge rare tags, or change the settings.")
        torch.manual_seed(recipe.training.seed)
        self.network = PosNetwork(recipe, batcher.row_count, len(batcher.labels), batcher.vectors)

    def run(self, *, name: str, deadline: float | None, output: Path | None, resume: bool) -> ModelFile:
        recipe, report = self.recipe, Reporter()
        checkpoint = output and output.with_name(f"{output.name}.checkpoint")
        identity = json.dumps([recipe.model_dump(), self.data])
        loop = Loop(self.network, self.batcher, lambda: self._scores()["f1"], sum(map(len, self.dev)), report)
        if checkpoint and resume:
            loop.resume(checkpoint, identity)
        report.say(
            f"Training {name}: {recipe.lang}, {len(self.batcher.labels)} parts of speech, on "
            f"{loop.accelerator.device}. Dev is scored on its own words."
        )
        with report:
            seconds = None if deadline is None else deadline - time.monotonic()
            ending = loop.run(seconds=seconds, checkpoint=checkpoint, identity=identity)
        manifest = Manifest(
            task="pos",
            labels=self.batcher.labels,
            recipe_name=name,
            recipe=without_folders(recipe),
            seed=recipe.training.seed,
            precision="int8",
            data=self.data,
            run=loop.history(ending),
            scores={"dev": self._scores()},
        )
        model = ModelFile(manifest, self.weights(), {})
        deliver(model, output if loop.accelerator.is_main_process else None, report)
        if ending != "interrupted" and loop.accelerator.is_main_process:
            judge_model({"f1": manifest.scores["dev"]["f1"]}, could_adapt=False)
        return model

    def weights(self) -> Weights:
        """Export the weights. A pretrained vector, projected, goes into the row of its word."""
        state = {name: each.detach().cpu().numpy() for name, each in self.network.state_dict().items()}
        table, index = state["table.weight"].copy(), self.batcher.index
        if self.recipe.embeddings.vectors:
            keys, vectors = self.batcher.vector_index.T
            rows = rows_for(keys, index)
            new = rows == 0
            rows[new] = len(table) + np.arange(new.sum())
            table = np.pad(table, ((0, new.sum()), (0, 0)))
            table[rows] += state["vectors"][vectors] @ state["projection.weight"].T
            index = index_of(np.r_[index[:, 0], keys[new]], np.r_[index[:, 1], rows[new]])
        step = max(table.std() / LEVELS, np.abs(table).max() / 127)
        dense = {name: each for name, each in state.items() if name.startswith(("layers.", "head."))}
        dense["layers.0.weight"] = dense["layers.0.weight"] * step
        return {name: each.astype(np.float16) for name, each in dense.items()} | {
            "key_gaps": np.diff(index[:, 0], prepend=np.uint32(0)),
            "rows": index[:, 1].copy(),
            "table": np.rint(table / step).astype(np.int8),
        }

    def _scores(self) -> dict[str, Any]:
        tagger = WordTagger(self.recipe.lang, self.batcher.labels, self.weights())
        return score_spans(_compared(words, tagger.tagged(words)) for words in self.dev)


def _compared(gold: Sequence[Word], found: Sequence[Span]) -> tuple[list[Span], list[Span]]:
    """Label the words of both sides by the finest tag that gold has."""
    pairs = [(one, other) for one, other in zip(gold, found, strict=True) if one.tag or one.pos]
    return (
        [replace(one, label=one.tag or one.pos) for one, _ in pairs],
        [replace(other, label=other.tag if one.tag else other.pos) for one, other in pairs],
    )

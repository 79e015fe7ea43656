"""One training job: from documents to a checked model file."""

import json
import math
import time
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import torch

from spanwise.doc import Doc
from spanwise.evaluation import score_pipeline
from spanwise.nn.heads.globalpointer import GlobalPointerHead
from spanwise.nn.network import Network
from spanwise.pipeline import pipeline_of
from spanwise.runtime.chain import Floats
from spanwise.runtime.decoding import DEFAULT_ONLY, TRANSITIONS, WORD_LABELS, decoder_for
from spanwise.runtime.features import features_for
from spanwise.runtime.modelfile import Manifest, ModelFile
from spanwise.runtime.recipe import Recipe
from spanwise.runtime.tagger import Tagger
from spanwise.scoring import score_spans
from spanwise.text.tokens import Ints
from spanwise.training import export
from spanwise.training.batches import Batcher
from spanwise.training.corpus import fingerprint, prepare
from spanwise.training.loop import Loop
from spanwise.training.progress import Reporter
from spanwise.training.settings import amend
from spanwise.training.vectors import Vectors, read_vectors
from spanwise.training.vocabulary import count_vocabularies

INT8_TOLERANCE = 0.003  # of dev F1
BALANCE_SPANS, THRESHOLDS = 300, (0.4, 0.3, 0.2)


class Job:
    def __init__(
        self, docs: Sequence[Doc], dev: Sequence[Doc], recipe: Recipe, base: ModelFile | None
    ) -> None:
        self.dev = [_as_pku(doc) for doc in dev] if recipe.task == "words" else dev
        self.corpus, self.recipe = prepare(docs, recipe, base.manifest.labels if base else None)
        self.data = {"train": fingerprint(docs, recipe.task), "dev": fingerprint(dev, recipe.task)}
        vectors: Vectors = {}
        if base:
            self.vocabularies, singletons = base.vocabularies, range(0)
        else:
            self.vocabularies, singletons = count_vocabularies(self.corpus, self.recipe)
            if path := recipe.embeddings.vectors:
                units = self.vocabularies["units"]
                vectors = read_vectors(path, self.recipe, units)
                self.vocabularies["units"] = list(dict.fromkeys([*units, *vectors]))
                self.recipe = amend(self.recipe, {"embeddings.units.size": len(next(iter(vectors.values())))})
        self.features = features_for(self.recipe, self.vocabularies)
        self.batcher = Batcher(self.corpus, self.recipe, self.features, singletons)
        torch.manual_seed(recipe.training.seed)
        self.network = Network(self.recipe, self.features.tables, len(self.corpus.labels))
        self._start_from(base, vectors)

    def _start_from(self, base: ModelFile | None, vectors: Vectors) -> None:
        weights = self.network.state_dict()
        if base:
            self.network.load_state_dict({name: torch.tensor(base.weight(name)) for name in weights})
        table = weights["embeddings.tables.units.weight"].numpy()
        for row, unit in enumerate(self.vocabularies["units"] if vectors else (), 1):
            table[row] = vectors.get(unit, vectors.get(unit.lower(), table[row]))

    def run(self, *, name: str, deadline: float | None, output: Path | None, resume: bool) -> ModelFile:
        recipe, report = self.recipe, Reporter()
        checkpoint = output and output.with_name(f"{output.name}.checkpoint")
        identity = json.dumps([recipe.model_dump(), self.data])
        loop = Loop(self.network, self.batcher, self._torch_f1, report)
        if checkpoint and resume:
            if checkpoint.exists():
                loop.restore(checkpoint, identity)
                report.say(f"Resuming at step {loop.state.step:,}.")
            else:
                report.say(f"There is no {checkpoint}, so training starts anew.")
        report.say(
            f"Training {name}: {recipe.lang}, {'nested ' * bool(recipe.head.nested)}{recipe.task}, "
            f"{self.data['train']['documents']:,} documents, {len(self.dev):,} for dev, "
            f"on {loop.accelerator.device}."
        )
        with report:
            seconds = None if deadline is None else deadline - time.monotonic()
            ending = loop.run(seconds=seconds, checkpoint=checkpoint, identity=identity)
        state = loop.state
        if isinstance(self.network.head, GlobalPointerHead) and recipe.task != "words":
            state.best = self._balance(self.network.head, state.best)
        manifest = Manifest(
            task=recipe.task,
            labels=self.corpus.labels,
            recipe_name=name,
            recipe=_without_folders(recipe),
            seed=recipe.training.seed,
            data=self.data | {"left_out": self.corpus.left_out},
            run={
                "ending": ending,
                "epochs": round(state.step / len(self.batcher.plan(0)), 1),
                "seconds": round(state.seconds),
                "curve": state.curve,
            },
        )
        model = self._export(manifest, state.best)
        if output and checkpoint:
            model.save(output)
            if ending != "interrupted":
                checkpoint.unlink(missing_ok=True)
        f1, where = model.manifest.scores["dev"]["f1"], f" Wrote {output}." if output else ""
        report.say(
            f"{ending.capitalize()}. Dev F1 {100 * f1:.2f}, exported in {model.manifest.precision}.{where}"
        )
        return model

    def _balance(self, head: GlobalPointerHead, f1: float) -> float:
        """Shift all scores so that 0.5 is the best threshold on dev, and give the F1 then.

        The loss favours precision, the more so under dropout. A small dev set cannot say by how much.
        """
        gold = [getattr(doc, self.recipe.task) for doc in self.dev]
        if sum(map(len, gold)) < BALANCE_SPANS:
            return f1
        found = self.torch_tagger().tag([doc.text for doc in self.dev], threshold=min(THRESHOLDS))
        shift = head.shift.item()
        for threshold in THRESHOLDS:
            kept = ([span for span in spans if (span.score or 0) >= threshold] for spans in found)
            if (score := score_spans(zip(gold, kept, strict=True))["f1"]) > f1:
                f1 = score
                head.shift.fill_(shift + math.log((1 - threshold) / threshold))
        return f1

    def _export(self, manifest: Manifest, torch_f1: float) -> ModelFile:
        """The int8 model, unless it scores too far below PyTorch on dev."""
        traced = None if self.recipe.tabular else export.trace(self.network)
        scores: dict[str, object] = {"torch_f1": torch_f1}
        for precision in ("int8", "fp32") if self.recipe.training.int8 else ("fp32",):
            weights = export.weights_of(self.network, int8=precision == "int8")
            model = ModelFile(manifest, weights, self.vocabularies, traced and export.bind(traced, weights))
            scores["dev"] = dev = score_pipeline(
                pipeline_of(model), self.dev, self.recipe.task, standard="pku"
            )
            scores[f"{precision}_f1"] = dev["f1"]
            if dev["f1"] >= torch_f1 - INT8_TOLERANCE:
                break
        return replace(model, manifest=manifest.model_copy(update={"precision": precision, "scores": scores}))

    def torch_tagger(self) -> Tagger:
        weights = self.network.state_dict()
        transitions = weights[TRANSITIONS].cpu().numpy() if TRANSITIONS in weights else None
        decoder = decoder_for(self.recipe, len(self.corpus.labels), transitions)
        return Tagger(self.recipe, self.corpus.labels, self.features, self._forward, decoder)

    def _torch_f1(self) -> float:
        pipeline = pipeline_of(self.torch_tagger())
        return float(score_pipeline(pipeline, self.dev, self.recipe.task, standard="pku")["f1"])

    @torch.no_grad()
    def _forward(self, ids: Ints, lengths: Ints) -> Floats:
        device = next(self.network.parameters()).device
        scores = self.network(torch.from_numpy(ids).to(device), torch.from_numpy(lengths).to(device))
        return np.asarray(scores.cpu())


def _as_pku(doc: Doc) -> Doc:
    """Dev words may mark both standards, and are scored under one."""
    words: list[tuple[int, int]] = []
    for word in doc.words or ():
        joins = word.label == WORD_LABELS[DEFAULT_ONLY] and words
        words.append((words.pop()[0] if joins else word.start, word.end))
    return doc if len(words) == len(doc.words or ()) else Doc(doc.text, words=words)


def _without_folders(recipe: Recipe) -> Recipe:
    """A model file travels, so it names the files that it learned from but not where they lay."""
    paths = {
        "embeddings.vectors": recipe.embeddings.vectors,
        "embeddings.lexicon.path": recipe.embeddings.lexicon.path,
    }
    return amend(recipe, {key: Path(path).name for key, path in paths.items() if path})

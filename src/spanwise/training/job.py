"""One training job: from documents to a checked model file."""

import json
import time
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch

from spanwise.atomic import sweep
from spanwise.doc import Doc
from spanwise.errors import SpanwiseError
from spanwise.evaluation.answers import score_questions
from spanwise.evaluation.comparing import score_pipeline
from spanwise.nn.heads.globalpointer import GlobalPointerHead
from spanwise.pipeline import Pipeline, pipeline_of
from spanwise.runtime.calibration import CALIBRATION, Calibration, logit
from spanwise.runtime.chain import Floats
from spanwise.runtime.decoding import TRANSITIONS, decoder_for
from spanwise.runtime.modelfile import Manifest, ModelFile
from spanwise.runtime.recipe import Recipe
from spanwise.runtime.tagger import Tagger
from spanwise.text.tokens import Inputs
from spanwise.training import export
from spanwise.training.agreement import ENOUGH_SPANS, LEAST_AGREEMENT, TOLERANCE, agreement, luck, spare_texts
from spanwise.training.batches import Batcher
from spanwise.training.calibration import Trial
from spanwise.training.comparison import with_every_label
from spanwise.training.corpus import prepare
from spanwise.training.dev import Dev
from spanwise.training.examples import Lessons, as_pku, fingerprint, lessons_of
from spanwise.training.loop import Loop
from spanwise.training.precision import autocast
from spanwise.training.progress import Reporter
from spanwise.training.questions import prepare_questions
from spanwise.training.settings import amend, flatten
from spanwise.training.start import from_base, from_scratch
from spanwise.training.verdicts import judge_model


class Job:
    def __init__(
        self,
        docs: Sequence[Doc] | Lessons,
        dev: Sequence[Doc],
        recipe: Recipe,
        base: ModelFile | None,
        optional_labels: Sequence[str] = (),
        *,
        keeps_threshold: bool = False,
    ) -> None:
        """With `keeps_threshold`, a base model that gains labels keeps its threshold and its calibration."""
        self.base = base and base.manifest
        self.keeps_threshold = keeps_threshold
        self.optional_labels = list(optional_labels)
        self.threshold: float | None = None
        scored = [as_pku(doc) for doc in dev] if recipe.task == "words" else dev
        self._dev = Dev(scored, recipe.layer, lambda part: self.scores(self.torch_tagger(), part))
        if isinstance(docs, Lessons):
            lessons = docs
        else:
            lessons = lessons_of(docs, recipe, base.manifest.labels if base else ())
        if recipe.task == "answers" and not isinstance(docs, Lessons):
            self.corpus, recipe = prepare_questions(docs, recipe)
        else:
            self.corpus, recipe = prepare(lessons, recipe)
        training = docs.examples if isinstance(docs, Lessons) else docs
        self.spare = spare_texts(training, questions=recipe.task == "answers")
        self.data = lessons.about | {"dev": fingerprint(dev, recipe.layer)}
        # Until dev says better, a base model's calibration stands.
        self.extras = (
            {name: each for name, each in base.weights.items() if name == CALIBRATION} if base else {}
        )
        start = from_base(base, self.corpus, recipe) if base else from_scratch(self.corpus, recipe)
        self.recipe, self.vocabularies, self.features, self.network, singletons = start
        self.batcher = Batcher(self.corpus, self.recipe, self.features, singletons)
        weights = export.weights_of(self.network, int8=False) if self.recipe.tabular else {}
        if excess := ModelFile(self._manifest(""), weights, self.vocabularies).excess():
            raise SpanwiseError(f"The model would have {excess}, and would not load. Change the settings.")

    @property
    def dev(self) -> Sequence[Doc]:
        """The documents that are scored. A run with a time limit may leave fewer."""
        return self._dev.docs

    @property
    def dev_spans(self) -> int:
        return self._dev.spans

    def _manifest(self, name: str, **run: object) -> Manifest:
        return Manifest(
            task=self.recipe.task,
            labels=self.corpus.labels,
            optional_labels=self.optional_labels,
            threshold=self.threshold,
            recipe_name=name,
            recipe=without_folders(self.recipe),
            seed=self.recipe.training.seed,
            data=self.data | {"left_out": self.corpus.left_out},
            run=run,
        )

    def run(self, *, name: str, deadline: float | None, output: Path | None, resume: bool) -> ModelFile:
        recipe, report = self.recipe, Reporter()
        checkpoint = output and output.with_name(f"{output.name}.checkpoint")
        identity = json.dumps([recipe.model_dump(), self.data])
        loop = Loop(self.network, self.batcher, self._torch_f1, self.dev_spans, report, self._dev)
        processes = loop.accelerator.num_processes
        if checkpoint and resume:
            loop.resume(checkpoint, identity)
        report.say(
            f"Training {name}: {recipe.lang}, {'nested ' * bool(recipe.head.nested)}{recipe.task}, "
            f"{self.data['train']['documents']:,} documents, {len(self.dev):,} for dev, "
            f"on {loop.accelerator.device}{f', in {processes} processes' * (processes > 1)}."
        )
        with report:
            seconds = None if deadline is None else deadline - time.monotonic()
            ending = loop.run(seconds=seconds, checkpoint=checkpoint, identity=identity)
        state = loop.state
        if recipe.task in ("entities", "times"):
            state.best = self._tune(state.best)
        manifest = self._manifest(name, **loop.history(ending), dev_documents=len(self.dev))
        model = self._export(manifest, state.best, deadline)
        deliver(model, output if loop.accelerator.is_main_process else None, report)
        if ending != "interrupted" and loop.accelerator.is_main_process:
            is_new = not self.base and "teacher" not in self.data
            judge_model(model.manifest.scores["dev"], could_adapt=is_new and recipe.task == "entities")
        return model

    def _tune(self, f1: float) -> float:
        """Calibrate on dev, and choose a GlobalPointer's threshold there. Give the dev F1 after that."""
        head = self.network.head
        if self.base and self.keeps_threshold and isinstance(head, GlobalPointerHead) and head.new_ends:
            return self._tune_new_labels(head, self.base)
        trial = Trial.of(self.torch_tagger(), self.dev)
        if calibration := trial.calibration():
            self.extras = {CALIBRATION: np.array(calibration, np.float32)}
        if not isinstance(head, GlobalPointerHead):
            return f1
        if calibration := self._calibration():
            trial = trial.calibrated(calibration)
        self.threshold = trial.best_threshold()
        return trial.f1(self.threshold)

    def _tune_new_labels(self, head: GlobalPointerHead, base: Manifest) -> float:
        """Shift the new labels' scores, so that the base model's threshold is the best one for them too.

        That threshold was chosen on far more text than this dev set has, and the old labels need it.
        """
        self.threshold, calibration = base.threshold, self._calibration()
        least = calibration.raw(base.threshold) if calibration and base.threshold else base.threshold or 0.5
        trial = Trial.of(self.torch_tagger(), self.dev, without=base.labels)
        wanted, best = logit(np.array([least, trial.best_threshold()]))
        head.raise_new_labels(float(wanted - best))
        tagger = replace(self.torch_tagger(), calibration=calibration, threshold=self.threshold)
        return float(self.scores(tagger)["f1"])

    def _calibration(self) -> Calibration | None:
        return Calibration(*self.extras[CALIBRATION].tolist()) if CALIBRATION in self.extras else None

    def _export(self, manifest: Manifest, torch_f1: float, deadline: float | None) -> ModelFile:
        """Export in int8, unless that changes too many spans or clearly lowers the dev F1."""
        traced = self.trace()
        scores: dict[str, Any] = {"torch_f1": torch_f1}

        def exported(precision: str) -> ModelFile:
            weights = export.weights_of(self.network, int8=precision == "int8") | self.extras
            graph = traced and export.bind(traced, weights)
            stated = manifest.model_copy(update={"precision": precision})
            return ModelFile(stated, weights, self.vocabularies, graph)

        def scored(model: ModelFile) -> ModelFile:
            scores["dev"] = self.scores(model)
            scores[f"{model.manifest.precision}_f1"] = scores["dev"]["f1"]
            return model

        model = scored(exported("int8" if self.recipe.training.int8 else "fp32"))
        loss = torch_f1 - scores["dev"]["f1"]
        if self.recipe.training.int8 and (self.dev_spans < ENOUGH_SPANS or loss > TOLERANCE):
            wide, texts = exported("fp32"), [*self.dev, *self.spare]
            agreed, count = agreement(self._pipeline(model), self._pipeline(wide), texts, deadline)
            scores |= {"int8_agreement": agreed, "int8_agreement_spans": count}
            if agreed < LEAST_AGREEMENT or loss > luck(self.dev_spans):
                model = scored(wide)
        return replace(model, manifest=model.manifest.model_copy(update={"scores": scores}))

    def torch_tagger(self) -> Tagger:
        weights = self.network.state_dict()
        transitions = weights[TRANSITIONS].cpu().numpy() if TRANSITIONS in weights else None
        decoder = decoder_for(self.recipe, len(self.corpus.labels), transitions)
        return Tagger(self.recipe, self.corpus.labels, self.features, self._forward, decoder)

    def _torch_f1(self) -> float:
        return float(self.scores(self.torch_tagger())["f1"])

    def _pipeline(self, model: ModelFile | Tagger) -> Pipeline:
        model = with_every_label(model) if isinstance(model, ModelFile) else model
        return pipeline_of(model, threads=torch.get_num_threads() if self.recipe.attends else 1)

    def scores(self, model: ModelFile | Tagger, docs: Sequence[Doc] | None = None) -> dict[str, Any]:
        nlp, docs = self._pipeline(model), docs or self.dev
        if self.recipe.task == "answers":
            return score_questions(nlp, docs)
        return score_pipeline(nlp, docs, self.recipe.task, standard="pku")

    @torch.no_grad()
    def _forward(self, inputs: Inputs) -> Floats:
        device = next(self.network.parameters()).device
        with autocast(self.network):
            scores = self.network({name: torch.from_numpy(each).to(device) for name, each in inputs.items()})
        return np.asarray(scores.float().cpu())

    def trace(self) -> onnx.ModelProto | None:
        if self.recipe.tabular:
            return None
        pieces = [self.corpus.items[:7], self.corpus.items[:3]]
        return export.trace(self.network, self.features.inputs(pieces[:1] if self.recipe.attends else pieces))


def deliver(model: ModelFile, output: Path | None, report: Reporter) -> None:
    """Write the model, clear away the checkpoint of a run that is over, and say how it ended."""
    manifest, ending = model.manifest, model.manifest.run["ending"]
    if output:
        checkpoint = output.with_name(f"{output.name}.checkpoint")
        model.save(output)
        if ending != "interrupted":
            checkpoint.unlink(missing_ok=True)
        sweep(output)
        sweep(checkpoint)
    f1, where = manifest.scores["dev"]["f1"], f" Wrote {output}." if output else ""
    report.say(f"{ending.capitalize()}. Dev F1 {100 * f1:.2f}, exported in {manifest.precision}.{where}")


def without_folders(recipe: Recipe) -> Recipe:
    """A model file travels, so it names the files that it learned from but not where they lay."""
    settings = flatten(recipe.model_dump())
    paths = {key: value for key, value in settings.items() if key.endswith((".path", ".vectors"))}
    if (name := recipe.embeddings.transformer.name) and Path(name).is_dir():
        paths["embeddings.transformer.name"] = Path(name).resolve()
    return amend(recipe, {key: Path(path).name for key, path in paths.items() if path})

"""Training a model further: on a new domain or a new label, without losing the labels that it had."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from spanwise.doc import Doc
from spanwise.runtime.modelfile import ModelFile
from spanwise.runtime.recipe import Recipe
from spanwise.runtime.tagger import Tagger
from spanwise.text.controls import harmless
from spanwise.training.cache import Cache
from spanwise.training.examples import Lessons, marked, mixed, size_of
from spanwise.training.job import Job
from spanwise.training.mapping import describe, find_heirs, renamed
from spanwise.training.progress import say
from spanwise.training.rehearsal import rehearsal
from spanwise.training.score_tables import before_and_after
from spanwise.training.settings import amend
from spanwise.training.splits import train_and_dev
from spanwise.training.teacher import Teacher
from spanwise.training.verdicts import judge_adapted

# A bundled model's own schedule is made for millions of characters.
SCHEDULE = {
    "training.epochs": 24,
    "training.min_steps": 300,
    "training.checks": 3,
    "training.batch_units": 1000,
}
REHEARSED, MOST_REHEARSED = 16, 400_000  # characters of rehearsal: for each of the new data, and in all
GOLD_SHARE = 1 / 3
REHEARSAL_RATE = 1e-3  # of the dense weights: the tables can learn a new label's words, and forget less
REHEARSAL_PASSES = 12  # over the new data, at most
TABLES = ("units", "bigrams", "lexicon", "affixes")


def adapt(
    base: ModelFile,
    docs: list[Doc],
    dev: Iterable[Doc] | None,
    settings: Mapping[str, Any],
    *,
    map_labels: bool,
    deadline: float | None,
    output: Path | None,
    resume: bool,
) -> ModelFile:
    old = base.manifest.recipe
    recipe = amend(old, settings if old.attends or old.task == "words" else SCHEDULE | dict(settings))
    recipe = amend(recipe, {"text.blocks": bool(old.text.blocks)})  # it goes on reading texts as it did
    docs, dev = train_and_dev(docs, dev, recipe)
    heirs = find_heirs(base, docs) if map_labels and recipe.task == "entities" else {}
    if heirs:
        say(*describe(heirs))
        base = renamed(base, heirs)
    known, seen = base.manifest.labels, marked(docs, recipe)
    optional = [label for label in base.manifest.optional_labels if label not in seen]
    unmarked = [label for label in known if label not in seen] if recipe.task in ("entities", "times") else []
    # A label that the data divides into kinds no longer means what it did, so it is not rehearsed.
    divided = {labels[0] for labels in heirs.values() if len(labels) > 1}
    adds_labels = recipe.task in ("entities", "times") and not seen <= set(known) and not divided
    rehearses = adds_labels or not set(unmarked) <= set(optional)

    data: list[Doc] | Lessons = docs
    if unmarked or rehearses:
        cache = Cache(Teacher(base, calibrated=False), None)
        data, dev = cache.completed(docs, unmarked), _filled_in(dev, base, unmarked)
        if unmarked:
            say(f"The data never marks {harmless(', '.join(unmarked))}, so the base model fills them in.")
        if rehearses:
            data, repeats = _with_rehearsal(
                data, cache, recipe, [each for each in known if each not in divided]
            )
            recipe = amend(recipe, _gentler(recipe, repeats) | dict(settings))
    job = Job(data, dev, recipe, base, optional, keeps_threshold=rehearses)
    before = job.scores(base)
    model = job.run(name=base.manifest.recipe_name, deadline=deadline, output=output, resume=resume)
    if len(job.dev) < len(dev):  # it was cut to fit the time
        before = job.scores(base)
    after = model.manifest.scores["dev"]
    say(*before_and_after(before, after, unmarked))
    judge_adapted(before, after, unmarked)
    return model


def _filled_in(docs: list[Doc], base: ModelFile, labels: Collection[str]) -> list[Doc]:
    """Add the base model's spans of these labels, so that a new model's do not count as errors."""
    recipe, filled = base.manifest.recipe, []
    for doc, found in zip(docs, Tagger.from_file(base).tag([doc.text for doc in docs]), strict=True):
        gold, taken = getattr(doc, recipe.layer), bytearray(len(doc.text))
        for span in () if recipe.head.nested else gold:
            taken[span.start : span.end] = b"\1" * len(span.text)
        more = [span for span in found if span.label in labels and taken.find(1, span.start, span.end) < 0]
        spans: dict[str, Any] = {recipe.layer: [(s.start, s.end, s.label) for s in [*gold, *more]]}
        filled.append(Doc(doc.text, **spans))
    return filled


def _with_rehearsal(
    lessons: Lessons, cache: Cache, recipe: Recipe, kept: Sequence[str]
) -> tuple[Lessons, int]:
    """Add text on which the `kept` labels are rehearsed. Also give how often the new data stands in that."""
    labels, gold, about = lessons
    size = min(size_of(gold) * (1 if recipe.attends else REHEARSED), MOST_REHEARSED)
    say(f"The base model rehearses {harmless(', '.join(kept))} on {size:,} characters of other text.")
    other = rehearsal(cache, size, labels, kept, recipe.training.seed)
    examples = mixed(gold, other, gold_share=GOLD_SHARE)
    return Lessons(labels, examples, about | {"rehearsed": kept}), (len(examples) - len(other)) // len(gold)


def _gentler(recipe: Recipe, repeats: int) -> dict[str, Any]:
    """Give the settings for a run with rehearsal, in which an epoch holds the new data several times."""
    epochs = max(min(recipe.training.epochs, REHEARSAL_PASSES) // repeats, 1)
    # The base model labelled the text with every feature in view. Hiding some, or decay, would draw it away.
    settings: dict[str, Any] = {f"embeddings.{table}.dropout": 0.0 for table in TABLES}
    settings |= {"training.epochs": epochs, "training.weight_decay": 0.0}
    if recipe.training.embedding_rate:
        settings["training.rate"] = min(recipe.training.rate, REHEARSAL_RATE)
    return settings

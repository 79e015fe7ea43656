"""Training a model further: on a new domain or a new label, without losing the labels that it had."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from spanwise.doc import Doc
from spanwise.runtime.modelfile import ModelFile
from spanwise.runtime.recipe import Recipe
from spanwise.training.cache import Cache
from spanwise.training.examples import Lessons, marked, mixed, size_of
from spanwise.training.job import Job
from spanwise.training.progress import say
from spanwise.training.score_tables import before_and_after
from spanwise.training.settings import amend
from spanwise.training.splits import train_and_dev
from spanwise.training.teacher import Teacher
from spanwise.training.variants import babble, taken

# A bundled model's own schedule is made for millions of characters.
SCHEDULE = {
    "training.epochs": 24,
    "training.min_steps": 300,
    "training.checks": 3,
    "training.batch_units": 1000,
}
REHEARSED, MOST_REHEARSED = 32, 400_000  # characters of made-up text: for each of the new data, and in all
GOLD_SHARE = 1 / 5
REHEARSAL_RATE = 1e-3  # of the dense weights: the tables can learn a new label's words, and forget less


def adapt(
    base: ModelFile,
    docs: list[Doc],
    dev: Iterable[Doc] | None,
    settings: Mapping[str, Any],
    *,
    deadline: float | None,
    output: Path | None,
    resume: bool,
) -> ModelFile:
    old = base.manifest.recipe
    recipe = amend(old, settings if old.attends or old.task == "words" else SCHEDULE | dict(settings))
    recipe = amend(recipe, {"text.blocks": bool(old.text.blocks)})  # it goes on reading texts as it did
    docs, dev = train_and_dev(docs, dev, recipe)
    data: list[Doc] | Lessons = docs
    rehearsed: list[str] = []
    if recipe.task in ("entities", "times") and set(base.manifest.labels) - marked(docs, recipe):
        cache = Cache(Teacher(base), None)
        data, repeats = _with_rehearsal(docs, cache, recipe)
        rehearsed = cache.teacher.unknown_in([*docs, *dev])
        dev = cache.completed_dev(dev, rehearsed)
        if "training.epochs" not in settings:
            recipe = amend(recipe, {"training.epochs": max(recipe.training.epochs // repeats, 1)})
        if "training.rate" not in settings and recipe.training.embedding_rate:
            recipe = amend(recipe, {"training.rate": min(recipe.training.rate, REHEARSAL_RATE)})
    job = Job(data, dev, recipe, base)
    before = job.scores(base)
    model = job.run(name=base.manifest.recipe_name, deadline=deadline, output=output, resume=resume)
    say(*before_and_after(before, model.manifest.scores["dev"], rehearsed))
    return model


def _with_rehearsal(docs: list[Doc], cache: Cache, recipe: Recipe) -> tuple[Lessons, int]:
    """The new data and made-up text, with the base's spans; and how often the new data stands in that.

    A few hundred sentences are too few to hold a model in place, and its own training text is not at hand.
    """
    unknown = cache.teacher.unknown_in(docs)
    say(f"The data never marks {', '.join(unknown)}, so the base model rehearses them.")
    labels, gold, about = cache.completed(docs, unknown)
    size = min(size_of(gold) * (1 if recipe.attends else REHEARSED), MOST_REHEARSED)
    made_up = cache.examples(taken(babble(cache.teacher.model, recipe.training.seed), size))
    examples = mixed(gold, made_up, gold_share=GOLD_SHARE)
    repeats = (len(examples) - len(made_up)) // len(gold)
    return Lessons(labels, examples, about | {"rehearsed": unknown}), repeats

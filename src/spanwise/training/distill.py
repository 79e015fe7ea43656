"""`spanwise.distill`: a large model labels raw text, and a small one learns from that."""

import os
import random
import time
import warnings
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from spanwise.doc import Doc
from spanwise.errors import SpanwiseError, SpanwiseWarning, require_extra
from spanwise.evaluation.gold import annotated, as_docs
from spanwise.pipeline import Pipeline, pipeline_of
from spanwise.runtime.bundled import model_path
from spanwise.runtime.modelfile import ModelFile
from spanwise.runtime.recipe import Recipe
from spanwise.text.chunks import checked, chunks
from spanwise.text.files import PathLike
from spanwise.training.cache import Cache
from spanwise.training.comparison import CHARACTERS, measure
from spanwise.training.examples import Lessons, likely, marked, mixed, size_of
from spanwise.training.progress import say
from spanwise.training.run import begin
from spanwise.training.score_tables import contest
from spanwise.training.settings import amend, flatten, language_in, resolve
from spanwise.training.splits import DEV_MOST, DEV_SHARE, sample, train_and_dev
from spanwise.training.teacher import Teacher
from spanwise.training.variants import taken, variants
from spanwise.training.verdicts import judge_labelling, judge_student, judge_teacher

CACHE = "teacher-scores.sqlite"
ENOUGH, MOST_GROWTH = 500_000, 10  # less text than this, in characters, is grown by variants, up to tenfold
GOLD_SHARE = 1 / 4
READING = 20_000_000  # characters that a student reads in all, unless it is given its epochs


def distill(
    teacher: PathLike,
    raw: Iterable[str | Doc],
    *,
    gold: Iterable[Doc] | None = None,
    dev: Iterable[Doc] | None = None,
    labels: Iterable[str] | None = None,
    recipe: PathLike = "fast",
    settings: Mapping[str, Any] | None = None,
    grow_to: int | None = None,
    cache: PathLike | None = None,
    max_minutes: float | None = None,
    output: PathLike | None = None,
    resume: bool = False,
) -> Pipeline:
    """Train a student on `raw` texts as `teacher` labels them, and on any `gold`, and return it, loaded.

    `teacher` is "zh", "en", a model file, or a Hugging Face token-classification model's name or folder.
    `labels` keeps only some of its labels. With fewer than `grow_to` characters of text, variants of it make
    up the rest. The teacher's scores are kept in the file `cache`, by default beside `output`. The other
    options are those of `train`.
    """
    path, deadline = begin(output, resume, max_minutes)
    if os.environ.get("WORLD_SIZE", "1") != "1":
        raise SpanwiseError("Distilling runs in one process. Start it without `accelerate launch`.")
    if grow_to is not None and (not isinstance(grow_to, int) or grow_to < 0):
        raise SpanwiseError(f"grow_to is {grow_to!r}. Give a number of characters, or 0 for no variants.")
    texts, settings = _texts(raw), flatten(settings or {})
    docs = [] if gold is None else as_docs(gold, "gold")
    if not texts and not docs:
        raise SpanwiseError("There is no text to learn from. Give raw text, a text on each line.")
    lang = settings.get("lang") or language_in([*texts[:2000], *(doc.text for doc in docs[:2000])])
    resolve(recipe, {"lang": lang} | settings, docs)  # a bad setting is refused before the teacher loads
    master = _teacher(
        teacher, lang, None if labels is None else [labels] if isinstance(labels, str) else [*labels]
    )
    full = resolve(recipe, settings | _inherited(master, settings), docs)
    store = Cache(master, Path(cache) if cache else path and path.with_name(CACHE))

    random.Random(full.training.seed).shuffle(texts)  # so that any part is a fair sample
    if gold is not None:
        docs, dev = train_and_dev(docs, dev, full)
    elif dev is not None:
        dev = annotated(as_docs(dev, "dev"), full.layer, "dev")
    tests, unknown = _dev(store, texts, dev)
    held = {doc.text for doc in [*tests, *(dev or ())]}
    texts = [text for text in texts if text not in held] or texts

    compared = [label for label in master.labels if dev is None or label not in unknown]
    shown = sample(tests, CHARACTERS, seed=0)
    rows = [measure("teacher", master.model, shown, compared)]
    if dev is not None and compared:
        judge_teacher(rows[0].f1)

    # The teacher may take half of the time. A student that resumes must see just what it saw before.
    halfway = deadline and (time.monotonic() + deadline) / 2
    if resume and path and path.with_name(f"{path.name}.checkpoint").exists():
        halfway = 0.0
    lessons = _lessons(store, texts, docs, full, grow_to, halfway)
    if "training.epochs" not in settings:
        epochs = min(full.training.epochs, max(READING // size_of(lessons.examples), 2))
        full = amend(full, {"training.epochs": epochs})

    from spanwise.training.job import Job

    asked = master.labels if labels is not None else marked(docs, full)
    optional = [label for label in master.model.manifest.optional_labels if label in master.labels]
    student = Job(lessons, tests, full, None, [label for label in optional if label not in asked]).run(
        name=Path(recipe).stem, deadline=deadline, output=path, resume=resume
    )
    rows.append(measure("student", student, shown, compared))
    say(*contest(rows, len(shown), is_gold=dev is not None))
    judge_student(rows[1].f1, rows[0].f1)
    return pipeline_of(student)


def _texts(raw: Iterable[str | Doc]) -> list[str]:
    """The distinct texts that are not blank."""
    given = (each for chunk in chunks(raw, lambda _: 0) for each in chunk)
    texts = (checked(each.text if isinstance(each, Doc) else each) for each in given)
    return [text for text in dict.fromkeys(texts) if text.strip()]


def _teacher(name: PathLike, lang: str, labels: list[str] | None) -> Teacher:
    import torch

    path = model_path(name, "entities")
    if Path(path).is_file() or Path(path).suffix == ".spanwise":
        model = ModelFile.load(path)
    else:
        require_extra("train", "A Hugging Face teacher", "transformers")
        from spanwise.training.huggingface import converted

        model = converted(str(name), lang)
    return Teacher(model, threads=torch.get_num_threads(), labels=labels)


def _inherited(teacher: Teacher, settings: Mapping[str, Any]) -> dict[str, Any]:
    """A student has its teacher's task and language, and is flat if its teacher is."""
    inherited: dict[str, Any] = {"task": teacher.recipe.task, "lang": teacher.recipe.lang}
    for name, value in inherited.items():
        if settings.get(name, value) != value:
            raise SpanwiseError(f"The teacher's {name} is {value}, and so is a student's. Drop that setting.")
    return inherited | (
        {} if teacher.recipe.head.nested or "head.nested" in settings else {"head.nested": False}
    )


def _unknown(teacher: Teacher, docs: Sequence[Doc], role: str) -> list[str]:
    """The teacher's labels that these documents never mark."""
    if new := sorted(marked(docs, teacher.recipe) - set(teacher.labels)):
        raise SpanwiseError(
            f"The {role} data marks {', '.join(new)}, and the teacher teaches {', '.join(teacher.labels)}. "
            "Rename those labels, or distil without them and add them with `train --from`."
        )
    return teacher.unknown_in(docs)


def _dev(cache: Cache, texts: list[str], dev: Iterable[Doc] | None) -> tuple[list[Doc], list[str]]:
    """What picks the student's weights, and the labels that the teacher had to supply in it."""
    teacher = cache.teacher
    if dev is None:
        held = cache.examples(texts[: min(max(len(texts) // DEV_SHARE, 1), DEV_MOST // 4)])
        return [likely(each, teacher.labels, teacher.recipe) for each in held], teacher.labels
    docs = list(dev)
    unknown = _unknown(teacher, docs, "dev")
    return cache.completed_dev(docs, unknown), unknown


def _lessons(
    cache: Cache,
    texts: list[str],
    docs: list[Doc],
    recipe: Recipe,
    grow_to: int | None,
    deadline: float | None,
) -> Lessons:
    teacher = cache.teacher
    _, gold, about = cache.completed(docs, _unknown(teacher, docs, "gold"))
    say(f"The teacher labels {len(texts):,} texts, of {sum(map(len, texts)):,} characters.")
    taught = cache.examples(texts, deadline)
    judge_labelling(taught, recipe.lang, language_in(texts[:2000]))
    real = size_of(gold) + size_of(taught)
    if len(taught) < len(texts):
        message = f"In its half of the time the teacher labelled {len(taught):,} of {len(texts):,} texts."
        warnings.warn(f"{message} Another run goes on from there.", SpanwiseWarning, stacklevel=3)
    elif (wanted := min(ENOUGH, MOST_GROWTH * real) if grow_to is None else grow_to) > real:
        say(f"It also labels {wanted - real:,} characters of variants of that text.")
        options = {"by_character": recipe.by_character, "swaps": recipe.task != "words"}
        more = variants([*gold, *taught], seed=recipe.training.seed, **options)
        taught += cache.examples(taken(more, wanted - real), deadline)
    if not gold and not taught:
        raise SpanwiseError("The teacher had no time to label any text. Raise max_minutes.")
    about["teacher"] = {
        "name": Path(teacher.model.manifest.recipe_name).name,
        "sha256": teacher.fingerprint,
        "texts": len(taught),
        "characters": size_of(taught),
    }
    return Lessons(teacher.labels, mixed(gold, taught, gold_share=GOLD_SHARE), about)

"""The teachers of the entity models. Each learns from public corpora first, and then from everyday text."""

import random
from pathlib import Path

import spanwise
from benchmarks.bundled.corpora import converted
from benchmarks.common import finished, is_trained
from benchmarks.everyday import everyday
from spanwise import Doc
from spanwise.runtime.modelfile import ModelFile
from spanwise.training.job import Job
from spanwise.training.settings import amend
from spanwise.training.splits import train_and_dev

ENCODERS = {"zh": "google-bert/bert-base-chinese", "en": "FacebookAI/roberta-base"}
# Characters of each corpus. They are sized for a teacher that trains on one CPU core.
PUBLIC = {
    "zh": {"msra": 65_000, "gsd": 22_000, "weibo": 12_000, "resume": 6_000},
    "en": {"ewt": 150_000, "wnut": 90_000, "btc": 80_000, "wikigold": 70_000, "sec-fin": 25_000},
}
# The kinds of everyday text that a teacher reads. The rest would take it several times as long.
TAUGHT_KINDS = {
    "addresses", "business", "chat", "clinical", "contracts", "cvs", "email", "fiction", "filings", "forms",
    "judgements", "news", "shop", "social", "tables", "technology", "tickets",
}  # fmt: skip
DEV_CHARACTERS = {"zh": 9_000, "en": 30_000}
ONE_PASS = {"training.epochs": 1, "training.checks": 1, "training.batch_units": 400}


def with_new_names(docs: list[Doc], size: int) -> list[Doc]:
    """Choose up to `size` characters: the sentences that name something new, and one in ten of the others."""
    chance, seen, kept = random.Random(0), set(), []
    for doc in chance.sample(docs, len(docs)):
        names = {entity.text for entity in doc.entities}
        if (names - seen or chance.random() < 0.1) and (size := size - len(doc.text)) > 0:
            kept.append(doc)
            seen |= names
    return kept


def first_stage(lang: str, data: Path, runs: Path) -> Path:
    """Train on people, organisations and places alone, as few corpora mark products."""
    output = runs / f"{lang}-entities-teacher-public.spanwise"
    if not is_trained(output):
        docs = [
            Doc(doc.text, entities=[e for e in doc.entities if e.label != "PRODUCT"])
            for name, size in PUBLIC[lang].items()
            for doc in with_new_names(converted(data, name), size)
        ]
        settings = ONE_PASS | {
            "embeddings.transformer.name": ENCODERS[lang],
            "head.max_width": {"zh": 32, "en": 16}[lang],
            "head.nested": False,
            "training.int8": False,
        }
        dev, train = docs[::40], [doc for number, doc in enumerate(docs) if number % 40]
        spanwise.train(
            train, dev=dev, recipe="bert-globalpointer", settings=settings, output=output, resume=True
        )
        finished(output)
    return output


def entity_teacher(lang: str, data: Path, runs: Path) -> Path:
    """Train the first stage further on everyday text, where it also learns PRODUCT."""
    output = runs / f"{lang}-entities-teacher.spanwise"
    if not is_trained(output):
        train, dev = (
            [doc for doc in everyday(lang, part) if doc.meta["kind"] in TAUGHT_KINDS]
            for part in ("train", "dev")
        )
        base = ModelFile.load(first_stage(lang, data, runs))
        recipe = amend(base.manifest.recipe, {"training.dev_characters": DEV_CHARACTERS[lang]})
        # `spanwise.train` would have the first stage rehearse its labels, but this text should correct them.
        job = Job(*train_and_dev(train, dev, recipe), recipe, base)
        job.run(name=base.manifest.recipe_name, deadline=None, output=output, resume=True)
        finished(output)
    return output

"""The Chinese segmenter."""

import random
import string
from pathlib import Path

import spanwise
from benchmarks.bundled import raw
from benchmarks.bundled.cards import RAW_CHINESE, WORD_LISTS
from benchmarks.bundled.plan import Plan, teacher
from benchmarks.standards import harmonised, in_both_standards, usual_words
from benchmarks.wordlists import word_classes
from benchmarks.words import doc_of
from spanwise import Doc

# Characters of each kind of raw text.
TEXT = {"reviews": 450_000, "chat": 120_000, "news_titles": 180_000, "wiki": 200_000, "news_xwlb": 250_000}


def with_latin_words(doc: Doc, chance: random.Random) -> Doc:
    """News from 1998 has too few Latin words to teach that they stand apart, so some are made up."""
    texts = [
        "".join(chance.choices(string.ascii_letters, k=chance.randint(2, 7)))
        if len(word.text) > 1 and word.label is None and number % 2 and chance.random() < 0.2
        else word.text
        for number, word in enumerate(doc.words)
    ]
    return doc_of(texts, [word.label for word in doc.words])


def chinese(data: Path, runs: Path) -> Plan:
    lexicon, chance = runs / "word-classes.txt", random.Random(0)
    lexicon.write_text("".join(f"{word} {kind}\n" for word, kind in word_classes(data).items()), "utf-8")
    corpus = spanwise.read(data / "pd199801/train.txt")
    news, usual = [in_both_standards(doc) for doc in corpus], usual_words(corpus)
    news, dev = news[:-300], news[-300:]
    gold = news + [harmonised(doc, usual) for doc in spanwise.read(data / "uner-zh-gsdsimp/train.iob2")]
    gold[::40] = [with_latin_words(doc, chance) for doc in gold[::40]]
    master = teacher(runs / "zh-words-teacher.spanwise", gold[: len(news) : 4], dev, "bert-crf")
    settings = {"embeddings.lexicon.path": lexicon, "training.epochs": 10, "training.checks": 1}
    sources = ("pd199801", "gsd", *RAW_CHINESE, *WORD_LISTS)
    return Plan(master, raw.chosen(data, "zh", TEXT), gold, dev, settings, sources)

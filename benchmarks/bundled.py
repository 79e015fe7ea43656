"""Rebuild a bundled model, with its card. It goes to the runs folder; --install puts it in the package."""

import random
import shutil
import string
from dataclasses import replace
from pathlib import Path

import spanwise
from benchmarks.accuracy import GLOVE
from benchmarks.common import finished, parser
from benchmarks.standards import harmonised, in_both_standards, usual_words
from benchmarks.wordlists import word_classes
from benchmarks.words import doc_of
from spanwise import Doc
from spanwise.runtime.bundled import FOLDER
from spanwise.runtime.modelfile import ModelFile

# Title, who made it, and its terms.
SOURCES = {
    "pd199801": ("People's Daily, January 1998", "Peking University", "none stated"),
    "msra": (
        "MSRA named entities, training set",
        "Microsoft Research Asia",
        "none stated; a research corpus",
    ),
    "gsd": ("UNER Chinese GSD, training set", "Universal Dependencies, Universal NER", "CC BY-SA 4.0"),
    "weibo": ("Weibo NER, training set", "Peng and Dredze; revised by He and Sun", "labels CC BY-SA 3.0"),
    "jieba": ("jieba's dictionary", "the jieba authors", "MIT"),
    "thuocl": ("THUOCL", "Tsinghua University", "MIT"),
    "cedict": ("CC-CEDICT", "MDBG and its contributors", "CC BY-SA 4.0"),
    "ewt": ("UNER English EWT, training set", "Universal NER", "CC BY-SA 4.0"),
    "wnut": ("WNUT 2017, training set", "Derczynski et al. 2017", "CC BY 4.0"),
    "btc": ("Broad Twitter Corpus, training set", "Derczynski et al. 2016", "CC BY 4.0"),
    "wikigold": ("WikiGold", "Balasuriya et al. 2009", "CC BY 4.0"),
    "glove": ("GloVe 6B, 100 dimensions", "Pennington et al. 2014", "PDDL"),
}
WORD_LISTS = ("jieba", "thuocl", "cedict")
# A little smaller than `fast`, to be ten times as quick as spaCy.
SMALL = {"encoder.size": 80, "embeddings.shapes.size": 8, "training.checks": 6}
LABELS = {
    "PER": "PER", "ORG": "ORG", "LOC": "LOC",
    "person": "PER", "corporation": "ORG", "group": "ORG", "location": "LOC",
    "PER.NAM": "PER", "ORG.NAM": "ORG", "LOC.NAM": "LOC", "GPE.NAM": "LOC",
}  # fmt: skip


def three_labels(path: Path) -> list[Doc]:
    """A corpus with its people, organisations and places under our labels, and no other entities."""
    return [
        Doc(doc.text, entities=[(e.start, e.end, LABELS[e.label]) for e in doc.entities if e.label in LABELS])
        for doc in spanwise.read(path)
    ]


def with_latin_words(doc: Doc, chance: random.Random) -> Doc:
    """News from 1998 has too few Latin words to teach that they stand apart, so some are made up."""
    texts = [
        "".join(chance.choices(string.ascii_letters, k=chance.randint(2, 7)))
        if len(word.text) > 1 and word.label is None and number % 2 and chance.random() < 0.2
        else word.text
        for number, word in enumerate(doc.words)
    ]
    return doc_of(texts, [word.label for word in doc.words])


def chinese_words(data: Path, runs: Path) -> tuple:
    lexicon, chance = runs / "word-classes.txt", random.Random(0)
    lexicon.write_text("".join(f"{word} {kind}\n" for word, kind in word_classes(data).items()), "utf-8")
    corpus = spanwise.read(data / "pd199801/train.txt")
    news, usual = [in_both_standards(doc) for doc in corpus], usual_words(corpus)
    train, dev = news[:-300], news[-300:]
    train += [harmonised(doc, usual) for doc in spanwise.read(data / "uner-zh-gsdsimp/train.iob2")]
    train[::40] = [with_latin_words(doc, chance) for doc in train[::40]]
    settings = {"embeddings.lexicon.path": lexicon, "training.epochs": 14, "training.checks": 1}
    return train, dev, settings, ("pd199801", "gsd", *WORD_LISTS)


def chinese_entities(data: Path, runs: Path) -> tuple:
    news = three_labels(data / "msra-ner/train.txt")
    others = three_labels(data / "uner-zh-gsdsimp/train.iob2") + three_labels(data / "weibo-ner/train.conll")
    dev = news[-1500:] + three_labels(data / "uner-zh-gsdsimp/dev.iob2")
    settings = SMALL | {
        "embeddings.units.size": 56,
        "embeddings.lexicon.size": 6,
        "embeddings.bigrams.min_count": 3,
        "embeddings.dropout": 0.15,
        "encoder.dropout": 0.1,
        "training.batch_units": 2000,
        "training.epochs": 9,
    }
    return news[:-1500] + 2 * others, dev, settings, ("msra", "gsd", "weibo", *WORD_LISTS)


def english_entities(data: Path, runs: Path) -> tuple:
    files = ("uner-ewt/train.iob2", "wnut17/train.conll", "btc/train.conll", "wikigold/all.conll")
    web, social, tweets, wikipedia = (three_labels(data / name) for name in files)
    # This corpus makes a name of nearly every @handle, which the others never do.
    tweets = [doc for doc in tweets if not any("@" in entity.text for entity in doc.entities)]
    dev = three_labels(data / "uner-ewt/dev.iob2") + wikipedia[-200:]
    settings = SMALL | {
        "embeddings.vectors": data / GLOVE,
        "embeddings.affixes.size": 24,
        "encoder.size": 64,
        "embeddings.units.dropout": 0.1,
        "training.embedding_rate": 1e-3,
        "training.epochs": 14,
    }
    return (
        web + social + tweets + 2 * wikipedia[:-200],
        dev,
        settings,
        ("ewt", "wnut", "btc", "wikigold", "glove"),
    )


MODELS = {"zh-words": chinese_words, "zh-entities": chinese_entities, "en-entities": english_entities}

if __name__ == "__main__":
    arguments = parser(__doc__)
    arguments.add_argument("model", choices=MODELS)
    arguments.add_argument("--install", action="store_true")
    options = arguments.parse_args()
    options.runs.mkdir(parents=True, exist_ok=True)
    output = options.runs / f"{options.model}.spanwise"
    train, dev, settings, sources = MODELS[options.model](options.data, options.runs)
    spanwise.train(train, dev=dev, settings=settings, output=output, resume=True)
    finished(output)
    model = ModelFile.load(output)
    card = {
        "rebuild": f"python -m benchmarks.bundled {options.model} --install",
        "sources": [dict(zip(("title", "credit", "terms"), SOURCES[name], strict=True)) for name in sources],
    }
    replace(model, manifest=model.manifest.model_copy(update={"card": card})).save(output)
    if options.install:
        shutil.copyfile(output, FOLDER / output.name)

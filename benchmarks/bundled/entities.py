"""The two models of people, organisations and places."""

import random
from pathlib import Path

import numpy as np

from benchmarks.accuracy import GLOVE
from benchmarks.bundled import raw
from benchmarks.bundled.cards import RAW_CHINESE, WORD_LISTS
from benchmarks.bundled.plan import Plan, teacher
from benchmarks.entities import three_labels
from spanwise import Doc
from spanwise.runtime.modelfile import ModelFile

# Characters of each kind of raw text.
CHINESE_TEXT = {
    "wiki": 600_000,
    "paragraphs": 700_000,
    "news_titles": 350_000,
    "travel_kb": 100_000,
    "news_xwlb": 700_000,
    "chat": 150_000,
    "reviews": 300_000,
}
ENGLISH_TEXT = {"news": 1_200_000, "titles": 250_000, "reuters": 3_000_000, "wikipedia": 4_500_000}
TEACHER_NEWS = 600_000  # characters of MSRA
# So much text needs less dropout than `fast` has.
STUDENT = {
    "encoder.dropout": 0.05,
    "embeddings.dropout": 0.1,
    "embeddings.shapes.size": 8,
    "training.batch_units": 2000,
    "training.checks": 4,
}


def with_new_names(docs: list[Doc], size: int) -> list[Doc]:
    """Up to `size` characters: the sentences that name something new, and one in ten of the others."""
    chance, seen, kept = random.Random(0), set(), []
    for doc in chance.sample(docs, len(docs)):
        names = {entity.text for entity in doc.entities}
        if (names - seen or chance.random() < 0.1) and (size := size - len(doc.text)) > 0:
            kept.append(doc)
            seen |= names
    return kept


def teachers_vectors(model: Path, size: int) -> Path:
    """The first principal components of the teacher's table of characters, as a file of vectors."""
    from tokenizers import Tokenizer

    loaded, path = ModelFile.load(model), model.with_suffix(f".{size}d.txt")
    pieces = Tokenizer.from_str(loaded.vocabularies["transformer"]["tokenizer"]).get_vocab()
    characters = sorted(piece for piece in pieces if len(piece) == 1 and piece.strip())
    [name] = (name for name in loaded.weights if name.endswith("word_embeddings.weight"))
    table = loaded.weight(name)[[pieces[each] for each in characters]]
    vectors = np.linalg.svd(table - table.mean(axis=0), full_matrices=False)[0][:, :size]
    vectors *= 0.3 / vectors.std()
    rows = (
        " ".join([each, *map("{:.4f}".format, row)]) for each, row in zip(characters, vectors, strict=True)
    )
    path.write_text("\n".join(rows), "utf-8")
    return path


def chinese_gold(data: Path) -> tuple[list[Doc], ...]:
    """News, Wikipedia and Weibo to train on, and dev."""
    files = ("msra-ner/train.txt", "uner-zh-gsdsimp/train.iob2", "weibo-ner/train.conll")
    news, wikipedia, weibo = (three_labels(data / name) for name in files)
    return news[:-1500], wikipedia, weibo, news[-1500:] + three_labels(data / "uner-zh-gsdsimp/dev.iob2")


def chinese_teacher(data: Path, runs: Path) -> Path:
    news, wikipedia, weibo, dev = chinese_gold(data)
    train = with_new_names(news, TEACHER_NEWS) + 2 * wikipedia + weibo
    return teacher(runs / "zh-entities-teacher.spanwise", train, dev, "bert-globalpointer")


def chinese(data: Path, runs: Path) -> Plan:
    master, (news, wikipedia, weibo, dev) = chinese_teacher(data, runs), chinese_gold(data)
    settings = STUDENT | {
        "embeddings.vectors": teachers_vectors(master, 56),
        "embeddings.lexicon.size": 6,
        "embeddings.bigrams.min_count": 3,
        "training.epochs": 6,
    }
    sources = ("msra", "gsd", "weibo", *RAW_CHINESE, *WORD_LISTS)
    return Plan(
        master, raw.chosen(data, "zh", CHINESE_TEXT), news + 2 * (wikipedia + weibo), dev, settings, sources
    )


def english(data: Path, runs: Path) -> Plan:
    files = ("uner-ewt/train.iob2", "wnut17/train.conll", "btc/train.conll", "wikigold/all.conll")
    web, social, tweets, wikipedia = (three_labels(data / name) for name in files)
    # This corpus makes a name of nearly every @handle, which the others never do.
    tweets = [doc for doc in tweets if not any("@" in entity.text for entity in doc.entities)]
    settings = STUDENT | {
        "encoder.size": 80,  # smaller than in `fast`, for speed
        "embeddings.vectors": data / GLOVE,
        "embeddings.units.min_count": 2,
        "embeddings.units.dropout": 0.1,
        "embeddings.affixes.size": 24,
        "training.embedding_rate": 2e-3,
        "training.recase": 0.15,
        "training.epochs": 8,
    }
    return Plan(
        "dslim/bert-base-NER",
        raw.chosen(data, "en", ENGLISH_TEXT),
        web + social + tweets + wikipedia[:-400],
        three_labels(data / "uner-ewt/dev.iob2") + wikipedia[-400:],
        settings,
        ("ewt", "wnut", "btc", "wikigold", "dslim", "reuters", "squad", "google-text", "glove"),
        ["PER", "ORG", "LOC"],
    )

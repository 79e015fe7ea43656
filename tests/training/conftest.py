"""Small made-up corpora, in which context tells the label."""

import random
import string

import pytest

from spanwise import Doc

SLOTS = {
    "en": {
        "PER": ["Ada Brook", "Omar", "Lena van Dam", "Kofi Mensah", "Ivy"],
        "LOC": ["Oslo", "Cape Town", "Lima", "Rio de Janeiro"],
    },
    "zh": {"PER": ["周宁", "林海洋", "欧阳雪", "马兰"], "LOC": ["成都", "乌鲁木齐", "苏州", "哈尔滨"]},
}
FRAMES = {
    "en": ["PER| flew to |LOC|.", "In |LOC|, we met |PER| twice.", "Nothing happened today.", "Ask |PER|!"],
    "zh": ["PER|飞往|LOC|。", "我们在|LOC|见到了|PER|。", "今天没有新闻。", "请问问|PER|吧！"],
}
WORDS = ["我们", "在", "图书馆", "看", "报纸", "他们", "喜欢", "喝", "绿茶", "的", "一心一意", "，"]
TINY = {"encoder.size": 24, "training.epochs": 1, "training.min_steps": 150, "training.checks": 2}


def _entity_docs(lang, count=80, *, nested=False, seed=0):
    chance, docs = random.Random(seed), []
    for _ in range(count):
        text, entities = "", []
        for part in chance.choice(FRAMES[lang]).split("|"):
            surface = chance.choice(SLOTS[lang].get(part, [part]))
            if part in SLOTS[lang]:
                entities.append((len(text), len(text) + len(surface), part))
            if nested and part == "LOC":
                surface += " University" if lang == "en" else "大学"
                entities.append((len(text), len(text) + len(surface), "ORG"))
            text += surface
        docs.append(Doc(text, entities=entities))
    return docs


def _word_docs(count=120, *, seed=0):
    chance, docs = random.Random(seed), []
    for _ in range(count):
        text, words = "", []
        for word in chance.choices(WORDS, k=chance.randint(2, 9)):
            words.append((len(text), len(text) + len(word)))
            text += word
        docs.append(Doc(text, words=words))
    return docs


@pytest.fixture(scope="session")
def entity_docs():
    return _entity_docs


@pytest.fixture(scope="session")
def word_docs():
    return _word_docs


@pytest.fixture(scope="session")
def tiny():
    """Settings under which any recipe learns these corpora in a few seconds."""
    return TINY


@pytest.fixture(scope="session", autouse=True)
def one_thread():
    import torch

    torch.set_num_threads(1)


@pytest.fixture(scope="session")
def english_model(tmp_path_factory):
    import spanwise

    path = tmp_path_factory.mktemp("models") / "people.spanwise"
    spanwise.train(_entity_docs("en"), dev=_entity_docs("en", 20, seed=1), settings=TINY, output=path)
    return path


@pytest.fixture(scope="session")
def tiny_bert(tmp_path_factory):
    """Settings that name a small, untrained BERT in a folder. It spells each Latin word out in pieces."""
    import torch
    from transformers import BertConfig, BertModel, BertTokenizer

    folder = tmp_path_factory.mktemp("tiny-bert")
    letters = sorted(
        {*string.ascii_letters, *string.punctuation, *str([SLOTS, FRAMES, "大学谁去了哪里？"])} - {" "}
    )
    pieces = [
        "[PAD]",
        "[UNK]",
        "[CLS]",
        "[SEP]",
        "[MASK]",
        *letters,
        *(f"##{each}" for each in string.ascii_letters),
    ]
    BertTokenizer(
        {piece: number for number, piece in enumerate(pieces)}, do_lower_case=False
    ).save_pretrained(folder)
    torch.manual_seed(0)
    sizes = {"hidden_size": 48, "intermediate_size": 64, "num_attention_heads": 2, "num_hidden_layers": 3}
    BertModel(BertConfig(vocab_size=len(pieces), **sizes)).save_pretrained(folder)
    rates = {"training.rate": 0.004, "training.transformer_rate": 0.004, "training.min_steps": 300}
    encoder = {"name": folder, "layers": 1, "trained": 0}
    return {f"embeddings.transformer.{key}": value for key, value in encoder.items()} | rates

"""Taggers of parts of speech, from a user's files."""

import json
import pickle
import random
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
import torch

import spanwise
from spanwise import Doc, SpanwiseError
from spanwise.runtime.modelfile import ModelFile
from spanwise.tags.gold import tagged_words
from spanwise.tags.tagger import WordTagger
from spanwise.training.pos import PosJob
from spanwise.training.settings import resolve

QUICK = {"training.epochs": 1, "training.min_steps": 60, "training.checks": 1, "encoder.size": 24}
NOUNS, VERBS = ["cat", "dog", "plan", "walk", "station"], ["see", "like", "plan", "walk"]


def sentences(count=150):
    """Two of the words are nouns and verbs, which only their neighbours tell apart."""
    chance = random.Random(0)
    for _ in range(count):
        yield [("we", "PRON"), (chance.choice(VERBS), "VERB"), ("the", "DET"), (chance.choice(NOUNS), "NOUN")]


def conllu(words):
    rows = (f"{number}\t{word}\t_\t{pos}\t_\t_\t_\t_\t_\t_\n" for number, (word, pos) in enumerate(words, 1))
    return "".join(rows) + "\n"


@pytest.fixture(scope="module")
def docs(tmp_path_factory):
    path = tmp_path_factory.mktemp("pos") / "train.conllu"
    path.write_text("".join(map(conllu, sentences())))
    return spanwise.read(path)


@pytest.fixture(scope="module")
def model(docs, tmp_path_factory):
    path = tmp_path_factory.mktemp("pos") / "my.spanwise"
    spanwise.train(docs, dev=docs[:20], recipe="pos", settings=QUICK, output=path)
    return path


def test_a_model_from_conllu_tags_by_context_wherever_it_is_loaded(model, run):
    for nlp in (spanwise.load(model), pickle.loads(pickle.dumps(spanwise.load(pos=model)))):
        words = nlp("we plan the walk", only="pos").words
        assert [word.pos for word in words] == ["PRON", "VERB", "DET", "NOUN"]
    assert spanwise.load(pos=model)("我们", only="pos").words[0].tag == "r"  # the other language's is bundled
    assert "\twalk\t_\tVERB\t" in run("analyze", "--model", model, "--text", "we walk", "--to", "conllu").out
    assert "en, pos" in run("info", model).out


def test_the_commands_train_and_score_a_tag_set_of_the_users_own(run):
    Path("train.txt").write_text("我们/PN 喜欢/VV 北京/NR\n他们/PN 研究/VV 历史/XX\n" * 40, "utf-8")
    settings = [f"--set={key}={value}" for key, value in QUICK.items()]
    trained = run(
        "train", "train.txt", "--dev", "train.txt", "--recipe", "pos", "-o", "my.spanwise", *settings
    )
    assert trained.code == 0, trained.err
    scores = json.loads(run("evaluate", "my.spanwise", "train.txt", "--json").out)
    assert (scores["f1"], sorted(scores["labels"])) == (1, ["NR", "PN", "VV", "XX"])


def test_the_export_agrees_with_pytorch_and_holds_the_vectors_of_unseen_words(docs, tmp_path):
    random_vectors = np.random.default_rng(0).normal(size=(3, 5))
    lines = (
        f"{word} {' '.join(map(str, row))}\n"
        for word, row in zip(["cat", "we", "zebra"], random_vectors, strict=True)
    )
    (tmp_path / "vectors.txt").write_text("".join(lines))
    recipe = resolve(
        "pos", QUICK | {"embeddings.vectors": tmp_path / "vectors.txt", "training.recase": 0}, docs
    )
    job = PosJob(docs, docs, recipe)
    for weight in job.network.parameters():  # untrained, so that every label is a near thing
        weight.data.normal_(std=0.3)[0] *= weight.dim() == 1 or weight.shape[0] == recipe.encoder.size
    batcher, words = job.batcher, [word.text for passage in tagged_words(docs) for word in passage]
    batcher._dropout[:] = batcher._vector_dropout[:] = 0
    inputs = batcher.batch(np.arange(len(words))[None], 0).inputs
    scores = job.network.eval()({name: torch.from_numpy(each) for name, each in inputs.items()})[0]
    tagger = WordTagger("en", batcher.labels, job.weights())
    chosen = scores[range(len(words)), list(tagger.engine.label(words))]
    assert (scores.max(dim=1).values - chosen).max() < 0.1 * scores.std()
    assert len(job.weights()["table"]) == batcher.row_count + 1


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"base": "en"}, "from scratch"),
        ({"settings": {"encoder.type": "lstm"}}, "encoder.type=window"),
        ({"settings": {"encoder.layers": 9}}, "over 8 layers"),
    ],
)
def test_what_cannot_be_trained_is_refused(docs, options, message):
    with pytest.raises(SpanwiseError, match=message):
        spanwise.train(docs, dev=docs, recipe="pos", **options)


def test_words_with_no_tags_are_refused():
    docs = [Doc("a b", words=[(0, 1), (2, 3)])]
    with pytest.raises(SpanwiseError, match="no parts of speech"):
        spanwise.train(docs, dev=docs, recipe="pos")


@pytest.mark.parametrize("name", ["key_gaps", "rows", "table", "layers.1.weight", "head.emit.bias"])
def test_a_damaged_model_is_refused(model, tmp_path, name):
    file = ModelFile.load(model)
    replace(file, weights=file.weights | {name: file.weights[name][1:]}).save(tmp_path / "bad.spanwise")
    with pytest.raises(SpanwiseError, match="damaged"):
        spanwise.load(tmp_path / "bad.spanwise")

"""Hugging Face encoders, on small untrained ones."""

import shutil

import pytest
import torch
from transformers import (
    AutoModel,
    AutoTokenizer,
    DistilBertConfig,
    DistilBertModel,
    RobertaConfig,
    RobertaModel,
)

import spanwise
from spanwise import SpanwiseError
from spanwise.pipeline import pipeline_of
from spanwise.runtime.modelfile import ModelFile
from spanwise.text.tokens import SEPARATOR
from spanwise.training import export, job, precision
from spanwise.training.job import Job
from spanwise.training.settings import resolve
from spanwise.training.teacher import Teacher

NAME = "embeddings.transformer.name"


@pytest.fixture
def features(entity_docs, tiny_bert):
    docs = entity_docs("en")
    return Job(docs, docs, resolve("bert-crf", tiny_bert, docs), None).features


def test_pieces_are_the_tokenizers_own(features, tiny_bert):
    question, context = ["Who", "?"], ["Ask", "Ivy", "!"]
    theirs = AutoTokenizer.from_pretrained(tiny_bert[NAME])(question, context, is_split_into_words=True)
    ours = features.inputs([[*question, SEPARATOR, *context]])
    assert ours["subwords"][0].T.tolist() == [
        theirs[key] for key in ("input_ids", "token_type_ids", "attention_mask")
    ]
    assert ours["firsts"][0, 3:].tolist() == [
        theirs.word_to_tokens(word, sequence_index=1).start for word in range(3)
    ]


def test_every_unit_keeps_a_piece_when_the_pieces_are_too_many(features):
    inputs = features.inputs([["Abcdefghij", "\ud800"] * 90])
    assert inputs["subwords"].shape[1] <= 512
    assert len(set(inputs["firsts"][0])) == 180


@pytest.mark.parametrize("kind", ["distilbert", "roberta"])
def test_another_encoder_travels_whole_in_the_model_file(
    kind, entity_docs, tiny, tiny_bert, tmp_path, monkeypatch
):
    folder, path, docs = tmp_path / kind, tmp_path / "my.spanwise", entity_docs("zh")
    tokenizer = AutoTokenizer.from_pretrained(tiny_bert[NAME])
    tokenizer.save_pretrained(folder)
    sizes = {
        "vocab_size": len(tokenizer),
        "hidden_size": 48,
        "num_attention_heads": 2,
        "num_hidden_layers": 2,
    }
    torch.manual_seed(0)
    if kind == "roberta":
        RobertaModel(
            RobertaConfig(intermediate_size=64, type_vocab_size=1, pad_token_id=0, **sizes)
        ).save_pretrained(folder)
        monkeypatch.setattr(precision, "cpu_has_bfloat16", lambda: True)
    else:
        DistilBertModel(DistilBertConfig(hidden_dim=64, **sizes)).save_pretrained(folder)
    spanwise.train(docs, recipe="bert-crf", settings=tiny | tiny_bert | {NAME: folder}, output=path)
    shutil.rmtree(folder)
    model = ModelFile.load(path)
    assert not any(".layer.1." in name for name in model.weights)
    assert str(tmp_path) not in f"{model.manifest}{model.vocabularies}"
    further = spanwise.train(
        docs, base=path, settings={"training.min_steps": 0, "training.transformer_rate": 1e-6}
    )
    assert spanwise.evaluate(further, entity_docs("zh", seed=2))["f1"] > 0.9


@pytest.mark.parametrize("bfloat16", [False, True])
def test_only_the_top_layers_learn(bfloat16, entity_docs, tiny_bert, tmp_path, monkeypatch):
    monkeypatch.setattr(precision, "cpu_has_bfloat16", lambda: bfloat16)
    top = {"embeddings.transformer.layers": 0, "embeddings.transformer.trained": 1}
    brief = {"training.epochs": 1, "training.min_steps": 0, "training.int8": False}
    spanwise.train(
        entity_docs("zh"),
        recipe="bert-crf",
        settings=tiny_bert | top | brief,
        output=tmp_path / "my.spanwise",
    )
    weights = ModelFile.load(tmp_path / "my.spanwise").weights
    for name, before in AutoModel.from_pretrained(tiny_bert[NAME]).state_dict().items():
        if name.endswith("weight") and "pooler" not in name:
            same = weights[f"transformer.model.{name}"] == pytest.approx(before.numpy(), abs=1e-3)
            assert same != name.startswith("encoder.layer.2."), name


def test_a_teacher_runs_in_int8_unless_that_cost_it_much(entity_docs, tiny_bert, tmp_path, monkeypatch):
    monkeypatch.setattr(export, "INTEGER_PRODUCT_SIZE", export.QUANTISED_SIZE)
    monkeypatch.setattr(job, "LEAST_AGREEMENT", 2)
    path, docs = tmp_path / "my.spanwise", entity_docs("zh")
    spanwise.train(docs, recipe="bert-globalpointer", settings=tiny_bert, output=path)
    model = ModelFile.load(path)
    quick = Teacher(model).model
    assert (model.manifest.precision, quick.manifest.precision) == ("fp32", "int8")
    assert b"MatMulInteger" in quick.graph
    assert spanwise.evaluate(pipeline_of(quick), docs)["f1"] > 0.9
    model.manifest.scores["int8_f1"] = 0.5
    assert Teacher(model).model is model


def test_an_encoder_that_does_not_load_says_what_to_do(entity_docs, tmp_path):
    with pytest.raises(SpanwiseError, match=r"could not be loaded.*local folder.*HF_ENDPOINT"):
        spanwise.train(entity_docs("en"), recipe="bert-crf", settings={NAME: tmp_path})


def test_the_default_encoder_follows_the_language(entity_docs, word_docs):
    corpora = (entity_docs("en"), entity_docs("zh"), word_docs())
    names = [resolve("bert-globalpointer", {}, docs).embeddings.transformer.name for docs in corpora]
    assert names == ["google-bert/bert-base-cased", *["google-bert/bert-base-chinese"] * 2]

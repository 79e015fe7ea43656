"""Importing Hugging Face models, on small untrained ones."""

import shutil
import subprocess
import sys

import numpy as np
import pytest
import torch
from transformers import (
    AutoConfig,
    AutoModel,
    AutoModelForQuestionAnswering,
    AutoModelForSequenceClassification,
    AutoModelForTokenClassification,
    AutoTokenizer,
)
from typer.testing import CliRunner

import spanwise
from spanwise import SpanwiseError, SpanwiseWarning
from spanwise.cli.main import app
from spanwise.nn.transformer import Transformer
from spanwise.runtime.modelfile import ModelFile
from spanwise.runtime.session import Session
from spanwise.text.tokens import whole_words
from spanwise.training import export, parity
from spanwise.training.job import Job
from spanwise.training.settings import resolve

NAME = "embeddings.transformer.name"
TAGS = {"id2label": dict(enumerate(["O", "B-PER", "B-LOC"]))}
SLIDING = {"local_attention": 64, "cls_token_id": 2, "sep_token_id": 3, "bos_token_id": 2, "eos_token_id": 3}


@pytest.fixture
def saved(tiny_bert, tmp_path):
    def save(kind, family="bert", **settings):
        tokenizer, folder = AutoTokenizer.from_pretrained(tiny_bert[NAME]), tmp_path / "original"
        sizes = {"hidden_size": 48, "intermediate_size": 64, "num_attention_heads": 2, "num_hidden_layers": 2}
        config = AutoConfig.for_model(
            family, vocab_size=len(tokenizer), pad_token_id=0, initializer_range=0.2, **sizes, **settings
        )
        torch.manual_seed(0)
        model = kind.from_config(config).eval()
        model.save_pretrained(folder)
        tokenizer.save_pretrained(folder)
        return model, tokenizer, folder

    return save


@pytest.mark.parametrize(("family", "settings"), [("bert", {}), ("modernbert", SLIDING)])
def test_a_tagger_finds_what_its_original_does(saved, family, settings):
    model, tokenizer, folder = saved(AutoModelForTokenClassification, family, **TAGS, **settings)
    words = ["Ask", "Omar", "in", "Oslo", "or", "Lena", "now", "!"] * 8
    encoded = tokenizer(words, is_split_into_words=True, return_tensors="pt")
    best = model(input_ids=encoded["input_ids"]).logits[0].argmax(dim=1)
    tags = [TAGS["id2label"][int(best[encoded.word_to_tokens(n).start])] for n in range(len(words))]
    found = spanwise.import_model(folder, lang="en", int8=False)(" ".join(words)).entities
    assert len(found) > 8
    assert [(span.text, span.label) for span in found] == [
        (word, tag[2:]) for word, tag in zip(words, tags, strict=True) if tag != "O"
    ]


def test_a_tagger_keeps_hyphenated_words_and_abbreviations_whole(saved):
    *_, folder = saved(AutoModelForTokenClassification, id2label={0: "B-PER", 1: "B-LOC"})
    text = "Jean-Luc O'Brien's U.S.-based Acme Inc. paid 3.5 -- I'll go.Then 去Oslo"
    words = "Jean-Luc O'Brien ' s U.S.-based Acme Inc. paid 3.5 - - I ' ll go . Then 去 Oslo"
    whole, apart = (spanwise.import_model(folder, lang="en", whole_words=each) for each in (True, False))
    assert whole_words(text).items == words.split()
    assert [span.text for span in whole("Jean-Luc O'Brien U.S.").entities] == ["Jean-Luc", "O'Brien", "U.S."]
    assert "Luc" in [span.text for span in apart("Jean-Luc").entities]


def test_answers_have_the_originals_probabilities(saved):
    model, tokenizer, folder = saved(AutoModelForQuestionAnswering)
    words = ["Ada", "Brook", "flew", "to", "Cape", "Town", "with", "Omar", "!"]
    encoded = tokenizer(["Who", "flew", "?"], words, is_split_into_words=True, return_tensors="pt")
    starts, ends = (each[0].detach() for each in model(**encoded).to_tuple())
    places = [encoded.word_to_tokens(n, sequence_index=1) for n in range(len(words))]
    scores = {"": starts[0] + ends[0]} | {
        " ".join(words[first : last + 1]): starts[places[first].start] + ends[places[last].end - 1]
        for first in range(len(words))
        for last in range(first, len(words))
    }
    theirs = dict(zip(scores, torch.stack([*scores.values()]).softmax(0).tolist(), strict=True))
    nlp = spanwise.import_model(folder, lang="en", int8=False)
    found = nlp.answer("Who flew?", " ".join(words))
    assert found[0].text == max(filter(None, theirs), key=theirs.get)
    assert [span.score for span in found] == pytest.approx([theirs[span.text] for span in found], abs=2e-4)
    long = "Ivy  met\nOmar 😀 in Lima. " * 200
    assert [long[span.start : span.end] == span.text for span in nlp.answer("Who?", long)] == [True] * 3


def test_the_command_writes_a_file_that_runs_alone(saved, tmp_path, entity_docs):
    *_, folder = saved(AutoModelForTokenClassification, **TAGS)
    path = tmp_path / "my.spanwise"
    result = CliRunner().invoke(app, ["import", str(folder), "-o", str(path)])
    assert "int8" in result.output
    assert "finds LOC, PER" in result.output
    shutil.rmtree(folder)
    assert str(tmp_path) not in str(spanwise.info(path))
    assert "imported original" in CliRunner().invoke(app, ["info", str(path)]).output
    code = (
        "import sys, spanwise; text = 'Ask Omar in Oslo ' * 400; "
        "assert spanwise.load(sys.argv[1])(text).entities[-1].end > len(text) - 100; "
        "assert not {'torch', 'transformers'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code, path], check=True)
    with pytest.raises(SpanwiseError, match="was imported, and cannot be trained further"):
        spanwise.train(entity_docs("en"), base=path)


def test_an_export_that_differs_only_on_long_input_is_refused(saved, tmp_path, monkeypatch):
    *_, folder = saved(AutoModelForTokenClassification, "modernbert", **TAGS, **SLIDING)
    outputs = Transformer.outputs

    def without_its_mask(self, subwords):
        self.slides = False
        return outputs(self, subwords)

    monkeypatch.setattr(Transformer, "outputs", without_its_mask)
    with pytest.raises(SpanwiseError, match="differs from the original"):
        spanwise.import_model(folder, output=tmp_path / "my.spanwise")
    assert not (tmp_path / "my.spanwise").exists()


def test_a_model_that_int8_harms_stays_in_fp32(saved, tmp_path, monkeypatch):
    *_, folder = saved(AutoModelForQuestionAnswering)
    monkeypatch.setattr(parity, "INT8_TOLERANCE", 0)
    with pytest.warns(SpanwiseWarning, match="kept in fp32"):
        spanwise.import_model(folder, output=tmp_path / "my.spanwise", lang="zh", abstain=True)
    manifest = spanwise.info(tmp_path / "my.spanwise")
    assert (manifest["precision"], manifest["recipe"]["head"]["abstain"]) == ("fp32", True)


def test_a_trained_export_keeps_a_sliding_window(saved, entity_docs):
    *_, folder = saved(AutoModel, "modernbert", **SLIDING)
    docs = entity_docs("zh")
    job = Job(docs, docs, resolve("bert-crf", {NAME: folder}, docs), None)
    job.network.eval()
    weights = export.weights_of(job.network, int8=False)
    model = ModelFile(job._manifest(""), weights, job.vocabularies, export.bind(job.trace(), weights))
    inputs = job.features.inputs(["".join(doc.text for doc in docs)[:120]])
    theirs = job.network({name: torch.from_numpy(each) for name, each in inputs.items()})
    np.testing.assert_allclose(Session(model, 1)(inputs), theirs.detach().numpy(), atol=1e-3)


@pytest.mark.parametrize("kind", [AutoModel, AutoModelForSequenceClassification])
def test_another_kind_of_model_is_refused(saved, kind):
    with pytest.raises(SpanwiseError, match="neither tags tokens nor answers questions"):
        spanwise.import_model(saved(kind)[2])


def test_bad_requests_name_the_remedy(saved, tmp_path):
    *_, folder = saved(AutoModelForTokenClassification, **TAGS)
    for options, message in [
        ({"lang": "fr"}, 'Give "zh" or "en"'),
        ({"abstain": True}, "only a model of answers"),
        ({"output": folder / "config.json"}, "is not named as a model"),
        ({"name": "my.spanwise"}, "needs no import"),
        ({"name": tmp_path}, "could not be loaded"),
    ]:
        with pytest.raises(SpanwiseError, match=message):
            spanwise.import_model(**{"name": folder} | options)
    for file in folder.glob("tokenizer*"):
        file.unlink()
    with pytest.raises(SpanwiseError, match="has no tokenizer"):
        spanwise.import_model(folder)


def test_loading_a_hugging_face_model_says_to_import_it(tmp_path):
    (tmp_path / "config.json").write_text("{}")
    with pytest.raises(SpanwiseError, match="Import it first: spanwise import"):
        spanwise.load(tmp_path)
    result = CliRunner().invoke(app, ["analyze", "--entities", "dslim/bert-base-NER"], input="Oslo")
    assert "spanwise import dslim/bert-base-NER -o" in str(result.exception)
    with pytest.raises(SpanwiseError, match=r"\.spanwise file\.$"):
        spanwise.load("models/my.spanwise")

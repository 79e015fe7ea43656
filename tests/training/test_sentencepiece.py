"""Chinese under tokenizers that mark the start of a word."""

import pytest
from tokenizers import Tokenizer, models, normalizers, pre_tokenizers
from transformers import XLMRobertaConfig, XLMRobertaModel, XLMRobertaTokenizer

from spanwise import Doc
from spanwise.runtime.features import Features
from spanwise.runtime.modelfile import ModelFile
from spanwise.training.job import Job
from spanwise.training.settings import resolve
from spanwise.training.tokenizer import without_word_starts

PIECES = ["<s>", "<pad>", "</s>", "<unk>", "<mask>", "▁", "▁我", "▁a", "北京", *"我在北京a"]
CHINESE = [Doc("我在北京", entities=[(2, 4, "LOC")])]


@pytest.fixture(scope="module")
def job_for(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tiny-xlm-r")
    XLMRobertaTokenizer(vocab=[(piece, -1.0) for piece in PIECES]).save_pretrained(folder)
    sizes = {"hidden_size": 8, "intermediate_size": 8, "num_attention_heads": 1, "num_hidden_layers": 1}
    XLMRobertaModel(XLMRobertaConfig(vocab_size=len(PIECES), **sizes)).save_pretrained(folder)
    settings = {"embeddings.transformer.name": folder}
    return lambda docs, base=None: Job(docs, docs, resolve("bert-crf", settings, docs), base)


def pieces_of(features, units):
    return [PIECES[each] for each in features.inputs([units])["subwords"][0, 1:-1, 0]]


def test_each_character_is_its_own_piece(job_for):
    job = job_for(CHINESE)
    assert pieces_of(Features(job.recipe, job.vocabularies), "我在北京") == [*"我在北京"]


def test_an_english_word_keeps_its_mark(job_for):
    assert pieces_of(job_for([Doc("a a", entities=[(0, 1, "A")])]).features, ["a", "a"]) == ["▁a", "▁a"]


def test_a_model_stored_with_the_marks_keeps_them_when_it_trains_on(job_for, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("spanwise.training.start.without_word_starts", str)
        old = job_for(CHINESE)
    weights = {name: each.numpy() for name, each in old.network.state_dict().items()}
    further = job_for(CHINESE, ModelFile(old._manifest("old"), weights, old.vocabularies))
    assert pieces_of(further.features, "我在") == ["▁我", "▁", "在"]


@pytest.mark.parametrize(
    ("part", "step"),
    [
        ("normalizer", normalizers.Sequence([normalizers.NFKC(), normalizers.Prepend("▁")])),
        ("pre_tokenizer", pre_tokenizers.Metaspace(prepend_scheme="first")),
        ("pre_tokenizer", pre_tokenizers.ByteLevel(add_prefix_space=True)),
    ],
)
def test_every_way_of_marking_a_start_is_undone(part, step):
    tokenizer = Tokenizer(models.BPE({"a": 0, "▁": 1, "Ġ": 2}, []))
    setattr(tokenizer, part, step)
    assert len(tokenizer.encode("a").ids) == 2
    assert Tokenizer.from_str(without_word_starts(tokenizer.to_str())).encode("a").tokens == ["a"]

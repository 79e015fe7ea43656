"""Distillation, from our own teachers and from Hugging Face's."""

import json
from itertools import islice

import numpy as np
import pytest
import torch
from transformers import AutoModelForTokenClassification, AutoTokenizer

import spanwise
from spanwise import Doc, SpanwiseError
from spanwise.nn.heads.globalpointer import multilabel_loss
from spanwise.runtime.modelfile import ModelFile
from spanwise.training import cache
from spanwise.training.examples import Example, as_rows
from spanwise.training.huggingface import converted
from spanwise.training.teacher import Teacher
from spanwise.training.variants import MASK, variants

NAME = "embeddings.transformer.name"


@pytest.fixture
def raw(entity_docs):
    return [doc.text for doc in entity_docs("en", 200, seed=4)]


@pytest.fixture
def asked(monkeypatch):
    """The texts that any teacher is asked to label."""
    texts, original = [], Teacher.every_label
    monkeypatch.setattr(Teacher, "every_label", lambda self, some: texts.extend(some) or original(self, some))
    return texts


@pytest.mark.parametrize("head", ["globalpointer", "softmax", "crf"])
def test_a_student_learns_from_raw_text_alone(head, english_model, raw, entity_docs, tiny):
    nlp = spanwise.distill(english_model, raw, settings=tiny | {"head.type": head}, grow_to=3000)
    assert spanwise.evaluate(nlp, entity_docs("en", seed=5))["f1"] > 0.95


def test_a_segmenter_is_distilled_into_tables(word_docs, tiny, tmp_path):
    teacher, plain = tmp_path / "teacher.spanwise", tiny | {"embeddings.lexicon.size": 0}
    spanwise.train(word_docs(), settings=plain | {"encoder.type": "lstm", "head.type": "crf"}, output=teacher)
    nlp = spanwise.distill(
        teacher, word_docs(300, seed=1), settings=plain, grow_to=0, output=tmp_path / "s.spanwise"
    )
    assert ModelFile.load(tmp_path / "s.spanwise").graph is None
    assert spanwise.evaluate(nlp, word_docs(seed=2))["f1"] > 0.98


def test_the_command_compares_both_and_a_second_student_needs_no_labelling(
    run, english_model, raw, entity_docs, tiny, tmp_path, asked
):
    (tmp_path / "raw.txt").write_text("\n".join(raw))
    (tmp_path / "gold.jsonl").write_text(
        "".join(f"{json.dumps(doc.to_dict())}\n" for doc in entity_docs("en"))
    )
    settings = [f"--set={key}={value}" for key, value in tiny.items()]
    command = ["distill", english_model, tmp_path / "raw.txt", "--gold", tmp_path / "gold.jsonl", *settings]
    *_, header, teacher, student = run(*command, "-o", tmp_path / "a.spanwise").err.splitlines()
    assert header.split() == ["F1", "chars/s", "MB"]
    assert (teacher.split()[:2], student.split()[:2]) == (["teacher", "100.00"], ["student", "100.00"])
    assert any(MASK in text for text in asked)
    asked.clear()
    run(*command, "--set", "encoder.size=16", "-o", tmp_path / "b.spanwise")
    assert not asked
    assert spanwise.info(tmp_path / "b.spanwise")["data"]["teacher"]["texts"] > len(set(raw))


def test_labelling_goes_on_where_it_stopped(english_model, raw, tmp_path, asked, monkeypatch):
    monkeypatch.setattr(cache, "CHUNK", 200)
    store, texts = (
        cache.Cache(Teacher(ModelFile.load(english_model)), tmp_path / "kept"),
        [*dict.fromkeys(raw)],
    )
    with monkeypatch.context() as patch:
        patch.setattr(cache.time, "monotonic", lambda: len(asked))
        first = store.examples(texts, deadline=10)
    assert 10 < len(first) < len(texts)
    second = store.examples(texts)
    assert asked == texts
    assert [each.spans.tolist() for each in second[: len(first)]] == [each.spans.tolist() for each in first]


def test_a_label_that_gold_never_marks_comes_from_the_teacher(english_model, entity_docs, tiny):
    people = [
        Doc(doc.text, entities=[e for e in doc.entities if e.label == "PER"]) for doc in entity_docs("en")
    ]
    nlp = spanwise.distill(english_model, [], gold=people, settings=tiny, grow_to=0)
    assert spanwise.evaluate(nlp, entity_docs("en", seed=5))["labels"]["LOC"]["f1"] > 0.95


def test_only_the_labels_asked_for_are_taught(english_model, raw, tiny):
    nlp = spanwise.distill(english_model, raw, labels=["PER"], settings=tiny, grow_to=0)
    assert [(each.text, each.label) for each in nlp("Omar flew to Lima.").entities] == [("Omar", "PER")]


def test_the_loss_of_a_taught_span_is_least_at_its_probability():
    scores = torch.full((1, 1, 2, 3), -20.0)
    scores[0, 0, 1, 0] = torch.tensor(0.3).logit()
    scores.requires_grad_()
    valid = torch.ones_like(scores, dtype=torch.bool)
    multilabel_loss(scores, valid, torch.tensor([[0, 0, 2, 0]]), torch.tensor([0.3])).backward()
    assert scores.grad.abs().max() < 1e-6


def test_variants_swap_mentions_within_a_label():
    examples = [
        Example("Ada saw Oslo", as_rows([(0, 3, 0, 1), (8, 12, 1, 1)])),
        Example("Omar saw Lima", as_rows([(0, 4, 0, 0.9), (9, 13, 1, 0.9), (5, 8, 1, 0.3)])),
    ]
    made = set(islice(variants(examples, by_character=False, swaps=True, seed=0), 2000))
    assert made == {f"{a} {b} {c}" for a in ("Ada", "Omar") for b in ("saw", MASK) for c in ("Oslo", "Lima")}


@pytest.fixture
def classifier(tiny_bert, tmp_path):
    def saved(tags):
        torch.manual_seed(0)
        model = AutoModelForTokenClassification.from_pretrained(
            tiny_bert[NAME], id2label=dict(enumerate(tags))
        )
        torch.nn.init.normal_(model.classifier.weight, std=0.3)
        model.save_pretrained(tmp_path / "tagger")
        AutoTokenizer.from_pretrained(tiny_bert[NAME]).save_pretrained(tmp_path / "tagger")
        return model.eval(), str(tmp_path / "tagger")

    return saved


def test_a_hugging_face_teacher_keeps_its_probabilities(classifier):
    model, folder = classifier(["O", "S-PER", "B-PER", "I-PER", "E-PER"])
    words = ["Ask", "Omar", "now", "!"]
    encoded = AutoTokenizer.from_pretrained(folder)(words, is_split_into_words=True, return_tensors="pt")
    theirs = (
        model(**encoded)
        .logits[0, [encoded.word_to_tokens(n).start for n in range(4)]]
        .softmax(1)
        .detach()
        .numpy()
    )
    tagger = Teacher(converted(folder, "en"))._unsure
    begin, inside, outside = np.exp(tagger.network(tagger.features.inputs([words]))[0]).T
    assert outside == pytest.approx(theirs[:, 0], abs=0.03)
    assert begin == pytest.approx(theirs[:, 1:3].sum(1), abs=0.03)
    assert inside == pytest.approx(theirs[:, 3:].sum(1), abs=0.03)


def test_no_span_begins_at_a_sign_inside_a_word(classifier):
    _, folder = classifier(["O", "B-PER", "I-PER"])
    text = "J. Brook met Ada-Lena's co-host, 5. Omar"
    [spans] = Teacher(converted(folder, "en")).every_label([text])
    assert len(spans)
    assert not {text[int(start)] for start in spans[:, 0]} & set(".,-'")


def test_a_hugging_face_teacher_with_no_begin_tags_teaches(classifier, raw, tiny):
    _, folder = classifier(["I-PER", "I-LOC"])
    nlp = spanwise.distill(folder, raw, settings=tiny, grow_to=0)
    assert {each.label for doc in nlp.pipe(raw) for each in doc.entities} & {"PER", "LOC"}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"raw": [" "]}, "no text to learn from"),
        ({"raw": "one string"}, "Put it in a list"),
        ({"labels": ["ORG"]}, "Give some of LOC, PER"),
        ({"gold": [Doc("Borex", entities=[(0, 5, "ORG")])]}, "marks ORG.*train --from"),
        ({"settings": {"lang": "zh"}}, "teacher's lang is en"),
        ({"teacher": "missing.spanwise"}, "no such model"),
        ({"grow_to": -1}, "0 for no variants"),
        ({"cache": "."}, "Name another file"),
    ],
)
@pytest.mark.filterwarnings("ignore::spanwise.SpanwiseWarning")
def test_bad_requests_name_the_remedy(options, message, english_model, raw):
    with pytest.raises(SpanwiseError, match=message):
        spanwise.distill(**{"teacher": english_model, "raw": raw} | options)


def test_an_untrained_encoder_is_no_teacher(tiny_bert, raw):
    with pytest.raises(SpanwiseError, match="not trained to tag tokens"):
        spanwise.distill(tiny_bert[NAME], raw)

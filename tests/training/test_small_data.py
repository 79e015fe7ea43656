"""What a few hundred sentences need: mapped labels, rehearsal, a steady threshold, and warnings."""

import zlib
from dataclasses import replace

import numpy as np
import pytest

import spanwise
from spanwise import Doc, SpanwiseWarning
from spanwise.runtime.calibration import Calibration
from spanwise.runtime.modelfile import ModelFile
from spanwise.training.cache import Cache
from spanwise.training.calibration import THRESHOLDS, Trial
from spanwise.training.examples import LABEL
from spanwise.training.mapping import find_heirs
from spanwise.training.rehearsal import SAMPLES, everyday_sample, rehearsal
from spanwise.training.teacher import Teacher
from spanwise.training.verdicts import judge_adapted, judge_model, judge_student

BRIEF = {"training.epochs": 1, "training.min_steps": 20, "training.checks": 1}
TEXT = "Omar flew to Lima."


def relabelled(docs, label_of):
    """Label each span anew. One whose new label is None is left unmarked."""
    return [
        Doc(doc.text, entities=[(e.start, e.end, label_of(e)) for e in doc.entities if label_of(e)])
        for doc in docs
    ]


def labels(nlp, **options):
    return [span.label for span in nlp(TEXT, **options).entities]


@pytest.fixture
def optional_places(english_model, tmp_path):
    model, path = ModelFile.load(english_model), tmp_path / "base.spanwise"
    replace(model, manifest=model.manifest.model_copy(update={"optional_labels": ["LOC"]})).save(path)
    return path


@pytest.mark.parametrize(
    ("label_of", "heirs"),
    [
        (lambda e: {"PER": "staff"}.get(e.label), {"PER": {"staff"}}),
        (lambda e: {"PER": "staff", "LOC": "town"}[e.label], {"PER": {"staff"}, "LOC": {"town"}}),
        (lambda e: e.label == "PER" and ("full" if " " in e.text else "given"), {"PER": {"full", "given"}}),
        (lambda e: e.text == "Omar" and "boss", {}),
        (lambda e: "boss" if e.text != "Ivy" and e.label == "PER" else e.label, {}),
    ],
    ids=["renamed", "both renamed", "divided", "a few of its spans", "still in use"],
)
def test_a_label_is_replaced_only_by_those_that_cover_it(label_of, heirs, english_model, entity_docs):
    found = find_heirs(ModelFile.load(english_model), relabelled(entity_docs("en"), label_of))
    assert {old: set(new) for old, new in found.items()} == heirs


def test_the_users_name_for_a_label_starts_from_its_weights(english_model, entity_docs, capsys):
    docs = relabelled(entity_docs("en"), lambda e: e.label == "PER" and "person")
    assert labels(spanwise.train(docs, base=english_model, settings=BRIEF)) == ["person", "LOC"]
    said = capsys.readouterr().err
    assert "marks the base model's PER as person" in said
    assert said.splitlines()[-2].split()[:2] == ["person", "100.00"]  # before any training


def test_mapping_can_be_refused(run, english_model, entity_docs):
    spanwise.write(relabelled(entity_docs("en"), lambda e: e.label == "PER" and "person"), "mine.jsonl")
    brief = [f"--set={key}={value}" for key, value in BRIEF.items()]
    run("train", "mine.jsonl", "--from", english_model, "--no-map-labels", *brief, "-o", "my.spanwise")
    assert spanwise.info("my.spanwise")["labels"] == ["LOC", "PER", "person"]


@pytest.mark.parametrize(
    ("place", "unasked"), [(None, ["PER"]), ("LOC", ["PER", "LOC"]), ("at", ["PER", "at"])]
)
def test_an_adapted_label_stays_optional_unless_it_is_marked(place, unasked, optional_places, entity_docs):
    docs = relabelled(entity_docs("en"), lambda e: {"PER": "PER", "LOC": place}[e.label])
    nlp = spanwise.train(docs, base=optional_places, settings=BRIEF)
    assert (labels(nlp), labels(nlp, labels="all")) == (unasked, ["PER", place or "LOC"])


@pytest.mark.parametrize("how", ["neither", "named", "marked"])
def test_a_distilled_label_stays_optional_unless_named_or_marked(how, optional_places, entity_docs, tmp_path):
    docs, path = entity_docs("en"), tmp_path / "student.spanwise"
    options = {"neither": {}, "named": {"labels": ["PER", "LOC"]}, "marked": {"gold": docs}}[how]
    spanwise.distill(optional_places, docs, settings=BRIEF, grow_to=0, output=path, **options)
    assert spanwise.info(path)["optional_labels"] == ["LOC"] * (how == "neither")


def test_a_new_label_is_unknown_in_real_text_and_absent_from_made_up_text(english_model):
    cache = Cache(Teacher(ModelFile.load(english_model)), None)
    examples, real = rehearsal(cache, 3000, ["LOC", "PER", "DAY"], ["PER"], 0), set(everyday_sample("en"))
    assert {(each.text in real, each.unknown) for each in examples} == {(True, (0, 2)), (False, ())}
    assert {label for each in examples for label in each.spans[:, LABEL]} == {1}


def test_the_rehearsal_sample_is_small_and_holds_no_dev_text():
    assert sum(path.stat().st_size for path in SAMPLES.glob("*.xz")) < 300_000
    assert all(zlib.crc32(text.encode()) % 10 for lang in ("zh", "en") for text in everyday_sample(lang))


@pytest.mark.parametrize("shyness", [1, 3])
def test_a_threshold_from_thirty_spans_is_nearly_the_best(shyness):
    """The scores are true probabilities, or have odds that many times too low."""
    random = np.random.default_rng(0)

    def trial(size):
        true = random.beta(0.5, 1.2, size)
        right = random.random(size) < true
        return Trial(true / (true + shyness * (1 - true)), right, int(right.sum() * 1.5))

    unseen = trial(50_000)
    f1 = {threshold: unseen.f1(threshold) for threshold in THRESHOLDS.tolist()}
    chosen = np.mean([f1[trial(70).best_threshold()] for _ in range(50)])
    assert chosen > max(f1.values()) - 0.025
    assert chosen > f1[0.5] + 0.03


def test_a_threshold_lets_in_no_span_that_was_too_doubtful_to_be_tried():
    chances, flattening = np.linspace(0.05, 0.9, 100), Calibration(0.3, 0.0)
    trial = Trial(chances, np.arange(100) % 3 == 0, 200, lowest=0.05).calibrated(flattening)
    assert trial.best_threshold() == pytest.approx(flattening(0.05), abs=1e-4)


def test_labels_that_cannot_be_learned_get_a_warning(entity_docs):
    dev = relabelled(entity_docs("en", 20), lambda e: {"PER": "LOC", "LOC": "PER"}[e.label])
    with pytest.warns(SpanwiseWarning, match="model is of little use: its dev F1.*--from"):
        spanwise.train(entity_docs("en"), dev=dev, settings=BRIEF | {"training.min_steps": 1})


@pytest.mark.parametrize(
    ("raw", "swapped", "message"),
    [
        ([f"{TEXT} {number}" for number in range(20)], True, "its F1 on your dev data is 0.0"),
        ([f"Nothing happened today{'.' * (n % 2)} " * (n + 1) for n in range(30)], False, "it finds 0 spans"),
        (
            [f"第{number}天没有新闻。" for number in range(20)],
            False,
            "its language is en, and the text's is zh",
        ),
    ],
)
@pytest.mark.filterwarnings("error:The teacher is of little use")
def test_a_useless_teacher_gets_a_warning_before_training(raw, swapped, message, english_model, entity_docs):
    dev = (
        relabelled(entity_docs("en", 20), lambda e: {"PER": "LOC", "LOC": "PER"}[e.label])
        if swapped
        else None
    )
    with pytest.raises(SpanwiseWarning, match=message):
        spanwise.distill(english_model, raw, dev=dev, settings=BRIEF, grow_to=0)


@pytest.mark.filterwarnings("error")
def test_poor_scores_get_a_warning_and_fair_ones_none():
    def scores(**f1):
        return {"f1": max(f1.values()), "labels": {k: {"f1": each, "support": 9} for k, each in f1.items()}}

    judge_model(scores(A=0.8, B=0.4), could_adapt=True)
    judge_student(0.7, 0.8)
    judge_adapted(scores(A=0.5, OLD=1), scores(A=0.6, OLD=0.7), ["OLD"])
    with pytest.warns(SpanwiseWarning, match="little use for B,"):
        judge_model(scores(A=0.8, B=0), could_adapt=True)
    with pytest.warns(SpanwiseWarning, match="40.0, and its teacher's 80.0"):
        judge_student(0.4, 0.8)
    with pytest.warns(SpanwiseWarning, match="60.0, and the base model's 80.0"):
        judge_adapted(scores(A=0.8), scores(A=0.6), [])

"""What a training run promises, whatever its network."""

import json
import random
import signal
import subprocess
import sys
import time
import zipfile
from types import SimpleNamespace

import onnx
import pytest

import spanwise
from spanwise import Doc, SpanwiseError, SpanwiseWarning
from spanwise.runtime.modelfile import ModelFile
from spanwise.training import export, loop, run, splits
from spanwise.training.job import Job
from spanwise.training.settings import resolve


def weights_in(path):
    with zipfile.ZipFile(path) as archive:
        return archive.read("weights.safetensors")


def interrupt_at(monkeypatch, step):
    original = loop.Loop._step

    def interrupted(self, *arguments):
        if self.state.step == step:
            monkeypatch.undo()
            raise KeyboardInterrupt
        return original(self, *arguments)

    monkeypatch.setattr(loop.Loop, "_step", interrupted)


def test_a_seed_fixes_the_weights_even_across_ctrl_c_and_resume(
    entity_docs, tiny, english_model, tmp_path, monkeypatch
):
    path, docs = tmp_path / "again.spanwise", entity_docs("en")
    options = {"dev": entity_docs("en", 20, seed=1), "output": path}
    interrupt_at(monkeypatch, 100)
    spanwise.train(docs, settings=tiny, **options)
    assert spanwise.info(path)["run"]["ending"] == "interrupted"
    assert spanwise.evaluate(path, docs)["f1"] > 0.5
    with pytest.raises(SpanwiseError, match="other data or settings"):
        spanwise.train(docs[1:], settings=tiny, resume=True, **options)

    spanwise.train(docs, settings=tiny, resume=True, **options)
    assert weights_in(path) == weights_in(english_model)
    assert [each.name for each in tmp_path.iterdir()] == [path.name]
    spanwise.train(docs, settings=tiny | {"training.seed": 1}, **options)
    assert weights_in(path) != weights_in(english_model)


def test_the_command_resumes_after_a_kill(entity_docs, tmp_path):
    data, model = tmp_path / "train.jsonl", tmp_path / "my.spanwise"
    data.write_text("".join(json.dumps(doc.to_dict()) + "\n" for doc in entity_docs("en")))
    command = [
        sys.executable,
        "-m",
        "spanwise",
        "train",
        data,
        "-o",
        model,
        "--resume",
        "--set",
        "encoder.size=24",
    ]
    command += ["--set", "training.min_steps=400", "--set", "training.patience=20"]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as process:
        while process.poll() is None and not (tmp_path / "my.spanwise.checkpoint").exists():
            time.sleep(0.01)
        process.kill()
    assert process.returncode == -signal.SIGKILL
    (tmp_path / ".my.spanwise.checkpoint.77.partial").touch()
    ran = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "Resuming at step" in ran.stderr
    assert ran.stdout == ""
    assert not [*tmp_path.glob(".*.partial")]
    assert spanwise.evaluate(model, entity_docs("en", seed=5))["f1"] > 0.95


def test_the_rate_schedule_fits_the_time(entity_docs, tiny, tmp_path, monkeypatch):
    """On a clock that gains a second with each step."""
    rates, original = [], loop.Loop._step

    def step(self, *arguments):
        loss = original(self, *arguments)
        rates.append(self.optimisers[0].param_groups[0]["lr"])
        return loss

    monkeypatch.setattr(loop.Loop, "_step", step)
    for module in (loop, run, sys.modules[Job.__module__]):
        monkeypatch.setattr(module, "time", SimpleNamespace(monotonic=lambda: len(rates)))
    path = tmp_path / "my.spanwise"
    spanwise.train(entity_docs("en"), settings=tiny | {"training.epochs": 10**6}, max_minutes=1, output=path)
    assert 50 < len(rates) < 60
    assert rates[-1] < max(rates) / 20
    assert spanwise.info(path)["run"]["ending"] == "out of time"


@pytest.mark.parametrize(
    ("curve", "kept"),
    [([0.3, 0.8, 0.5, 0.6], 1), ([0.3, 0.8, 0.78, 0.5, 0.6], 2)],
    ids=["clear", "within noise"],
)
def test_the_best_weights_are_kept_and_a_stale_run_stops(curve, kept, entity_docs, tiny, monkeypatch):
    docs, snapshots = entity_docs("en"), []
    job = Job(docs, docs, resolve("fast", tiny | {"training.checks": 10, "training.patience": 2}, docs), None)

    def scripted():
        snapshots.append(job.network.head.project.weight.clone())
        return curve[len(snapshots) - 1]

    monkeypatch.setattr(job, "_torch_f1", scripted)
    model = job.run(name="fast", deadline=None, output=None, resume=False)
    assert model.manifest.run["ending"] == "stopped early"
    assert [job.network.head.project.weight.equal(each) for each in snapshots].index(True) == kept


def test_fp32_is_kept_when_int8_costs_accuracy(entity_docs, tiny, english_model, tmp_path, monkeypatch):
    assert spanwise.info(english_model)["precision"] == "int8"
    original = export.weights_of

    def ruined(network, *, int8):
        return {name: each * (each.dtype != "int8") for name, each in original(network, int8=int8).items()}

    monkeypatch.setattr(export, "weights_of", ruined)
    spanwise.train(entity_docs("en"), settings=tiny, output=tmp_path / "my.spanwise")
    manifest = spanwise.info(tmp_path / "my.spanwise")
    assert manifest["precision"] == "fp32"
    assert manifest["scores"]["int8_f1"] < manifest["scores"]["fp32_f1"] == manifest["scores"]["torch_f1"]


def test_a_failed_run_leaves_the_old_model(entity_docs, tiny, english_model, tmp_path):
    path = tmp_path / "my.spanwise"
    path.write_bytes(english_model.read_bytes())
    wild = {"training.optimizer": "sgd", "training.rate": 1e30, "training.clip": 0}
    with pytest.raises(SpanwiseError, match="diverged"):
        spanwise.train(entity_docs("en"), settings=tiny | wild, output=path)
    assert path.read_bytes() == english_model.read_bytes()


def test_long_documents_train_and_predict_through_windows(entity_docs, tiny):
    def joined(docs):
        text, entities = "", []
        for doc in docs:
            entities += [(len(text) + e.start, len(text) + e.end, e.label) for e in doc.entities]
            text += doc.text + " "
        return Doc(text, entities=entities)

    train, dev, test = (joined(entity_docs("en", 200, seed=seed)) for seed in range(3))
    nlp = spanwise.train([train], dev=[dev], settings=tiny | {"text.window": 32})
    assert spanwise.evaluate(nlp, [test])["f1"] > 0.98


def test_training_goes_on_from_a_base(entity_docs, english_model):
    settings = {"training.min_steps": 0, "training.rate": 1e-6, "training.embedding_rate": 1e-6}
    nlp = spanwise.train(entity_docs("en"), base=english_model, settings=settings)
    assert spanwise.evaluate(nlp, entity_docs("en", seed=3))["f1"] > 0.95


def test_nested_data_gives_flat_output_on_request(entity_docs, tiny):
    docs = entity_docs("en", nested=True)
    with pytest.warns(SpanwiseWarning, match="overlap a longer span"):
        nlp = spanwise.train(docs, settings=tiny | {"head.nested": False})
    found = nlp("Omar flew to Lima University.", threshold=0.01).entities
    assert [(each.text, each.label) for each in found] == [("Omar", "PER"), ("Lima University", "ORG")]


def test_spans_that_cannot_be_represented_are_counted():
    docs = [Doc("Oslofjord is far from the old port", entities=[(0, 4, "A"), (13, 34, "A"), (0, 9, "A")])]
    with pytest.warns(SpanwiseWarning) as caught:
        job = Job(docs, docs, resolve("fast", {"head.max_width": 3}, docs), None)
    assert [str(each.message) for each in caught] == [
        "1 of 3 gold spans are left out of training, as they begin or end inside a token; "
        "the first is 'Oslo'.",
        "1 of 3 gold spans are left out of training, as they are longer than 3 units (raise head.max_width); "
        "the first is 'far from the old port'.",
    ]
    assert job.corpus.spans.tolist() == [[0, 1, 0]]


def test_a_model_that_would_not_load_is_refused_before_training():
    docs = [Doc("Oslo", entities=[(0, 4, f"kind {number}")]) for number in range(501)]
    with pytest.raises(SpanwiseError, match="over 500 labels"):
        Job(docs, docs, resolve("bilstm-crf", {}, docs), None)


def test_a_held_out_text_is_never_trained_on():
    docs = [Doc(f"text {random.Random(n).randrange(40)}", entities=[(0, 4, "A")]) for n in range(200)]
    train, dev = splits._hold_out(docs, "entities", 0)
    assert len(train) + len(dev) == 200
    assert len({doc.text for doc in dev}) == len({doc.text for doc in docs}) // 10
    assert {doc.text for doc in dev}.isdisjoint(doc.text for doc in train)


def test_one_sentence_is_enough_to_train(tiny):
    doc = Doc("Oslo is cold", entities=[(0, 4, "LOC")])
    with pytest.warns(SpanwiseWarning, match="too little data to hold out"):
        nlp = spanwise.train([doc], settings=tiny)
    assert [(each.text, each.label) for each in nlp(doc.text).entities] == [("Oslo", "LOC")]


def test_a_time_tagger_supplies_spans_to_the_resolver(tiny, tmp_path):
    days = ("tomorrow", "yesterday", "next Friday")
    docs = [
        Doc(f"{verb} {day} then", times=[(5, 5 + len(day), "DATE")])
        for day in days
        for verb in ("Come", "Ring")
    ]
    spanwise.train(docs * 4, dev=docs, settings=tiny, output=tmp_path / "times.spanwise")
    nlp = spanwise.load("en", times=tmp_path / "times.spanwise")
    [found] = nlp("Ring tomorrow then", reference="2025-03-12", only=["times"]).times
    assert (found.text, found.value) == ("tomorrow", "2025-03-13")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"docs": [Doc("no labels")]}, "has no labelled entities"),
        ({"docs": [Doc("all O", words=[(0, 3)], entities=[])]}, "has no labelled entities"),
        ({"docs": []}, "has no labelled entities"),
        ({"docs": "train.conll"}, r"spanwise\.read"),
        ({"dev": [Doc("no labels")]}, "dev data has no labelled entities"),
        ({"recipe": "quick"}, 'no recipe "quick". Give bert-crf, .* fast,'),
        ({"settings": {"epochs": 3}}, 'no setting "epochs". Did you mean training.epochs?'),
        ({"settings": {"encoder.sise": 3}}, "Did you mean encoder.size"),
        ({"settings": {"encoder.window": 4}}, "encoder.window cannot be 4. Input should be 3, 5 or 7"),
        ({"settings": {"embeddings.bigrams.size": 4}}, "embeddings.bigrams.size must be 0"),
        ({"settings": {"embeddings.vectors": "absent.txt"}}, "absent.txt: there is no such file"),
        ({"max_minutes": 0}, "above 0"),
        ({"output": "no/such/folder/my.spanwise"}, "cannot be written"),
        ({"resume": True}, "same output"),
    ],
)
def test_bad_requests_name_the_cause(options, message, entity_docs):
    options = {"docs": entity_docs("en")} | options
    with pytest.raises(SpanwiseError, match=message):
        spanwise.train(options.pop("docs"), **options)


def test_the_data_picks_task_language_and_nesting(entity_docs, word_docs):
    def settled(docs):
        recipe = Job(docs, docs, resolve("fast", {"embeddings.lexicon.size": 0}, docs), None).recipe
        return recipe.task, recipe.lang, recipe.head.type, recipe.head.nested

    stray = [Doc("Tea is 茶", entities=[])]
    assert settled(entity_docs("en") + stray) == ("entities", "en", "globalpointer", False)
    assert settled(entity_docs("zh", nested=True)) == ("entities", "zh", "globalpointer", True)
    assert settled(word_docs()) == ("words", "zh", "gaps", False)


def test_weights_are_stored_once_under_their_pytorch_names(entity_docs, tiny, english_model):
    docs, model = entity_docs("en"), ModelFile.load(english_model)
    names = Job(docs, docs, resolve("fast", tiny, docs), None).network.state_dict().keys()
    assert {name.removesuffix(".scale") for name in model.weights} == names
    assert not any(each.raw_data for each in onnx.load_from_string(model.graph).graph.initializer)


def test_recasing_teaches_text_in_any_case(entity_docs, tiny):
    nlp = spanwise.train(entity_docs("en"), settings=tiny | {"training.recase": 0.5, "text.fold_case": False})
    for text in ("kofi mensah flew to cape town.", "KOFI MENSAH FLEW TO CAPE TOWN."):
        assert [(e.start, e.end, e.label) for e in nlp(text).entities] == [(0, 11, "PER"), (20, 29, "LOC")]

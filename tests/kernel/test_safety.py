"""Damaged models, wrong arguments and leaks. `make sanitize` runs this folder under AddressSanitizer."""

import gc
import random
import subprocess
import sys
import tracemalloc
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import spanwise
from spanwise import SpanwiseError, kernel
from spanwise.kernel.matrices import packed
from spanwise.kernel.spans import compiled_spans, spans_as_json, spans_of_pieces
from spanwise.runtime import compiled as tagging
from spanwise.runtime.features import Features
from spanwise.runtime.modelfile import ModelFile
from spanwise.spans import Span, Word
from spanwise.tags.features import tables
from spanwise.tags.tagger import arguments as tag_arguments
from spanwise.words import compiled as cutting
from spanwise.words.dictionary import Dictionary
from spanwise.words.tables import Folded

STORED = Path(__file__).parents[1] / "stored/1"
TEXTS = ("", "歐陽雪3.5%飞往Cape Town’s 👩‍👩 \U0010ffff\ud800", "Kofi Mensah flew to 苏州. " * 40)


def parts_of(name):
    """The kernel's type for a stored model, its arguments, and a function that runs an instance."""
    from spanwise.kernel import _native

    model = ModelFile.load(STORED / f"{name}.spanwise" if name != "pos" else STORED.parent / "2/pos.spanwise")
    if name == "pos":
        arguments = (
            tag_arguments(model.weights, tuple((label, None) for label in model.manifest.labels))
            | tables()
            | {"word": Word}
        )
        return _native.PosTagger, arguments, lambda made: made.tagged([Span(0, 1, text) for text in TEXTS])
    recipe = model.manifest.recipe
    if name == "words":
        arguments = cutting.arguments(Folded(recipe, model.weights, model.vocabularies))
        return _native.Segmenter, arguments, lambda made: made.cut_many(TEXTS, True, None)
    arguments = tagging.arguments(model, Features(recipe, model.vocabularies).columns)
    return _native.Tagger, arguments, lambda made: made.find(TEXTS, -3, True)


def spoiled(value, chance):
    """Each way to get one part wrong, as a copy of the whole."""
    if type(value) is dict:
        for key, inner in value.items():
            yield {name: each for name, each in value.items() if name != key}
            yield from (value | {key: changed} for changed in spoiled(inner, chance))
    elif isinstance(value, tuple):
        yield from (value[:-1], value * 40)
        for at, inner in enumerate(value):
            yield from ((*value[:at], changed, *value[at + 1 :]) for changed in spoiled(inner, chance))
    elif isinstance(value, np.ndarray):
        flat = value.ravel()
        noise = np.frombuffer(chance.randbytes(flat.nbytes), value.dtype)
        yield from (flat[:-1].copy(), flat[:0], flat[::-1], flat.view(np.bool_), np.tile(flat, 2), noise)
    elif isinstance(value, int):
        yield from (-1, 0, value - 1, value + 1, value + 16, 2 * value, 1 << 31, 1 << 70)
    elif isinstance(value, list):
        yield from (value * 50, [*value, 1], ["", *value])
    yield None


@pytest.mark.parametrize("name", ["words", "zh", "en", "pos"])
def test_any_wrong_argument_is_refused_or_harmless(name):
    kind, arguments, work = parts_of(name)
    chance, refused, ran = random.Random(0), 0, 0
    for changed in filter(None, spoiled(arguments, chance)):
        try:
            made = kind(path=chance.choice(kernel.available_paths()), **changed)
        except (OverflowError, TypeError, ValueError):
            refused += 1
        else:
            ran += len(work(made)) == len(TEXTS)
    assert refused > 5 * ran / 2 > 20


@pytest.mark.parametrize("name", ["words", "zh", "en"])
@pytest.mark.filterwarnings("ignore::RuntimeWarning")
def test_a_damaged_weight_gives_our_error_or_sound_spans(name, tmp_path):
    model, chance = ModelFile.load(STORED / f"{name}.spanwise"), random.Random(0)
    changes = [
        lambda weight: weight[:-1],
        lambda weight: weight.T.copy(),
        lambda weight: weight.ravel(),
        lambda weight: np.full_like(weight, -128 if weight.dtype == np.int8 else np.nan),
        lambda weight: np.full_like(weight, 127 if weight.dtype == np.int8 else 3e38),
        lambda weight: weight.astype(np.int64),
    ]
    refused = 0
    for key, weight in model.weights.items():
        for change in chance.sample(changes, 2):
            replace(model, weights=model.weights | {key: change(weight)}).save(tmp_path / "damaged.spanwise")
            try:
                nlp = spanwise.load(tmp_path / "damaged.spanwise")
            except SpanwiseError:
                refused += 1
                continue
            for doc in nlp.pipe(TEXTS):
                assert all(doc.text[span.start : span.end] == span.text for span in getattr(doc, *nlp.layers))
    assert refused >= len(model.weights) // 2


def test_no_sum_of_sixteen_products_passes_sixteen_bits():
    weights = np.random.default_rng(0).normal(size=(70, 50)).astype(np.float32)
    weights[:3] = [[1], [-1], [0]]
    matrix = packed(weights, np.abs(weights).max(axis=1) / 127)
    rows = matrix["weights"].transpose(0, 2, 1, 3).reshape(128, 52).astype(int)
    assert np.abs(rows[:70, :50] * matrix["scales"][:70, None] - weights).max() < 0.06
    for start in range(0, 52, 16):
        for lane in (0, 1):
            chosen = rows[:, [at for at in range(start, min(start + 16, 52)) if at // 2 % 2 == lane]]
            assert (
                max(chosen.clip(min=0).sum(axis=1).max(), -chosen.clip(max=0).sum(axis=1).min()) * 127 < 2**15
            )


def test_a_million_calls_leak_nothing():
    path, dictionary = (
        kernel.available_paths()[0],
        Dictionary([("苏州", "LOC"), ("飞往", ["飞", "往"])]).compiled,
    )
    segmenter, chinese, english, pos = (
        kind(path=path, **given) for kind, given, _ in map(parts_of, ("words", "zh", "en", "pos"))
    )
    text, labels = "飞往苏州3.5%", ("LOC", "ORG", "PER", "PRODUCT")

    def calls():
        spans_as_json(tuple(spans_of_pieces(segmenter.cut(text, False, dictionary))))
        segmenter.cut_many((text,), True, None)
        dictionary.labelled(text)
        [candidates] = chinese.find(("苏州",), -3, True)
        for each in ("苏州", "苏州苏州"):
            compiled_spans().of_candidates(each, [*candidates, (0, 2, 0, 0.9)], labels, True, (1, 0), 0, 0.5)
        english.find(("Kofi’s",), -3, True)
        pos.tagged(spans_of_pieces([text]))
        with suppress(TypeError):
            segmenter.cut_many((text, None), True, None)

    def held():
        gc.collect()
        return sys.getallocatedblocks(), sys.getrefcount(text), sys.getrefcount(dictionary)

    calls()
    before = held()
    for _ in range(125_000):
        calls()
    assert held() == pytest.approx(before, abs=100)

    # Memory that is taken without the GIL is not among those blocks. Tracing sees it, but is slow.
    tracemalloc.start()
    for _ in range(5000):
        calls()
    for kind, given, work in map(parts_of, ("zh", "en")):
        work(kind(path=path, **given))
    del kind, given, work
    gc.collect()
    traced = tracemalloc.take_snapshot().filter_traces([tracemalloc.Filter(True, __file__)])
    tracemalloc.stop()
    assert sum(trace.size for trace in traced.traces) < 10_000


def test_an_unknown_path_is_refused(monkeypatch):
    monkeypatch.setenv(kernel.VARIABLE, "sse9")
    with pytest.raises(SpanwiseError, match=r"SPANWISE_KERNEL is 'sse9', and the choices .* plain, numpy"):
        spanwise.load(STORED / "words.spanwise")


def test_without_the_kernel_the_reference_runs():
    code = """
import sys
sys.modules["spanwise.kernel._native"] = None
import spanwise, spanwise.kernel
nlp = spanwise.load(words=sys.argv[1], entities=sys.argv[2], dictionary=["在苏"])
doc = nlp("我们在苏州见到了马兰", only=["words", "entities"])
assert "在苏" in [word.text for word in doc.words] and doc.entities
print(spanwise.kernel.describe())
"""
    command = [sys.executable, "-c", code, STORED / "words.spanwise", STORED / "zh.spanwise"]
    assert (
        subprocess.check_output(command, text=True) == "NumPy reference; the compiled kernel is not built\n"
    )

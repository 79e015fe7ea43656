"""The kernel's tagger beside ONNX Runtime, and beside the same network written out in NumPy."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import product
from pathlib import Path

import numpy as np
import pytest
import regex
from hypothesis import given, settings
from hypothesis import strategies as st

from spanwise import kernel
from spanwise.runtime.bundled import bundled_path
from spanwise.runtime.compiled import CompiledTagger
from spanwise.runtime.decoding import decode_band
from spanwise.runtime.features import Features
from spanwise.runtime.modelfile import ModelFile
from spanwise.runtime.tagger import Tagger

ROOT = Path(__file__).parents[2]
PROSE = {"zh": "docs/guide.zh.md", "en": "examples/email.txt"}
NAMES = {
    "zh": "下周三，李明将在杭州与浙江大学的研究团队会面。会后他要飞往新加坡。",
    "en": "Helen Marsh joined Microsoft in Seattle last March. She flies to Nairobi’s airport on Friday. ",
}
quick = settings(derandomize=True, deadline=None, max_examples=60)


def stored(lang):
    return ModelFile.load(ROOT / f"tests/stored/1/{lang}.spanwise")


def chances(tagger, text, floor):
    return {found[:3]: found.score for found in tagger._read([text], floor, False)[0]}


def assert_close(ours, reference, text, *, within):
    """Every span that either finds likely has nearly the same probability in the other."""
    found = [chances(each, text, 0.001) for each in (ours, reference)]
    for span in {span for each in found for span, chance in each.items() if chance > 0.1}:
        assert found[0].get(span, 0) == pytest.approx(found[1].get(span, 0), abs=within), (text, span)


@pytest.fixture(scope="module", params=["zh", "en"])
def lang(request):
    return request.param


@pytest.fixture(scope="module")
def taggers(lang, on_each_path):
    model = stored(lang)
    return on_each_path(lambda: Tagger.from_file(model))


@quick
@given(st.data(), st.sampled_from([1, 1, 12]))
def test_any_text(taggers, texts, data, times):
    text = data.draw(texts) * times
    fastest = taggers[kernel.available_paths()[0]]
    assert_close(fastest, taggers["numpy"], text, within=0.06)
    for flat in (False, True):
        expected = fastest._read([text], 0.01, flat)
        assert all(taggers[path]._read([text], 0.01, flat) == expected for path in kernel.available_paths())


@quick
@given(st.data())
def test_the_flat_choice_takes_the_likeliest_first(taggers, texts, data):
    text, tagger = "_".join(data.draw(texts).split()), taggers["plain"]
    [offered], [chosen] = (tagger._read([text], 0.001, flat) for flat in (False, True))
    expected = []
    for span in sorted(offered, key=lambda span: -span.score):
        if all(span.end <= other.start or other.end <= span.start for other in expected):
            expected.append(span)
    assert chosen == sorted(expected)


def test_the_bundled_models_find_what_onnx_runtime_finds(lang, monkeypatch):
    monkeypatch.setenv(kernel.VARIABLE, kernel.available_paths()[0])
    ours = Tagger.from_file(ModelFile.load(bundled_path(lang, "entities")))
    assert ours.compiled
    assert len(ours.tag([NAMES[lang]])[0]) >= 3
    for text in (NAMES[lang], NAMES[lang] * 30, (ROOT / PROSE[lang]).read_text("utf-8")):
        assert_close(ours, replace(ours, compiled=None), text, within=0.1)


@pytest.mark.parametrize("count", [20, 90])
def test_batches_and_threads_change_nothing(lang, count, monkeypatch):
    monkeypatch.setenv(kernel.VARIABLE, kernel.available_paths()[0])
    alone, shared = (Tagger.from_file(stored(lang), threads=threads) for threads in (1, 3))
    batch = [(NAMES[lang] * 40)[start : start * 50] for start in range(count)]
    expected = [alone.tag([text], threshold=0.1)[0] for text in batch]
    assert any(expected)
    with ThreadPoolExecutor(3) as pool:
        assert [*pool.map(lambda _: shared.tag(batch, threshold=0.1), range(3))] == [expected] * 3


def test_a_cache_that_overflows_changes_nothing():
    model = ModelFile.load(bundled_path("en", "entities"))
    features = Features(model.manifest.recipe, model.vocabularies)
    tagger = CompiledTagger(model, features, path=kernel.available_paths()[0])
    first = tagger([NAMES["en"]], 0.01, False)
    words = model.vocabularies["units"][:25_000]  # twice what the cache holds
    assert tagger(words, 0.5, True)[:2000] == tagger(words[:2000], 0.5, True)
    assert tagger([NAMES["en"]], 0.01, False) == first != [[]]


def test_only_the_signs_that_the_kernel_expects_join_a_space():
    every = "".join(map(chr, [*range(0x600), *range(0x2000, 0x10000)]))
    assert not regex.search(r"\p{GCB=Prepend}", every)


def resized(model, *, hidden, layers, head, labels=3, rope=True):
    """The model's features under a network of other sizes, with random weights."""
    chance, recipe = np.random.default_rng(0), model.manifest.recipe
    inputs = model.weights["encoder.layers.0.onward.weight_ih_l0"].shape[1]
    shapes = {
        "head.project.weight": (2 * head, 2 * hidden),
        "head.project.bias": (2 * head,),
        "head.ends.weight": (2 * labels, 2 * head),
        "head.ends.bias": (2 * labels,),
        "head.shift": (1,),
    }
    for layer, direction in product(range(layers), ("onward", "back")):
        prefix = f"encoder.layers.{layer}.{direction}"
        shapes[f"{prefix}.weight_ih_l0"] = (4 * hidden, 2 * hidden if layer else inputs)
        shapes[f"{prefix}.weight_hh_l0"] = (4 * hidden, hidden)
        shapes[f"{prefix}.bias_ih_l0"] = shapes[f"{prefix}.bias_hh_l0"] = (4 * hidden,)
    weights = {
        name: (chance.uniform(-2.5, 2.5, shape) / shape[-1] ** 0.5).astype(np.float32)
        for name, shape in shapes.items()
    }
    parts = {
        "encoder": recipe.encoder.model_copy(update={"size": hidden, "layers": layers}),
        "head": recipe.head.model_copy(update={"size": head, "rope": rope}),
        "text": recipe.text.model_copy(update={"window": 40, "overlap": 13}),
    }
    changes = {"recipe": recipe.model_copy(update=parts), "labels": [*"ABCDEFG"[:labels]]}
    return replace(model, manifest=model.manifest.model_copy(update=changes), weights=model.weights | weights)


def network_in_numpy(model, features):
    """The formulas of `spanwise.nn`, in float64, for one row at a time."""
    recipe, weight = model.manifest.recipe, model.weight

    def lstm(vectors, prefix):
        state = cell = np.zeros(recipe.encoder.size)
        for vector in vectors:
            gates = weight(f"{prefix}.weight_ih_l0") @ vector + weight(f"{prefix}.weight_hh_l0") @ state
            gates = (gates + weight(f"{prefix}.bias_ih_l0") + weight(f"{prefix}.bias_hh_l0")).reshape(4, -1)
            enter, keep, _, show = 1 / (1 + np.exp(-gates))
            cell = keep * cell + enter * np.tanh(gates[2])
            yield (state := show * np.tanh(cell))

    def network(inputs):
        [ids], parts = inputs["ids"], []
        for name, (_, count) in features.tables.items():
            vectors, ids = weight(f"embeddings.tables.{name}.weight")[ids[:, :count]], ids[:, count:]
            parts.append(vectors.sum(axis=1) if name == "affixes" else vectors.reshape(len(ids), -1))
        states = np.hstack(parts)
        for prefix in (f"encoder.layers.{layer}" for layer in range(recipe.encoder.layers)):
            back = [*lstm(states[::-1], f"{prefix}.back")][::-1]
            states = np.hstack([[*lstm(states, f"{prefix}.onward")], back])
        projected = states @ weight("head.project.weight").T + weight("head.project.bias")
        starts, ends = np.split(
            (projected @ weight("head.ends.weight").T + weight("head.ends.bias")).T / 2, 2
        )
        size, length = recipe.head.size, len(states)
        turns = np.exp(
            1j * recipe.head.rope * np.outer(range(length), 1e4 ** (-np.arange(0, size, 2) / size))
        )
        queries, keys = (each * turns for each in np.hsplit(projected.view(complex), 2))
        pairs = (queries @ keys.conj().T).real / size**0.5 + weight("head.shift")
        logits = pairs + starts[:, :, None] + ends[:, None, :]
        band = np.full((1, len(logits), recipe.head.max_width, length), -99.0)
        for extra in range(min(recipe.head.max_width, length)):
            band[0, :, extra, : length - extra] = logits.diagonal(extra, 1, 2)
        return band

    return network


@pytest.mark.parametrize(
    "sizes",
    [
        {"hidden": 1, "layers": 1, "head": 2, "labels": 1},
        {"hidden": 21, "layers": 2, "head": 6, "labels": 7, "rope": False},
        {"hidden": 128, "layers": 1, "head": 48, "labels": 4},
        {"hidden": 80, "layers": 3, "head": 32},
    ],
    ids=str,
)
def test_any_sizes(lang, sizes):
    model = resized(stored(lang), **sizes)
    recipe, text = model.manifest.recipe, (NAMES[lang] * 3).replace(" ", "_" if lang == "zh" else " ")
    features = Features(recipe, model.vocabularies)
    reference = Tagger(
        recipe, model.manifest.labels, features, network_in_numpy(model, features), decode_band, 1
    )
    ours = [
        replace(reference, compiled=CompiledTagger(model, features, path=path))
        for path in kernel.available_paths()
    ]
    assert len(chances(reference, text, 0.1)) > 20
    assert_close(ours[0], reference, text, within=0.04)
    assert all(chances(each, text, 0.01) == chances(ours[0], text, 0.01) for each in ours)

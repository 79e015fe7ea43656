"""What each release offered still works. Each release wrote its own folder: never regenerate one."""

import inspect
import json
import pickle
import runpy
from pathlib import Path
from types import SimpleNamespace

import pytest

import spanwise

HERE = Path(__file__).parent
now = SimpleNamespace(**runpy.run_path(str(HERE / "surface.py")))


@pytest.fixture(
    params=sorted(path.parent for path in HERE.glob("*/surface.json")), ids=lambda path: path.name
)
def release(request):
    return request.param


@pytest.fixture
def then(release):
    return json.loads((release / "surface.json").read_text())


def unpickled(release, name):
    return pickle.loads((release / f"{name}.pickle").read_bytes())


def test_names(then):
    assert set(then["names"]) <= set(spanwise.__all__)
    assert all(getattr(spanwise, name) for name in then["names"])


def test_arguments_keep_their_names_places_and_defaults(then):
    callables = now.public_callables()
    for name, parameters in then["arguments"].items():
        signature, current = inspect.signature(callables[name]), now.arguments(callables[name])
        by_place = [each for each in parameters if each[1] == "POSITIONAL_OR_KEYWORD"]
        assert current[: len(by_place)] == by_place, name
        by_name = {each[0]: each[2] for each in parameters if each[1] == "KEYWORD_ONLY"}
        signature.bind(*by_place, **by_name)
        defaults = {each[0]: each[2] for each in current}
        assert {key: defaults[key] for key in by_name} == by_name, name


@pytest.mark.parametrize("part", ["commands", "routes"])
def test_flags_and_fields_keep_their_names_and_defaults(then, part):
    current = getattr(now, part)()
    for name, defaults in then[part].items():
        assert {key: current[name][key] for key in defaults} == defaults, name


def test_the_default_json_has_the_same_keys_in_the_same_order(then):
    assert list(now.default_keys().items()) == list(then["keys"].items())


@pytest.mark.parametrize("name", ["cut", "lcut"])
def test_a_pickled_function_cuts(release, name):
    assert unpickled(release, name)("我们在成都招聘") == ["我们", "在", "成都", "招聘"]


def test_pickled_results(release):
    doc = unpickled(release, "doc")
    assert doc == now.a_doc()
    assert doc.to_dict() == now.a_doc().to_dict()
    assert unpickled(release, "summary").spans == (spanwise.Span(0, 2, "张伟"),)
    assert unpickled(release, "analyze")("成都").text == "成都"


def test_a_pickled_pipeline_keeps_its_dictionary(release):
    nlp = unpickled(release, "dictionary")
    doc = nlp(now.TEXT, reference=now.NOW)
    assert nlp.layers == ("sentences", "words", "entities", "times")
    assert ("上海滩牌", "BRAND") in [(each.text, each.label) for each in doc.entities]
    assert nlp.cut(now.TEXT)[-3:] == ["开", "会", "。"]


def test_a_pickled_pipeline_keeps_its_model(release):
    [gold] = spanwise.read(now.MODEL.with_suffix(".jsonl"))
    by_path = (release / "file.pickle").read_bytes().replace(b"VMODEL", b"V" + bytes(now.MODEL.absolute()))
    for nlp in (unpickled(release, "trained"), pickle.loads(by_path)):
        found = nlp(gold.text).entities
        assert [(each.text, each.label) for each in found] == [
            (each.text, each.label) for each in gold.entities
        ]

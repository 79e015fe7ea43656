"""The table of layers, components, and the one declaration of options."""

import inspect
import os
import subprocess
import sys
from dataclasses import FrozenInstanceError
from pathlib import Path

import pytest

import spanwise
from spanwise import Doc, SpanwiseError
from spanwise.options import OPTIONS, Keywords, Options
from spanwise.server.schemas import AnalyzeRequest

TOY = Path(__file__).with_name("toy")
BAD = {
    "only": "names",
    "also": "names",
    "lang": "fr",
    "standard": "msr",
    "threshold": 2,
    "reference": "soon",
    "prefer": "bogus",
    "zone": "Mars/Base",
    "week_start": "noday",
}


def test_a_new_layer_is_one_package_and_one_row():
    path = os.pathsep.join([str(TOY), *filter(None, [os.environ.get("PYTHONPATH")])])
    command = [
        sys.executable,
        "-m",
        "pytest",
        "-q",
        "-p",
        "rows",
        "-p",
        "no:cacheprovider",
        TOY / "checks.py",
    ]
    ran = subprocess.run(command, env=os.environ | {"PYTHONPATH": path}, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stdout + ran.stderr


def test_words_come_after_entities_and_do_not_need_them():
    nlp = spanwise.load("zh")
    order = [component.layer for component in nlp.components]
    assert sorted(order) == sorted(nlp.layers)
    assert order.index("entities") < order.index("words")
    assert nlp("成都", only="words").entities is None


def test_what_components_make_would_pass_the_checks_that_it_skips():
    doc = spanwise.analyze(
        "张伟明天去上海。 Peter Holmes met 李娜 in Dublin on Friday.\n好的", threshold=0.05
    )
    assert Doc.from_dict(doc.to_dict()) == doc


def test_also_adds_to_only():
    assert list(spanwise.analyze("a", only="words", also="times").to_dict()) == ["text", "words", "times"]


def test_every_option_is_a_typed_keyword_and_a_field_of_requests():
    assert list(Keywords.__annotations__) == list(OPTIONS)
    assert list(AnalyzeRequest.model_fields) == ["texts", *OPTIONS]
    for function in (spanwise.analyze, spanwise.load(), spanwise.load().pipe):
        assert list(inspect.signature(function).parameters)[1:] == list(OPTIONS)


def test_options_are_frozen_and_a_misspelt_one_is_refused():
    with pytest.raises(FrozenInstanceError):
        Options().prefer = "past"
    with pytest.raises(TypeError, match="no option 'treshold'"):
        spanwise.analyze("a", treshold=0.5)


@pytest.mark.parametrize(("name", "value"), BAD.items())
def test_a_bad_option_is_refused_before_any_input_in_the_same_words(run, name, value):
    with pytest.raises(SpanwiseError) as refusal:
        spanwise.load().pipe([], **{name: float(value) if name == "threshold" else value})
    expected = (1, "", f"error: {refusal.value}\n")
    flag = f"--{name.replace('_', '-')}"
    assert run("analyze", flag, value) == expected
    if name not in ("also", "lang"):
        assert run("evaluate", "zh", "missing.jsonl", flag, value) == expected

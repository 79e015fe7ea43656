"""Models and JSON Lines that earlier releases wrote. `stored/N` is format version N: never regenerate it."""

from dataclasses import replace
from pathlib import Path

import pytest

import spanwise
from spanwise.runtime.modelfile import FORMAT_VERSION

STORED = Path(__file__).with_name("stored")


def test_every_format_version_is_kept():
    assert sorted(int(folder.name) for folder in STORED.iterdir()) == [*range(1, FORMAT_VERSION + 1)]


@pytest.mark.parametrize(
    "path", sorted(STORED.glob("*/*.spanwise")), ids=lambda path: f"{path.parent.name}/{path.stem}"
)
def test_a_stored_model_finds_what_it_found(path):
    nlp = spanwise.load(path)
    for doc in spanwise.read(path.with_suffix(".jsonl")):
        field = "words" if nlp.layers == ("pos",) else nlp.layers[0]
        then, now = (getattr(each, field) for each in (doc, nlp(doc.text)))
        assert then
        assert [span.score for span in now] == pytest.approx([span.score for span in then], abs=2e-3)
        assert [replace(span, score=None) for span in now] == [replace(span, score=None) for span in then]

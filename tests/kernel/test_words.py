"""The kernel's words, spans and JSON are exactly those of the reference."""

import json
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spanwise import Doc, Span
from spanwise.formats import jsonl, jsonrows
from spanwise.formats.source import Record
from spanwise.formats.target import Target
from spanwise.kernel.spans import spans_of_pieces
from spanwise.runtime.bundled import bundled_path
from spanwise.runtime.modelfile import ModelFile
from spanwise.text import shapes
from spanwise.text.boundaries import CHINESE, UNBREAKABLE
from spanwise.text.folding import to_codes
from spanwise.words import bundled, english
from spanwise.words.compiled import compiled_rules
from spanwise.words.dictionary import Dictionary
from spanwise.words.entries import Entry
from spanwise.words.segmenter import Segmenter

ROOT = Path(__file__).parents[2]
quick = settings(derandomize=True, deadline=None, max_examples=150)


@pytest.fixture(scope="module", params=["bundled", "stored"])
def segmenters(request, on_each_path):
    stored = ROOT / "tests/stored/1/words.spanwise"
    model = ModelFile.load(bundled_path("zh", "words") if request.param == "bundled" else stored)
    return on_each_path(lambda: Segmenter(model))


@quick
@given(st.data(), st.sampled_from([None, "pku"]))
def test_cuts(segmenters, texts, data, standard):
    batch = data.draw(st.lists(texts, max_size=3))
    expected = segmenters["numpy"].cut_many(batch, standard=standard)
    for segmenter in segmenters.values():
        assert segmenter.cut_many(batch, standard=standard) == expected
        assert [segmenter.cut(text, standard=standard) for text in batch] == expected


def test_cuts_of_prose(segmenters):
    text = (ROOT / "docs/guide.zh.md").read_text("utf-8") * 3
    expected = segmenters["numpy"].cut(text)
    assert len(expected) > 1000
    assert all(segmenter.cut(text) == expected for segmenter in segmenters.values())


def test_the_quick_loader_reads_the_bundled_file_as_the_checked_one_does():
    text = (ROOT / "docs/guide.zh.md").read_text("utf-8")
    assert bundled.cut(text) == Segmenter(ModelFile.load(bundled_path("zh", "words"))).cut(text)


@quick
@given(st.data())
def test_rules(texts, data):
    text = data.draw(texts | st.text("aZ17.,:/@%-_&'#+$ (nt好，", max_size=30))
    for rules in (CHINESE, UNBREAKABLE, english._RULES):
        assert compiled_rules(rules).actions(text) == rules.actions(to_codes(text)).tobytes()


def test_the_classes_known_from_the_start_are_those_of_unicode():
    everyday = shapes._everyday_classes()
    known = everyday != 0xFF
    assert np.array_equal(everyday[known], shapes._all_classes()[known])


@pytest.fixture(scope="module")
def stored_segmenters(on_each_path):
    model = ModelFile.load(ROOT / "tests/stored/1/words.spanwise")
    return on_each_path(lambda: Segmenter(model))


@st.composite
def entries(draw):
    word = draw(st.text("北京大学a1. \n", min_size=1, max_size=4))
    splits = sorted(draw(st.sets(st.integers(1, len(word) - 1)))) if len(word) > 1 else []
    kinds = [Entry(word), Entry(word, "X"), Entry(word, splits=tuple(splits)), Entry(word, banned=True)]
    return draw(st.sampled_from(kinds))


@quick
@given(
    st.lists(entries(), max_size=12), st.text("北京大学a1. \n\u0301", max_size=40), st.sampled_from([1, 20])
)
def test_dictionaries(stored_segmenters, listed, text, times):
    text *= times
    ours, reference = Dictionary.of_entries(listed), Dictionary.of_entries(listed)
    ours._on_kernel, reference._on_kernel = True, False
    expected = stored_segmenters["numpy"].cut(text, dictionary=reference)
    assert all(each.cut(text, dictionary=ours) == expected for each in stored_segmenters.values())
    assert ours.entities(text) == reference.entities(text)


@quick
@given(st.data())
def test_spans_and_their_json(texts, data):
    pieces = data.draw(
        st.lists(texts.filter(bool) | st.sampled_from(['"', "\\", "\x7f\u2028", '"words": [']), max_size=5)
    )
    ends = np.cumsum([len(piece) for piece in pieces]).tolist()
    words = spans_of_pieces(pieces)
    assert words == [
        Span(end - len(each), end, each) for end, each in zip(ends, pieces, strict=True) if each.strip()
    ]
    doc = Doc("".join(pieces), words=words, entities=words, meta={"mine": {"words": []}})
    assert [*jsonl.write([Record(doc, "", 1)], Target(name="jsonl"))] == [
        jsonrows.dumps(doc.to_dict()) + "\n"
    ]


def test_a_word_with_a_label_keeps_it_in_json():
    [line] = jsonl.write([Record(Doc("好的", words=[(0, 1), (1, 2, "u")]), "", 1)], Target(name="jsonl"))
    assert json.loads(line)["words"][1]["label"] == "u"

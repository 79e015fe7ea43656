"""What is written reads back the same, with the format detected."""

import tempfile
import warnings
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spanwise import Doc, SpanwiseWarning, Time, read
from spanwise.formats import doccano, writing
from spanwise.formats.notes import Notes
from spanwise.formats.source import Record

quick = settings(derandomize=True, database=None, deadline=None, max_examples=40)

PIECES = ["Oslo", "a", "27", "O", "é", "苏", "州", "🚀", " ", "\u3000", "\t", "\n", "\u2028", *"#=\"',;|/\\-"]
LABELS = ["PER", "GPE.NAM", "creative-work", "地名"]
NESTED = ["jsonl", "csv", "tsv", "doccano", "label-studio", "brat", "spacy", "cluener", "cmeee"]
FLAT = ["columns", "conllu", "huggingface", "parquet"]


@st.composite
def documents(draw, nested):
    text = "".join(draw(st.lists(st.sampled_from(PIECES), min_size=1, max_size=12).filter(solid)))
    places = st.sampled_from([at for at, char in enumerate(text) if not char.isspace()])
    spans = {}
    for one, other in draw(st.lists(st.tuples(places, places), max_size=3)):
        start, end = min(one, other), max(one, other) + 1
        if nested or all(end <= begin or stop <= start for begin, stop in spans):
            spans[start, end] = draw(st.sampled_from(LABELS))
    return Doc(text, entities=[(*edges, label) for edges, label in spans.items()])


def solid(pieces):
    return bool("".join(pieces).strip())


def round_trip(docs, name, scheme=None, suffix=""):
    """The documents read back, and what the writer said that it could not hold."""
    if name == "parquet":
        pytest.importorskip("pyarrow")
    notes = Notes()
    with tempfile.TemporaryDirectory() as folder, warnings.catch_warnings():
        warnings.simplefilter("ignore", SpanwiseWarning)
        path = Path(folder, "out.parquet" if name == "parquet" else f"out{suffix}")
        records = [Record(doc, "in", line) for line, doc in enumerate(docs, 1)]
        writing.write(records, writing.target_for(name, path, scheme=scheme, notes=notes), path)
        return read(path), [note.what for note in notes]


def entities(docs):
    return [(doc.text, doc.entities) for doc in docs]


@pytest.mark.parametrize("name", NESTED)
@quick
@given(st.lists(documents(nested=True), min_size=1, max_size=3))
def test_offset_formats_hold_any_spans(name, docs):
    back, lost = round_trip(docs, name)
    assert (entities(back), set(lost) - {doccano.OVERLAPS}) == (entities(docs), set())


@pytest.mark.parametrize("name", FLAT)
@quick
@given(
    st.lists(documents(nested=False), min_size=1, max_size=3),
    st.sampled_from(["bio", "iob1", "bioes", "bilou", "bmes"]),
)
def test_token_formats_hold_any_flat_spans(name, docs, scheme):
    back, lost = round_trip(docs, name, scheme)
    assert (entities(back), lost) == (entities(docs), [])


@pytest.mark.parametrize("name", FLAT)
@quick
@given(documents(nested=True))
def test_token_formats_say_when_they_lose_a_span(name, doc):
    [back], lost = round_trip([doc], name)
    assert set(back.entities) <= set(doc.entities)
    assert (back.entities != doc.entities) == any("nested or overlapping" in what for what in lost)


@pytest.mark.parametrize("name", ["segmented", "conllu"])
@quick
@given(st.lists(st.sampled_from(["我们", "苏州", "的", "爱"]), min_size=2), st.sampled_from([None, "n"]))
def test_words(name, words, label):
    ends = [len("".join(words[: at + 1])) for at in range(len(words))]
    doc = Doc("".join(words), words=[(end - len(w), end, label) for w, end in zip(words, ends, strict=True)])
    assert round_trip([doc], name) == ([doc], [])


@pytest.mark.parametrize("name", [name for name in NESTED + FLAT if name != "spacy"])
def test_ids_pass_through(name):
    docs = [Doc("in Oslo", entities=[(3, 7, "LOC")], meta={"id": id}) for id in ("a-1", "b-2")]
    assert [doc.meta for doc in round_trip(docs, name)[0]] == [doc.meta for doc in docs]


@pytest.mark.parametrize(("name", "suffix"), [("jsonl", ".gz"), ("csv", ".xz"), ("tsv", "")])
def test_our_own_formats_hold_everything(name, suffix):
    time = Time(5, 10, "today", "DATE", value="2025-03-12")
    doc = Doc(
        "=1+1 today",
        sentences=[(0, 10)],
        words=[(0, 4, "X")],
        entities=[{"start": 1, "end": 2, "label": "N", "score": 0.5}],
        times=[time],
        reference="2025-03-12T10:00",
        meta={"@who": "-x"},
    )
    assert round_trip([doc], name, suffix=suffix) == ([doc], [])


@quick
@given(st.lists(documents(nested=True), min_size=1, max_size=3))
def test_a_row_for_each_span(docs):
    docs = [replace(doc, meta={"id": str(number)}) for number, doc in enumerate(docs)]
    timed = Doc(
        "today", entities=[], times=[Time(0, 5, "today", "DATE", value="2025", grain="day")], meta={"id": "t"}
    )
    assert round_trip([*docs, timed], "csv-spans") == ([*docs, timed], [])


def test_questions():
    doc = Doc(" in Oslo", entities=[(4, 8, "ANSWER")], meta={"question": "Where?"})
    assert round_trip([doc], "squad") == ([doc], [])


def test_lone_surrogates_survive_json():
    doc = Doc("a\ud83d b", entities=[(3, 4, "X")])
    assert round_trip([doc], "jsonl") == ([doc], [])

import json

import pytest

import spanwise
from spanwise import SpanwiseError, SpanwiseWarning

TEXT = "On Monday, the old mill's owner, Ada Brook, sold it for $3.5 million."
SUMMARY = "The mill 's owner sold it for $ 3.5 million."
KEPT = ["the", "mill's owner", "sold it for $3.5 million"]


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.write_text(content if isinstance(content, str) else json.dumps(content), "utf-8")
        return path

    return write


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.jsonl", {"text": TEXT, "summary": SUMMARY}),
        ("a.jsonl", {"text": TEXT, "summaries": [SUMMARY]}),
        ("a.json", [{"sentence": TEXT, "compression": SUMMARY}]),
        ("a.tsv", f"text\tSummary\n{TEXT}\t{SUMMARY}\n"),
        ("a.csv", f'summary,text\n{SUMMARY},"{TEXT}"\n'),
    ],
)
def test_the_words_that_a_summary_repeats_are_marked(write, name, content):
    [doc] = spanwise.read(write(name, content))
    assert (doc.text, doc.meta) == (TEXT, {"summary": SUMMARY})
    assert [(span.text, span.label) for span in doc.entities] == [(text, "KEEP") for text in KEPT]


def test_parallel_files_are_read_by_either_name_or_their_folder(write):
    source, target = (
        write("a.src", f"{TEXT}\n\n他今天去了北京。\n"),
        write("a.tgt", f"{SUMMARY}\n\n他去北京\n"),
    )
    for path in (source, target, source.parent):
        kept = [[span.text for span in doc.entities] for doc in spanwise.read(path)]
        assert kept == [KEPT, ["他", "去", "北京"]]


def test_parallel_files_must_be_equally_long(write):
    write("a.tgt", "a\n")
    with pytest.raises(SpanwiseError, match=r"a\.tgt ends before line 2"):
        spanwise.read(write("a.src", "a b\nc d\n"))


def test_the_spans_of_our_own_output_are_taken_as_they_are(write):
    row = {
        "source": "It rose and rose.",
        "text": "It rises.",
        "spans": [{"start": 12, "end": 16, "text": "rose"}],
    }
    [doc] = spanwise.read(write("a.jsonl", row))
    assert [(span.start, span.label) for span in doc.entities] == [(12, "KEEP")]
    assert doc.meta == {"summary": "It rises."}


def test_a_word_that_the_text_lacks_is_reported(write):
    with pytest.warns(SpanwiseWarning, match="line 1: a summary has words that its text lacks.*: sells"):
        [doc] = spanwise.read(write("a.jsonl", {"text": TEXT, "summary": "Ada Brook sells"}))
    assert [span.text for span in doc.entities] == ["Ada Brook"]


def test_a_summary_beside_labels_is_only_a_field(write):
    [doc] = spanwise.read(write("a.jsonl", {"text": "Oslo is", "summary": "is", "entities": [[0, 4, "LOC"]]}))
    assert [span.label for span in doc.entities] == ["LOC"]


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ({"text": "a b", "summary": ""}, "is empty"),
        ({"text": "a b", "summary": 3}, "a summary should be a string"),
        ({"text": "a b"}, 'no "summary"'),
        ({"text": "a " * 2001, "summary": "a"}, "over 2,000 words"),
    ],
)
def test_a_bad_pair_is_named_by_its_line(write, row, message):
    path = write("a.jsonl", f"{json.dumps({'text': TEXT, 'summary': SUMMARY})}\n{json.dumps(row)}\n")
    with pytest.raises(SpanwiseError, match=f"line 2: .*{message}"):
        spanwise.read(path)

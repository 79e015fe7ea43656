"""Tag schemes, against seqeval."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from seqeval.metrics.sequence_labeling import get_entities
from seqeval.scheme import BILOU, IOB1, IOB2, IOBES, Tokens

from spanwise.formats.notes import Notes
from spanwise.formats.source import ReadOptions, Source
from spanwise.formats.tags import TagReader, write_tags

quick = settings(derandomize=True, database=None, deadline=None, max_examples=150)


@st.composite
def sentences(draw):
    chunks, at = [], 0
    for width, label in draw(st.lists(st.tuples(st.integers(1, 3), st.sampled_from([None, "PER", "LOC"])))):
        chunks += [(at, at + width, label)] if label else []
        at += width
    return chunks, at


def chunks_of(tags):
    return TagReader(Source("unread", ReadOptions(), Notes()), tags).chunks(tags, range(len(tags)))


@quick
@given(st.lists(st.sampled_from(["O", *(f"{role}-{label}" for role in "BIES" for label in ("PER", "LOC"))])))
def test_any_sequence_reads_as_in_seqeval(tags):
    assert chunks_of(tags) == [(start, last + 1, label) for label, start, last in get_entities(tags)]


@pytest.mark.parametrize(("scheme", "theirs"), [("bio", IOB2), ("bioes", IOBES), ("bilou", BILOU)])
@quick
@given(sentences())
def test_seqeval_reads_what_we_write_in_its_strict_mode(scheme, theirs, sentence):
    found = Tokens(write_tags(*sentence, scheme), theirs).entities
    assert [(entity.start, entity.end, entity.tag) for entity in found] == sentence[0]


def test_iob1_has_b_only_between_neighbours_of_one_type():
    chunks = [(0, 1, "PER"), (1, 3, "PER"), (3, 4, "LOC")]
    tags = write_tags(chunks, 5, "iob1")
    assert tags == ["I-PER", "B-PER", "I-PER", "I-LOC", "O"]
    assert [(entity.start, entity.end, entity.tag) for entity in Tokens(tags, IOB1).entities] == chunks


@pytest.mark.parametrize("scheme", ["bio", "iob1", "bioes", "bilou", "bmes"])
@quick
@given(sentences())
def test_we_read_what_we_write(scheme, sentence):
    assert chunks_of(write_tags(*sentence, scheme)) == sentence[0]

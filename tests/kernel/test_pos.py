"""The kernel's tagger of parts of speech, against its reference."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spanwise import Span
from spanwise.kernel.spans import spans_of_pieces
from spanwise.tags import tagger

SENTENCE = "Kofi 昨天 在 the 苏州 read 了 3 books ， and 很 喜欢 them .".split()  # noqa: SIM905


@pytest.fixture(scope="module", params=["zh", "en"])
def taggers(request, on_each_path):
    return on_each_path(lambda: tagger.bundled.__wrapped__(request.param))


@settings(max_examples=40, deadline=None, derandomize=True)
@given(data=st.data())
def test_every_path_gives_the_references_tags(taggers, texts, data):
    words = data.draw(st.lists(st.sampled_from(SENTENCE) | texts | st.text(max_size=4), max_size=12))
    spans = spans_of_pieces(words)
    for each in taggers.values():
        assert each.tag(words) == taggers["numpy"].tag(words)
        assert each.tagged(spans) == taggers["numpy"].tagged(spans)


def test_a_long_passage_has_no_seams(taggers):
    """The kernel and the reference work in runs of different lengths."""
    words = [SENTENCE[number * number % 101 % len(SENTENCE)] for number in range(2100)]
    assert len({each.engine.label(words) for each in taggers.values()}) == 1


def test_wrong_arguments_are_refused(taggers):
    engine = taggers["plain"].engine
    for call in (engine.label, engine.tagged):
        for wrong in (None, ["a", 1], [Span(0, 1, None)], [object.__new__(Span)]):
            with pytest.raises((TypeError, ValueError)):
                call(wrong)

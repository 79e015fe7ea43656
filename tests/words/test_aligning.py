from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spanwise import Span
from spanwise.words.aligning import aligned


def spans(pieces):
    text, ends = "".join(pieces), [0]
    for piece in pieces:
        ends.append(ends[-1] + len(piece))
    return text, [Span(a, b, text[a:b]) for a, b in pairwise(ends) if text[a:b].strip()]


def realigned(cut, name, label, listed=(), joins=True):
    text, words = spans(cut.split("/"))
    entity = Span(text.index(name), text.index(name) + len(name), name, label)
    return "/".join(word.text for word in aligned(words, [entity], listed, joins=joins))


@pytest.mark.parametrize(
    ("cut", "name", "label", "expected"),
    [
        ("青岚盘/后/大跌", "青岚", "ORG", "青岚/盘/后/大跌"),
        ("请/欧阳/明/轩来/签字", "欧阳明轩", "PER", "请/欧阳明轩/来/签字"),
        ("在/浙江/大学/读书", "浙江大学", "ORG", "在/浙江/大学/读书"),
        ("见/example.org/。", "example", "ORG", "见/example.org/。"),
        ("找/林/ /可/吧", "林 可", "PER", "找/林/可/吧"),
    ],
)
def test_words_follow_an_entity(cut, name, label, expected):
    assert realigned(cut, name, label) == expected


def test_a_listed_word_and_the_pku_standard_stand():
    assert realigned("青岚盘/后", "青岚", "ORG", listed={"青岚盘"}) == "青岚盘/后"
    assert realigned("周/启明来", "周启明", "PER", joins=False) == "周/启明/来"


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.lists(st.text("好的", min_size=1, max_size=4), min_size=1), st.data())
def test_no_word_crosses_an_edge_even_of_nested_entities(pieces, data):
    text, words = spans(pieces)
    edges = st.lists(st.integers(0, len(text)), min_size=2, max_size=2, unique=True).map(sorted)
    entities = [Span(a, b, text[a:b], "ORG") for a, b in sorted(data.draw(st.lists(edges, max_size=4)))]
    found = aligned(words, entities, (), joins=True)
    assert "".join(word.text for word in found) == text
    assert {word.end for word in found} == {
        edge for span in [*words, *entities] for edge in (span.start, span.end) if edge
    }

import numpy as np
import pytest
import torch

from spanwise import Doc, SpanwiseWarning
from spanwise.nn.heads.globalpointer import FLOOR, GlobalPointerHead
from spanwise.runtime.recipe import Head
from spanwise.text.blocks import passages
from spanwise.training.corpus import prepare
from spanwise.training.dividing import divided
from spanwise.training.examples import lessons_of
from spanwise.training.settings import resolve

WRAPPED = "甲方\t林可\n经双方友好协商，就设备采购事宜达成如下协议，由宁波海\n川机械有限公司负责运输。"
ADDRESS = Doc("14 Mill Lane\nLeeds", entities=[(0, 18, "ADDRESS")])


def prepared(docs, **settings):
    recipe = resolve("fast", {"text": settings}, docs)
    return prepare(lessons_of(docs, recipe), recipe)


def test_training_sees_the_passages_that_the_model_will_read():
    docs = [Doc(WRAPPED, entities=[(3, 5, "PER"), (WRAPPED.index("宁"), WRAPPED.index("负"), "ORG")])]
    parts, crossing = divided(lessons_of(docs, resolve("fast", {}, docs)).examples)
    assert [part.text for part in parts] == [each.text for each in passages(WRAPPED)]
    marked = [part.text[int(start) : int(end)] for part in parts for start, end, _, _ in part.spans]
    assert (marked, crossing) == (["林可", "宁波海川机械有限公司"], [])


def test_data_whose_spans_cross_lines_is_read_whole():
    corpus, recipe = prepared([ADDRESS])
    assert recipe.text.blocks is False
    assert corpus.spans.tolist() == [[0, 4, 0]]


def test_a_span_that_blocks_would_cut_is_reported():
    with pytest.warns(SpanwiseWarning, match="1 of 2 gold spans .* across two lines"):
        _, recipe = prepared([ADDRESS, Doc("Leeds", entities=[(0, 5, "ADDRESS")])], blocks=True)
    assert recipe.text.blocks


def test_only_spans_of_an_unknown_label_that_touch_no_mark_are_excused():
    unknown = np.zeros((1, 2, 5), bool)
    unknown[0, 1] = True
    scores = GlobalPointerHead(Head(), 4, 2, 3).excused(
        torch.zeros(1, 2, 3, 5), unknown, np.array([[0, 2, 3, 0]])
    )
    for label, extra, start in np.ndindex(2, 3, 5):
        is_excused = label == 1 and not start <= 2 <= start + extra
        assert (scores[0, label, extra, start] == FLOOR) == is_excused

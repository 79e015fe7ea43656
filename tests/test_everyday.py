"""The bundled entity models on the kinds of text that people bring."""

import itertools

import pytest

import spanwise

PEOPLE = [
    "Peter Jones", "Amara Okafor", "Luis Ortega", "Hannah Weiss", "Rahul Mehta",
    "Mei Tanaka", "Omar Haddad", "Sofia Rossi", "Tom Baker", "Elena Petrova",
]  # fmt: skip
CITIES = ["Chicago", "Lagos", "Madrid", "Osaka", "Leeds"]


def found(text, **options):
    return [(span.text, span.label) for span in spanwise.analyze(text, only="entities", **options).entities]


@pytest.mark.parametrize("between", ["\n", "\r\n", "\t", " | "])
def test_a_name_ends_where_its_line_or_cell_does(between):
    pairs = list(itertools.product(PEOPLE, CITIES))
    assert sum((name, "PER") in found(name + between + city) for name, city in pairs) >= 45


def test_a_name_wrapped_at_a_margin_is_whole():
    assert ("Helen\nMarsh", "PER") in found("The new lease was signed on Monday by Helen\nMarsh in Leeds.")
    text = "经双方友好协商，就设备采购事宜达成如下协议，由宁波海\n川机械有限公司负责运输。"
    assert ("宁波海\n川机械有限公司", "ORG") in found(text)


def test_each_unit_of_an_address_is_a_place():
    assert found("寄到湖南省长沙市岳麓区就行") == [("湖南省", "LOC"), ("长沙市", "LOC"), ("岳麓区", "LOC")]


def test_a_masked_name_is_whole():
    assert found("被告人郑某某当庭认罪。") == [("郑某某", "PER")]


def test_a_product_is_returned_only_when_asked_for():
    text = "We upgraded the cluster to PostgreSQL last week."
    assert (found(text), found(text, labels="all")) == ([], [("PostgreSQL", "PRODUCT")])


def test_a_persons_name_is_one_word_beside_entities():
    assert "司马文静" in [word.text for word in spanwise.analyze("联系人：司马文静").words]

"""Numbers that are spelled here come back as they were, and no text makes the search fail or crawl."""

import decimal
import random
from decimal import Decimal
from itertools import pairwise

import pytest

from spanwise.amounts.find import finder

ONES = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
ONES = f"{ONES} sixteen seventeen eighteen nineteen".split()
TENS = ["", "", "twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]
PIECES = """
0 1 5 12 007 2019 3.5 1,200 1/2 ½ . , - ~ / : ( ) % $ ¥ € ^ e k m b
一 两 三 五 十 百 千 万 亿 零 壹 拾 点 半 多 第 负 分之 百分之 成 折 元 块 角 分 米 斤 度 个 到 又 人民币
one two twenty hundred million and a half third fifths point to between over
dollars cents percent pounds feet in usd minus dozen
"""
PIECES = [*PIECES.split(), "\n", "\t", "\ud800"]


def in_english(number):
    for size, name in ((10**12, "trillion"), (10**9, "billion"), (10**6, "million"), (1_000, "thousand")):
        if number >= size:
            rest = f" {in_english(number % size)}" if number % size else ""
            return f"{in_english(number // size)} {name}{rest}"
    if number >= 100:
        return f"{ONES[number // 100]} hundred" + (f" and {in_english(number % 100)}" if number % 100 else "")
    return (
        ONES[number] if number < 20 else TENS[number // 10] + (f"-{ONES[number % 10]}" if number % 10 else "")
    )


def in_chinese(number, digits="零一二三四五六七八九", powers="十百千"):
    for size, name in zip((10**8, 10**4, 1_000, 100, 10), ("亿", "万", *powers[::-1]), strict=True):
        if number >= size:
            many, rest = divmod(number, size)
            tail = "零" * (rest < size // 10) + in_chinese(rest, digits, powers) if rest else ""
            return in_chinese(many, digits, powers) + name + tail
    return digits[number]


def numbers(count):
    """Give numbers of every length, with many zeros, as those are where spelling goes wrong."""
    generator = random.Random(1)
    for _ in range(count):
        rest = generator.choices("00000123456789", k=generator.randrange(13))
        yield int(generator.choice("123456789") + "".join(rest))


@pytest.mark.parametrize(
    "write",
    [
        lambda number: f"{in_english(number)} dollars",
        lambda number: f"{in_chinese(number)}美元",
        lambda number: f"人民币{in_chinese(number, '零壹贰叁肆伍陆柒捌玖', '拾佰仟')}元整",
        lambda number: f"${number:,}",
    ],
)
def test_a_spelled_number_is_read_back(write):
    for number in numbers(150):
        text = write(number)
        assert [(each.text, each.value) for each in finder().find(text)] == [(text, number)]


def test_a_form_gives_what_a_parse_gives():
    generator, parser = random.Random(2), finder().parser
    words = [piece for piece in PIECES if not any(map(str.isdigit, piece))]
    for _ in range(600):
        before, after = (" ".join(generator.choices(words, k=generator.randrange(3))) for _ in range(2))
        island = before + generator.choice(["0", "3", "10", "85", "2019", "0.25", "1,200"]) + after
        assert parser.readings(island)[:1] == parser.parse(island)[:1], island


def test_any_text_gives_true_spans_in_order():
    generator = random.Random(3)
    for _ in range(1_500):
        text = generator.choice(["", " "]).join(generator.choices(PIECES, k=generator.randrange(1, 9)))
        found = finder().find(text, ranges=generator.random() < 0.5)
        assert all(each.text == text[each.start : each.end] != "" for each in found), text
        assert all(each.value.is_finite() and (each.high is None or each.value < each.high) for each in found)
        assert all(one.end <= other.start for one, other in pairwise(found)), text


@pytest.mark.parametrize("piece", ["7", "12 ", "1,", "1-", "3.5\t", "一", "九千", "三元", "one ", "$5 and "])
def test_the_parser_sees_each_part_of_a_long_run_a_bounded_number_of_times(piece, monkeypatch):
    lengths = []
    readings = finder().parser.readings
    monkeypatch.setattr(finder().parser, "readings", lambda text: lengths.append(len(text)) or readings(text))
    finder().find(piece * 3_000)
    assert max(lengths, default=0) <= 1_000
    assert sum(lengths) <= 2 * len(piece) * 3_000


def test_a_long_list_loses_no_amount():
    found = finder().find("".join(f"{number}万元" for number in range(1, 200)))
    assert [each.value for each in found] == [10_000 * number for number in range(1, 200)]


def test_the_callers_decimal_context_changes_nothing():
    with decimal.localcontext(prec=2, traps=[decimal.Inexact]):
        found = finder().find("123,456.789亿元, 七千三百二十一块五 and 2/7 cup")
    assert [each.value for each in found] == [
        12_345_678_900_000,
        Decimal("7321.5"),
        Decimal("0.285714285714286"),
    ]

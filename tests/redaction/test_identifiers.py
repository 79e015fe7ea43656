"""In each example, «LABEL:text» marks all that must be found."""

import re
from itertools import pairwise

import phonenumbers
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import spanwise
from spanwise import Doc

MARK = re.compile(r"«(\w+):(.*?)»", re.DOTALL)
FOUND = [
    "Write to «EMAIL:o'neil.ann+tag@mail.example.co.uk».",
    "邮箱是«EMAIL:li_na@example.cn»谢谢，备用«EMAIL:ｌｉ＠ｅｘａｍｐｌｅ．ｃｏｍ»。",
    "<«EMAIL:ann@example.org»>, '«EMAIL:bo@example.org»' or «EMAIL:cy [at] example [dot] org»",
    "See «URL:https://example.org/a_(b)?c=1&d=ann@example.org». Or («URL:www.example.com/x»).",
    "详见«URL:https://example.com/a?id=7»，或«URL:example.cn/help»了解",
    "[![a](«URL:https://example.org/a.svg»)](«URL:https://example.org»)",
    "From «IP:192.0.2.17»:8080 and «IP:2001:db8::8a2e:370:7334».",
    "服务器«IP:10.0.0.1»宕机",
    "手机«PHONE:13812345678»或«PHONE:138-1234-5679»，座机«PHONE:（010）6552 9988转802»",
    "打«PHONE:１３８　１２３４　５６７８»找我，«PHONE:+86 139 1234 5678»也行，«PHONE:159****3072»",
    "«PHONE:13812345678» «PHONE:13912345678» 602 «PHONE:0571-88886666»",
    "«PHONE:(415) 555-0132», «PHONE:415.555.0133» or «PHONE:+44 (0)20 7946 0321 ext. 12»",
    "Call me on «PHONE:555 0164» (or «PHONE:07700 900412»).",
    "Paid with «CARD:4111 1111 1111 1111» 12/27 and «CARD:3782-822463-10005».",
    "转到«CARD:6222021234567890128»上",
    "Pay «IBAN:GB82 WEST 1234 5698 7654 32» or «IBAN:de89370400440532013000».",
    "To «IBAN:BE68 5390 0754 7034» with love",
    "张三«ID:11010519491231002X»，李四«ID:110105 19491231 002x»，«ID:5108231982****3316»",
    "公司«ID:91110000600037341L»已注销",
    "His is «ID:536-90-4399». Passport no. «ID:E12345678», NINO «ID:QQ 12 34 56 C».",
    "Applications nos. «ID:1840/91» and «ID:2978/02»; 案号«ID:（2024）浙0681民初5527号»",
    "车辆«PLATE:京A·12345»和«PLATE:粤BD12345»相撞",
    "A van, «PLATE:AB12 CDE», and licence plate «PLATE:7ABC123».",
    "Send it to «ADDRESS:Flat 3, 61 Cavendish Road, Leicester LE2 7PH» by Friday.",
    "Ann Lee\n«ADDRESS:1820 W Belmont Ave, Apt 3R\nChicago, IL 60657»\nPhone: «PHONE:312-555-0147»",
    "We are at «ADDRESS:5 Seel Street». Parking is free.",
    "«ADDRESS:14 Foss Street»\nPayment is due.",
    "«ADDRESS:Industriestraße 27, 70565 Stuttgart» or «ADDRESS:8 rue des Lilas, 69008 Lyon»",
    "«ADDRESS:P.O. Box 118, Ava, MO 65608», or drop it at «ADDRESS:19 alder grove»",
    "Meet at «ADDRESS:the corner of Fifth Street and Brannan». My zip is «ADDRESS:94107».",
    "麻烦改寄到«ADDRESS:杭州余杭五常街道福鼎家园6幢2单元803»，原来那边没人收",
    "张伟«ADDRESS:北京市朝阳区建国路88号»电话«PHONE:13812345678»",
    "«ADDRESS:臺中市西屯區福科路318號12樓之3»（管理室代收）",
    "户籍：«ADDRESS:贵州省从江县丙妹镇岜沙村»　邮编«ADDRESS:557400»",
    "«ADDRESS:广东省 东莞市 长安镇 兴发南路２１号»",
]
NOTHING = [
    "On 2024-03-15 at 10:30:45, 1,234,567 shares rose 12.5% to $4111111111111111.",
    "Sales 2019 2020 2021 2022, scores 6-4 3-6 7-5, from 1990-1995, pi 3.14159265358979.",
    "Order 13812345678, invoice 415-555-0132, ISBN 978-0-306-40615-7, version 1.2.3.4.",
    "4111 1111 1111 1112 and 110105194912310021 and GB82 WEST 1234 5698 7654 33 and 999.1.1.1",
    "Amazon.com shipped report.pdf, a[1::2] and std::vector to @ann in FY24 USD.",
    "It is a 5 minute walk down the road. In 2008 Wall Street fell. He came in 2nd place.",
    "All 3 Supreme Court judges agreed that Test Suite 3 failed.",
    "The case involved 12345 people, and the card has 12 months left.",
    "营收13812345678元，订单号13912345678，3月5号坐地铁10号线，走高速公路3小时。",
    "北京市朝阳区市场监督管理局和江苏省南京市的一座工厂签约。",
]


def identifiers(text):
    return spanwise.analyze(text, only="identifiers").identifiers


@pytest.mark.parametrize("marked", FOUND + NOTHING)
def test_what_is_found(marked):
    found = identifiers(MARK.sub(r"\2", marked))
    assert [(span.label, span.text) for span in found] == MARK.findall(marked)


@pytest.mark.parametrize(
    ("cue", "right", "wrong", "label"),
    [
        ("身份证号码：", "11010519491231002X", "110105194912310021", "ID"),
        ("My ID card is ", "11010519491231002X", "110105194912310021", "ID"),
        ("my card number is ", "4111 1111 1111 1111", "4111 1111 1111 1112", "CARD"),
        ("银行卡", "6222021234567890128", "6222021234567890123", "CARD"),
        ("IBAN: ", "GB82 WEST 1234 5698 7654 32", "GB82 WEST 1234 5698 7654 33", "IBAN"),
        ("统一社会信用代码", "91110000600037341L", "91110000600037341M", "ID"),
        ("SSN ", "536-90-4399", "000-90-4399", "ID"),
        ("电话", "13812345678", "12012345678", "PHONE"),
    ],
)
def test_a_number_that_fails_its_check_needs_a_cue_and_scores_less(cue, right, wrong, label):
    [good], [bad] = identifiers(cue + right), identifiers(cue + wrong)
    assert (good.text, good.label, bad.text, bad.label) == (right, label, wrong, label)
    assert bad.score < good.score == 1
    assert identifiers(wrong) == ()


def test_every_countrys_example_number_is_found():
    for region in sorted(phonenumbers.SUPPORTED_REGIONS):
        example = phonenumbers.example_number(region)
        number = phonenumbers.format_number(example, phonenumbers.PhoneNumberFormat.INTERNATIONAL)
        assert [(s.text, s.label) for s in identifiers(f"Try {number} now.")] == [(number, "PHONE")]


PIECES = [piece for marked in FOUND for piece in re.findall(r"\w{1,6}|\W", MARK.sub(r"\2", marked))]


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([*PIECES, "İ", "\ud800", "\0", "😀"]), max_size=30).map("".join))
def test_spans_are_of_the_text_in_order_and_apart(text):
    found = identifiers(text)
    assert Doc(text, identifiers=found).identifiers == found
    assert all(one.end <= other.start for one, other in pairwise(found))


@pytest.mark.parametrize("unit", ["7", "12 ", "1.", "1-", "一", "a", "a@", "A ", "路1号", "card ", ":"])
def test_a_long_run_ends_and_hides_nothing_after_it(unit):
    """A rule that took quadratic time would need many minutes for these."""
    assert identifiers(unit * 30_000 + "。13812345678")[-1].text == "13812345678"


def test_the_layer_is_there_only_if_asked_for():
    assert "identifiers" not in spanwise.analyze("ann@example.org").to_dict()
    doc = spanwise.analyze("ann@example.org", also=["identifiers"])
    assert Doc.from_dict(doc.to_dict()) == doc
    assert doc.identifiers[0].label == "EMAIL"

"""Phrases and their readings. Brackets mark each amount; a text with none must give none."""

import re

import pytest

import spanwise

CHINESE = """
营收[922.8亿元] = MONEY 92280000000 CNY
[人民币壹佰贰拾万元整] = MONEY 1200000 CNY
大写：[叁万肆仟伍佰陆拾柒元捌角玖分]（[¥34,567.89]） = MONEY 34567.89 CNY; MONEY 34567.89 CNY
[壹仟零伍元零捌分] = MONEY 1005.08 CNY
拌粉[三块五]，汤[五块] = MONEY 3.5 CNY; MONEY 5 CNY
[9块9]包邮 = MONEY 9.9 CNY
[三]块石头 = NUMBER 3
[新臺幣18萬元] = MONEY 180000 TWD
[100元港币] = MONEY 100 HKD
[１２．５亿美元] = MONEY 1250000000 USD
亏损[-3.2亿元] = MONEY -320000000 CNY
月薪[两千三]，不够花 = NUMBER 2300
[30万]年薪 = NUMBER 300000
年薪[30w] = NUMBER 300000
先赚[一个亿] = NUMBER 100000000
[1亿2000万元] = MONEY 120000000 CNY
[2千零30万] = NUMBER 20300000
[两美元又三美分] = MONEY 2.03 USD
长三角一体化，水陆两栖，5.5G时代
[三点五亿] = NUMBER 350000000
[七成] = PERCENT 70 %
[七成半] = PERCENT 75 %
打[八五折] = PERCENT 85 %
[千分之五] = PERCENT 0.5 %
[负百分之五] = PERCENT -5 %
[0.5个百分点] = PERCENT 0.5 pp
下调[一个百分点] = PERCENT 1 pp
[三分之二]的人 = NUMBER 0.666666666666667
[3到5万] = NUMBER 30000 50000
[8000到1万] = NUMBER 8000 10000
[3万到5万元] = MONEY 30000 50000 CNY
[百分之三到五] = PERCENT 3 5 %
[五六百]人 = NUMBER 500 600
从[3%]到[5%] = PERCENT 3 %; PERCENT 5 %
上涨[2元]至[50元] = MONEY 2 CNY; MONEY 50 CNY
约[50公里] = QUANTITY 50 km APPROX
违约[3]次 = NUMBER 3
[200多]人 = NUMBER 200 MORE_THAN
不低于[500万元] = MONEY 5000000 CNY EQUAL_OR_MORE
[100元]以内 = MONEY 100 CNY EQUAL_OR_LESS
[一米八]的个子 = QUANTITY 1.8 m
[一万三千米] = QUANTITY 13000 m
[100万千瓦] = QUANTITY 1000000 kW
[三十两] = QUANTITY 30 liang
气温[零下五度] = QUANTITY -5 °C
发电[2.4万度] = QUANTITY 24000 kWh
[第一]名和[第二十二]届 = ORDINAL 1; ORDINAL 22
价格是[100]，[200元] = NUMBER 100; MONEY 200 CNY
万一下雨，十分感谢，千万不要来
三心二意，五花八门，说三道四，半斤八两，胡说八道
一个人去了四川，队伍在大陆买零部件
我们一块去，上百度查一下
二〇二四年三月五日下午三点五十，等了40多天
党的二十大和“十四五”规划，第一时间通知第三方
电话13800138000，010-12345678，400-800-8888
华为P40、小米14、波音737和F-35，支持5G
建国路2段151号802室
几十万人，单位：万元
1.总则
"""
ENGLISH = """
[$6.6B] = MONEY 6600000000 USD
[€1.7 billion] = MONEY 1700000000 EUR
[Rs 16 lakh] = MONEY 1600000 INR
a loan of [Rs. 45,00,000]/- = MONEY 4500000 INR
Sprint's [$3.40] offer and a [$5] bill = MONEY 3.4 USD; MONEY 5 USD
[A$3 billion] = MONEY 3000000000 AUD
[$50 CAD] = MONEY 50 CAD
[€1.234,56] = MONEY 1234.56 EUR
[12 500 euros] = MONEY 12500 EUR
[-$5] and [$(1,234)] = MONEY -5 USD; MONEY -1234 USD
a near-[$37 billion] plan = MONEY 37000000000 USD
[470 pence] = MONEY 4.7 GBP
[thirteen dollars and forty-five cents] = MONEY 13.45 USD
[One Million Two Hundred Thousand and 50/100 Dollars] = MONEY 1200000.5 USD
It costs [¥500] = MONEY 500 JPY
It costs [¥500] in yuan = MONEY 500 CNY
[30 pesos] = MONEY 30
[2 Swiss francs], then [3 francs] = MONEY 2 CHF; MONEY 3 CHF
it costs [20 pounds] = MONEY 20 GBP
he weighs [180 pounds] = QUANTITY 180 lb
cut by [25 bps] = PERCENT 0.25 pp
over [12.5%] = PERCENT 12.5 % MORE_THAN
about [two and a half million] people = NUMBER 2500000 APPROX
[a million and a half] = NUMBER 1500000
[$5 million] and [two] others = MONEY 5000000 USD; NUMBER 2
[minus five point five] = NUMBER -5.5
[two-thirds] of voters = NUMBER 0.666666666666667
[6.23x10^-4] = NUMBER 0.000623
[$3-5 million] = MONEY 3000000 5000000 USD
[between 3 and 5 percent] = PERCENT 3 5 %
rose [$2] to [$50] = MONEY 2 USD; MONEY 50 USD
fell from [5] to [3 million] = NUMBER 5000000; NUMBER 3000000
rose in 2010 to [3,000 tonnes] = QUANTITY 3000 t
[5m] people, [5m] tall = NUMBER 5000000; QUANTITY 5 m
[3 1/2 inches] = QUANTITY 3.5 in
[100 Mb] or [100 MB] = QUANTITY 100 Mbit; QUANTITY 100 MB
[98.6 degrees Fahrenheit] = QUANTITY 98.6 °F
its [twenty-first] store and the [3rd] = ORDINAL 21; ORDINAL 3
[100]\t[200]\t[300] = NUMBER 100; NUMBER 200; NUMBER 300
one of them said no one came at first
on May 5, 2020 at 3:30, for thirty (30) days or two to three weeks
call (415) 555-2671 or +44 20 7946 0958
card 4111 1111 1111 1111 from 192.168.1.1
a Boeing 737, GPT-4, COVID-19, the S&P 500 and 7-Eleven
see Section 3 and https://example.com/?a=20%25
Take-Two called 911 about the 787
[1] [$10] bill = NUMBER 1; MONEY 10 USD
several hundred people in the first quarter
"""


@pytest.fixture(scope="module")
def nlp():
    return spanwise.load()


def reading(amount):
    parts = (amount.label, amount.value, amount.high, amount.unit, amount.mod)
    return " ".join(str(part) for part in parts if part is not None)


@pytest.mark.parametrize("row", (CHINESE + ENGLISH).replace("\n\n", "\n").strip().split("\n"))
def test_a_phrase_has_its_reading(nlp, row):
    marked, _, readings = row.partition(" = ")
    found = nlp(re.sub(r"[\[\]]", "", marked), only=["amounts"]).amounts
    assert [each.text for each in found] == re.findall(r"\[(.*?)\]", marked)
    assert "; ".join(map(reading, found)) == readings


def test_a_wrapped_line_keeps_its_scale(nlp):
    assert [each.value for each in nlp("worth $5\nmillion", only=["amounts"]).amounts] == [5_000_000]


def test_without_ranges_each_end_has_the_scale_and_the_unit(nlp):
    found = nlp("3到5万元", only=["amounts"], ranges=False).amounts
    assert [(each.text, reading(each)) for each in found] == [
        ("3", "MONEY 30000 CNY"),
        ("5万元", "MONEY 50000 CNY"),
    ]

"""Whole sentences, on Wednesday 12 March 2025 at 10:00. The expected values are model-labelled."""

import pytest

from spanwise import find_times

REFERENCE = "2025-03-12T10:00"


def rows(table):
    return [tuple(cell.strip() for cell in line.split("|")) for line in table.strip().splitlines()]


def values(text, **options):
    return " ".join(str(time.value) for time in find_times(text, reference=REFERENCE, **options))


NEIGHBOURS = """
等了4天才收到 | P4D
延期一周 | P1W
还有一周时间 | P1W
查明天的天气 | 2025-03-13
看一下下周的日程 | 2025-W12
看一下周五的日程 | 2025-03-14
从前天开始 | 2025-03-10/..
完成本月目标 | 2025-03
周五回来 | 2025-03-14
周五一起吃饭 | 2025-03-14
下周一起去吧 | 2025-W12
下周到北京 | 2025-W12
本周报告 | 2025-W11
下个月薪水翻倍 | 2025-04
三天后台风登陆 | 2025-03-15
一到秋天就干燥 | 2024-FA
我在读《明天的故事》 |
《2024年工作报告》 | 2024
其实现在还早 | PRESENT_REF
目前来说够用 | PRESENT_REF
用了3天头皮就痒 | P3D
博览会下月举行 | 2025-04
“十一”期间 | 2025-10-01
登陆月球 |
"""
CUES = """
我们两点见 | 2025-03-12T14:00
一点到公司 | 2025-03-12T13:00
两点以后我都在 | 2025-03-12T14:00/..
我有三点的课 | 2025-03-12T15:00
早一点到公司 |
这两点很关键 |
5.1放假 | 2025-05-01
3.15-3.18出差 | 2025-03-15/2025-03-18
4.12（周六）下午 | 2025-04-12TAF
3/20交作业 | 2025-03-20
安卓5.1上线 |
19.9买的 |
他28号结婚 | 2025-03-28
I'm free after 5 | 2025-03-12T17:00/..
any time before 11 tomorrow works | ../2025-03-13T11:00
be there around 6 | 2025-03-12T18:00
wake me up at 6 | 2025-03-12T18:00
The movie is at 5 | 2025-03-12T17:00
a table for 2 tomorrow | 2025-03-13
he quit on Monday after 5 attempts | 2025-03-10
They won by 5 on Monday | 2025-03-10
the stock rose 4 5/8 |
in 45m | 2025-03-12T10:45
3d ago | 2025-03-09
timeout after 30s | PT30S
printed in 3d |
in 5m of water |
"""
DOCUMENTS = """
贰零贰肆年叁月伍日 | 2024-03-05
租期壹年 | P1Y
114年4月1日起實施 | 2025-04-01/..
民國114/04/01 | 2025-04-01
4月1日起为期两周 | 2025-04-01/P2W
明天起一天两次 | 2025-03-13/.. P1D
3月20日(含)前 | ../2025-03-20
1月28日（农历除夕、周二）至2月4日 | 2025-01-28/2025-02-04
上世纪七八十年代 | 197/198
未来五到十年 | P10Y
三月三 | 2025-03-31
住三晚 | P3D
昨天这个时候 | 2025-03-11T10:00
去年同月 | 2024-03
下个月五号到十号我休假 | 2025-04-05/2025-04-10
the weekend of April 5 | 2025-W14-WE
三千年前 | BC0976
2024H1业绩，24Q3业绩 | 2024-H1 2024-Q3
in 3Q24 and 1H24 | 2024-Q3 2024-H1
a term of two (2) years | P2Y
a 2-1/2-year high | P2Y6M
the next 12 to 18 months | P18M
the 18th and 19th centuries | 17/18
same time next week | 2025-03-19T10:00
a week tomorrow | 2025-03-20
the night before last | 2025-03-10TNI
the winter solstice 2024 | 2024-12-21
the 15th day of the eighth lunar month 2025 | 2025-10-06
20 Mar at 14h30 | 2025-03-20T14:30
[15/Mar/2024:08:30:12 +0000] | 2024-03-15T08:30:12
20240315T083012Z | 2024-03-15T08:30:12
ts=2024-03-15T14:05:00Z | 2024-03-15T14:05:00
2024-03-01/2024-03-15 | 2024-03-01/2024-03-15
every Tuesday until June | XXXX-WXX-2 ../2025-06
"""
CONTEXT = """
咱们周一见 | 2025-03-17
周一会下雨吗 | 2025-03-17
预计1月完工 | 2026-01
他是9月入职的 | 2024-09
我8月去过云南 | 2024-08
我下周三去上海，周五回来 | 2025-03-19 2025-03-21
明天去上海。下午三点开会。 | 2025-03-13 2025-03-13T15:00
2018年，他来到深圳。3月，他找到工作。12月，他结婚。 | 2018 2018-03 2018-12
公司成立于2010年。3月15日，我们开会。 | 2010 2025-03-15
2018年，他来到深圳。3月1日，他辞职。今天他走了。 | 2018 2025-03-01 2025-03-12
2015年3月立项，年底完工。 | 2015-03 2015
2015年3月立项，今年年底完工。 | 2015-03 2025
2021年5月3日入院。一周后出院。两天后复查。 | 2021-05-03 2021-05-10 2021-05-12
今晚加班，8点走 | 2025-03-12TEV 2025-03-12T20:00
明早赶飞机，5点起床 | 2025-03-13TMO 2025-03-13T05:00
明天上午开会，3点走 | 2025-03-13TMO 2025-03-13T15:00
4月8、15、22日上课 | 2025-04-08 2025-04-15 2025-04-22
周四和下周五 | 2025-03-13 2025-03-21
It starts at 7pm and ends at 9:30. | 2025-03-12T19:00 2025-03-12T21:30
Thursday and Friday next week | 2025-03-20 2025-03-21
Thursday and next Friday | 2025-03-13 2025-03-21
either the 20th or the 22nd of April | 2025-04-20 2025-04-22
10am or 2pm on Friday | 2025-03-14T10:00 2025-03-14T14:00
tomorrow at 10 or 11 | 2025-03-13T10:00 2025-03-13T11:00
今早下单，五点送到 | 2025-03-12TMO 2025-03-12T17:00
乘组将于近日出舱 | FUTURE_REF
Prices rose more than expected in June. | 2024-06
It is the worst since the August crash. | 2024-08
I'm flying out on Monday | 2025-03-17
Are you free Monday? | 2025-03-17
Next Wednesday I fly to Rome and come back on Friday | 2025-03-19 2025-03-21
He joined in March 2015 and left in October. | 2015-03 2015-10
In 1969 the crew trained hard. On July 20 they landed. | 1969 1969-07-20
He joined in March 2015 and will leave in October. | 2015-03 2025-10
"""


@pytest.mark.parametrize(("text", "expected"), rows(NEIGHBOURS))
def test_a_time_is_told_from_the_words_beside_it(text, expected):
    assert values(text) == expected


@pytest.mark.parametrize(("text", "expected"), rows(CUES))
def test_a_bare_number_needs_a_cue(text, expected):
    assert values(text) == expected


@pytest.mark.parametrize(("text", "expected"), rows(DOCUMENTS))
def test_notices_contracts_and_logs(text, expected):
    assert values(text) == expected


@pytest.mark.parametrize(("text", "expected"), rows(CONTEXT))
def test_tense_and_earlier_dates(text, expected):
    assert values(text) == expected


@pytest.mark.parametrize(
    ("text", "rule"),
    rows("""
        每月第二、四个周三 | FREQ=MONTHLY;BYDAY=2WE,4WE
        every first and third Monday | FREQ=MONTHLY;BYDAY=1MO,3MO
        the 1st and 15th of every month | FREQ=MONTHLY;BYMONTHDAY=1,15
        每个季度的最后一天 | FREQ=MONTHLY;INTERVAL=1;BYMONTH=3,6,9,12;BYMONTHDAY=-1
        the first Monday of every quarter | FREQ=MONTHLY;INTERVAL=1;BYMONTH=1,4,7,10;BYDAY=1MO
        Mon-Wed: 10:00-20:00 | FREQ=WEEKLY;BYDAY=MO,TU,WE;BYHOUR=10;BYMINUTE=0;BYSECOND=0
    """),
)
def test_recurrence_rules(text, rule):
    assert [time.rrule for time in find_times(text, reference=REFERENCE)] == [rule]


def test_a_start_and_its_length():
    (time,) = find_times("从明天开始连续三天", reference=REFERENCE)
    assert (time.begin.day, time.until.day) == (13, 16)
    ends = find_times("从明天开始连续三天", reference=REFERENCE, ranges=False)
    assert [(end.text, end.value) for end in ends] == [("明天", "2025-03-13"), ("三天", "P3D")]


def test_an_offset_in_whole_hours():
    (time,) = find_times("2024-03-15T14:05:00+02", reference=REFERENCE, zone="UTC")
    assert time.begin.isoformat() == "2024-03-15T12:05:00+00:00"

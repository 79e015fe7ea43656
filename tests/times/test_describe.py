"""Times in words, on Wednesday 12 March 2025 at 10:00."""

import pytest

from spanwise import SpanwiseError, Time, find_times
from spanwise.display.details import meaning_of

WORDS = """
每周五下午 | every Friday afternoon | 每周五下午
一个半小时 | 1 hour 30 minutes | 1小时30分钟
三月到五月 | 1 March to 31 May 2025 | 2025年3月1日至5月31日
Monday to Wednesday | Monday 10 March to Wednesday 12 March 2025 | 2025年3月10日至3月12日
明天下午两点半 | Thursday 13 March 2025 at 14:30 | 2025年3月13日（周四）14:30
Friday 2-4pm | Friday 14 March 2025 at 14:00 to 16:00 | 2025年3月14日（周五）14:00至16:00
last night | the night of Tuesday 11 March 2025 | 2025年3月11日（周二）夜里
next week | the week of 17 to 23 March 2025 | 2025年3月17日至3月23日（一周）
Q3 2024 | the third quarter of 2024 | 2024年第三季度
late May | late in May 2025 | 2025年5月的后段
the 1980s | the 1980s | 1980年代
the 19th century | the 19th century | 19世纪
44 BC | 44 BC | 公元前44年
2019 to 2021 | 2019 to 2021 | 2019年至2021年
by Friday | until Friday 14 March 2025 | 截至2025年3月14日（周五）
since 2019 | from 2019 | 自2019年起
about 5 business days | about 5 working days | 5个工作日左右
a few weeks | a few weeks | 几周
the next 10 days | 10 days, 13 to 22 March 2025 | 10天，2025年3月13日至3月22日
recently | in the past | 过去
Mon-Fri 9am-5pm | every weekday from 09:00 to 17:00 | 每周一至周五09:00至17:00
every other Friday at 9am | every other Friday at 09:00 | 每2周的周五09:00
the 1st and 15th of each month | every month on the 1st and 15th | 每月1日和15日
每月最后一个周五 | every month on the last Friday | 每月最后一个周五
每月最后一个工作日 | every month on the last working day | 每月最后一个工作日
每年5月1日 | every year on the 1st of May | 每年5月1日
every summer | every summer | 每年夏季
every 3 hours | every 3 hours | 每3小时
每天晚上 | every evening | 每天晚上
"""


@pytest.mark.parametrize("row", WORDS.strip().splitlines())
def test_words(row):
    text, english, chinese = row.split(" | ")
    (time,) = find_times(text, reference="2025-03-12T10:00")
    assert (time.describe("en"), time.describe("zh")) == (english, chinese)


@pytest.mark.parametrize("value", [None, "2025-02-30", "2025-13", "P", "1999-W60", "a/b/c", "PXQ", "X_REF"])
def test_a_value_that_cannot_be_said_is_given_as_it_is(value):
    assert Time(0, 4, "then", "DATE", value=value).describe() == (value or "then")


def test_an_unknown_language():
    with pytest.raises(SpanwiseError, match=r"lang cannot be 'fr'\. Choose zh or en\."):
        Time(0, 4, "2025", value="2025").describe("fr")


def test_views_end_a_range_on_its_last_day():
    (time,) = find_times("周一到周三", reference="2025-03-12T10:00")
    assert meaning_of(time) == ("2025年3月10日至3月12日", "2025-03-10 to 2025-03-12")

"""Contracts, filings, dictation and pasted text, on 12 March 2025. The values are model-labelled."""

import re
from pathlib import Path

import pytest

from spanwise import find_times

REFERENCE = "2025-03-12T10:00"
VALUES = """
退租须提前20日告知 | P20D
资金T+2日可取 |
请于20日前缴费 | ../2025-03-20
Pain 6/10, strength 4/5. |
有效期至2999年1月1日 | ../2999-01-01
valid to 12/31/9999 | 9999-12-31
created_at=0000-00-00 00:00:00 | None
20XX年3月5日 | None
2025年13月5日 | None
Renews 9999-12-31. Signed on 3 March. | 9999-12-31 2025-03-03
The quarter ended June 30, 2025 was flat from a year earlier | 2025-Q2 2024-Q2
the fiscal year ended June 30, 2024 | 2023-07-01/2024-06-30
截至2024年6月30日止六个月 | 2024-01-01/2024-06-30
2024年1-9月营收10亿，上年同期8亿 | 2024-01/2024-09 2023-01/2023-09
2024年上半年盈利，较2021年同期翻倍 | 2024-H1 2021-H1
Q2 2024 beat the same period last year | 2024-Q2 2023-Q2
發文日期：114/03/15 | 2025-03-15
签于25.3.15 | 2025-03-15
The tasting is at 6. | 2025-03-12T18:00
Dinner at 7? | 2025-03-12T19:00
The price is at 5 |
咱们三点爬山 | 2025-03-12T15:00
末次月经2024-05-02 | 2024-05-02
tomorrow at four fifteen a m | 2025-03-13T04:15
7 45 pm tomorrow | 2025-03-13T19:45
an hour after 4 | 2025-03-12T17:00
二点五小时后 | 2025-03-12T12:30
drawn on 02Jan24 | 2024-01-02
"""


@pytest.mark.parametrize("row", VALUES.strip().splitlines())
def test_values(row):
    text, _, expected = row.partition(" |")
    assert [str(time.value) for time in find_times(text, reference=REFERENCE)] == expected.split()


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("收到发票之日起15个工作日内付款", "P15D"),
        ("合同期满前30日", "P30D"),
        ("入院3天后", "P3D"),
        ("within 30 days after signing", "P30D"),
        ("Upon delivery, pay within 10 days", "P10D"),
    ],
)
def test_a_period_from_an_event_has_no_bounds(text, value):
    (time,) = find_times(text, reference=REFERENCE)
    assert (time.label, time.value, time.begin, time.until) == ("DURATION", value, None, None)


@pytest.mark.parametrize("zone", [None, "America/New_York", "+08:00"])
def test_the_last_day_has_a_start_and_no_end(zone):
    (time,) = find_times("9999-12-31", reference=REFERENCE, zone=zone)
    assert (time.begin.date().isoformat(), time.until) == ("9999-12-31", None)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("She flies to Nairobi on Friday", "2025-03-21"),
        ("She flew to Nairobi on Friday", "2025-03-14"),
        ("周五开会", "2025-03-21"),
        ("公司周五宣布裁员", "2025-03-14"),
        ("Closed until the 14th", "../2025-04-14"),
        ("It was closed until the 14th", "../2025-03-14"),
    ],
)
def test_tense_on_a_sunday(text, value):
    assert [time.value for time in find_times(text, reference="2025-03-16T10:00")] == [value]


@pytest.mark.parametrize(
    ("pasted", "clean"),
    [
        ("the ﬁfth of March", "the fifth of March"),
        ("Sep-\ntember 2024", "September 2024"),
        ("Mar\u00adch\u200b 5", "March 5"),
        ("2025年3月\r\n5日", "2025年3月5日"),
        ("⼆⽉三⽇", "二月三日"),
    ],
)
def test_pasted_text_reads_as_clean_text(pasted, clean):
    (time,) = find_times(f"ﬂ: {pasted}.", reference=REFERENCE)
    assert (time.start, time.text, time.value) == (3, pasted, find_times(clean, reference=REFERENCE)[0].value)


@pytest.mark.parametrize("lang", ["zh", "en"])
@pytest.mark.parametrize("label", ["point", "nothing"])
def test_the_bundled_weights_fit_their_sentences(lang, label):
    """This fails if the features change and the weights are not trained again."""
    path = Path(__file__).parents[2] / "data" / "times" / lang / f"{label}.txt"
    right = []
    for line in path.read_text("utf-8").splitlines()[::8]:
        before, marked, after = re.split("[{}]", line)
        times = find_times(before + marked + after, reference=REFERENCE, lang=lang)
        is_found = any(time.start < len(before + marked) and len(before) < time.end for time in times)
        right.append(is_found == (label == "point"))
    assert sum(right) > 0.9 * len(right)

"""No text makes the search raise, and its results keep their promises."""

import random
from datetime import UTC, datetime
from itertools import pairwise
from zoneinfo import ZoneInfo

import pytest
from dateutil.rrule import rrulestr
from hypothesis import given, settings
from hypothesis import strategies as st

from spanwise import Doc, Span, find_times
from spanwise.grammar import chart
from spanwise.times import resolve_spans
from spanwise.times.explain import explain
from spanwise.times.phrases import grammar_of

PIECES = {
    "zh": "0 1 2 3 12 24 30 31 99 2024 9999 9999999 1.5 一 两 三 十 十五 廿九 半 几 万 年 月 日 号 点 分 秒 "
    "天 周 个 季度 世纪 "
    "年代 小时 工作日 周末 周五 上 下 前 后 每 到 - 从 以来 的 第 最后 初 底 下午 夜里 闰 农历 除夕 "
    "冬至 明天 去年 过去 内 "
    "0000-00-00 每天 同期 截至 止 9:00-17:00 初一 每隔 "
    "公元前 民国 北京时间 12:30 、 起 第二 每月 5.1 ( ) 114 壹 七八 这个时候 未来 q3 / 《 》 。",
    "en": "0 1 2 12 30 31 99 2024 9999999 1.5 1st 31st third two a half quarter the of in on at to - , "
    "and from "
    "since by for next last this every other ago after before early end_of May Feb Friday Mondays "
    "weekend winter "
    "Easter morning night noon pm 12:30 EST tomorrow now day days weeks month year years centuries hours "
    "business_days first past BC 3/4 few "
    "ended daily 9am-5pm Mon-Fri 9999-12-31 same_period ﬁrst "
    "( ) / . 3q24 2024-03-01 45m same_time lunar_month around quarter left",
}
REFERENCES = [
    datetime(2024, 2, 29, 23, 59, 59),
    datetime(2020, 12, 31),
    datetime(2025, 11, 2, 1, 30, tzinfo=ZoneInfo("America/New_York")),
    datetime.min,
    datetime.max,
    datetime.max.replace(tzinfo=UTC),
]


def random_text(lang, generator):
    pieces = PIECES[lang].split() if generator.random() < 0.9 else sorted(grammar_of(lang).vocabulary)
    chosen = generator.choices(pieces, k=generator.randint(1, 9))
    return "".join(chosen) if lang == "zh" else " ".join(chosen).replace("_", " ")


def check(text, times):
    assert Doc(text, times=times).times == times
    assert all(one.end <= other.start for one, other in pairwise(times))
    for time in times:
        assert time.label in ("DATE", "TIME", "DURATION", "SET", "RANGE")
        if time.begin and time.until:
            gap = time.until.replace(tzinfo=None) - time.begin.replace(tzinfo=None)
            assert gap > (time.until.utcoffset() or 0 * gap) - (time.begin.utcoffset() or 0 * gap), text
        if time.rrule:
            rrulestr(time.rrule, dtstart=datetime(2025, 1, 1))


@pytest.mark.parametrize("lang", ["zh", "en"])
def test_any_run_of_time_words(lang):
    generator = random.Random(0)
    for _ in range(600):
        text = random_text(lang, generator)
        options = {
            "reference": generator.choice(REFERENCES),
            "prefer": generator.choice(["nearest", "past", "future"]),
            "ranges": generator.random() < 0.5,
            "week_start": generator.choice(["monday", "sunday"]),
        }
        times = find_times(text, **options)
        check(text, times)
        assert options["ranges"] or all(time.label != "RANGE" for time in times)
        check(text, resolve_spans(text, [Span(0, len(text), text, "DATE")], **options))
        assert list(explain(text, times))


@settings(derandomize=True, deadline=None, max_examples=100)
@given(st.text(), st.text())
def test_any_text_around_a_time(before, after):
    text = f"{before}。2024年5月1日。{after}"
    times = find_times(text, reference="2025-03-12")
    check(text, times)
    assert "2024-05-01" in [time.value for time in times]


@pytest.mark.parametrize(
    "piece", ["1", "下", "下周", "一", "1月", "明天到", "1-", "next week ", "two ", "May 5 to "]
)
def test_a_long_run_is_parsed_in_bounded_pieces(piece, monkeypatch):
    lengths = []
    parse = chart.Chart.parse
    monkeypatch.setattr(
        chart.Chart, "parse", lambda self, text: lengths.append(len(text)) or parse(self, text)
    )
    text = piece * (5_000 // len(piece))
    check(text, find_times(text, reference="2025-03-12"))
    assert max(lengths, default=0) <= 240
    assert sum(lengths) <= 2 * len(text)

"""The settings of `find_times`, its bounds and rules, and `resolve_spans`."""

import subprocess
import sys
from datetime import date, datetime

import pytest
from dateutil.rrule import rrulestr
from typer.testing import CliRunner

from spanwise import Span, SpanwiseError, find_times
from spanwise.cli.main import app
from spanwise.times import resolve_spans

REFERENCE = "2025-03-12T10:00"


def only(text, **options):
    (time,) = find_times(text, **{"reference": REFERENCE} | options)
    return time


@pytest.mark.parametrize(
    ("text", "options", "value"),
    [
        ("Monday", {}, "2025-03-10"),
        ("We met on Monday", {"prefer": "future"}, "2025-03-17"),
        ("周五", {"prefer": "past"}, "2025-03-07"),
        ("早上八点", {"prefer": "future"}, "2025-03-13T08:00"),
        ("3/4/2025", {}, "2025-03-04"),
        ("3/4/2025", {"day_first": True}, "2025-04-03"),
        ("这周日", {}, "2025-03-16"),
        ("这周日", {"week_start": "Sunday"}, "2025-03-09"),
        ("today", {"reference": date(2020, 2, 29)}, "2020-02-29"),
        ("today", {"reference": "2025-03-12T20:00Z", "zone": "Asia/Shanghai"}, "2025-03-13"),
    ],
)
def test_settings(text, options, value):
    assert only(text, **options).value == value


@pytest.mark.parametrize(
    ("text", "options", "begin", "until"),
    [
        ("三月到五月", {}, "2025-03-01T00:00:00", "2025-06-01T00:00:00"),
        ("from 2 to 4pm", {}, "2025-03-12T14:00:00", "2025-03-12T16:00:00"),
        ("the next 3 days", {}, "2025-03-13T00:00:00", "2025-03-16T00:00:00"),
        ("过去三天", {}, "2025-03-09T00:00:00", "2025-03-12T00:00:00"),
        ("5月下旬", {}, "2025-05-21T00:00:00", "2025-06-01T00:00:00"),
        ("今年前两个月", {}, "2025-01-01T00:00:00", "2025-03-01T00:00:00"),
        ("before the end of April", {}, None, "2025-05-01T00:00:00"),
        ("before April", {}, None, "2025-04-01T00:00:00"),
        ("after April", {}, "2025-05-01T00:00:00", None),
        ("2月30日", {}, None, None),
        ("3pm EST", {}, "2025-03-12T15:00:00", "2025-03-12T16:00:00"),
        ("3pm EST", {"zone": "+08:00"}, "2025-03-12T04:00:00+08:00", "2025-03-12T05:00:00+08:00"),
        ("北京时间明天9:30", {"zone": "UTC"}, "2025-03-13T01:30:00+00:00", "2025-03-13T01:31:00+00:00"),
    ],
)
def test_bounds(text, options, begin, until):
    row = only(text, **options).to_dict()
    assert (row["begin"], row["until"]) == (begin, until)


@pytest.mark.parametrize(
    ("text", "starts"),
    [
        ("每月最后一天", "03-31T00:00 04-30T00:00 05-31T00:00"),
        ("每个月第二个周二晚上八点", "04-08T20:00 05-13T20:00 06-10T20:00"),
        ("每周五夜里一点", "03-15T01:00 03-22T01:00 03-29T01:00"),
        ("每季度末", "03-31T00:00 06-30T00:00 09-30T00:00"),
        ("every weekday at 8:30", "03-13T08:30 03-14T08:30 03-17T08:30"),
        ("every other Friday", "03-14T00:00 03-28T00:00 04-11T00:00"),
        ("every weekend", "03-15T00:00 03-16T00:00 03-22T00:00"),
        ("每一个半小时", "03-13T00:00 03-13T01:30 03-13T03:00"),
    ],
)
def test_rules_expand_to_the_right_moments(text, starts):
    rule = rrulestr(only(text).rrule, dtstart=datetime(2025, 3, 13))
    assert [f"{moment:%m-%dT%H:%M}" for moment in rule[:3]] == starts.split()


@pytest.mark.parametrize("text", ["每年中秋节", "twice a week", "every few days"])
def test_a_recurrence_that_no_rule_can_say(text):
    assert (only(text).label, only(text).rrule) == ("SET", None)


def test_a_range_as_its_ends():
    ends = find_times("从明天下午两点半到四点为止", reference=REFERENCE, ranges=False)
    assert [(time.text, time.label, time.value) for time in ends] == [
        ("明天下午两点半", "TIME", "2025-03-13T14:30"),
        ("四点", "TIME", "2025-03-13T16:00"),
    ]


def test_the_reference_is_the_moment_of_the_call():
    before = datetime.now()
    time = only("now", reference=None)
    assert before < time.until and time.begin <= datetime.now()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"prefer": "soon"}, "prefer cannot be 'soon'. Choose nearest, past or future."),
        ({"week_start": 0}, "week_start cannot be 0. Name a day"),
        ({"zone": "Mars/Base"}, "'Mars/Base' is not a time zone"),
        ({"lang": "fr"}, "lang cannot be 'fr'"),
        ({"ranges": "no"}, "ranges cannot be 'no'"),
        ({"reference": "soon"}, "'soon' is not a time"),
    ],
)
def test_bad_settings(options, message):
    with pytest.raises(SpanwiseError, match=message):
        find_times("", **options)


def spans_of(text, *marks):
    return [Span(text.index(each), text.index(each) + len(each), each, label, 0.5) for each, label in marks]


def test_a_taggers_spans_get_values():
    text = "一点开会，30日有效，战国时期，一九九七：明天"
    spans = spans_of(text, ("一点", "TIME"), ("30日", "DURATION"), ("战国时期", "DATE"), ("一九九七", "DATE"))
    times = resolve_spans(text, spans, reference=REFERENCE)
    assert [time.value for time in times] == ["2025-03-12T13:00", "P30D", None, "1997"]
    assert [Span.to_dict(time) for time in times] == [span.to_dict() for span in spans]


def test_a_taggers_spans_form_a_range():
    text = "Open 10pm tomorrow to 2am."
    spans = spans_of(text, ("10pm tomorrow", "TIME"), ("2am", "TIME"))
    ends = resolve_spans(text, spans, reference=REFERENCE, ranges=False)
    assert [time.value for time in ends] == ["2025-03-13T22:00", "2025-03-14T02:00"]
    (whole,) = resolve_spans(text, spans, reference=REFERENCE)
    assert (whole.label, whole.text) == ("RANGE", "10pm tomorrow to 2am")


def test_the_command_shows_rules_and_vetoes():
    result = CliRunner().invoke(app, ["times", "下周三见，便宜一点", "--reference", REFERENCE])
    assert "day of a stacked week" in result.output
    assert "means: DATE 2025-03-19" in result.output
    assert "Passed over '一点', 7 to 9: doubtful hour, by its context" in result.output


def test_a_grammar_is_built_when_its_language_is_first_seen():
    code = (
        "import sys, spanwise; spanwise.find_times('today'); print({'spanwise.times.zh', 'lunar_python'} "
        "& {*sys.modules})"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"

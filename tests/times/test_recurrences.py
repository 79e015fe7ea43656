"""Recurrences, checked by expanding their rules with dateutil. The reference is Wednesday 12 March 2025."""

from datetime import UTC, datetime
from itertools import islice

import pytest
from dateutil.rrule import rrulestr

from spanwise import find_times

NOW = datetime(2025, 3, 12, 10)


def starts(time, count, dtstart=datetime(2025, 3, 13)):
    return list(islice(rrulestr(time.rrule, dtstart=dtstart), count))


def short(moments):
    return " ".join(f"{moment:%m-%dT%H:%M}" for moment in moments)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("every 3 hours from 8am to 2pm", "03-13T08:00 03-13T11:00 03-13T14:00 03-14T08:00"),
        ("every 45 minutes from 9 to 10:30am", "03-13T09:00 03-13T09:45 03-13T10:30 03-14T09:00"),
        ("every 30 minutes from 4 to 5pm on Fridays", "03-14T16:00 03-14T16:30 03-14T17:00 03-21T16:00"),
        ("每天9点到13点每隔两小时", "03-13T09:00 03-13T11:00 03-13T13:00 03-14T09:00"),
        ("every Friday the 13th", "06-13T00:00 02-13T00:00 03-13T00:00 11-13T00:00"),
        ("every Friday at midnight", "03-15T00:00 03-22T00:00 03-29T00:00 04-05T00:00"),
        ("每月5日晚上12点", "04-06T00:00 05-06T00:00 06-06T00:00 07-06T00:00"),
        ("every day from 7 to 9pm", "03-13T19:00 03-14T19:00 03-15T19:00 03-16T19:00"),
        # These end.
        ("4月5日至7日9:00-17:00", "04-05T09:00 04-06T09:00 04-07T09:00"),
        ("March 20-21, 9am-5pm", "03-20T09:00 03-21T09:00"),
        ("4月1日至4月15日每周五晚上7点", "04-04T19:00 04-11T19:00"),
        ("every Tuesday until March 31", "03-18T00:00 03-25T00:00"),
    ],
)
def test_the_first_starts(text, expected):
    assert short(starts(find_times(text, reference=NOW)[0], 4)) == expected


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("每周六下午3:00-6:00", "6T15:00/6T18:00"),
        ("Fridays 10pm-2am", "5T22:00/6T02:00"),
        ("every Friday at midnight", "6T00:00"),
        ("Mon-Thu 8am-6pm, Fri 8am-1pm, Sun closed", "XXT08:00/XXT18:00 5T08:00/5T13:00"),
        ("9am-5pm Mon-Fri, 10am-2pm Sat", "XXT09:00/XXT17:00 6T10:00/6T14:00"),
        ("Hours:\nMonday: 9am - 5pm\nTuesday: 1pm - 8pm", "1T09:00/1T17:00 2T13:00/2T20:00"),
        ("周一至周五9:00-18:00；周六、周日10:00-16:00", "XXT09:00/XXT18:00 6T10:00/6T16:00 7T10:00/7T16:00"),
    ],
)
def test_hours_belong_to_their_own_days(text, values):
    found = " ".join(time.value for time in find_times(text, reference=NOW))
    assert found.replace("XXXX-WXX-", "").replace("XXXX-XX-", "") == values


def test_a_single_time_after_strided_hours_has_no_stride():
    times = find_times("every 2 hours from 9am to 5pm, 8pm", reference=NOW)
    assert short(starts(times[-1], 2)) == "03-13T20:00 03-14T20:00"


def test_daily_hours_on_a_range_of_dates_have_bounds():
    (time,) = find_times("4月5日至7日每天9:00-17:00", reference=NOW, zone="Asia/Shanghai")
    assert (time.label, short((time.begin, time.until))) == ("SET", "04-05T09:00 04-07T17:00")
    assert starts(time, 9)[0] == time.begin
    assert len(starts(time, 9)) == 3
    assert time.describe() == (
        "every day from 09:00 to 17:00 Asia/Shanghai, Saturday 5 April to Monday 7 April 2025"
    )


@pytest.mark.parametrize("zone", [None, "Asia/Tokyo"])
@pytest.mark.parametrize(
    ("text", "in_march", "in_december"),
    [("every day at 9am EST", 14, 14), ("every day at 9am ET", 13, 14), ("北京时间每天上午9点", 1, 1)],
)
def test_a_recurrence_keeps_its_zone(text, in_march, in_december, zone):
    (time,) = find_times(text, reference=NOW, zone=zone)
    moments = starts(time, 280)
    assert [each.astimezone(UTC).hour for each in (moments[0], moments[-1])] == [in_march, in_december]


@pytest.mark.parametrize("text", ["每月初一", "农历每月十五", "每逢初一", "every 4-6 hours", "每年2月30日"])
def test_no_rule_is_better_than_a_wrong_one(text):
    (time,) = find_times(text, reference=NOW)
    assert (time.text, time.label, time.rrule) == (text, "SET", None)

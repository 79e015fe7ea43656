"""The resolver with no text, against the standard library, dateutil and published calendars."""

import calendar
from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from dateutil.relativedelta import relativedelta
from hypothesis import given, settings
from hypothesis import strategies as st

from spanwise.times.compose import duration, point, relative
from spanwise.times.resolver import Context, resolve
from spanwise.times.tree import Clock, Feast, Field, Lunar, Nth, Range, Shift, Window

NEW_YORK = ZoneInfo("America/New_York")
moments = st.datetimes(datetime(1900, 1, 1), datetime(2200, 1, 1))
seeded = settings(derandomize=True, deadline=None, max_examples=100)


def on(year, month, day):
    return point(Field("year", year), Field("month", month), Field("day", day))


@seeded
@given(
    moments, st.integers(1, 400), st.sampled_from(["day", "week", "month", "year"]), st.sampled_from([1, -1])
)
def test_shifts_agree_with_dateutil(now, count, unit, sign):
    count = count % 90 + 1 if unit == "year" else count
    found = resolve(point(Shift(duration(count, unit), sign, relative("day", 0))), Context(now))
    assert found.value == (now + relativedelta(**{f"{unit}s": sign * count})).date().isoformat()


@seeded
@given(moments, st.integers(1, 31), st.sampled_from([1, -1]))
def test_a_floating_day_is_the_first_that_a_walk_meets(now, number, sign):
    day = now.date()
    while day.day != number:
        day += timedelta(sign)
    context = Context(now, "future" if sign > 0 else "past")
    assert resolve(point(Field("day", number)), context).value == day.isoformat()


@seeded
@given(moments, st.integers(1, 7), st.sampled_from([1, 2, 4, 5, -1, -2]))
def test_nth_weekday_agrees_with_a_list_of_them(now, weekday, index):
    days = [week[weekday - 1] for week in calendar.monthcalendar(now.year, now.month) if week[weekday - 1]]
    found = resolve(point(*relative("month", 0).steps, Nth(index, "day", weekday)), Context(now))
    expected = days[index - (index > 0)] if index <= len(days) else None
    assert (found.begin and found.begin.day) == expected


@seeded
@given(moments, st.integers(1, 40), st.sampled_from([1, -1]))
def test_working_days_agree_with_a_walk(now, count, sign):
    days = (now.date() + timedelta(sign * each) for each in range(1, 70))
    expected = [day for day in days if day.weekday() < 5][count - 1]
    assert resolve(point(Shift(duration(count, "workday"), sign)), Context(now)).value == expected.isoformat()


@seeded
@given(
    moments,
    st.sampled_from(["day", "week", "month", "quarter", "half", "season", "year", "decade"]),
    st.integers(0, 6),
)
def test_units_tile_time(now, unit, week_start):
    last, this, following = (
        resolve(relative(unit, count), Context(now, week_start=week_start)) for count in (-1, 0, 1)
    )
    assert last.until == this.begin <= now < this.until == following.begin


@pytest.mark.parametrize(
    ("now", "count", "value"),
    [("2020-12-24", 1, "2020-W53"), ("2021-01-03", 0, "2020-W53"), ("2024-12-30", 0, "2025-W01")],
)
def test_iso_weeks_at_the_turn_of_a_year(now, count, value):
    assert resolve(relative("week", count), Context(datetime.fromisoformat(now))).value == value


@pytest.mark.parametrize(
    "missing",
    [
        on(2025, 2, 29),
        on(1900, 2, 29),
        point(Field("month", 2), Field("day", 30)),
        point(Field("year", 2021), Field("week", 53)),
        point(Field("year", 2024), Lunar(-2, 1)),
        point(Field("year", 2024), Lunar(12, 30)),
    ],
)
def test_a_time_that_does_not_exist_has_no_bounds(missing):
    found = resolve(missing, Context(datetime(2025, 3, 12)))
    assert (found.label, found.value, found.begin, found.until) == ("DATE", None, None, None)


def test_the_next_leap_day_passes_over_a_century():
    leap_day = point(Field("month", 2), Field("day", 29))
    assert resolve(leap_day, Context(datetime(2096, 3, 1), "future")).value == "2104-02-29"


def elapsed(found):
    return (found.until.astimezone(UTC) - found.begin.astimezone(UTC)) / timedelta(hours=1)


@pytest.mark.parametrize(("day", "hours"), [(date(2025, 3, 9), 23), (date(2025, 11, 2), 25)])
def test_days_follow_the_wall_clock_and_hours_do_not(day, hours):
    context = Context(datetime(day.year, day.month, day.day, 12, tzinfo=NEW_YORK))
    assert elapsed(resolve(relative("day", 0), context)) == hours
    assert elapsed(resolve(Window(duration(24, "hour"), -1), context)) == 24
    assert resolve(point(Shift(duration(12, "hour"), -1)), context).begin.hour == (hours - 24) % 24


def test_a_clock_time_that_is_skipped_falls_after_the_change():
    found = resolve(point(Clock(2, 30)), Context(datetime(2025, 3, 9, tzinfo=NEW_YORK)))
    assert found.begin.isoformat() == "2025-03-09T03:30:00-04:00"


def test_the_end_of_a_range_crosses_the_year():
    start = point(*on(2024, 12, 31).steps, Clock(22))
    found = resolve(Range(start, point(Clock(2))), Context(datetime(2020, 1, 1)))
    assert (found.begin, found.until) == (datetime(2024, 12, 31, 22), datetime(2025, 1, 1, 2))


@pytest.mark.parametrize(
    ("step", "day"),
    [
        (Lunar(1, 1), "2000-02-05"),
        (Lunar(1, 1), "2024-02-10"),
        (Lunar(-4, 1), "2020-05-23"),
        (Lunar(12, -1, festival=True), "2025-01-28"),
        (Lunar(12, 8, festival=True), "2024-01-18"),
        (Feast("小寒"), "2024-01-06"),
        (Feast("清明"), "2023-04-05"),
        (Feast("冬至"), "2024-12-21"),
        (Feast("easter"), "2024-03-31"),
        (Feast("thanksgiving"), "2018-11-22"),
    ],
)
def test_movable_days(step, day):
    assert resolve(point(Field("year", int(day[:4])), step), Context(datetime(2025, 3, 12))).value == day

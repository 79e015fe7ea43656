"""Chinese rules for dates, from centuries to days, in both calendars."""

from spanwise.grammar.notation import Rule
from spanwise.times.compose import (
    NO_DATE,
    NO_YEAR,
    Number,
    approximate,
    beside,
    between,
    duration,
    edge,
    far_year,
    field,
    join,
    maybe_join,
    point,
    portion,
    relative,
)
from spanwise.times.tree import Adjacent, Field, Lunar, MonthAndDay, Nth, Point, Short


def _year(n: Number) -> Point | None:
    """Four digits name a year, and so do three unless they are round: 300年 is more often a duration."""
    is_digits = n.text.isdigit() or not set(n.text) & set("十百千万两") or n.text[1:3] == "千零"
    return (
        field("year", n.value)
        if is_digits
        and (1_000 < n.value < 2_200 or (100 < n.value < 1_000 and n.value % 5 and n.text.isdigit()))
        else None
    )


def _far_year(n: Number) -> Point | None:
    if n.value > 9_999:
        return NO_YEAR if n.text.isdigit() else None
    return far_year(n if n.text.isdigit() or set(n.text) & set("十百千") else Number(n.value, str(n.value)))


def _short_year(n: Number) -> Point | None:
    return (
        point(Short("year", n.value)) if len(n.text) == 2 and "十" not in n.text and n.value < 100 else None
    )


def _unmistakable_year(n: Number) -> Point | None:
    """08年 and 98年 are years. 15年 may as well be fifteen years."""
    return (
        _short_year(n)
        if n.text.isdigit() and (n.value < 10 or (n.value > 80 and n.value not in (85, 90)))
        else None
    )


def _decade(n: Number) -> Point | None:
    if n.value % 10:
        return None
    return point(Short("decade", n.value)) if n.value < 100 else point(Field("decade", n.value // 10))


def _month_and_day(month: Point, n: Number) -> Point | None:
    """八月十五, 八月廿三 and the doubled days such as 三月三 are lunar. 8月15 and 八月二十 are not."""
    step = month.steps[0]
    is_doubled = step == Field("month", n.value) and n.text in "二三五六七九"
    if isinstance(step, Field) and (n.text == "十五" or n.text[0] == "廿" or is_doubled):
        return point(Lunar(step.number, n.value))
    return join(month, field("day", n.value)) if n.text != "两" else None


def _month_first(date: Point) -> Point | None:
    """19.9 is a price, since Chinese never puts the day first."""
    return date if isinstance(step := date.steps[0], MonthAndDay) and step.first <= 12 else None


def _of_republic(n: Number, rest: Point | None = None) -> Point | None:
    """Taiwan's documents leave out 民国: 114年4月 is in 2025."""
    return (
        maybe_join(field("year", 1911 + n.value), rest) if n.text.isdigit() and 99 < n.value < 131 else None
    )


def _era_date(first: int, digits: tuple[int, int, int]) -> Point | None:
    year, month, day = digits
    return join(join(field("year", first + year - 1), field("month", month)), field("day", day))


def _nth(index: int, unit: str) -> Point:
    """The weeks of a month are counted from its first Monday."""
    return point(Nth(index, unit, 1 if unit == "week" and index > 0 else None))


def _lunar_date(year: Point | None, month: Number, day: Number | None) -> Point | None:
    is_valid = 0 < month.value < 13 and (day is None or 0 < day.value < 31)
    return maybe_join(year, point(Lunar(month.value, day and day.value))) if is_valid else None


def _in_reign(first: int, year: Number, month: Number, day: Number | None) -> Point | None:
    """China's emperors kept the lunar calendar. The Republic and the Japanese eras have the Gregorian one."""
    is_imperial = first < 1912 and first != 1868
    return _lunar_date(field("year", first + year.value - 1), month, day) if is_imperial else None


def _first_months(sign: int, n: Number) -> Point | None:
    return edge(sign, duration(n.value, "month"))


_YEARS = [
    Rule("year", "N|SERIAL 年|年度|财年 -> HEAD", _year),
    Rule("far year and its month", "N|SERIAL 年 MONTH -> HEAD", lambda n, month: join(_far_year(n), month)),
    Rule(
        "date that no calendar has",
        "N 年 N 月 N 日 -> HEAD",
        lambda _, month, day: None if 0 < month.value < 13 and 0 < day.value < 32 else NO_DATE,
    ),
    Rule("year in two digits", "N 年 -> HEAD", _unmistakable_year),
    Rule("year in two numerals", "SERIAL 年 -> HEAD", _short_year),
    Rule("year in two digits, before a month or the like", "N|SERIAL 年 -> SHORT_YEAR", _short_year),
    Rule("year as a bare number", "N|SERIAL -> LATENT", lambda n: _year(n) or _short_year(n)),
    Rule("year as four numerals", "SERIAL -> POINT", lambda n: _year(n) if 1_900 < n.value < 2_100 else None),
    Rule("last year, in a comparison", "上年|上年度 -> HEAD", lambda: relative("year", -1, True), cost=0),
    Rule(
        "year as four digits",
        "N -> POINT",
        lambda n: _year(n) if n.text.isdigit() and 1_900 < n.value < 2_100 else None,
    ),
    Rule(
        "year as two digits",
        "SHORT_YEAR -> GUESS",
        lambda year: year if 9 < year.steps[0].year < 80 else None,
        cost=3,
    ),
    Rule("year as two digits, for a tagger", "SHORT_YEAR -> LATENT"),
    Rule("year of the common era", "公元|西元|公历 N|SERIAL 年 -> HEAD", lambda n: field("year", n.value)),
    Rule(
        "year before the common era",
        "公元前|西元前 N|SERIAL 年 -> HEAD",
        lambda n: point(Field("year", -n.value)),
    ),
    Rule(
        "year of an era",
        "清|明? ERA N|SERIAL 年 -> HEAD",
        lambda first, n: field("year", first + n.value - 1) if 0 < n.value < 200 else None,
    ),
    Rule(
        "year before the common era, short",
        "前 N 年 -> HEAD",
        lambda n: point(Field("year", -n.value)) if n.text.isdigit() and n.value > 100 else None,
        cost=0,
    ),
    Rule("month in a year of the Republic", "N 年 MONTH -> HEAD", _of_republic, cost=0),
    Rule("fiscal or school year of the Republic", "N 年度|学年度 -> HEAD", _of_republic, cost=0),
    Rule("date of an era in digits", "ERA ERA_DIGITS -> HEAD", _era_date),
    Rule("fiscal year with FY", "fy N -> HEAD", lambda n: _year(n) or _short_year(n)),
    Rule("first year of an era", "清|明? ERA 元年 -> HEAD", lambda first: field("year", first)),
    Rule("lunar date in a reign", "清|明? ERA N|FIRST 年 N 月 N? 日? -> POINT", _in_reign, cost=0),
    Rule("元 as one", "元 -> FIRST", lambda: Number(1, "元"), cost=0),
    Rule(
        "century",
        "公元? N 世纪 -> HEAD",
        lambda n: point(Field("century", n.value - 1)) if 0 < n.value < 31 and n.text != "两" else None,
    ),
    Rule(
        "century before the common era", "公元前 N 世纪 -> HEAD", lambda n: point(Field("century", -n.value))
    ),
    Rule("decade", "N|SERIAL 年代 -> STEP", _decade),
    Rule("half of a year", "上半年 -> STEP", lambda: field("half", 1)),
    Rule("second half of a year", "下半年 -> STEP", lambda: field("half", 2)),
    Rule("quarter", "第? N 季度 -> STEP", lambda n: field("quarter", n.value) if n.text != "两" else None),
    Rule("quarter, short", "第 N 季 -> INNER", lambda n: field("quarter", n.value)),
    Rule("quarter with Q", "q N 季度? -> STEP", lambda n: field("quarter", n.value)),
    Rule("half with H", "h N -> INNER", lambda n: field("half", n.value)),
    Rule("first quarter", "首季|首季度 -> STEP", lambda: field("quarter", 1)),
    Rule("season", "SEASON -> STEP"),
    Rule("season, short", "SHORT_SEASON -> INNER"),
    Rule("this season", "今 SHORT_SEASON -> HEAD", lambda season: point(Adjacent(season, 0))),
    Rule("last season", "去 SHORT_SEASON -> HEAD", lambda season: join(relative("year", -1), season)),
    Rule("next season", "明 SHORT_SEASON -> HEAD", lambda season: join(relative("year", 1), season)),
    Rule("early in a season", "初|早 SHORT_SEASON -> STEP", lambda season: portion(season, "early")),
    Rule("late in a season", "深|晚|暮 SHORT_SEASON -> STEP", lambda season: portion(season, "late")),
]

_DAYS = [
    Rule("month", "N 月|月份 -> MONTH", lambda n: field("month", n.value) if n.text != "两" else None),
    Rule("January", "元月|元月份 -> MONTH", lambda: field("month", 1)),
    Rule("month or day", "MONTH|WEEKDAY|HOLIDAY|DIGIT_DATE|PART -> STEP", cost=0),
    Rule("day of the month", "N 日|号 -> STEP", lambda n: field("day", n.value) if n.text != "两" else None),
    Rule("day without 日", "MONTH N -> STEP", _month_and_day, cost=2),
    Rule("day in short digits", "LOOSE_DATE|DIGIT_DATE 日|号 -> STEP"),
    Rule("short digits", "LOOSE_DATE -> SHORT_DATE", _month_first),
    Rule("short digits, on a cue", "SHORT_DATE -> GUESS"),
    Rule("range of short digits", "_FROM? SHORT_DATE _TO SHORT_DATE -> GUESS", between),
    Rule("short digits and their weekday", "SHORT_DATE WEEKDAY -> STEP", beside),
    Rule("short digits and their weekday in brackets", "SHORT_DATE ( WEEKDAY ) -> STEP", beside),
    Rule("day in short digits, after a year", "HEAD LOOSE_DATE -> POINT", join, cost=3),
    Rule("Gregorian date", "公历|阳历|新历|国历 POINT -> POINT"),
    Rule("holiday and its days off", "HOLIDAY 期间|假期|长假|小长假|黄金周 -> STEP", approximate),
    Rule(
        "lunar month",
        "农历|阴历|旧历|夏历 N 月 -> LUNAR_MONTH",
        lambda n: n.value if 0 < n.value < 13 else None,
    ),
    Rule(
        "leap month",
        "农历|阴历|旧历? 闰 N 月 -> LUNAR_MONTH",
        lambda n: -n.value if 0 < n.value < 13 else None,
    ),
    Rule("named lunar month", "农历|阴历|旧历 LUNAR_MONTH -> LUNAR_MONTH"),
    Rule("lunar holiday or year", "农历|阴历|旧历 HOLIDAY|HEAD -> STEP"),
    Rule("lunar day with 初", "初 N -> LUNAR_DAY", lambda n: n.value if 0 < n.value < 11 else None),
    Rule("lunar month alone", "LUNAR_MONTH -> STEP", lambda month: point(Lunar(month))),
    Rule("lunar day alone", "农历|阴历? LUNAR_DAY -> STEP", lambda day: point(Lunar(None, day))),
    Rule(
        "lunar day with 廿",
        "N -> STEP",
        lambda n: point(Lunar(None, n.value)) if n.text[0] == "廿" and n.value < 30 else None,
    ),
    Rule("lunar date", "LUNAR_MONTH LUNAR_DAY 日? -> STEP", lambda month, day: point(Lunar(month, day))),
    Rule(
        "lunar date in numbers",
        "LUNAR_MONTH N 日|号? -> STEP",
        lambda month, n: point(Lunar(month, n.value)) if 0 < n.value < 31 else None,
    ),
    Rule(
        "lunar date, known by its day",
        "N 月 LUNAR_DAY 日? -> STEP",
        lambda n, day: point(Lunar(n.value, day)) if 0 < n.value < 13 else None,
        cost=0,
    ),
    Rule("lunar date after its year", "农历|阴历|旧历 HEAD N 月 N? 日? -> POINT", _lunar_date, cost=0),
    Rule(
        "day of the lunar new year",
        "大年|年|新年|春节 LUNAR_DAY -> STEP",
        lambda day: point(Lunar(1, day, True)),
    ),
    Rule("relative unit", "OFFSET CALENDAR -> HEAD", lambda count, unit: relative(unit, count)),
    Rule("stacked relative unit", "STACK 个? CALENDAR -> HEAD", lambda count, unit: relative(unit, count)),
    Rule(
        "unit of an earlier date", "LEANING CALENDAR -> HEAD", lambda count, unit: relative(unit, count, True)
    ),
    Rule(
        "day of a relative week",
        "OFFSET WEEKDAY -> HEAD",
        lambda count, day: join(relative("week", count), day),
    ),
    Rule(
        "day of a stacked week",
        "STACK 个? WEEKDAY -> HEAD",
        lambda count, day: join(relative("week", count), day),
    ),
    Rule(
        "next or last holiday",
        "STACK 个|一个 HOLIDAY|SEASON -> HEAD",
        lambda count, day: point(Adjacent(day, count)),
    ),
    Rule("this holiday", "这个 HOLIDAY|SEASON -> HEAD", lambda day: point(Adjacent(day, 0))),
    Rule("ordinal", "第 N -> ORDINAL", lambda n: n.value if 0 < n.value < 367 else None),
    Rule("first", "首|头一 -> ORDINAL", lambda: 1),
    Rule("last", "最后一|最末一 -> ORDINAL", lambda: -1),
    Rule("ordinal from the end", "倒数第 N -> ORDINAL", lambda n: -n.value if 0 < n.value < 367 else None),
    Rule("Nth unit", "ORDINAL 个? CALENDAR -> INNER", _nth),
    Rule("Nth day", "ORDINAL 天|日 -> INNER", lambda index: point(Nth(index, "day"))),
    Rule(
        "Nth weekday",
        "ORDINAL 个 WEEKDAY -> INNER",
        lambda index, day: point(Nth(index, "day", day.steps[0].number)) if day.grain == "day" else None,
    ),
    Rule(
        "Nth day or year of a story",
        "第 N UNIT -> HEAD",
        lambda n, unit: point(Nth(n.value, unit)) if unit in ("day", "year") and n.value else None,
    ),
    Rule("first units", "前|头|最初|前面 LENGTH -> INNER", lambda length: edge(1, length)),
    Rule("last units", "后|最后|末 LENGTH -> INNER", lambda length: edge(-1, length)),
    Rule("first months", "前|头 N 月 -> INNER", lambda n: _first_months(1, n)),
    Rule("last months", "后|最后 N 月 -> INNER", lambda n: _first_months(-1, n)),
    Rule(
        "first quarters of this year",
        "前 N 季度|个季度 -> POINT",
        lambda n: join(relative("year", 0), edge(1, duration(n.value, "quarter"))),
        cost=0,
    ),
    Rule(
        "first months of this year",
        "前 N 个? 月 -> POINT",
        lambda n: join(relative("year", 0), _first_months(1, n)) if 3 < n.value < 12 else None,
        cost=0,
    ),
]

RULES = [*_YEARS, *_DAYS]

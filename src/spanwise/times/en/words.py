"""English words for units, months, days, parts of the day and relations in time."""

from spanwise.grammar.notation import Words
from spanwise.times.compose import NOW, clock, day_and_part, duration, field, point, relative
from spanwise.times.tree import Clock, DayPart, Every, Field, Point, Portion, Range, Relative, Vague, Weekdays

_MONTHS = (
    "january|jan|jan.", "february|feb|feb.", "march|mar|mar.", "april|apr|apr.", "may", "june|jun|jun.",
    "july|jul|jul.", "august|aug|aug.", "september|sep|sept|sep.|sept.", "october|oct|oct.",
    "november|nov|nov.", "december|dec|dec.",
)  # fmt: skip
_WEEKDAYS = (
    "monday|mon|mon.", "tuesday|tue|tues|tue.|tues.", "wednesday|wed|weds|wed.",
    "thursday|thu|thur|thurs|thu.|thur.|thurs.", "friday|fri|fri.", "saturday|sat|sat.", "sunday|sun|sun.",
)  # fmt: skip
_PARTS = {
    "morning": "morning",
    "afternoon": "afternoon",
    "evening": "evening",
    "night|nite|nighttime|night-time": "night",
    "lunchtime|lunch time": "midday",
    "dinnertime|dinner time|sunset|sundown": "dusk",
    "dawn|daybreak|sunrise": "dawn",
    "early hours|early hours of the morning|small hours": "small hours",
    "dusk": "dusk",
    "daytime": "daytime",
}
_UNITS = ("second", "minute", "hour", "day", "week", "month", "quarter", "year", "decade")
_WORKDAYS = ("business day", "working day", "work day", "workday", "trading day", "weekday")
_WORKWEEK = point(Weekdays((1, 2, 3, 4, 5)))


def _each(amount: int, unit: str) -> Every:
    return Every(duration(amount, unit))


WORDS: Words = {
    "UNIT": {unit: unit for unit in (*_UNITS, "century", "millennium", "weekend")}
    | {
        "|".join(_WORKDAYS): "workday",
        "fiscal year|calendar year|financial year|yr": "year",
        "wk|working week|work week|workweek|calendar week": "week",
        "calendar month": "month",
        "qtr|fiscal quarter": "quarter",
        "week-end|wknd|wkend": "weekend",
    },
    "SPAN": {"period": "year", "quarter": "quarter", "month": "month"},
    "SIDE": {"after": 1, "before": -1},
    "UNITS": {f"{unit}s": unit for unit in _UNITS}
    | {
        "|".join(f"{name}s" for name in _WORKDAYS): "workday",
        "centuries": "century",
        "millennia": "millennium",
    },
    "SHORT_UNIT": {
        "sec|secs": "second",
        "min|mins": "minute",
        "hr|hrs": "hour",
        "night|nights": "day",
        "wks": "week",
        "mo|mos|mth|mths": "month",
        "yrs": "year",
    },
    "MONTH": {names: field("month", number) for number, names in enumerate(_MONTHS, 1)},
    "WEEKDAY": {names: field("weekday", number) for number, names in enumerate(_WEEKDAYS, 1)},
    "WEEKDAYS": {
        f"{names.split('|')[0]}s": field("weekday", number) for number, names in enumerate(_WEEKDAYS, 1)
    }
    | {"weekends": point(Field("weekend", 1)), "weekdays": _WORKWEEK},
    "DAYS": {"weekday|business day|working day|workday": _WORKWEEK},
    "SEASON": {
        names: field("season", number)
        for number, names in enumerate(("spring", "summer", "fall|autumn", "winter"), 1)
    },
    "PART": {names: point(DayPart(part)) for names, part in _PARTS.items()},
    "PARTS": {f"{name}s": point(DayPart(name)) for name in ("morning", "afternoon", "evening", "night")},
    "CLOCK": {
        "noon|midday|mid-day|mid day|12 noon|12:00 noon|twelve noon": clock(12),
        "midnight|mid night|12 midnight|12:00 midnight": clock(24),
    },
    "HALF_LETTER": {"a": "am", "p": "pm"},
    "OFFSET": {
        "this|the current|current|the present": 0,
        "next|nxt|following|the coming|this coming|coming|upcoming|the upcoming|this upcoming|this next": 1,
        "last|this past|previous|prior": -1,
    },
    "LEANING": {
        "that|the same|that same|same": 0,
        "the following|the next|the subsequent": 1,
        "the previous|the preceding|the prior": -1,
    },
    "PORTION": {
        "early|early in|early on|earlier|earlier in": "early",
        "mid|mid-": "mid",
        "early to mid|early-to-mid|early to mid-": "early to mid",
        "mid to late|mid-to-late|mid- to late": "mid to late",
        "late|late in|late on|later|later in|later on": "late",
        "the beginning of|beginning of|the start of|start of": "start",
        "the middle of|middle of": "middle",
        "the end of|end of|end-|the close of|the close of business|close of business|eod|cob"
        "|end of day|the end of the day|end of the day|end of business": "end",
    },
    "POINT": {
        "today|tdy": relative("day", 0),
        "tomorrow|tmr|tmw|2moro|2morrow|tmrw|tmrrw|tomoz|tomorow|tommorow|tommorrow": relative("day", 1),
        "overmorrow": relative("day", 2),
        "yesterday|yday": relative("day", -1),
        "tonight|tonite|2nite|2night": day_and_part(0, "night"),
        "the night before last": day_and_part(-2, "night"),
        "overnight": point(DayPart("night")),
        "year-end|year end|yearend|year's end|eoy|the eoy|end of year": point(
            Relative("year", 0), Portion("end", "year")
        ),
        "month-end|month end|month's end|eom|the eom|end of month": point(
            Relative("month", 0), Portion("end", "month")
        ),
        "eod|the eod|close of business|end of day": point(Relative("day", 0), Portion("end", "day")),
        "eow|the eow|end of week": point(Relative("week", 0), Portion("end", "week")),
        "eoq|quarter-end|quarter end|end of quarter": point(
            Relative("quarter", 0), Portion("end", "quarter")
        ),
        "this eve": day_and_part(0, "evening"),
        "midyear|mid-year": point(Relative("year", 0), Portion("middle", "year")),
        "midweek|mid-week": point(Relative("week", 0), Portion("middle", "week")),
        "noonish": Point((Clock(12),), "APPROX"),
    },
    "NOW": {"now|right now|the present|present|date|current date": NOW},
    "ZONE": {
        "eastern|eastern time|eastern standard time|new york time": "America/New_York",
        "central time|central standard time|chicago time": "America/Chicago",
        "cst": "-06:00",
        "mountain time": "America/Denver",
        "pacific|pacific time|pacific standard time": "America/Los_Angeles",
        "london time|uk time": "Europe/London",
        "paris time|berlin time|central european time": "Europe/Paris",
        "moscow time": "Europe/Moscow",
        "beijing time|china time|shanghai time": "Asia/Shanghai",
        "hong kong time": "Asia/Hong_Kong",
        "singapore time": "Asia/Singapore",
        "tokyo time|japan time": "Asia/Tokyo",
        "sydney time": "Australia/Sydney",
    },
    "RANGE": {
        f"{unit} to date|{unit}-to-date|{unit[0]}td": Range(relative(unit, 0), NOW)
        for unit in ("year", "quarter", "month")
    },
    "SET": {
        "hourly": _each(1, "hour"),
        "daily|everyday": _each(1, "day"),
        "nightly": Every(duration(1, "day"), point(DayPart("night"))),
        "weekly": _each(1, "week"),
        "biweekly|bi-weekly|fortnightly|every fortnight": _each(2, "week"),
        "monthly": _each(1, "month"),
        "bimonthly|bi-monthly": _each(2, "month"),
        "quarterly": _each(1, "quarter"),
        "semiannually|semi-annually": _each(6, "month"),
        "yearly|annually": _each(1, "year"),
    },
    "OTHER": {
        "now|right now|just now|at the moment|at this time|at present": Vague(0, instant=True),
        "currently|nowadays|these days|presently": Vague(0),
        "recently|lately|the past|the recent past|a while ago|long ago|the other day": Vague(-1),
        "the future|the near future|the foreseeable future": Vague(1),
    },
    "LATENT": {
        "current|present|already|yet": Vague(0),
        "recent|past|previously|earlier|once|then|the time|that time": Vague(-1),
        "future|soon|later": Vague(1),
    },
    "_FROM": {"from": None},
    "_TO": {"to|-|--|~|through|thru|till|til|until|up to|up until": None},
    "_BETWEEN": {"between": None},
    "_AND": {"and|-|~|to": None},
    "_BEFORE": {"before|prior to|earlier than|pre-": None},
    "_BY": {
        "by|until|till|til|up until|no later than|not later than|on or before|as late as|through|thru": None
    },
    "_AFTER": {"after|later than|post-": None},
    "_ONWARD": {
        "since|starting|starting on|starting from|starting in|starting at|beginning|beginning on|beginning in"
        "|beginning from|as of|on or after|as early as|no earlier than|as from": None
    },
    "_STARTING": {
        "from|starting|starting on|starting from|starting at|beginning|beginning on|commencing": None
    },
    "_SINCE": {"since": None},
    "_FOR": {"for": None},
    "_ENDED": {
        "ended|ending|ended on|ending on|ended in|ending in|that ended|which ended|that ended on": None
    },
    "_BUT_BEFORE": {"but before|and before": None},
    "_ON": {"on|onward|onwards": None},
    "_UNTIL": {"onward|onwards|or later|and later|or after|and after|and beyond": None},
}

"""Dates, clock times and zones in digits and Latin letters, which both languages write alike."""

from dataclasses import replace

from spanwise.grammar.notation import Pattern, Rule, Veto, Words
from spanwise.times.compose import NO_DATE, NO_YEAR, between, clock, field, join, maybe_join, point, with_half
from spanwise.times.tree import SIZE, Field, MonthAndDay, Point, Range, Short

DIGITS = "0123456789"
_YEAR = r"(1[0-9]{3}|2[01][0-9]{2})"
# The years that databases and contracts use for "never", "always" and "not known".
_FAR_YEAR = r"(2[2-9][0-9]{2}|[3-9](?:000|999)|999[0-9]|8888|4712|000[01])"
# A number does not start in the middle of a longer one, nor end there.
_START, _END = r"(?<![0-9][.,:])", r"(?![.,:][0-9])"


def _date(year: str, month: str, day: str | None = None) -> Point | None:
    found = join(field("year", int(year)), field("month", int(month)))
    return join(found, field("day", int(day))) if day else found


def _far_date(year: str, month: str, day: str) -> Point:
    return _date(year, month, day) or NO_DATE


def _month_and_day(first: str, second: str) -> Point | None:
    low, high = sorted((int(first), int(second)))
    return point(MonthAndDay(int(first), int(second))) if 1 <= low <= 12 and high <= 31 else None


def _year(digits: str) -> Point | None:
    return (field("year", int(digits)) or NO_YEAR) if len(digits) == 4 else point(Short("year", int(digits)))


def _year_last(first: str, second: str, year: str) -> Point | None:
    return join(_year(year), _month_and_day(first, second))


def _part_of_year(year: str, letter: str, number: str) -> Point | None:
    return join(_year(year), field("quarter" if letter == "q" else "half", int(number)))


def _interval(start: Point, end: Point) -> Range | None:
    is_full = all(
        isinstance(each.steps[0], Field) and each.cycle is None and SIZE[each.grain] <= SIZE["day"]
        for each in (start, end)
    )
    return between(start, end) if is_full else None


def _offset(sign: str, hours: str, minutes: str | None) -> str | None:
    return f"{sign}{hours}:{minutes or '00'}" if int(hours) <= 14 else None


def _stamp(date: Point | None, hour: str, minute: str, second: str | None, zone: str | None) -> Point | None:
    found = join(date, clock(int(hour), int(minute), int(second) if second else None))
    if found is None or zone is None:
        return found
    return replace(found, zone="UTC" if zone == "z" else _offset(zone[0], zone[1:3], zone[3:][-2:]))


def colon_clock(hour: str, minute: str, second: str | None, *, twelve: bool) -> Point | None:
    half = "either" if twelve and not hour.startswith("0") and second is None else None
    return clock(int(hour), int(minute), int(second) if second else None, half)


WORDS: Words = {
    "HALF": {"am|a.m.|a.m|a m": "am", "pm|p.m.|p.m|p m": "pm"},
    "_SLASH": {"/": None},
    "ZONE": {
        "utc|gmt": "UTC",
        "est": "-05:00",
        "edt": "-04:00",
        "cdt": "-05:00",
        "mst": "-07:00",
        "mdt": "-06:00",
        "pst": "-08:00",
        "pdt": "-07:00",
        "bst|cet": "+01:00",
        "cest|eet": "+02:00",
        "msk": "+03:00",
        "ist": "+05:30",
        "hkt|sgt": "+08:00",
        "jst|kst": "+09:00",
        "aest": "+10:00",
        "aedt": "+11:00",
        "et": "America/New_York",
        "ct": "America/Chicago",
        "mt": "America/Denver",
        "pt": "America/Los_Angeles",
    },
}

PATTERNS = [
    Pattern(
        "year, month and day in digits",
        "DIGIT_DATE",
        "12",
        rf"{_START}{_YEAR} ?([-/.·]) ?([0-9]{{1,2}}) ?\2 ?([0-9]{{1,2}})(?![.][0-9])",
        lambda _, year, __, month, day: _date(year, month, day),
    ),
    Pattern(
        "far date or placeholder in digits",
        "DIGIT_DATE",
        "023456789",
        rf"{_START}{_FAR_YEAR}([-/.])([01]?[0-9])\2([0-3]?[0-9])(?![.][0-9])",
        lambda _, year, __, month, day: _far_date(year, month, day),
    ),
    Pattern(
        "far date with the year last",
        "DIGIT_DATE",
        DIGITS,
        rf"{_START}(?<![0-9]/)([0-9]{{1,2}})([-/.])([0-9]{{1,2}})\2{_FAR_YEAR}(?![./][0-9])",
        lambda _, first, __, second, year: _year_last(first, second, year) or NO_DATE,
    ),
    Pattern(
        "date that no calendar has",
        "DIGIT_DATE",
        "12",
        rf"{_START}(?:19|20)[0-9]{{2}}([-/])(?:(?:00|1[3-9])\1[0-9]{{2}}|[01][0-9]\1(?:00|3[2-9]|99))(?![-/.]?[0-9])",
        lambda *_: NO_DATE,
    ),
    Pattern("last day of all", "DIGIT_DATE", "9", "99991231", lambda _: _date("9999", "12", "31")),
    Pattern(
        "date and clock time run together",
        "POINT",
        "12",
        rf"{_START}{_YEAR}([-/])([01][0-9])\2([0-3][0-9])([0-2][0-9]):([0-5][0-9])(?::([0-5][0-9]))?",
        lambda _, year, __, month, day, *time: _stamp(
            _date(year, month, day), time[0], time[1], time[2], None
        ),
    ),
    Pattern(
        "eight digits",
        "DIGIT_DATE",
        "12",
        rf"{_START}((?:19|20)[0-9]{{2}})( ?)([01][0-9])\2([0-3][0-9]){_END}",
        lambda _, year, __, month, day: _date(year, month, day),
    ),
    Pattern(
        "year and month in digits",
        "DIGIT_DATE",
        "12",
        rf"{_START}((?:19|20)[0-9]{{2}})([-/.])([01]?[0-9])(?!\2[0-9]|[.,][0-9])",
        lambda _, year, __, month: _date(year, month),
    ),
    Pattern(
        "digits with the year last",
        "DIGIT_DATE",
        DIGITS,
        rf"{_START}(?<![0-9]/)([0-9]{{1,2}})([-/.])([0-9]{{1,2}})\2({_YEAR}|[0-9]{{2}})(?![./][0-9])",
        lambda _, first, __, second, year, ___: _year_last(first, second, year),
    ),
    Pattern(
        "month/year",
        "DIGIT_DATE",
        DIGITS,
        rf"{_START}(?<![0-9]/)([0-9]{{1,2}})[-/]((?:19|20)[0-9]{{2}})(?![-./][0-9])",
        lambda _, month, year: _date(year, month),
    ),
    Pattern(
        "two numbers and a slash",
        "DIGIT_DATE",
        DIGITS,
        rf"{_START}(?<![0-9]/)([0-9]{{1,2}})/([0-9]{{1,2}})(?![./][0-9])",
        lambda _, first, second: _month_and_day(first, second),
    ),
    Pattern(
        "two numbers and a dot or a dash",
        "LOOSE_DATE",
        DIGITS,
        rf"{_START}([0-9]{{1,2}})[-.·]([0-9]{{1,2}})(?![.][0-9])",
        lambda _, first, second: _month_and_day(first, second),
    ),
    Pattern(
        "ISO 8601 timestamp",
        "POINT",
        "0129",
        r"([0-9]{4})-([01][0-9])-([0-3][0-9])(?:t| (?=[0-9:]{8}(?:,[0-9]{3}|(?:\.[0-9]+)?[z+])))"
        r"([0-9]{2}):([0-9]{2})(?::([0-9]{2})(?:\.[0-9]+|,[0-9]{3}(?![-0-9]))?)?"
        r"(z|[-+][0-9]{2}:?[0-5][0-9]|\+[01][0-9])?",
        lambda _, year, month, day, *time: _stamp(_far_date(year, month, day), *time),
    ),
    Pattern(
        "ISO 8601 timestamp without separators",
        "POINT",
        "12",
        rf"{_YEAR}([01][0-9])([0-3][0-9])t([0-9]{{2}})([0-9]{{2}})([0-9]{{2}})?(z|[-+][0-9]{{4}})?",
        lambda _, year, month, day, *time: _stamp(_date(year, month, day), *time),
    ),
    Pattern(
        "year, then Q or H",
        "POINT",
        "12",
        rf"{_START}((?:19|20)[0-9]{{2}}|[12][0-9](?=q))[- ]?([qh])([1-4])",
        lambda _, *parts: _part_of_year(*parts),
    ),
    Pattern(
        "Q or H between its number and its year",
        "POINT",
        "1234",
        rf"{_START}([1-4])([qh])'?((?:19|20)?[0-9]{{2}})(?<!h[03-9][0-9]|h15)",
        lambda _, number, letter, year: _part_of_year(year, letter, number),
    ),
    Pattern(
        "Q or H, then the year",
        "POINT",
        "qh",
        r"([qh])([1-4])(?:[ /](?=[0-9]{4})| ?fy ?| (?=2[0-9](?![-0-9.,:%/])))((?:19|20)?[0-9]{2})",
        lambda _, letter, number, year: _part_of_year(year, letter, number),
    ),
    Pattern(
        "offset from UTC",
        "ZONE",
        "ug",
        r"(?:utc|gmt) ?([-+]) ?([0-9]{1,2})(?::?([0-5][0-9]))?",
        lambda _, sign, hours, minutes: _offset(sign, hours, minutes),
    ),
    Pattern(
        "hour and minute with a dot or nothing between",
        "LOOSE_CLOCK",
        DIGITS,
        rf"{_START}([0-9]{{1,2}})\.?([0-5][0-9])(?![0-9]){_END}",
        lambda _, hour, minute: colon_clock(hour, minute, None, twelve=True),
    ),
]
COLON_CLOCK = r"(?<![0-9][.:])([0-9]{1,2}) ?: ?([0-5][0-9])(?::([0-5][0-9])(?:\.[0-9]{3,6})?)?(?![:.][0-9])"

RULES = [
    Rule("clock time with am or pm", "CLOCK|LOOSE_CLOCK HALF -> CLOCK", with_half),
    Rule(
        "hour with am or pm",
        "N HALF -> CLOCK",
        lambda n, half: clock(n.value, half=half) if 1 <= n.value <= 12 else None,
    ),
    Rule("date and clock time", "DIGIT_DATE -|,|t CLOCK -> POINT", join, cost=0),
    Rule("short date and clock time", "LOOSE_DATE CLOCK -> POINT", join, cost=3),
    Rule(
        "short date as the end of a range",
        "_FROM? DIGIT_DATE _TO LOOSE_DATE CLOCK? -> RANGE",
        lambda start, end, time: between(start, maybe_join(end, time)) if start.grain == "day" else None,
    ),
    Rule("ISO 8601 interval", "POINT _SLASH POINT -> RANGE", _interval),
    Rule("short date", "LOOSE_DATE -> LATENT"),
]

VETOES = [
    Veto("part of a code or an address", r"[0-9].*", before=r"[a-z#$£€¥_@=\\]|[a-z0-9][-/]|[0-9][.:]",
         unless_before=r"\.(?=[0-9]{4}年)|(?:[ap]m|[0-9]:[0-9]{2}|mid|pre|post|to)[-/]"
                       r"|(?:=|[a-z]{2}[-_](?=19|20))(?=[0-9]{4}-[01][0-9]-[0-3][0-9](?!-?[0-9]))"),
    Veto("part of a word with an accent", ".*[a-z]", before="[à-öø-ž]", after="[à-öø-ž]"),
    Veto("serial number", "[0-9]{8}",
         before=r"(?:\b(?:no|number|order|id|tel|phone|call|ref|account|ticket|serial)\b[.:]?"
                r"|[#-]|电话|[号码群])[是为: ]*"),
    Veto("time of a date that was not read", "[0-9]{2}:[0-9:]+",
         before="[0-9]{4}[-/][0-9]{2}[-/][0-9]{2}[ t]"),
    Veto("days after a trade", "[0-9]{1,2} ?[日号].*", before=r"(?<![a-z])[tdn] ?[-+] ?"),
    Veto("part of a code or a measure", r".*[0-9]", after=r"[a-z%‰°℃_=]|[-/][0-9]{3}|\.[a-z]{2,4}\b"),
]  # fmt: skip

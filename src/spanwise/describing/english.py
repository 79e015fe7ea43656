"""Times in English words."""

from datetime import date

from spanwise.describing.speaker import Speaker
from spanwise.describing.values import Moment, Series

_MONTHS = (
    "", "January", "February", "March", "April", "May", "June",
    "July", "August", "September", "October", "November", "December",
)  # fmt: skip
_WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_PARTS = {"MO": "morning", "MI": "midday", "AF": "afternoon", "EV": "evening", "NI": "night", "DT": "daytime"}
_SEASONS = {"SP": "spring", "SU": "summer", "FA": "autumn", "WI": "winter"}
_PLURALS = {"century": "centuries", "millennium": "millennia"}
_PLACES = {1: "first", 2: "second", 3: "third", 4: "fourth", 5: "fifth", -1: "last"}
_PHRASES = {
    "PAST_REF": "in the past",
    "PRESENT_REF": "at present",
    "FUTURE_REF": "in the future",
    "START": "early in {}",
    "MID": "the middle of {}",
    "END": "late in {}",
    "APPROX": "about {}",
    "MORE_THAN": "more than {}",
    "LESS_THAN": "less than {}",
    "EQUAL_OR_MORE": "at least {}",
    "EQUAL_OR_LESS": "at most {}",
    "BEFORE": "before {}",
    "AFTER": "after {}",
    "ON_OR_BEFORE": "until {}",
    "ON_OR_AFTER": "from {}",
    "range": "{} to {}",
    "lasting": "from {} for {}",
    "aside": "{}, {}",
    "at": "at {}",
    "hours": "from {} to {}",
    "many": "{}, {} and so on until {}",
    "comma": ", ",
    "and": "{} and {}",
}


def _ordinal(number: int) -> str:
    suffix = "th" if 10 < number % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{suffix}"


def _place(index: int) -> str:
    return _PLACES.get(index) or (_ordinal(index) if index > 0 else f"{_place(-index)} last")


def _spaced(*words: object) -> str:
    return " ".join(str(word) for word in words if word)


class English(Speaker):
    phrases = _PHRASES

    def moment(self, moment: Moment) -> str:
        year, month, day, week, weekday, period, clock, part = moment
        if period in _SEASONS:
            return _spaced(_SEASONS[period], year)
        if period:
            name = f"{_PLACES[int(period[1])]} {'quarter' if period[0] == 'Q' else 'half'}"
            return f"the {name} of {year}" if year else name
        if week and year and not weekday.isdigit():
            return f"the {'weekend' if weekday else 'week'} of {self._plain_days(*moment.days_of_week())}"
        name = "weekend" if weekday == "WE" else weekday and _WEEKDAYS[int(weekday) - 1]
        if year and month and day:
            name = _WEEKDAYS[date(year, month, day).weekday()]
        words = _spaced(name, week and f"week {week}", day, _MONTHS[month], year)
        if part:
            return f"the {_PARTS[part]} of {words}" if year else _spaced(words, _PARTS[part])
        return _spaced(words, words and clock and "at", clock)

    def age(self, number: int, digits: int, *, before_era: bool) -> str:
        long = f"the {_ordinal(number + 1)} {'century' if digits == 2 else 'millennium'}"
        return _spaced({4: str(number), 3: f"the {number}0s"}.get(digits, long), before_era and "BC")

    def days(self, first: date, last: date) -> str:
        if (last - first).days >= 7:
            return self._plain_days(first, last)
        one, other = (self.moment(Moment(each.year, each.month, each.day)) for each in (first, last))
        return one if first == last else f"{one.removesuffix(f' {last.year}')} to {other}"

    def _plain_days(self, first: date, last: date) -> str:
        is_one_year = first.year == last.year
        month = "" if is_one_year and first.month == last.month else _MONTHS[first.month]
        start = _spaced(first.day, month, not is_one_year and first.year)
        return f"{start} to {last.day} {_MONTHS[last.month]} {last.year}"

    def length(self, parts: list[tuple[str, str]]) -> str:
        words = []
        for amount, unit in parts:
            name = unit if amount == "1" else _PLURALS.get(unit, f"{unit}s")
            words.append(f"{'a few' if amount == 'X' else amount} {name.replace('workday', 'working day')}")
        return " ".join(words)

    def every(self, words: str) -> str:
        return f"every {words.removeprefix('1 ').removeprefix('a ')}"

    def series(self, series: Series, part: str, hours: str) -> str:
        unit, interval = series.unit, series.interval
        every = self.every(self.length([(str(interval), unit)]))
        numbers = [number for _, number in series.weekdays]
        names = [_spaced(place and _place(place), _WEEKDAYS[number]) for place, number in series.weekdays]
        months = series.months and self.runs(series.months, [_MONTHS[each] for each in series.months])
        if unit == "week" and names:
            days = "weekday" if numbers == [0, 1, 2, 3, 4] else self.runs(numbers, names)
            if interval <= 2:
                return _spaced("every", interval == 2 and "other", days, _PARTS.get(part), hours)
            return _spaced(every, "on", days, _PARTS.get(part), hours)
        if unit == "day" and interval == 1 and part not in ("", "DT"):
            return _spaced("every", _PARTS[part], hours)
        dates = [_ordinal(day) if day > 0 else f"{_place(day)} day" for day in series.days]
        if series.workday:
            dates = [f"{_place(series.workday)} working day"]
        on = self.runs(series.days, dates) if dates else names and self.listed(names)
        if dates and names:
            return _spaced("every", self.listed(names), "the", on, months and f"of {months}", hours)
        if months and interval == 1:
            every = "every year"
        where = _spaced(on and f"on the {on}", months and ("of" if on else "in"), months)
        return _spaced(every, where, part and f"in the {_PARTS[part]}", hours)

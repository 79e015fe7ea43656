"""What to say of a time. Each language supplies the words."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from datetime import date, datetime
from typing import TYPE_CHECKING, ClassVar

from spanwise.describing.values import (
    Moment,
    Series,
    is_midnight,
    last_day,
    read_length,
    read_moment,
    read_rule,
)

if TYPE_CHECKING:
    from spanwise.spans import Time


class Speaker(ABC):
    # Templates, by a TIMEX3 modifier or reference, or by a name in lower case.
    phrases: ClassVar[Mapping[str, str]]

    @abstractmethod
    def moment(self, moment: Moment) -> str: ...

    @abstractmethod
    def age(self, number: int, digits: int, *, before_era: bool) -> str:
        """Name a year, a decade, a century or a millennium, from its first 4, 3, 2 or 1 digits."""

    @abstractmethod
    def days(self, first: date, last: date) -> str: ...

    @abstractmethod
    def length(self, parts: list[tuple[str, str]]) -> str: ...

    @abstractmethod
    def every(self, words: str) -> str: ...

    @abstractmethod
    def series(self, series: Series, part: str, hours: str) -> str: ...

    def say(self, time: "Time", value: str) -> str:
        if time.label == "SET":
            return self._bounded(self._recurrence(time, value), time)
        if "/" in value:
            return self._range(time, *value.split("/", 1))
        words = self._single(value, time.grain)
        words = self.phrases.get(time.mod or "", "{}").format(words)
        return self._bounded(words, time) if time.label == "DURATION" else words

    def _single(self, value: str, grain: str | None = None) -> str:
        if value.endswith("_REF"):
            return self.phrases[value]
        if value.startswith("P"):
            parts = read_length(value)
            return self.length([(amount, "workday") for amount, _ in parts] if grain == "workday" else parts)
        if (digits := value.removeprefix("BC")).isdigit() and len(digits) <= 4:
            return self.age(int(digits), len(digits), before_era=digits != value)
        return self.moment(read_moment(value))

    def _range(self, time: "Time", start: str, end: str) -> str:
        begin, until = time.begin, time.until
        if ".." in (start, end):
            mod = time.mod or ("ON_OR_BEFORE" if start == ".." else "ON_OR_AFTER")
            return self.phrases[mod].format(self._single(end if start == ".." else start))
        if begin and until and "T" not in start + end and "-" in start + end:
            return self.days(begin.date(), last_day(until))
        if end.startswith("P") and not start.startswith("P"):
            return self.phrases["lasting"].format(self._single(start), self._single(end))
        is_one_day = ":" in end and start[:11] == end[:11]
        return self.phrases["range"].format(
            self._single(start), end[11:] if is_one_day else self._single(end)
        )

    def _bounded(self, words: str, time: "Time") -> str:
        """Add the bounds of a length or a series, with the last day in place of the exclusive end."""
        begin, until = time.begin, time.until
        if begin and until and (time.label == "SET" or is_midnight(until)):
            bounds = self.days(begin.date(), last_day(until))
        elif begin and until:
            bounds = self.phrases["range"].format(self._instant(begin), self._instant(until))
        elif begin:
            bounds = self.phrases["ON_OR_AFTER"].format(self.days(begin.date(), begin.date()))
        elif until:
            bounds = self.phrases["ON_OR_BEFORE"].format(self.days(last_day(until), last_day(until)))
        else:
            return words
        return self.phrases["aside"].format(words, bounds)

    def _instant(self, moment: datetime) -> str:
        return self.moment(Moment(moment.year, moment.month, moment.day, clock=f"{moment:%H:%M}"))

    def _recurrence(self, time: "Time", value: str) -> str:
        ends = [] if value.startswith("P") else [read_moment(each) for each in value.split("/")]
        if not time.rrule or (ends and ends[0].period):
            words = [self.moment(end) for end in ends] or [self._single(value)]
            return self.every(self.phrases["range"].format(*words) if words[1:] else words[0])
        series = read_rule(time.rrule)
        clocks = [end.clock for end in ends if end.clock]
        if len(clocks) == 2:
            hours = self.phrases["hours"].format(*clocks)
        elif len(series.clocks) > 6:
            first, second, *_, last = series.clocks
            hours = self.phrases["at"].format(self.phrases["many"].format(first, second, last))
        else:
            hours = self.phrases["at"].format(self.listed(series.clocks)) if series.clocks else ""
        words = [self.series(series, ends[0].part if ends else "", hours), series.zone]
        return " ".join(filter(None, words))

    def listed(self, items: list[str]) -> str:
        head = self.phrases["comma"].join(items[:-1])
        return self.phrases["and"].format(head, items[-1]) if head else items[-1]

    def runs(self, numbers: list[int], names: list[str]) -> str:
        """List the names, or give the first and the last if more than two numbers follow one another."""
        is_run = len(numbers) > 2 and numbers == list(range(numbers[0], numbers[0] + len(numbers)))
        return self.phrases["range"].format(names[0], names[-1]) if is_run else self.listed(names)

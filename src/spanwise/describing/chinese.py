"""Times in Chinese words."""

from datetime import date

from spanwise.describing.speaker import Speaker
from spanwise.describing.values import Moment, Series

_NUMERALS = "一二三四五六日"
_PARTS = {"": "", "MO": "上午", "MI": "中午", "AF": "下午", "EV": "晚上", "NI": "夜里", "DT": "白天"}
_PERIODS = {"": "", "H1": "上半年", "H2": "下半年", "SP": "春季", "SU": "夏季", "FA": "秋季", "WI": "冬季"}
_PERIODS |= {f"Q{number + 1}": f"第{_NUMERALS[number]}季度" for number in range(4)}
_UNITS = {
    "millennium": "千年", "century": "个世纪", "decade": "十年", "year": "年", "month": "个月", "week": "周",
    "weekend": "个周末", "day": "天", "workday": "个工作日", "hour": "小时", "minute": "分钟", "second": "秒",
}  # fmt: skip
_PHRASES = {
    "PAST_REF": "过去",
    "PRESENT_REF": "现在",
    "FUTURE_REF": "将来",
    "START": "{}的前段",
    "MID": "{}的中段",
    "END": "{}的后段",
    "APPROX": "{}左右",
    "MORE_THAN": "超过{}",
    "LESS_THAN": "不到{}",
    "EQUAL_OR_MORE": "至少{}",
    "EQUAL_OR_LESS": "至多{}",
    "BEFORE": "早于{}",
    "AFTER": "{}之后",
    "ON_OR_BEFORE": "截至{}",
    "ON_OR_AFTER": "自{}起",
    "range": "{}至{}",
    "lasting": "自{}起{}",
    "aside": "{}，{}",
    "at": "{}",
    "hours": "{}至{}",
    "many": "{}、{}……直至{}",
    "comma": "、",
    "and": "{}和{}",
}


def _numbered(number: int, unit: str) -> str:
    return f"{number}{unit}" if number else ""


def _place(index: int) -> str:
    return "最后一" if index == -1 else f"第{index}" if index > 0 else f"倒数第{-index}"


class Chinese(Speaker):
    phrases = _PHRASES

    def moment(self, moment: Moment) -> str:
        year, month, day, week, weekday, period, clock, part = moment
        if week and year and not weekday.isdigit():
            return f"{self.days(*moment.days_of_week())}（{'周末' if weekday else '一周'}）"
        name = "周末" if weekday == "WE" else weekday and f"周{_NUMERALS[int(weekday) - 1]}"
        if year and month and day:
            name = f"（周{_NUMERALS[date(year, month, day).weekday()]}）"
        numbers = _numbered(year, "年") + _numbered(month, "月") + _numbered(day, "日")
        return numbers + (f"第{week}周" if week else "") + _PERIODS[period] + name + _PARTS[part] + clock

    def age(self, number: int, digits: int, *, before_era: bool) -> str:
        names = {4: f"{number}年", 3: f"{number}0年代", 2: f"{number + 1}世纪", 1: f"第{number + 1}个千年"}
        return "公元前" * before_era + names[digits]

    def days(self, first: date, last: date) -> str:
        start = f"{first.year}年{first.month}月{first.day}日"
        year = "" if first.year == last.year else f"{last.year}年"
        return start if first == last else f"{start}至{year}{last.month}月{last.day}日"

    def length(self, parts: list[tuple[str, str]]) -> str:
        return "".join(amount.replace("X", "几") + _UNITS[unit] for amount, unit in parts)

    def every(self, words: str) -> str:
        if words.startswith(tuple(filter(None, _PERIODS.values()))):
            return f"每年{words}"
        return "每" + (words[1:].removeprefix("个") if words[0] == "1" and not words[1].isdigit() else words)

    def series(self, series: Series, part: str, hours: str) -> str:
        unit = "year" if series.months and series.interval == 1 else series.unit
        every, time = self.every(self.length([(str(series.interval), unit)])), _PARTS[part] + hours
        numbers = [number for _, number in series.weekdays]
        names = [
            f"{_place(place) + '个' if place else ''}周{_NUMERALS[day]}" for place, day in series.weekdays
        ]
        if unit == "week" and names:
            days = self.runs(numbers, names)
            return f"每{days}{time}" if series.interval == 1 else f"{every}的{days}{time}"
        months = self.runs(series.months, [f"{each}月" for each in series.months]) if series.months else ""
        dates = [f"{day}日" if day > 0 else f"{_place(day)}天" for day in series.days]
        if series.workday:
            dates = [f"{_place(series.workday)}个工作日"]
        on = self.runs(series.days, dates) if dates else self.listed(names) if names else ""
        return every + months + on + (f"（逢{self.listed(names)}）" if dates and names else "") + time

"""The Chinese names of holidays, solar terms and lunar months."""

from spanwise.grammar.notation import Words
from spanwise.times.compose import point
from spanwise.times.resolver.calendars import SOLAR_TERMS
from spanwise.times.tree import DayPart, Feast, Field, Lunar, Nth, Point, Range


def _on(month: int, day: int) -> Point:
    return point(Field("month", month), Field("day", day))


def _lunar(month: int, day: int) -> Point:
    return point(Lunar(month, day, festival=True))


def _nth(month: int, index: int, weekday: int) -> Point:
    return point(Field("month", month), Nth(index, "day", weekday))


_HOLIDAYS = {
    "元旦|元旦节|阳历新年|公历新年": _on(1, 1),
    "情人节": _on(2, 14),
    "妇女节|三八节|三八妇女节|国际妇女节|女神节": _on(3, 8),
    "植树节": _on(3, 12),
    "白色情人节": _on(3, 14),
    "消费者权益日|国际消费者权益日": _on(3, 15),
    "世界水日": _on(3, 22),
    "世界气象日": _on(3, 23),
    "世界卫生日": _on(4, 7),
    "世界无烟日": _on(5, 31),
    "国际禁毒日": _on(6, 26),
    "香港回归纪念日": _on(7, 1),
    "抗战胜利纪念日|抗日战争胜利纪念日": _on(9, 3),
    "世界粮食日": _on(10, 16),
    "记者节": _on(11, 8),
    "国家宪法日": _on(12, 4),
    "国家公祭日": _on(12, 13),
    "澳门回归纪念日": _on(12, 20),
    "愚人节": _on(4, 1),
    "世界地球日|地球日": _on(4, 22),
    "世界读书日": _on(4, 23),
    "五一|五一节|劳动节|五一劳动节|国际劳动节|五一国际劳动节": _on(5, 1),
    "青年节|五四青年节": _on(5, 4),
    "护士节|国际护士节": _on(5, 12),
    "六一|儿童节|六一儿童节|国际儿童节|六一国际儿童节": _on(6, 1),
    "世界环境日": _on(6, 5),
    "建党节|七一建党节": _on(7, 1),
    "建军节|八一建军节": _on(8, 1),
    "教师节": _on(9, 10),
    "国庆|国庆节|十一|十一国庆|十一国庆节": _on(10, 1),
    "双十节": _on(10, 10),
    "万圣夜|万圣节|万圣节前夜": _on(10, 31),
    "光棍节|双十一|双11": _on(11, 11),
    "世界艾滋病日": _on(12, 1),
    "双十二|双12": _on(12, 12),
    "平安夜|圣诞夜": _on(12, 24),
    "圣诞|圣诞节|耶诞节": _on(12, 25),
    "跨年夜": _on(12, 31),
    "母亲节": _nth(5, 2, 7),
    "父亲节": _nth(6, 3, 7),
    "感恩节": _nth(11, 4, 4),
    "复活节": point(Feast("easter")),
    "春节|农历新年": _lunar(1, 1),
    "元宵|元宵节|元宵佳节|上元节": _lunar(1, 15),
    "龙抬头": _lunar(2, 2),
    "上巳节": _lunar(3, 3),
    "端午|端午节|端午佳节|端阳节": _lunar(5, 5),
    "七夕|七夕节|七夕情人节|乞巧节": _lunar(7, 7),
    "中元节|鬼节|七月半": _lunar(7, 15),
    "中秋|中秋节|中秋佳节": _lunar(8, 15),
    "重阳|重阳节": _lunar(9, 9),
    "寒衣节": _lunar(10, 1),
    "下元节": _lunar(10, 15),
    "腊八|腊八节": _lunar(12, 8),
    "小年": _lunar(12, 23),
    "除夕|大年三十|年三十|大年夜": _lunar(12, -1),
    "清明节": point(Feast("清明")),
    "寒食节": point(Feast("清明", -1)),
} | {f"{term}|{term}节气": point(Feast(term)) for term in SOLAR_TERMS}

WORDS: Words = {
    "HOLIDAY": _HOLIDAYS,
    "STEP": {"除夕夜": point(Lunar(12, -1, festival=True), DayPart("evening"))},
    "LUNAR_MONTH": {"正月": 1, "冬月": 11, "腊月": 12},
    "RANGE": {"暑假|暑期": Range(point(Field("month", 7)), point(Field("month", 8)))},
}

TRIGGERS = ("元旦|[五六十]一|国庆|双十|双1|圣诞|龙抬头|重阳|腊八|暑假", *SOLAR_TERMS)
KEYS = "旦庆双诞抬阳腊暑寒雨蛰明满芒露霜雪"

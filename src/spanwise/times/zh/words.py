"""Chinese words for units, days, parts of the day and relations in time."""

from spanwise.grammar.notation import Pattern, Words
from spanwise.times.compose import NO_YEAR, NOW, day_and_part, duration, field, join, point, relative
from spanwise.times.tree import (
    CyclicYear,
    DayPart,
    Every,
    Field,
    Point,
    Range,
    Short,
    Vague,
    Weekdays,
    Window,
)

_WEEKDAYS = dict(
    zip("一二三四五六日天123456七7", (1, 2, 3, 4, 5, 6, 7, 7, 1, 2, 3, 4, 5, 6, 7, 7), strict=True)
)
_WEEK = ("周", "星期", "礼拜")
_STEMS, _BRANCHES = "甲乙丙丁戊己庚辛壬癸", "子丑寅卯辰巳午未申酉戌亥"
_ANIMALS = "鼠牛虎兔龙蛇马羊猴鸡狗猪"
# The first year of each era.
_ERAS = {
    "顺治": 1644, "康熙": 1662, "雍正": 1723, "乾隆": 1736, "嘉庆": 1796, "道光": 1821, "咸丰": 1851,
    "同治": 1862, "光绪": 1875, "宣统": 1909, "民国|中华民国": 1912, "洪武": 1368, "永乐": 1403, "嘉靖": 1522,
    "万历": 1573, "崇祯": 1628, "明治": 1868, "大正": 1912, "昭和": 1926, "平成": 1989, "令和": 2019,
}  # fmt: skip
_PLANS = ("六五", "七五", "八五", "九五", "十五", "十一五", "十二五", "十三五", "十四五", "十五五", "十六五")
_PAST = "过去|以前|从前|以往|最近|近来|新近|此前|先前|早前|当初|昔日|往日|往年|早年|日前|刚才"
_PRESENT = "目前|当前|如今|现今|当今|眼下|当下|现阶段|时下|现如今|现时|现"
_FUTURE = "未来|将来|今后|日后|不久后|不久之后|不久的将来|稍后|待会|待会儿|一会儿后"


def _dated(year: Point | None, month: str, day: str) -> Point | None:
    return join(join(year, field("month", int(month))), field("day", int(day)))


WORDS: Words = {
    "UNIT": {
        "世纪": "century",
        "年|载|周年|整年": "year",
        "季度": "quarter",
        "周|星期|礼拜": "week",
        "天|日|整天|昼夜": "day",
        "工作日|交易日": "workday",
        "小时|钟头|h": "hour",
        "分钟|min": "minute",
        "秒|秒钟": "second",
    },
    "COUNTED": {
        "世纪": "century",
        "年头|年度": "year",
        "季度|季": "quarter",
        "月|自然月": "month",
        "周|星期|礼拜": "week",
        "周末": "weekend",
        "自然日|日夜|昼夜|晚上": "day",
        "工作日|交易日|营业日|工作天": "workday",
        "小时|钟头|钟": "hour",
    },
    "CALENDAR": {
        "世纪": "century",
        "年|年度|财年": "year",
        "季度|季": "quarter",
        "月|月份": "month",
        "周|星期|礼拜": "week",
        "周末": "weekend",
        "工作日|交易日": "workday",
    },
    "FEW": {
        (
            "几|数|好几|多|很多|许多|好多|若干|几十|数十|好几十|几百|数百|上百|几千|数千|上千|几万|数万|千百"
        ): True
    },
    "LIMIT": {
        "约|大约|大概|将近|接近|差不多": "APPROX",
        "不到|不足|不满|少于": "LESS_THAN",
        "至少|不少于|最少": "EQUAL_OR_MORE",
        "最多|至多|不超过": "EQUAL_OR_LESS",
    },
    "LIMIT_AFTER": {"左右": "APPROX", "以上": "EQUAL_OR_MORE", "以下": "EQUAL_OR_LESS"},
    "OFFSET": {"本|这|这个|这一|这一个|今|今个": 0, "上一|上一个": -1, "下一|下一个": 1},
    "LEANING": {"当|同|该|那|那个|那一|同一|同一个": 0, "次|翌": 1, "前一个": -1, "后一个": 1},
    "WEEKDAY": {week + day: field("weekday", number) for week in _WEEK for day, number in _WEEKDAYS.items()}
    | {"周末|双休日": point(Field("weekend", 1))},
    "DAYS": {"工作日": point(Weekdays((1, 2, 3, 4, 5)))},
    "PART": {
        "凌晨|淩晨|零晨": point(DayPart("small hours")),
        "黎明|拂晓|破晓": point(DayPart("dawn")),
        "早上|早晨|清晨|清早|一早|一大早|大清早|早间|晨间|朝早": point(DayPart("early morning")),
        "上午|午前|上昼": point(DayPart("morning")),
        "中午|正午|午间|晌午": point(DayPart("midday")),
        "下午|午后|下昼|晏昼": point(DayPart("afternoon")),
        "傍晚|黄昏": point(DayPart("dusk")),
        "晚上|晚间": point(DayPart("evening")),
        "夜里|夜间|夜晚|前半夜|上半夜": point(DayPart("night")),
        "深夜|半夜|午夜|子夜|后半夜|下半夜": point(DayPart("late night")),
        "白天|日间": point(DayPart("daytime")),
    },
    "SHORT_PART": {
        "早|晨": point(DayPart("early morning")),
        "晚": point(DayPart("evening")),
        "夜": point(DayPart("night")),
    },
    "HEAD": {
        "今天|今日|今儿|今儿个|今个|本日": relative("day", 0),
        "明天|明日|明儿|明儿个|明个|听日": relative("day", 1),
        "昨天|昨日|昨儿|昨儿个|昨个|琴日|寻日|噚日": relative("day", -1),
        "后日": relative("day", 2),
        "当天|当日|同日|那天|那一天|这天|这一天|同一天|该日|是日": relative("day", 0, True),
        "次日|翌日|隔天|隔日|转天|后一天": relative("day", 1, True),
        "前一天|前一日|头一天|头天": relative("day", -1, True),
        "今晚|今晚上": day_and_part(0, "evening"),
        "今夜": day_and_part(0, "night"),
        "今早|今早上|今晨": day_and_part(0, "early morning"),
        "明晚|明晚上|听晚": day_and_part(1, "evening"),
        "明早|明早上|明晨|听朝": day_and_part(1, "early morning"),
        "昨晚|昨晚上|琴晚|寻晚|噚晚": day_and_part(-1, "evening"),
        "昨夜": day_and_part(-1, "night"),
        "昨早|昨晨": day_and_part(-1, "early morning"),
        "前晚": day_and_part(-2, "evening"),
        "当晚|那晚|是夜|当夜": day_and_part(0, "evening", True),
        "次晨|翌晨": day_and_part(1, "early morning", True),
        "前一晚": day_and_part(-1, "evening", True),
        "明年|来年": relative("year", 1),
        "去年": relative("year", -1),
        "这一年": relative("year", 0),
        "某年": NO_YEAR,
        "隔年|转年": relative("year", 1, True),
        "前一年": relative("year", -1, True),
        "新世纪": relative("century", 0),
    }
    | {f"{animal}年": point(CyclicYear(12, number)) for number, animal in enumerate(_ANIMALS)}
    | {f"{_STEMS[n % 10]}{_BRANCHES[n % 12]}年": point(CyclicYear(60, n)) for n in range(60)},
    "ERA": _ERAS,
    "SEASON": {f"{name}天|{name}季": field("season", number) for number, name in enumerate("春夏秋冬", 1)},
    "SHORT_SEASON": {name: field("season", number) for number, name in enumerate("春夏秋冬", 1)},
    "PORTION": {
        "初|伊始|之初": "start",
        "底|末|末尾|年终|尾": "end",
        "初期|早期|前期|初叶|早些时候": "early",
        "中期|中叶": "mid",
        "中后期|中晚期": "mid to late",
        "末期|晚期|后期|末叶|晚些时候": "late",
    },
    "TEN_DAYS": {
        "上旬|初旬": "early",
        "中旬": "mid",
        "下旬": "late",
        "上中旬|中上旬": "early to mid",
        "中下旬": "mid to late",
        "上半月|前半月|上半个月": "first half",
        "下半月|后半月|下半个月": "second half",
    },
    "UNIT_PORTION": {
        "年初|年头|岁初": ("year", "start"),
        "年中": ("year", "middle"),
        "年底|年末|年终|岁末|年尾": ("year", "end"),
        "季初|季度初": ("quarter", "start"),
        "季末|季度末": ("quarter", "end"),
        "月初": ("month", "start"),
        "月中": ("month", "middle"),
        "月底|月末|月尾": ("month", "end"),
        "周初": ("week", "start"),
        "世纪初": ("century", "start"),
        "世纪末": ("century", "end"),
    },
    "ZONE": {
        "北京时间|中国时间|东八区": "Asia/Shanghai",
        "香港时间": "Asia/Hong_Kong",
        "台北时间|台湾时间": "Asia/Taipei",
        "东京时间|日本时间": "Asia/Tokyo",
        "首尔时间|韩国时间": "Asia/Seoul",
        "新加坡时间": "Asia/Singapore",
        "悉尼时间": "Australia/Sydney",
        "莫斯科时间": "Europe/Moscow",
        "巴黎时间|柏林时间|欧洲中部时间|中欧时间": "Europe/Paris",
        "伦敦时间|英国时间": "Europe/London",
        "纽约时间|美东时间|美国东部时间|东部时间|华盛顿时间": "America/New_York",
        "美国中部时间|芝加哥时间": "America/Chicago",
        "美西时间|太平洋时间|美国西部时间|洛杉矶时间": "America/Los_Angeles",
        "格林尼治时间|格林威治时间|协调世界时|世界时": "UTC",
    },
    "NOW": {"现在|今|目前|如今|此刻|当前": NOW},
    "PLAN": {
        name: Range(Point((Field("year", 1981 + 5 * number),)), Point((Field("year", 1985 + 5 * number),)))
        for number, name in enumerate(_PLANS)
    },
    "FIRST_OF_TWO": {"昨|去": -1, "今": 0, "明": 1},
    "SECOND_OF_TWO": {
        "今两天|今两日": ("day", 0),
        "明两天|明两日|明天": ("day", 1),
        "后两天|后两日|后天": ("day", 2),
        "今两年": ("year", 0),
        "明两年|明年": ("year", 1),
        "后两年|后年": ("year", 2),
    },
    "DURATION": {"全年|整年": duration(1, "year"), "全天|整天": duration(1, "day")},
    "SET": {
        "天天": Every(duration(1, "day")),
        "年年": Every(duration(1, "year")),
        "每晚": Every(duration(1, "day"), point(DayPart("evening"))),
        "每夜": Every(duration(1, "day"), point(DayPart("night"))),
        "每早": Every(duration(1, "day"), point(DayPart("early morning"))),
    },
    "OTHER": {
        "现在|此刻|此时此刻|而家|依家": Vague(0, instant=True),
        _PRESENT: Vague(0),
        (
            f"{_PAST}|前不久|不久前|不久之前|前些天|前些年|前些日子|前段时间|近段时间|近年|近年来|近些年"
            "|近些年来|近日来|连日来"
        ): Vague(-1),
        "近期|近日": Vague(-1, unless="tense"),
        "当时|那时|那时候": Vague(-1, unless="anchor"),
        _FUTURE: Vague(1),
        "这几天|这些天|这两天|这几年|这些年|这两年": Vague(0),
        "连日|连年": Window(duration(None, "day"), -1, True),
    },
    "_FROM": {"从|自|自从|由": None},
    "_TO": {"到|至|-|--|~|直到|直至|起至|起到|一直到|开始到|开始至": None},
    "_FOR": {"起|起的|起连续|起为期|起共|开始连续|开始为期|开始的": None},
    "_WITHIN": {"内|之内|以内": None},
    "_UNTIL": {"止|为止|之间|期间|间": None},
    "_AND": {"和|与": None},
    "_STOP": {"止|为止": None},
    "_CLOSING": {"止|为止": None},
    "_BETWEEN": {"之间": None},
    "_BEFORE": {"前|之前|以前": None},
    "_AFTER": {"后|之后|以后|过后": None},
    "_ONWARD": {"起|以来|开始|及以后|及之后": None},
    "_BY": {"有效期至|直到|直至|截至|截止|截止到|截止至|截至到|不晚于|不迟于|最晚|最迟": None},
}

PATTERNS = [
    Pattern(
        "year left blank", "HEAD", "12x×*_", "(?:[12][0-9]{0,2}[x×*]{1,3}|[x×*_]{2,8}) ?年", lambda _: NO_YEAR
    ),
    Pattern(
        "date with a short year first",
        "DIGIT_DATE",
        "123",
        r"(?<![0-9][-/.,:])(1[3-9]|[23][0-9])([-/.])([01]?[0-9])\2([0-3]?[0-9])(?![./][0-9])",
        lambda _, year, __, month, day: _dated(point(Short("year", int(year))), month, day),
    ),
    Pattern(
        "date of the Republic in digits",
        "DIGIT_DATE",
        "1",
        r"(?<![0-9][-/.,:])(1[0-2][0-9])([-/.])([01]?[0-9])\2([0-3]?[0-9])(?![./][0-9])",
        lambda _, year, __, month, day: _dated(field("year", 1911 + int(year)), month, day),
    ),
    Pattern("上 stacked", "STACK", "上", "(?<![上下])上{1,9}", lambda text: -len(text)),
    Pattern("下 stacked", "STACK", "下", "(?:(?<![上下])|(?<=一下))下{1,9}", len),
    Pattern("上 after 下", "STACK", "上", "(?<=下)上{1,9}", lambda text: -len(text)),
    Pattern("下 after 上", "STACK", "下", "(?<=上)下{1,9}", len),
    Pattern(
        "前天, 后年 and their stacks",
        "HEAD",
        "大前后",
        "(大{0,9})([前后])([天年]|(?<=前)日(?![本元])|儿个?)",
        lambda _, stack, side, unit: relative(
            "year" if unit == "年" else "day", (2 + len(stack)) * (1 if side == "后" else -1)
        ),
    ),
    Pattern(
        "year of an era, month and day in digits",
        "ERA_DIGITS",
        "123456789",
        r"([0-9]{1,3})([-/.])([0-9]{1,2})\2([0-9]{1,2})",
        lambda _, year, __, month, day: (int(year), int(month), int(day)),
    ),
    Pattern(
        "day of the month in a list",
        "STEP",
        "123456789",
        "(?<=月(?:[0-9]{1,2}[日号]?、){1,6})[0-9]{1,2}(?=、(?:[0-9]{1,2}、){0,6}[0-9]{1,2}[日号])",
        lambda day: field("day", int(day)),
    ),
    Pattern(
        "day of the week in a list",
        "WEEKDAY",
        "二三四五六日",
        "(?<=[周期拜](?:[一二三四五六]、?){1,6})[二三四五六日](?![点时十个天])",
        lambda day: field("weekday", _WEEKDAYS[day]),
    ),
]

# The words that hold none of the characters for which the scan looks anyway.
TRIGGERS = (
    (
        "过去|[以从此先久目当]前|以往|最近|近来|新近|眼下|当下|此刻|[未将]来|不久|稍后|待会|一会儿后|黎明"
        "|拂晓|破晓|黄昏|[明前后]儿|刚才|明个|听朝|[上下晏]昼|[而依]家|岁末"
    ),
)
KEYS = "末去前往近眼当刻来久稍待儿黎晓昏刚明朝昼而依"  # one character of each

"""The Chinese grammar. It is written in simplified characters, to which every text is folded."""

from spanwise.times import numeric
from spanwise.times.language import Language
from spanwise.times.zh import clocks, cues, dates, holidays, numbers, points, spans, vetoes, words
from spanwise.times.zh.boundaries import Boundaries
from spanwise.times.zh.doubts import DOUBTS

_TRIGGERS = "年月日天周点时秒号季旬晚午晨早夜宵纪期拜夕节今现昨载钟初廿春夏秋冬每"

LANGUAGE = Language(
    words=(numeric.WORDS, words.WORDS, holidays.WORDS),
    # Of two readings that cost the same, the first wins: Chinese puts the year first in 25.3.15.
    patterns=(*words.PATTERNS, *numeric.PATTERNS, *numbers.PATTERNS),
    rules=(*numeric.RULES, *numbers.RULES, *dates.RULES, *clocks.RULES, *points.RULES, *spans.RULES),
    vetoes=(*numeric.VETOES, *vetoes.VETOES),
    inner_atoms=": / . · + 、 儿 %",
    trigger="|".join(
        (
            f"[{_TRIGGERS}]",
            "[0-9](?:[-/.:](?=[0-9 qh])|[a-z])(?![0-9]*[%万亿])|[0-9]{4}(?![0-9.]*[%万亿多余元人个])",
            "[0-9一二两三四五六七八九十半几]分|[六七八九十一二三四]五|[0-9]·|一九|二[零○]",
            *words.TRIGGERS,
            *holidays.TRIGGERS,
        )
    ),
    tense=cues.TENSE,
    list_gap=" ?(?:[、,/和与及或跟]|或者|或是|以及|还是|还有)? ?",
    member="(?!)",
    spaced=False,
    doubts=DOUBTS,
    in_list="月(?:[0-9一二三四五六七八九十]{1,3}[日号]?[、,和或及与]){1,6}",
    keys=f"{_TRIGGERS}0123456789分五九零○一{words.KEYS}{holidays.KEYS}",
    after_comma="0123456789零一二两三四五六七八九十每天隔逢周星礼从自工上中下早晚傍凌夜清深半午正白差",
    boundaries=Boundaries,
    events=cues.EVENTS,
    evening="晚[饭餐宴会]|[夜宵]{2}|睡觉",
    timetable="(?:营业|开放|工作|办公|门诊|服务|开馆|上班|受理)时间[^。]*$",
    row_gap=r"(?:[\s,;:/、|()]|和|及|休息|闭馆|营业|开放)*",
)

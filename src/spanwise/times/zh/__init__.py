"""The Chinese grammar. It is written in simplified characters, to which every text is folded."""

from spanwise.times import numeric
from spanwise.times.language import Language
from spanwise.times.zh import clocks, dates, holidays, numbers, points, spans, vetoes, words

LANGUAGE = Language(
    words=(numeric.WORDS, words.WORDS, holidays.WORDS),
    patterns=(*numeric.PATTERNS, *numbers.PATTERNS, *words.PATTERNS),
    rules=(*numeric.RULES, *numbers.RULES, *dates.RULES, *clocks.RULES, *points.RULES, *spans.RULES),
    vetoes=(*numeric.VETOES, *vetoes.VETOES),
    inner_atoms=": / . · + 、",
    trigger="|".join(
        (
            "[年月日天周点时秒号季旬晚午晨早夜宵纪期拜夕节今现昨载钟初廿春夏秋冬每]|[0-9][-/.:a-z]|[0-9]{4}",
            "[0-9一二两三四五六七八九十半几]分|[七八九十一二三四]五",
            *words.TRIGGERS,
            *holidays.TRIGGERS,
        )
    ),
    tense=(
        "(?P<past>已于|曾|截至|刚刚?|(?P<weak>已经?|(?<![为除])了(?!解))"
        r"|[去来到看吃玩见]过(?![年节来去])|(?<![但可于就])是(?=[0-9一二三四五六七八九十]+月\w{1,8}的(?!\w)))"
        "|将(?![军领士近])|计划[于在]|打算|准备[于在]|拟[于在]|定于|预计(?=[于在0-9一二三四五六七八九十周])|提醒|记得|要不要|吧"
        r"|(?P<plan>(?<![主重只纪摘概必])要(?!求)|会(?=[下有来去到不])|(?<![会意看听遇碰可])见(?!\w)|有空"
        "|能不能|[改推挪]到|预[约订]|帮我[订定约])"
    ),
    list_gap=" ?(?:[、,/和与及或跟]|或者|或是|以及|还是|还有)? ?",
    member="(?!)",
    spaced=False,
)

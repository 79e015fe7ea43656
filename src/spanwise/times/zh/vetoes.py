"""The kinds of Chinese phrase that look like a time and are not one, though they are whole words.

Those inside other words are left to `boundaries.py`, and bare numbers to `doubts.py`.
"""

from spanwise.grammar.notation import Veto

N = "[0-9零○一二两三四五六七八九十廿卅]+"
# Matches before a phrase that is the whole text, as in the date field of a form.
_ALONE = r"^\s*(?=\w\w\s*$)"
# What is counted, where a bare number at the end of a phrase turns out to belong to the next word.
MEASURES = (
    "[兆个位名人次块万亿千百多余件条张只台辆家所种项份岁米吨斤克倍成折度层楼级届期场批起例款套本部片篇"
    "页章节路线院班队组户间座架艘门道颗升寸码厘里号]"
    "|元(?![宵旦])|公[里斤顷]|美元|欧元|英[镑里寸]|平[方米]"
)

VETOES = [
    # Numbers.
    Veto(
        "number that counts something else",
        f".*(?:[月份点时至到~-]|[0-9][-./]){N}|[0-9]{{4}}",
        after=f" ?(?:{MEASURES}|[年月天周秒几]|小时|分钟|:[0-9]{{2}}|[-~][0-9]+ ?[℃%°度])",
        unless_before="(?=[0-9]{4}[-/][0-9]{1,2}[-/]|.{0,20}:[0-9]{2}(?!\\w*$))",
        unless_after="(?<=[0-9]{4})[届款级]|起(?![0-9])|起?[床飞]|上[班线]|本[公人店院]|期[间末]|成[立交]",
    ),
    Veto("ordinal or fraction", f"{N}.*", before="第|分之|[0-9]", unless_before="[周期拜][1-7]"),
    Veto("decimal in numerals", f"{N}点", after="[零一二三四五六七八九](?![起定直般共下会点])"),
    Veto("part of a larger number", "[千百万].*", before="[0-9多余]"),
    Veto("decimal, not a length", r"[0-9]+\.[0-9]{2}年|[0-9]+点", before="[0-9]·", after="(?<=\\...年)"),
    Veto(
        "ratio or score",
        "[0-9]{1,2} ?: ?[0-9]{2}",
        before="(?:比分|比例|比率|比|以|总分)[是为: ]*",
        after=" ?(?:的?比[例分]|[战大完险力不]?[胜负敌]|击败|领先|落后|的?屏|宽屏)",
    ),
    Veto("line, building or size", f".*(?<![月0-9]){N}号", after="[线楼房馆厅院床位桌码色]|门(?![店诊票])"),
    Veto(
        "count after a week",
        ".*(?:周|星期|礼拜)[一二三四五六1-7]",
        after=r"[次遍趟天0-9]|节(?![目日])|回(?!\w)|小时|个(?!人)|[十百千万][多余人名个元块]",
        unless_after="[0-9]{1,2}[点时:]|天气",
    ),
    Veto("rate, not the length of a range", ".+(?:起|开始).+", after=f"{N}[次回遍片粒]"),
    # Words of time in another sense.
    Veto("an event starts", "(?![从自]).+开始", unless_after=","),
    Veto("come, not since", ".+[^以未将近]来", after="[了过到看]"),
    Veto("一起 means together", ".*周一起?", after="起?(?<=起)[去吃玩看走来聚喝]"),
    Veto("many, not more than", ".+多|.+天半", after=MEASURES),
    Veto("rank, not before", "(?![目当此]前$).+前", after=f"{N}[名位强]"),
    Veto(
        "early or late, not a part of the day",
        ".*(?:[日天号二三四五六末节]|[周期拜]一)[早晚]",
        after="[点就已到了些起睡]|一[点些]|[0-9]+[早晚]",
    ),
    Veto("nights, not evening", f"{N}晚", after="[上点0-9一二三四五六七八九十]", before="[早朝]"),
    Veto(
        "above, below or after something",
        "[上下后][0-9二两三四五六七八九十].*",
        unless_before=r"^|[^\w]|[在的是于]",
    ),
    Veto(
        "time spent at work or in class",
        "上.+",
        after="的?[班课学](?![级生期校习程])",
        unless_before=f"(?!上{N})",
    ),
    Veto("after a verb, not after waiting", "过[^去].*", before="[用住去来看做干有学待呆吃玩开到见不]"),
    Veto("现 without a verb", "现", unless_after="已|任|为|年|正|将|[有居辖](?!的)"),
    Veto(
        "过去 is a verb",
        "过去",
        before="[走跑开飞送拿带传发寄赶转打搬过不了得就要再才能以会想先都已经快没接车路行将点天年月周时钟]",
        after="[了吧吗啊看玩找拿]|就[是到]",
    ),
    Veto("最近 means nearest", "最近", before="离.{0,10}|距.{0,10}", after="的(?:地铁|车站|酒店|一?[家个])"),
    Veto("以前 follows its object", "以前", before="[0-9]"),
    Veto(
        "四周 means all around",
        "四周",
        unless_before="[了用满第]|持续|为期|连续",
        unless_after="的?时间|[内后前]",
    ),
    Veto("this or that one", "一.*", before="[这那哪每同]", unless_before="[周期拜][一二三四五六]"),
    Veto("是 is a verb", "是[日夜].*", before=r"\w"),
    Veto("first days of a holiday", "[前后].+[天日]", before="假期|长假|开业|上映"),
    # Names and idioms.
    Veto(
        "school year",
        "初[一二三四].{0,2}",
        unless_before="月|(?<![今去明])年|初[一二三四五六][、到至和]",
        unless_after="[、到至和]?(?:十五|初[五六七八九十])|拜|回娘家|那天|早上|晚上",
    ),
    Veto("school year, after a year", ".+年初", after=r"[一二三](?:$|[^\w]|学生|的|了)"),
    Veto("count or age, not a lunar day", f".*(?:初{N}|年三十)", after=MEASURES, unless_after="[起本期]"),
    Veto(
        "number, not a holiday",
        "[五六十]一(?:期间)?",
        before="[第0-9一二三四五六七八九十百千周期拜]",
        after=f"{MEASURES}|[五点时月日年天大中]",
    ),
    Veto(
        "十一 without a sign of the holiday",
        "十一",
        unless_before=f"[今去明]年|[在过趁]|{_ALONE}",
        unless_after='[放去回出要前后”"」]',
    ),
    Veto(
        "five-year plan needs its noun",
        "十?[一二三四五六七八九十]五",
        unless_after='[”"」]? ?(?:期间|时期|计划|规划|末|以来)',
        unless_before='[“"「](?=[六七八九十][一二三四五]?五[”"」])',
    ),
    Veto(
        "weather or a name, not a time",
        "雨水|[大小]雪|小满|黎明",
        unless_before=f"年的?|[今明昨]天是|[过到]了|节气.{{0,9}}|{_ALONE}",
        unless_after="节气|时[节分]|那天|当天|将至|是[哪几什]|(?<=明)[前时]",
    ),
    Veto(
        "festival that is also a word",
        "清明|元宵|小年|重阳",
        before="政治|吏治|神志|[吃煮包买]",
        after="上河|馅",
    ),
    Veto(
        "time in a name",
        "圣诞|腊八|五一|六一|国庆|中秋|端午|[今每明]日|[0-9]天|.{0,2}月",
        after="[树帽粥蒜路街村岛]|老人|广场|头条|经济新闻|邮报|电讯|优鲜|连锁|酒店|革命|战争",
    ),
    Veto(
        "idiom",
        "一[天日年]|[三两]天|[十千万百]年|半天|一周|一秒|[一三千万]载|同日|十月|当时",
        after="到晚|[两三]头|打鱼|晒网|三餐|千里|四季|之计|不如|好合|大计|一度|既往|到头|难逢|之功|(?<=一天)天|磨一剑|树木|而语|怀胎",
        before="[有总终哪某]|[日年]复|有朝|年如|千秋|新的|绕场|旋转|怀胎|正(?=当时)",
        unless_before="[还只仅就已经足没]有|有(?=一周|半天|[三两]天|十年)",
    ),
    Veto("ages, as an epithet", "[百千万]年", unless_before="[近上数逾了]|历经|跨越"),
    Veto("title of a work", "[^0-9○零]+(?<!五)", before="《[^《》]{0,20}(?=[^《》]{1,30}》)"),
]

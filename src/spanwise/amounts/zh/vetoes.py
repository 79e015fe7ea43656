"""The numerals of Chinese text that are no amounts: words, dates, names and labels."""

from spanwise.amounts.zh.rules import NUMERALS
from spanwise.grammar.notation import Veto

HAN = "[㐀-鿿]"
_N = f"[{NUMERALS}]"
_ONE = "[一二两三四五六七八九十]"
# What may stand between a number and its unit of time: 40多天, 两到三周, 1、2月.
_ON = f"(?:[-~到至、或][{NUMERALS}0-9]{{1,4}})?[多余来几]? ?"
_NUMBER = f"[{NUMERALS}0-9].*"
# Classifiers. A number that stands before one counts something.
COUNTERS = (
    "个人名位家户只条项件台辆架艘座所处场次例起种类份张本册"
    "篇部套批组支枚颗粒株棵头匹双对副把瓶杯箱包袋盒罐碗盘片块"
    "根间栋幢层扇盏门节款笔宗股票倍岁页字句首幅封趟班列轮遍顿道段站床桌席卷集届队伙群堆串滴针剂胎居手"
)
# Before these, 一 is more often "a" than "one".
ARTICLES = (
    "个种些位场项条批份次家类部道段轮片支座所处名起手站把头"
    "面门群堆首幅句本张节届队伙副列股笔组套层字票卷集班席针"
)
TIME = (
    "年(?![薪终金费])|周年|个?多?(?:月(?![薪供租])|星期|礼拜|小时|钟头|季度|世纪|(?:工作|交易|自然"
    "|日历)日|昼夜)|个半(?:月|小时|钟)"
    "|日(?![元圆币活])|天|周(?!岁)"
    "|时|分钟|分[0-9一二三四五六七八九十]+秒|[毫微]?秒|刻|点[钟半整]|晚|夜|财年|学年|赛季"
)
# Words after which a number with no classifier is a value, and not part of a name.
_VALUE_CUE = (
    "[龄为是达至到了有约共计于近超逾过仅剩欠付花卖要给加减乘除以价费"
    "量数额率值分比重高长宽深租薪款资涨跌增降收报赚亏省满送才就只和或]"
    "|血压|血糖|体温|余额|面积|预算|库存|成本|利润|[单总均]价"
)
EVENT = "全国|人大|政协|中央|中纪委|党|[省市县区]委|常委|会议|全会|[一二三四五六七八九十]+(?:中|次)|代表大会"

_LONE_POWER = Veto(
    "power of ten as a word: 百姓, 千万不要, 单位：万元",
    "[百千万亿佰仟][百千万亿]*(?![百千万亿余多]| *分 *[之百]|[一二三四五六七八九]).*",
    unless_before="(?:上|近|超|逾|过|约|破|达|至|到|足|于|[赚亏罚奖值花]|年薪|月薪)了?",
)

# For any amount.
ALWAYS = [
    Veto(
        "vague number: 几十万, 数百",
        "[十百千万亿].*",
        before="几|(?<![人总次户天件岁分点指基系])数|好些|成千上",
    ),
    _LONE_POWER,
    Veto(
        "formal numeral in a word: 大陆, 队伍, 零件",
        f"[零○陆伍肆拾](?:两|(?![{NUMERALS}元圆角点下]).*)",
        before=HAN,
        after=HAN,
    ),
    Veto("负 that ends a word", "负.*", before="[减肩担抱欺辜胜背自税不0-9]"),
]

# For an amount with a unit, and for an ordinal. These phrases, and those of COUNTED, treat 1 to 9 alike.
WITH_UNIT = [
    Veto("ordinal in a word or a date", "第.*", after=f"{TIME}|时间|产业|人称|世界"),
    Veto("number of a clause", r"第.*[./].*"),
    Veto("第三方", "第[一三]", after="方|人|者|手|线|书记|财经|副"),
    Veto("ordinal in a name", "第.*", after="(?:人民|附属|中心)?医院|.{0,2}银行|中学|小学|大街|次世界大战"),
    Veto(
        "元 in a word",
        f"{_ONE}[元圆]",
        after="[一二三]次|[论化锂桥里区组素旦]|结构|材料|催化|对立|方程|函数|复始|电池|正极|股份|食品",
    ),
    Veto(
        "块 that counts things",
        "[^元]*块",
        after="[金银铜奖]牌|[砖石地屏板布肉糖饼田表玻蛋钢木电芯硬显面巧腹区牌]",
    ),
    Veto("一块 as together, or as a piece", "一块", before=HAN, after=HAN),
    Veto("small count of 块", f"(?:{_ONE}|[1-9])块", after=f"(?![的了吧啊呢吗就都一左多买包每和钱]){HAN}"),
    Veto(
        "角 and 毛 in words",
        f"{_ONE}[角毛]|三角一|一分钱|.*[角毛][0-9]{{2,}}",
        before="长|珠|金|.{0}(?=[一三四五六八]角|一分|[一三]毛)",
        after="党",
    ),
    Veto(
        "成 that starts a word",
        ".*成",
        after="[不员立为功本果就长熟绩品交都像色群]|新(?![增能车])",
        unless_before="[近超逾约过占]",
    ),
    Veto(
        "折 that starts a word",
        ".*折",
        after="[叠腾磨射算合旧不起]",
        unless_before="[打至享低]|[0-9.](?=[0-9])|(?=[0-9五六七八九]+折起)",
    ),
    Veto(
        "a fold, or a twist in a story",
        "对折|三折",
        unless_before=r"[打至享]|^\s*(?=..\s*$)|(?<!一波)(?=三折)",
    ),
    Veto("度 as times, or in a word", f"{_ONE}度", unless_before="[温下氏到至高低升降调约了]|^(?=..$)"),
    Veto(
        "unit that starts a word",
        f"{_NUMBER}(?:平|升|克|伏|码|帕|瓦|里|两|丈|寸|尺|坪)",
        after="[台安均等衡稳级学服头程面边夫]",
    ),
    Veto(
        "unit in a word",
        f"{_N}{{1,2}}(?:平|升|伏|码|帕|瓦|里|丈|寸|坪)|[一三]两|[一三]尺|. 平",
        after=HAN,
        before=HAN,
    ),
    Veto(
        "rest that counts something else",
        f".*[块米度尺成毛](?:{_N}+|[0-9]+)",
        after=f"(?!包邮)[{COUNTERS}斤年月日天]|小时|分钟",
    ),
    Veto("整 or 正 that starts a word", ".*[整正]", after="[在式常是好确体个改理合治顿]"),
    Veto("半 that starts a word", ".*.半", after="[径导年天个小]"),
    Veto("currency with a year", f"{HAN}.*[0-9{NUMERALS}]", after=f"{TIME}|%"),
    Veto("currency before a numeral that is a word", f"(?:{HAN}*[币元镑金布]){_ONE}", after=HAN),
    Veto("exchange rate or denomination", f"{HAN}*[元镑布][0-9{NUMERALS}].*", before=f"[0-9{NUMERALS}]"),
]

# For a number before a classifier.
COUNTED = [
    Veto("date or duration", _NUMBER, after=f"{_ON}(?:{TIME})"),
    Veto(
        "一 as an article",
        "一",
        after=f"[{ARTICLES}块人扇封款顿].|对[一多]|.一",
        unless_before="[仅只]有?|[共各]|:",
    ),
    Veto("一 after a determiner", "一", before="[这那每同哪任另某上下前后唯统单逐之万不合归专]"),
    Veto(
        "numeral in a word",
        _ONE,
        after=(
            "手|股|字|头六|本正|位一体|个(?:代表|一百年|维护|确立|意识|自信|全面|务必|结合|凡是)|个健康"
            "|位数|项规定|门峡|家[村庄屯]|人行|部委|居"
        ),
    ),
    Veto(
        "idiom with two numerals: 五花八门, 说三道四",
        _ONE,
        before=f"[一二三四五六七八九千万百](?![{COUNTERS}{NUMERALS}到至或和比加减乘斤米元年月周天是]){HAN}",
        after=f"[道头番场对本部门手把][二三四五六八九](?![{COUNTERS}{NUMERALS}])",
    ),
    Veto("numeral after a weekday, a month or a grade", _ONE, before="周|星期|礼拜|[初高大老]"),
    Veto("numbered meeting", _NUMBER, after=f"[届次](?:{EVENT})"),
    Veto(
        "number of a building or a floor",
        "[0-9]+",
        after="[栋幢座层组]",
        before=None,
        unless_before=_VALUE_CUE + "|建|地上|地下|[,;、]",
    ),
    Veto("part of an address", f"{_ONE}|[0-9]{{1,2}}", before="[路街道村栋]", unless_after="(?![段组门])"),
    Veto("year of a class or a model", "[0-9]{4}", after="(?<=19..|20..)[届款]"),
    Veto(
        "number in a name",
        _NUMBER,
        before="[a-z第歼]|[a-z歼运]-|[0-9][:/]",
        unless_before="[0-9] ?[a-z]{1,3}",
    ),
    Veto(
        "classifier that starts a word",
        _NUMBER,
        after=(
            "部队|部门|所以|本[公合协]|对[于外]|项目|节[气日目]|周|条例|台[风湾]|股[份东]|站台|起[飞步]"
            "|人民|位于|处[理于]|把[握]|手机|集团|次[日]|首[页发]|双[方]|包[括邮]|支[付持]|场[景]|套餐"
        ),
    ),
    Veto("range of numerals as a word: 三五成群", f"{_ONE}{{2}}", before="[十周期]"),
]

# For a number with neither.
BARE = [
    Veto(
        "lone numeral",
        f"{_N}",
        before=HAN,
        after=f" ?{HAN}|[、.)]",
        unless_before=f"(?:是|为|等于|加|减|乘以|除以)(?={_ONE}(?:[^㐀-鿿]|$|[而这加减乘除和]))",
    ),
    Veto("formal numeral or zero alone", "[零○壹贰叁肆伍陆柒捌玖拾廿卅]", before=r"\S", after=r"\S"),
    Veto("date or duration", f"[-负]?{_NUMBER}", after=f"{_ON}(?:{TIME}|载|号|级)"),
    Veto(
        "part of a date or a time",
        _NUMBER,
        before="[0-9]比|(?:[0-9一二三四五六七八九十正腊本上下][月点时]|[0-9]:|星期|礼拜|农历|公元前?) ?",
    ),
    Veto("hour", f"(?:[01]?[0-9]|2[0-4]|{_N}{{1,3}})(?:[-~到至].{{1,3}})?", after="点"),
    Veto("clock time", f"{_N}+点{_N}+", before="[午晚早晨夜天]上?", after="分"),
    Veto(
        "label",
        _NUMBER,
        after=(
            " ?(?:号|#|楼|室|弄|单元|路|街|巷|期|级|线|版|代|型|系|式|届|班|区|院|中|环|星|寸|强|后|大"
            f"|国集团|节气|省道|国道|指数|分队|运|四五|{_N})"
        ),
    ),
    Veto(
        "plan or festival: 十四五, 双十一, 五一",
        f"{_ONE}{{2,4}}",
        before='["“「双]',
        after='["”」]|规划|期间|时期|假期|黄金周|长假|节',
    ),
    Veto(
        "two numerals with no classifier",
        f"十?{_ONE}{{2}}(?<!十)(?<!十.)|十{_ONE}{{2}}",
        before=HAN,
        after=HAN,
    ),
    Veto(
        "numerals in a word or a name",
        f"{_N}{{2,3}}",
        before=HAN,
        after=HAN,
        unless_after="(?<=[二三四五六七八九]十|十[一二三四五六七八九])分(?![钟之])",
        unless_before=(
            f"(?:{_VALUE_CUE})(?!{_N}++{HAN})|(?={_ONE}[十百千]?[百千万亿](?!{_ONE}))(?![一三四八九]百"
            f"|一千|[三九]千|十万[火八])|(?={_ONE}[百千万]{_ONE})"
        ),
    ),
    Veto("a short form of a power", f"[百千]{_ONE}.*", before=r"\S", after=r"\S"),
    Veto(
        "digits in a name: 小米14, 歼-20",
        "-?[0-9]+",
        before=f"{HAN}[ -]?",
        unless_before=f"(?:{_VALUE_CUE}) ?",
        unless_after="[分点多余死伤胜负省国市县村校所]|左右|以[上下内]",
    ),
    Veto(
        "digits that start a name: 12306网站",
        "[0-9]+",
        after=HAN,
        unless_before=f"(?:{_VALUE_CUE})(?<![有和或]):? ?",
        unless_after="[分点多余死伤胜负省国市县村校所的就了]|左右|以[上下内]",
    ),
    Veto(
        "label before a number",
        "[0-9.]+",
        before=(
            "(?:号码?|[编代密证]码|电话|手机|热线|传真|邮编|尾号|版本|拨打|致电|分机|[图表章附]|附件"
            "|房间)[是为:]? ?"
        ),
    ),
    Veto("多 or 来 that starts a word", ".*[多来几余]", after="[自到源少么年月天图]|[样元种]化"),
    Veto(
        "打 as a verb",
        ".*打",
        after="[开电击算折工包架卡扮印听游字造破过不就]",
        before=f"{HAN}(?<![买了要来送有共])",
    ),
    Veto("半 of a time", "一半", after="[天年]"),
]

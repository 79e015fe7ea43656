"""The kinds of Chinese phrase that look like a time and are not one."""

from spanwise.grammar.notation import Veto

_N = "[0-9零○一二两三四五六七八九十]+"
# Matches before a phrase that is the whole text, as in the date field of a form.
_ALONE = r"^\s*(?=(?:[-./·0-9]+|\w\w)\s*$)"
_CLAUSE_END = r"$|[^\w]"
# What is counted, where a bare number at the end of a phrase turns out to belong to the next word.
_MEASURES = (
    "[兆个位名人次块万亿千百多余件条张只台辆家所种项份岁米吨斤克倍成折度层楼级届期场批起例款套本部片篇"
    "页章节路线院班队组户间座架艘门道颗升寸码厘里号]"
    "|元(?![宵旦])|公[里斤顷]|美元|欧元|英[镑里寸]|平[方米]"
)
_CLOCK_CUE = "[到在于至从是约等]|已经|都|快|才|现在|每天|大概|差不多"
# What people do at an hour or on a day. Such a verb shows that the number before it is a time.
_AT_AN_HOUR = (
    "见|到|开[会始门饭车考抢]|出[发门]|集合|[上下][课班]|起[床飞]|准时|吃[饭药]|睡|午休|面试|碰面|发车|截止"
    "|结束|过[来去]|来[接找]|[叫接喊]我|提醒"
)
_SCHEDULED = "的(?:课|会|航班|飞机|[火动班]?车|高铁|票|闹钟|场)"
_ON_A_DAY = (
    "放假|假期|长假|活动|晚会|大促|当天|那天|截止|出[发差]|入住|退房|开[学业始会课考幕]|上[线映班课]|[提]?交"
    "|报[名到]|结婚|搬家|考试|面试|[发到收]货|下的?单|回[来家去国]"
)

VETOES = [
    # Numbers.
    Veto(
        "number that counts something else",
        f".*(?:[月份点时至到~-]|[0-9][-./]){_N}",
        after=f" ?(?:{_MEASURES}|[年月天周]|小时|分钟|:[0-9]{{2}}|几|[-~][0-9]+ ?[℃%°度])",
    ),
    Veto("ordinal or fraction", f"(?:廿|{_N}).*", before="第|分之|[0-9]", unless_before="[周期拜][1-7]"),
    Veto("bare number", "[0-9]{4}", unless_after=r"(?:上半|下半|赛季|财年|学年|届)", unless_before=_ALONE),
    Veto(
        "bare span of numbers",
        "[0-9]{4} ?[-~] ?[0-9]{2,4}",
        after=f" ?(?:{_MEASURES})",
        before="[价费约话]|[价费话]:",
    ),
    Veto(
        "fraction",
        "[0-9]{1,2}/[0-9]{1,2}",
        unless_before=f"(?:日期|时间|[于到至从自])[: ]?|{_ALONE}",
        unless_after=f" ?(?:[到至(]|[之以]?[前后]|{_ON_A_DAY})",
    ),
    Veto(
        "decimal or pair of numbers",
        "[从自]?[0-9]{1,2}[-.·][0-9]{1,2}(?: ?[^0-9]{1,3} ?[0-9]{1,2}[-.·][0-9]{1,2})?",
        unless_before=(
            rf"(?:日期|时间)[: ]*(?=[01][0-9]-)|(?:日期|时间:)[是为: ]*(?=[0-9]+\.)"
            f"|(?=.{{0,2}}·|0.-)(?:{_ALONE})"
        ),
        unless_after=rf"(?:(?<=[.·].)|(?<=[.·]..)) ?(?:{_ON_A_DAY})|(?<=\.[12].)(?:买的|搞活动)",
    ),
    Veto("release, not a date", r"[0-9]{1,2}\.[0-9]{1,2}", before="(?:版本?|系统|安卓|鸿蒙|评分|[a-z]) ?"),
    Veto(
        "version or score",
        r"[0-9]{1,2}[-.][0-9]{1,2}[-.][0-9]{2}|[0-9]{4}\.[0-9]{1,2}",
        before="版本号?[: ]?|升级到|更新到",
        after=f"版| ?(?:{_MEASURES})",
    ),
    Veto("telephone or serial number", "[0-9]{8}", before="(?:电话|号码|[单编账卡工]号|qq|群)[是为: ]*|-"),
    Veto(
        "ratio or score",
        "[0-9]{1,2} ?: ?[0-9]{2}",
        before="(?:比分|比例|比率|比|以|总分)[是为: ]*",
        after=" ?(?:的?比[例分]|[战大完险力不]?[胜负敌]|击败|领先|落后|的?屏|宽屏)",
    ),
    Veto(
        "numbered thing",
        f"{_N}号|[^月]*[到至~-]{_N}号",
        unless_before=f"[月在于到至从是我你他她们]|号[、,和或]|{_N}号.{{0,8}}",
        unless_after=(
            f"{_CLAUSE_END}|[的就才再都也还是去来回到出开发下收买订定入住那这有要放上交见前后左号和或]"
            f"|[已又便送寄退签付]|申请|营业|{_ON_A_DAY}"
        ),
    ),
    Veto(
        "line, building or size",
        f".*(?<![月]){_N}号|{_N}号",
        after="[线楼房门馆厅院床位桌机车船球码色字文令店口洞井池仓库]|[公电通航风选队种候病卫飞台汽柴]",
        before="[路街道巷弄村里区楼室院厦第]|胡同|神舟|天宫|嫦娥|长征|风云|北斗|台风|[穿买小大甲乙]|[小大]了",
    ),
    # Clock times.
    Veto(
        "a little",
        "[一二]点(?:多|整|正|左右|[之以]?[前后]|起|开始)?|一时.{0,2}|[一二两三]点一[^刻十].*|[早晚][一两]点",
        unless_before="已经|现在|大概|凌晨|[改推挪]到|[定约]在",
        unless_after=rf"钟|(?:(?<!\w..)|(?<=们..))(?<=点)(?:{_AT_AN_HOUR}|{_SCHEDULED})",
    ),
    Veto(
        "two points",
        "两点(?:多|正)?",
        unless_before="已经|现在|大概|凌晨|[改推挪等]到|[定约]在?|每天|[快都]",
        unless_after=f"钟|{_AT_AN_HOUR}|{_SCHEDULED}|[就才](?:[起睡走回]|开始)",
    ),
    Veto(
        "point, not o'clock",
        f"{_N}点(?:多|正|整)?|{_N}[到至~-]{_N}点",
        before="[这那第几哪了]|以下|如下|以上|下面|上述|[涨跌报收升降]|提出|有|做到|注意",
        after=(
            "[0-9一二三四五六七八九零点儿赞击评]|建议|意见|要求|希望|原因|看法|主张|共识|不足|不好|问题"
            "|好处|内容|体会|理由|经验|伤害|说明|需要|值得|是|:"
        ),
        unless_before="到了",
        unless_after=f"{_SCHEDULED}|(?<=[0-9]点)(?:是|需要|吧)|结束|集合|出发|[上下][课班]|开会",
    ),
    Veto(
        "decimal in numerals",
        f"{_N}点[零一二三四五六七八九]{{2}}",
        unless_before=f"{_CLOCK_CUE}|^",
        after=f"{_MEASURES}|%|秒",
    ),
    Veto("时 in a longer word", f".*{_N}时", after="[间代期尚候速辰刻段]"),
    Veto(
        "时 after a count",
        "[一二两三四五六七八九十]时|[0-9]时",
        unless_before="[到在于至从日]",
        unless_after="[到至起]",
    ),
    Veto("分 in a longer word", f".*点{_N}分", after="[之钱析]"),
    # Words that overlap the start of a phrase.
    Veto(
        "前 ends another word",
        "前.*",
        before="[目之以提此空眼面当从日生事超向靠往先跟售战赛会节婚产门台眼]",
        unless_before="[从跟](?=前[天年])",
    ),
    Veto("后 ends another word", "后.*", before="[以之然最随此今前落先往背售战赛会节婚产饭午皇王0-9]"),
    Veto(
        "明 ends another word",
        "明.*",
        before="[说证表声文发聪透光黎清昆标注写指查探]",
        unless_before="[说发写查](?=明[天晚早年](?![气然龄]))",
    ),
    Veto(
        "上 or 下 ends another word",
        "[上下](?![午旬]|半[年夜]).*",
        before="[以晚早马加网线路身手楼天地之向史场际本面实界台会海剩留余私眼底拿创写]",
        unless_before="[今明昨后前每那当]天|开会|一下|[可所]以|参加|改天|会(?=下)",
    ),
    Veto(
        "今, 本 or 来 ends another word",
        "今[^天年晚早日].*|本.*|来年.*",
        before="[如至当迄现古日成基资根版课书剧样文带未以原近出起下]",
        unless_before="完成|[提推列]出|[可所]以|一下",
    ),
    Veto("去 ends another word", "去.*", before="(?<![超不高])过|[失除]", unless_after="[的,]"),
    Veto("过 ends another word, before 去年", "过去", before="[超不高]", after="年"),
    Veto(
        "当, 同, 次 or 该 ends another word",
        "[当同次该].*",
        before=(
            "[相应担适正充不每](?=[当该])|[相共合不认赞陪一](?=同)|[一每多首再这那本此两三几上下0-9](?=次)"
        ),
    ),
    Veto(
        "过 ends another word",
        "过[^去].*",
        before="[不超经通度渡难错走用住去来看做干有学过待呆吃玩没开放路太察获到见]",
    ),
    Veto("将 ends another word", "将来", before="[即行必终]"),
    Veto(
        "以 or 往 ends another word",
        "以[前往]|往[日年]",
        before="(?:[所可得难足]|长此)(?=以)|[交来前](?=往)",
        unless_before="[原本看想后]来|[以之从]前",
    ),
    Veto(
        "目, 如 or 此 ends another word",
        "目前|如今|此[刻前]",
        before="[项节题科栏](?=目)|[比例假譬](?=如)|[如彼](?=此)",
        unless_before="[相对]比",
    ),
    Veto("是 is a verb", "是[日夜].*", before=r"\w"),
    Veto("近 ends another word", "近.*", before="[附靠接将临邻贴亲远逼就]"),
    Veto(
        "多 or 数 ends another word",
        "[多数].*",
        before="[最至大更许众好很太差不过人次指参分岁天年有]",
        unless_before="[已经]有",
    ),
    Veto("年 ends the name of a year", "年(?:三十|初).*", before="[今去明前后当次同那]"),
    Veto("count after the start of a year", f"年初{_N}|年三十", after=_MEASURES),
    Veto("年 or 月 ends another word", "[年月].*", before="[青少童老中成晚岁]"),
    Veto(
        "一 ends another word",
        "一.*",
        before="[统唯万同这那哪每之周]|(?<![下订买接])单|星期|礼拜",
        unless_before="[周期拜][一二三四五六]",
    ),
    Veto("周 ends another word", "周.*", before="[四圆]"),
    Veto(
        "天 or 日 ends another word",
        "天天.*|日[前后间].*",
        before="[今明昨后前每整那当生节假末昔往抗中对赴访驻0-9]",
    ),
    Veto("早 or 晚 ends another word", "[早晚][^上晨间].*", before="[最很太较提迟]"),
    Veto(
        "时, 当 or 现 ends another word",
        "现[在今时].*|时下|当[前下时初今]",
        before="(?:[出发体表呈展显涌兑再浮重凸]|(?<![其确])实)(?=现)|[同及随临](?=时)",
    ),
    Veto("现 in a longer word", "现", unless_after="已|任|为|年|正|将|[有居](?![的])"),
    Veto("现 ends another word", "现", before="[出发体表实呈展显涌兑再浮重提变套付折贴闪惊初隐凸]"),
    # Words that overlap the end of a phrase.
    Veto(
        "年 starts another word",
        ".*年",
        after="级|轻|龄|糕|薪|代(?![表理])|纪(?![念录])",
        unless_before="(?=[0-9]{4}年|[今去明]年)",
    ),
    Veto(
        "月 starts another word",
        ".*月",
        after="[饼亮球光租薪嫂]",
        unless_after="薪水|租金|球[赛队员]|光临|亮相",
    ),
    Veto(
        "日 starts another word",
        "(?!.*月).*日",
        after="本(?![报台来周月]|人(?:请|将|已|因))|元|语|游|志|记(?!者)|用品|常|程|期|历|剧|系|(?<=[多数几]日)子",
    ),
    Veto(
        "天 starts another word",
        "(?:[前后当那这头]|[0-9]|几).*天|星期天|周天|礼拜天|[一白]天",
        after="[津然空堂使鹅线猫](?![就再贴]|(?<=空)[出闲吗着]|(?<=然)后|(?<=使)用|(?<=线)[上下])|安门",
        unless_before="[了住用]",
    ),
    Veto(
        "周 starts another word",
        ".*周",
        after="[岁年边围期到刊报薪]",
        unless_after="(?<=[上下本这每]周)(?:到|年会|期[末中]|报[告名到道])",
    ),
    Veto("下 ends 一下", "下.*", before="[看查问等说写改算排理]一"),
    Veto("holiday across a weekday", "[五六]一.*", before="周|星期|礼拜"),
    Veto("一起 means together", ".*周一起?", after="起?(?<=起)[去吃玩看走来聚喝]"),
    Veto(
        "一 starts another word",
        ".*(?:周|星期|礼拜|月)一",
        after=r"[次遍趟般些样共切]|定(?![稿])|回(?!\w)|直(?![播飞接])|[个天](?!人)|起(?<=每周一起)",
        unless_before="(?<![每一两三])(?=[周星礼])",
    ),
    Veto(
        "count after a week",
        ".*(?:周|星期|礼拜)[二三四五六1-7]",
        after=r"[次遍趟天0-9]|节(?![目日])|回(?!\w)|小时|[十百千万][多余人名个元块]",
        unless_after="[0-9]{1,2}[点时:]|天气",
    ),
    Veto(
        "前 starts another word",
        "(?![目当此]前$).+前",
        after="[进景途线列沿台面方锋所行辈任夫妻]|往(?![返下])|来(?![电信函得])|提(?![交供出醒报取货])|[0-9一二三四五六七八九十两]+[名位强]",
    ),
    Veto(
        "后 starts another word",
        ".+后",
        after="[勤果悔台续备代卫门方期]",
        unless_after="台[风湾北]|方[可能案便]|期[末中]|代[表理]",
    ),
    Veto("起 or 开始 is a verb", ".+起", after="[床飞来诉草步火源点义身得的不]"),
    Veto("rate, not the length of a range", ".+(?:起|开始).+", after=f"{_N}[次回遍片粒]"),
    Veto(
        "晚 starts another word",
        f"{_N}晚",
        after="[上点餐饭会报安间辈0-9一二三四五六七八九十]",
        before="[早朝]",
    ),
    Veto("an event starts", "(?![从自]).+开始", unless_after="[,]"),
    Veto(
        "内, 中 or 里 starts another word",
        ".+[内中里间](?<!段时间)",
        after="[文容部地蒙陆存衣外心国央华方共美日俄欧小学午旬期秋程面接断战乱篇]",
        unless_before="(?=.{0,2}夜[里间])",
    ),
    Veto("来 is a verb", ".+[^以未将近]来", after="[自到源访临说看过了回的]", unless_after="的"),
    Veto(
        "初, 底 or 末 starts another word",
        ".+[初底末尾]",
        after="[步级中次审赛稿衷试选恋心盘层部线薪价下特班端巴气]",
        unless_after="中[国央共方]|下[雨雪]",
    ),
    Veto("多 or 半 starts another word", ".+[多半]", after="[少数个次家名地国种项位导岛决价]|云"),
    Veto("许, 正 or 整 starts another word", ".+[许正整]", after="[多可在式好常是确个理体改合治]"),
    Veto(
        "早, 晚 or 夜 starts another word",
        ".+(?:[日天号二三四五六末节宵秋旦]|[周期拜]一) ?[早晚夜晨]",
        after="[餐饭点就已退到报会宴市班期安景了些晚起曦]|[0-9]+[早晚]",
    ),
    Veto("儿 starts another word", ".*[前后]儿", after="[子童女媳孙歌科时]"),
    Veto("节 or 庆 starts another word", ".*节|国庆", after="目(?![前标的])|(?<=庆)[祝贺幸]"),
    Veto(
        "season starts another word",
        ".*(?<![立初深])[春夏秋冬]",
        after="[节运晚风耕播收种粮令奥眠装款瓜威普]",
    ),
    # Names and idioms.
    Veto(
        "school year",
        "初[一二三四].{0,2}",
        unless_before="月|(?<![今去明])年|初[一二三四五六][、到至和]",
        unless_after="[、到至和]?(?:十五|初[五六七八九十])|拜|回娘家|那天|早上|晚上",
    ),
    Veto("school year, after a year", ".+年初", after=f"[一二三](?:{_CLAUSE_END}|学生|的|了)"),
    Veto("初 ends another word", "初.*", before="[最当起期]", after=f"{_MEASURES}"),
    Veto(
        "number, not a holiday",
        "[五六十]一(?:期间)?",
        before="[第0-9一二三四五六七八九十百千]",
        after=f"{_MEASURES}|[五点时月日年天大中]",
    ),
    Veto(
        "十一 without a sign of the holiday",
        "十一",
        unless_before=f"[今去明]年|[在过趁]|{_ALONE}",
        unless_after='[放去回出要前后]|[”"」]',
    ),
    Veto(
        "five-year plan needs its noun",
        "十?[一二三四五六七八九十]五",
        unless_after='[”"」]? ?(?:期间|时期|计划|规划|末|以来)',
        unless_before='[“"「](?=[六七八九十][一二三四五]?五[”"」])',
    ),
    Veto(
        "weather or a name, not a solar term",
        "雨水|[大小]雪|小满",
        unless_before=f"年的?|[今明昨]天是|[过到]了|节气.{{0,9}}|{_ALONE}",
        unless_after="节气|时节|那天|当天|将至|是[哪几什]",
    ),
    Veto(
        "festival that is also a word",
        "清明|元宵|小年|重阳",
        before="政治|吏治|神志|[吃煮包买]|[大小]年[与和]",
        after="上河|轻|青|馅",
    ),
    Veto(
        "holiday in a name",
        "圣诞|腊八|五一|六一|国庆|中秋|端午",
        after="[树老帽粥蒜路街广村岛]",
        before="[王李张刘陈杨黄赵周吴徐孙马朱]",
    ),
    Veto(
        "name of a newspaper or the like",
        "[今每明]日",
        after="头条|经济新闻|邮报|电讯|镜报|优鲜|说法|之星|方舟",
    ),
    Veto("name of a person", "黎明", unless_after="[前时]"),
    Veto(
        "过去 is a verb",
        "过去",
        before=(
            "[走跑开飞送拿带传发寄赶转打搬过不了得就要再才能以会想先都已经快没直接车路行]|[点天年月周时钟]"
        ),
        after="[了吧吗啊看玩找拿]|就[是到]",
    ),
    Veto(
        "最近 means nearest", "最近", before="离.{0,10}|距.{0,10}", after="的(?:地铁|车站|酒店|[一]?[家个])"
    ),
    Veto("以前 follows its object", "以前|从前", before="[0-9]", after="[面台门方排端]|年(?![轻纪])"),
    Veto("未来 in 未来得及", "未来", after="得及"),
    Veto(
        "idiom",
        "一[天日年]|[三两]天|千年|万年|百年|半天|一周|一秒|[一三千万]载",
        after="到晚|[两三]头|打鱼|晒网|三餐|千里|四季|之计|不如|好合|大计|一度|既往|历|青|到头|难逢|之功|(?<=一年)年[地的]|(?<=一天)天[地的]",
        before="[有总终哪某]|[日年]复|有朝|年如|千秋|新的|绕场|旋转|每",
        unless_before="[还只仅就已经足没]有|有(?=一周|半天|[三两]天)",
    ),
    Veto("proverb", "十年|同日", after="磨一剑|九[旱涝]|树木|而语"),
    Veto("points of an index", "[0-9]+点", before="[0-9]·"),
    Veto("months of a pregnancy", "十月", after="怀胎", before="怀胎"),
    Veto("title of a work", "[^0-9○零]+(?<!五)", before="《[^《》]{0,20}(?=[^《》]{1,30}》)"),
    Veto("afternoon tea", "下午", after="茶"),
    Veto("ages, as an epithet", "[百千万]年", unless_before="[近上数逾了]|历经|跨越"),
    Veto(
        "name with a number in numerals",
        "[一二三四五六七八九十]+号",
        unless_before="[月在于到至从是我们你他她]|号[、,和或]|^|[,。]",
        unless_after="[就才去来回到出开发见买送收]|下的?单|[之以]?[前后]",
    ),
    Veto("待会 in a longer word", "待会.?", before="[招接等期对]"),
    Veto(
        "name of an event",
        ".*[月年日]|.*年内",
        after="革命|战争|维新|(?<=内)战",
        unless_before="(?=[0-9]{4}年)",
    ),
    Veto("perihelion", "近日", after="点(?!燃|名)"),
    Veto("天 starts a noun after a vague number", ".*[多数几]天", after="[文台体主]"),
    Veto("first days of a holiday", "[前后].+[天日]", before="假期|长假|开业|上映"),
    Veto("count after a weekday", "(?:周|星期)[一二三四五六]", after="个(?!人)"),
    Veto("part of a larger number", "[千百万].*", before="[0-9多余]"),
    Veto(
        "四周 means all around",
        "四周",
        unless_before="[了用满第]|持续|为期|连续",
        unless_after="的?时间|[内后前]",
    ),
    Veto(
        "word that starts with a time",
        "那时|当时|是夜|时下|当下|这个?[年季]|.*多日|[5五]月|猴年|早上|晚上|.*[0-9]天|新世纪",
        after="间|总会|时停|次|[头节子]|天|马月|好(?![像多几])|连锁|酒店|饭店",
        unless_after="天[气天黑冷热]|头[疼痛发晕]|节[目日]|(?<=[天日])[头节子次间]",
    ),
    Veto("逢 means just at", "逢.*", before="[正恰适相重]"),
    Veto("decimal, not a length", r"[0-9]+\.[0-9]{2}年"),
    Veto("both school holidays", "暑假", before="寒"),
    Veto("year as an ordinal's unit", "年头", before="个"),
    Veto("all-weather", "全天", after="候"),
]

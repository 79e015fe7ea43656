"""Currencies by their signs, codes and names.

A sign or name that currencies share ("$", "peso") stands for itself here, and `context.py` settles it.
"""

from collections.abc import Callable
from decimal import Decimal
from typing import NamedTuple

from spanwise.amounts.values import Unit
from spanwise.grammar.notation import Words

# ISO 4217 code; the country's adjectives; the noun; signs; Chinese names.
_TABLE = """
USD; us,u.s.,u.s,united states,american; dollar; us$,u.s.$,$us; 美元,美金,美圆,美刀
CNY; chinese; yuan,renminbi; rmb,cn¥,cnh; 人民币
EUR; ; euro; €; 欧元
GBP; british,uk; pound; £,￡,stg; 英镑,镑
JPY; japanese; yen; jp¥,円; 日元,日圆,日币
HKD; hong kong,hk; dollar; hk$; 港元,港币,港圆,港纸
TWD; taiwan,new taiwan,taiwanese,nt; dollar; nt$,ntd,t$; 新台币,台币
MOP; macau,macanese; pataca; mop$; 澳门元,澳门币,葡币
CAD; canadian; dollar; c$,ca$,can$,cdn$; 加元,加币,加拿大元
AUD; australian,aussie; dollar; a$,au$; 澳元,澳币,澳大利亚元
NZD; new zealand; dollar; nz$; 新西兰元,纽元,纽币
SGD; singapore,singaporean; dollar; s$,sg$; 新加坡元,新元,新币
CHF; swiss; franc; sfr; 瑞士法郎,瑞郎
KRW; korean,south korean; won; ₩; 韩元,韩币,韩圆
KPW; north korean; won; ; 朝鲜元
INR; indian; rupee; ₹; 印度卢比
PKR; pakistani,pakistan; rupee; ; 巴基斯坦卢比
LKR; sri lankan; rupee; ; 斯里兰卡卢比
NPR; nepalese,nepali; rupee; ; 尼泊尔卢比
MUR; mauritian; rupee; ; 毛里求斯卢比
BDT; bangladeshi; taka; ৳,tk; 塔卡
IDR; indonesian; rupiah; rp; 印尼盾,印尼卢比
MYR; malaysian; ringgit; rm; 林吉特,令吉,马币
THB; thai; baht; ฿; 泰铢
VND; vietnamese; dong; ₫; 越南盾
PHP; philippine; peso; ₱; 菲律宾比索
KHR; cambodian; riel; ៛; 瑞尔
LAK; lao; kip; ₭; 基普
MMK; myanmar,burmese; kyat; ; 缅元,缅币
MNT; mongolian; tugrik; ₮; 图格里克
BND; brunei; dollar; ; 文莱元
RUB; russian; rouble,ruble; ₽; 卢布
BYN; belarusian; rouble,ruble; ; 白俄罗斯卢布
UAH; ukrainian; hryvnia; ₴; 格里夫纳
KZT; kazakh,kazakhstani; tenge; ₸; 坚戈
GEL; georgian; lari; ₾; 拉里
AZN; azerbaijani,azeri; manat; ₼; 马纳特
AMD; armenian; dram; ֏; 德拉姆
TRY; turkish; lira; ₺; 土耳其里拉
SEK; swedish; krona,kronor,crown; skr; 瑞典克朗
NOK; norwegian; krone,kroner,crown; nkr; 挪威克朗
DKK; danish; krone,kroner,crown; dkr; 丹麦克朗
ISK; icelandic; krona,kronur,crown; ; 冰岛克朗
CZK; czech; koruna,crown; kč; 捷克克朗
PLN; polish; zloty; zł; 兹罗提
HUF; hungarian; forint; ; 福林
RON; romanian; leu,lei; ; 列伊
BGN; bulgarian; lev,leva; ; 列弗
RSD; serbian; dinar; ; 塞尔维亚第纳尔
ILS; israeli,new israeli; shekel; ₪,nis; 谢克尔,新谢克尔
AED; uae,emirati; dirham; dh,dhs; 阿联酋迪拉姆
MAD; moroccan; dirham; ; 摩洛哥迪拉姆
SAR; saudi; riyal; ; 沙特里亚尔
QAR; qatari; riyal; ; 卡塔尔里亚尔
OMR; omani; rial; ; 阿曼里亚尔
IRR; iranian; rial; ; 伊朗里亚尔
KWD; kuwaiti; dinar; ; 科威特第纳尔
BHD; bahraini; dinar; ; 巴林第纳尔
IQD; iraqi; dinar; ; 伊拉克第纳尔
JOD; jordanian; dinar; ; 约旦第纳尔
DZD; algerian; dinar; ; 阿尔及利亚第纳尔
TND; tunisian; dinar; ; 突尼斯第纳尔
LYD; libyan; dinar; ; 利比亚第纳尔
EGP; egyptian; pound; e£; 埃及镑,埃镑
LBP; lebanese; pound; ; 黎巴嫩镑
SYP; syrian; pound; ; 叙利亚镑
ZAR; south african; rand; ; 兰特,南非兰特
NGN; nigerian; naira; ₦; 奈拉
GHS; ghanaian; cedi; ₵,gh₵; 塞地
KES; kenyan; shilling; ksh; 肯尼亚先令
TZS; tanzanian; shilling; tsh; 坦桑尼亚先令
UGX; ugandan; shilling; ush; 乌干达先令
ETB; ethiopian; birr; ; 埃塞俄比亚比尔
ZMW; zambian; kwacha; ; 赞比亚克瓦查
AOA; angolan; kwanza; ; 宽扎
BWP; botswana; pula; ; 普拉
RWF; rwandan; franc; ; 卢旺达法郎
BRL; brazilian; real,reais; r$; 雷亚尔,巴西雷亚尔
MXN; mexican; peso; mex$,mx$; 墨西哥比索
ARS; argentine,argentinian; peso; ; 阿根廷比索
CLP; chilean; peso; ; 智利比索
COP; colombian; peso; ; 哥伦比亚比索
UYU; uruguayan; peso; ; 乌拉圭比索
DOP; dominican; peso; rd$; 多米尼加比索
CUP; cuban; peso; ; 古巴比索
PEN; peruvian; sol,soles; ; 秘鲁索尔
VES; venezuelan; bolivar; ; 玻利瓦尔
PYG; paraguayan; guarani; ₲; 瓜拉尼
CRC; costa rican; colon,colones; ₡; 哥斯达黎加科朗
JMD; jamaican; dollar; j$; 牙买加元
FJD; fijian,fiji; dollar; fj$; 斐济元
DEM; german,deutsche; mark; ; 德国马克
FRF; french; franc; ; 法国法郎
ITL; italian; lira,lire; ; 意大利里拉
ESP; spanish; peseta; ; 比塞塔
NLG; dutch; guilder; ; 荷兰盾
FIM; finnish; markka; ; 芬兰马克
BTC; ; bitcoin; ₿; 比特币
ETH; ; ether; ; 以太币
"""
# Names that several currencies share, with the Chinese for each.
SHARED = {
    "peso": "比索", "franc": "法郎", "dinar": "第纳尔", "dirham": "迪拉姆", "riyal": "里亚尔", "rial": "",
    "shilling": "先令", "lira": "里拉", "crown": "克朗", "krona": "", "krone": "", "kroner": "", "kronor": "",
    "kwacha": "", "rupee": "卢比",
}  # fmt: skip
# Nouns that are money only after their country, and codes that are more often words or other abbreviations.
_COMMON_NOUNS = {"dollar", "pound", "real", "mark", "sol", "soles", "colon", "dram", "lev", "leu", "lei"}
_COMMON_CODES = {"CUP", "PEN", "GEL", "MOP", "AMD", "RON", "DEM", "ESP", "CRC", "NPR"}
_ONLY_BEFORE = {"rm", "rp", "tk", "dh", "dhs", "ush", "tsh"}
_CENT = Decimal("0.01")


def money(name: str, factor: Decimal | int = 1) -> Unit:
    return Unit("MONEY", name, Decimal(factor))


def _split(names: str) -> list[str]:
    return [name for name in names.strip().split(",") if name]


class _Currency(NamedTuple):
    code: str
    adjectives: list[str]
    nouns: list[str]
    signs: list[str]
    chinese: list[str]

    @property
    def codes(self) -> list[str]:
        return [] if self.code in _COMMON_CODES else [self.code.lower()]

    @property
    def names(self) -> list[str]:
        """Give the names with the country in them: "swiss franc"."""
        return [f"{adjective} {noun}" for adjective in self.adjectives for noun in self.nouns]

    def before(self) -> list[str]:
        """Give what may stand before a number."""
        dollars = [f"{code}$" for code in self.codes]
        return [*self.codes, *dollars, *self.signs, *(name for name in self.chinese if len(name) > 1)]

    def after(self) -> list[str]:
        """Give what may stand after a number."""
        own = [noun for noun in self.nouns if noun not in _COMMON_NOUNS and noun not in SHARED]
        signs = [sign for sign in self.signs if sign not in _ONLY_BEFORE]
        english = [name + plural for name in (*self.names, *own) for plural in ("", "s")]
        return [*self.codes, *self.chinese, *signs, *english]

    def restating(self) -> list[str]:
        """Give what may name the currency beside another sign: "$50 CAD", 100元港币."""
        return [*self.codes, *(name for name in self.chinese if name.endswith(("币", "金", "元")))]


_CURRENCIES = [
    _Currency(code, *map(_split, columns))
    for code, *columns in (row.split(";") for row in _TABLE.strip().split("\n"))
]


def _table(words_of: Callable[[_Currency], list[str]]) -> dict[str, Unit]:
    """Map words to their currency. Of two currencies with one word, the first in the table has it."""
    return {word: money(each.code) for each in reversed(_CURRENCIES) for word in words_of(each)}


# By each shared name: the fuller names that settle it, and their codes.
FAMILIES = {
    noun: {
        name: each.code for each in _CURRENCIES if noun in each.nouns for name in (*each.names, *each.chinese)
    }
    for noun in SHARED
}
_IN_MILLIONS = {
    f"{letter}{code.lower()}": money(code, scale)
    for letter, scale in (("k", 10**3), ("m", 10**6))
    for code in ("EUR", "USD", "GBP", "CHF", "SEK", "NOK", "DKK", "AUD", "CAD", "JPY", "CNY", "PLN", "CZK")
}

WORDS: Words = {
    "SIGN": _table(_Currency.before)
    | _IN_MILLIONS
    | {"$": money("$"), "¥|￥": money("¥"), "rs|rs.|₨": money("rupee")},
    "CODE": _table(_Currency.restating)
    | {"rmb": money("CNY"), "dollars": money("USD"), "sterling": money("GBP")},
    "CURRENCY": _table(_Currency.after)
    | {f"{noun}|{noun}s|{chinese or noun}": money(noun) for noun, chinese in SHARED.items()}
    | _IN_MILLIONS
    | {
        "$|dollar|dollars|buck|bucks|dlrs": money("$"),
        "¥|￥": money("¥"),
        "rs": money("rupee"),
        "kr": money("crown"),
        "quid|sterling|pound sterling|pounds sterling": money("GBP"),
        "pound|pounds": money("pound"),
        "kuai": money("CNY"),
        "satoshi|satoshis": money("BTC", Decimal("1e-8")),
        "个比特币|枚比特币": money("BTC"),
    },
    "COIN": {
        "cent|cents|¢|￠": money("$", _CENT),
        "us cents|u.s. cents|美分": money("USD", _CENT),
        "canadian cents": money("CAD", _CENT),
        "australian cents": money("AUD", _CENT),
        "euro cent|euro cents|欧分": money("EUR", _CENT),
        "p|penny|pence|便士": money("GBP", _CENT),
        "paisa|paise": money("rupee", _CENT),
        "kopek|kopeks|kopeck|kopecks|戈比": money("RUB", _CENT),
        "港仙": money("HKD", _CENT),
        "fen": money("CNY", _CENT),
        "mao|jiao": money("CNY", 10 * _CENT),
    },
}

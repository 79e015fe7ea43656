"""Units of measure. A quantity keeps the unit that it was written in: nothing is converted."""

from spanwise.amounts.values import Unit
from spanwise.grammar.notation import Pattern, Words

# The unit's symbol, then the ways to write it. A "+" adds the plural, and "metre" stands for "meter" too.
_LENGTHS = """
km: km,kms,kilometre+,公里,千米
m: m,metre+,米,公尺
dm: dm,decimetre+,分米
cm: cm,centimetre+,厘米,公分
mm: mm,millimetre+,毫米
µm: µm,μm,micrometre+,micron+,微米
nm: nm,nanometre+,纳米
mi: mi,mile+,英里
yd: yd+,yard+,码
ft: ft,foot,feet,英尺,呎
in: inch,inches,英寸,吋
"""
_OTHERS = """
pm: picometre+,皮米
nmi: nautical mile+,海里
ly: light year+,light-year+,光年
li: 里,华里
zhang: 丈
chi: 尺
cun: 寸
m2: ㎡,sqm,平米,平方,平
km2: ㎢
ft2: sqft,平方呎
ha: ha,hectare+,公顷
acre: acre+,英亩
mu: 亩
ping: 坪
m3: 立方,立米
L: l,litre+,升,公升
dL: dl,decilitre+
cL: cl,centilitre+
mL: ml,cc,millilitre+,毫升
gal: gal,gallon+,加仑
qt: quart+,夸脱
pt: pint+,品脱
fl oz: fl oz,fl. oz,fluid ounce+
cup: cup+
tbsp: tbsp,tablespoon+
tsp: tsp,teaspoon+
bbl: bbl,barrel+,桶
bbl/d: bpd,barrels per day
bu: bushel+,蒲式耳
TEU: teu+,标箱,标准箱
t: t,tonne+,metric ton+,metric tonne+,吨,公吨
ton: ton+,short ton+
kg: kg+,㎏,kilo+,kilogram+,公斤,千克
g: g,gram+,gramme+,克,公克
mg: mg,milligram+,毫克
µg: µg,μg,ug,mcg,microgram+,微克
lb: lb+,磅
oz: oz,ounce+,盎司
ozt: troy ounce+
ct: carat+,克拉
jin: 斤,市斤
liang: 两
°C: °c,℃,celsius,celcius,centigrade,摄氏度
°F: °f,℉,fahrenheit,farenheit,华氏度
K: kelvin+,开尔文
°: °,º,deg,degree+,度
rad: rad,radian+,弧度
km/h: km/h,kmh,kph,kilometres per hour,kilometres an hour,公里/小时,公里每小时,千米/小时,千米每小时
mph: mph,miles per hour,miles an hour,英里每小时
m/s: m/s,metres per second,米/秒,米每秒
kn: knot+
rpm: rpm
bit: bit+,比特
kbit: kbit+,kilobit+,千比特
Mbit: mbit+,megabit+,兆比特
Gbit: gbit+,gigabit+
B: byte+,字节
kB: kb,kilobyte+,千字节
MB: mb,megabyte+,兆字节
GB: gb,gigabyte+
TB: tb,terabyte+
PB: pb,petabyte+
KiB: kib
MiB: mib
GiB: gib
TiB: tib
kbit/s: kbps
Mbit/s: mbps
Gbit/s: gbps
W: w,watt+,瓦,瓦特
kW: kw,kilowatt+,千瓦
MW: mw,megawatt+,兆瓦
GW: gw,gigawatt+,吉瓦
hp: hp,horsepower,马力
Wh: wh,瓦时
kWh: kwh,kilowatt hour+,kilowatt-hour+,千瓦时,度电
MWh: mwh,megawatt hour+,megawatt-hour+,兆瓦时
GWh: gwh,gigawatt hour+,gigawatt-hour+,吉瓦时
TWh: twh,terawatt hour+,terawatt-hour+
J: joule+,焦耳
kJ: kj,kilojoule+,千焦
cal: calorie+,卡路里
kcal: kcal,kilocalorie+,千卡,大卡
V: v,volt+,伏,伏特
kV: kv,kilovolt+,千伏
A: amp+,ampere+,安培
mA: ma,毫安
mAh: mah,毫安时
Ω: ω,ohm+,欧姆
Hz: hz,hertz,赫兹
kHz: khz,kilohertz,千赫,千赫兹
MHz: mhz,megahertz,兆赫,兆赫兹
GHz: ghz,gigahertz,吉赫
Pa: pascal+,帕
hPa: hpa,百帕
kPa: kpa,千帕
MPa: mpa,兆帕
psi: psi
mmHg: mmhg,毫米汞柱
dB: db,decibel+,分贝
ppm: ppm
IU: iu
mmol/L: mmol/l
µmol/L: µmol/l,μmol/l,umol/l
mg/dL: mg/dl
mg/L: mg/l
g/L: g/l
g/dL: g/dl
"""


def quantity(symbol: str) -> Unit:
    return Unit("QUANTITY", symbol)


def _rows(table: str) -> dict[str, list[str]]:
    rows = {}
    for row in table.strip().split("\n"):
        symbol, written = row.split(": ")
        names = [each for name in written.split(",") for each in (name.rstrip("+"), name.replace("+", "s"))]
        rows[symbol] = [*names, *(name.replace("metre", "meter").replace("litre", "liter") for name in names)]
    return rows


def _units() -> dict[str, object]:
    units: dict[str, object] = {}
    for symbol, names in _rows(_LENGTHS).items():
        units |= dict.fromkeys(names, quantity(symbol))
        for name in names:
            areas = [f"square {name}", f"square-{name}", f"sq {name}", f"sq. {name}"]
            volumes = [f"cubic {name}", f"cubic-{name}", f"cu {name}", f"cu. {name}"]
            if not name.isascii():
                areas, volumes = [f"平方{name}"], [f"立方{name}"]
            units |= dict.fromkeys(areas, quantity(f"{symbol}2")) | dict.fromkeys(
                volumes, quantity(f"{symbol}3")
            )
        units |= {f"{symbol}²": quantity(f"{symbol}2"), f"{symbol}³": quantity(f"{symbol}3")}
    for symbol, names in _rows(_OTHERS).items():
        units |= dict.fromkeys(names, quantity(symbol))
    for degrees in ("°", "º", "deg", "deg.", "degree", "degrees"):
        for symbol, names in (
            ("°C", ["c", "celsius", "celcius", "centigrade"]),
            ("°F", ["f", "fahrenheit", "farenheit"]),
            ("K", ["kelvin"]),
        ):
            units |= {f"{degrees} {name}": quantity(symbol) for name in names}
    return units


WORDS: Words = {"UNIT": _units()}
PATTERNS = [
    Pattern("square or cubic unit", "UNIT", "kcmf", r"(?:[kcm]?m|ft)[23](?![.,]?[0-9])", quantity),
]

"""Chinese postal addresses.

An address is a chain of parts, each known by how it ends: 省 or 区, 镇, 路 or 村, 小区, and a number with 号
or 室. A chain counts if it leads to a number, or from a city down to a road or a village, or follows a cue.
"""

import re
from collections.abc import Iterator

from spanwise.identifiers.chinese_places import place_ending_at, places
from spanwise.identifiers.cues import Cues
from spanwise.identifiers.found import DOUBTFUL, SHAPED, Found
from spanwise.text.language import HAN

Part = re.Match[str]

_COUNT = (
    "(?:(?<![0-9])[0-9]{1,5}|[一二三四五六七八九十百○零]{1,4}|(?<![A-Za-z])[A-Za-z][0-9]{0,3}|[甲乙丙丁])"
)
_KINDS = {
    # Ordinary words that only end like a place.
    "common": "[农乡]村|村民|[省市区县]委|全[省市区县镇村]|[道线思]路(?![0-9])|[知报频轨渠味国省]道|公里",
    "door": rf"{_COUNT}(?:号楼|号院|栋|幢|座|单元|室|楼|层|排|#|门(?=[0-9])|户(?![籍口]))"
    "|(?<![0-9])[0-9]{{1,3}}/?F(?![A-Za-z])",
    "number": rf"(?<![月第])(?:[0-9]{{1,4}}-)?{_COUNT}(?:号(?![线文令机地])|弄|巷)",
    "group": rf"{_COUNT}(?:组|队|社(?!区))",
    "section": rf"{_COUNT}[期区段]",
    "flat": "(?<![0-9-])[0-9]{1,3}(?:-[0-9]{1,4}){1,3}(?![0-9年月日%万亿元岁个人天平居米-])",
    "estate": "小区|大厦|花园|家园|公寓|公馆|园区|工业区|新村|[苑邨]",
    "building": "大楼|广场|中心|大学|宿舍|市场|国际|[园城湾府庭里楼]",  # these also end other words
    "town": "街道|[镇乡]",
    "road": "大道|大街|胡同|[一二三四五六七八九十]条(?=[0-9]+号)|[路街道巷]",
    "village": "社区|[村屯庄]",
    "region": "自治[区州县]|[省市区县州盟旗]",
}
_FIRST = "0-9A-Za-z○" + "".join(re.findall(f"[{HAN}]", "".join(_KINDS.values())))
# The look-ahead lets the search pass quickly over all other characters.
_PART = re.compile(f"(?=[{_FIRST}])(?:{'|'.join(f'(?P<{kind}>{part})' for kind, part in _KINDS.items())})")
_NUMBERED = {"door", "number", "group", "section", "flat"}
_BELOW_COUNTY = {"town", "road", "village", "estate"}

# Words of a sentence or of a form, which hardly any name of a place holds.
_STOP = re.compile(
    rf"[^{HAN}○A-Za-z0-9 ·_-]|送达|存入|(?<!解)放|平米|地上"
    r"|[有几的了是在把被请我你他她们这吗呢吧很也就或及等个于到至往从去给寄送住搬找离靠该各每对将说]"
    r"|地址|电话|手机|联系|收件|收货|姓名|先生|女士|小姐|位置|发生|一带|来自|进行|住所地?|所在地区?|地点|户籍|可以|已经"
    r"|改[为成]|[承出]租|购买|拍卖|[0-9][年月日]"
)
_TAIL = re.compile(
    r"之[0-9一二三四五六七八九十]{1,2}|-?[A-Z]{0,2}-?[0-9]{1,5}+[A-Z]?(?:-[A-Z]?[0-9]{1,4}+){0,3}[室号房]?(?![.%年月日元人点个米平居:0-9-])"
    r"|[A-Z](?![A-Za-z])|室"
)
_SEPARATOR = re.compile(r"[ ,，\t-]")
_LONGEST_NAME, _LONGEST_LEAD, _USUAL_LEAD = 10, 14, 6  # characters between two parts, and before the first


def addresses(text: str, cues: Cues) -> Iterator[Found]:
    done = 0
    for chain in () if text.isascii() else _chains(text):
        _trim(text, chain)
        if len(chain) < 2:
            continue
        start, known = _start(text, chain[0], done)
        tail = _TAIL.match(text, chain[-1].end())
        kinds = [part.lastgroup for part in chain] + ["flat"] * bool(tail and len(tail[0]) > 2)
        sure = _is_address(kinds, known=known)
        if sure or (cues.before(start) == ("ADDRESS", True) and set(kinds) != {"region"}):
            done = (tail or chain[-1]).end()
            yield Found(start, done, "ADDRESS", SHAPED if sure else DOUBTFUL)


def _chains(text: str) -> Iterator[list[Part]]:
    chain: list[Part] = []
    for part in _PART.finditer(text):
        kind = part.lastgroup
        if kind == "common":
            continue
        if chain and not _follows(text, chain[-1], part):
            if len(chain) > 1:
                yield chain
            chain = []
        if chain and chain[-1].end() == part.start() and _NUMBERED.isdisjoint([kind, chain[-1].lastgroup]):
            chain.pop()  # it was the end of this part's name, as in 蓝村镇
        if chain or kind not in ("number", "group", "flat"):
            chain.append(part)
    yield chain


def _follows(text: str, last: Part, part: Part) -> bool:
    start, kind = last.end(), part.lastgroup
    if last.lastgroup in ("region", "town") and kind != "building" and _SEPARATOR.match(text, start):
        start += 1  # as an order form joins its fields
    elif kind == "region" and last.lastgroup in _NUMBERED and part[0] != "区":
        return False  # the next address
    length = part.start() - start
    if length > _LONGEST_NAME:
        return False
    # 一座 and 三组 count things too, so they must follow closely.
    if length > 0 and (kind == "group" or (kind == "door" and part[0][0] == "一")):
        return length <= 3 and kind == "group"
    return not _STOP.search(text, start, part.start()) or text[start : part.start()] in places()


def _trim(text: str, chain: list[Part]) -> None:
    """Drop the last parts that are more likely words of the sentence."""
    numbered = next((at for at, part in enumerate(chain) if part.lastgroup in _NUMBERED), len(chain))
    while chain and not (chain[-1].lastgroup == "building" and _TAIL.match(text, chain[-1].end())):
        kind, after_number = chain[-1].lastgroup, numbered < len(chain) - 1
        if kind == "building":
            belongs = after_number and len(chain[-1][0]) > 1  # 1266号恒隆广场
        else:
            belongs = not (after_number and kind in ("region", "town", "road"))
        if belongs:
            break
        chain.pop()


def _is_address(kinds: list[str | None], *, known: bool) -> bool:
    """Judge a chain by the kinds of its parts. `known` says that it starts with a known place."""
    has = set(kinds)
    if has & {"number", "door", "flat"} and known and has & {"region", "section", *_BELOW_COUNTY}:
        return True
    if ("number" in has and has & _BELOW_COUNTY) or {"village", "group"} <= has:
        return True
    if "door" in kinds[1:] and has & {"building", "section", "number", *_BELOW_COUNTY}:
        return True
    if kinds.count("door") + kinds.count("flat") > 1 or ("flat" in has and has & {"estate", "section"}):
        return True
    levels = min(2, kinds.count("region")) + len(has & _BELOW_COUNTY)
    return (
        known and (levels >= 3 or kinds == ["town", "village"]) and bool(has & {"road", "village", "estate"})
    )


def _start(text: str, first: Part, limit: int) -> tuple[int, bool]:
    """Find where the first part's name starts, and tell whether that is at a known place."""
    end = first.start()
    start = max(limit, end - _LONGEST_LEAD)
    for stop in _STOP.finditer(text, start, end):
        start = stop.end()
    known = place_ending_at(text, end, limit) if first.lastgroup == "region" else None
    if known is None:
        starts = (at for at in range(start, end) if any(text[at : at + n] in places() for n in (2, 3, 4)))
        known = next(starts, None)
    if known is None:
        start = max(start, text.rfind(" ", start, end) + 1, end - _USUAL_LEAD)
        return (end if first.lastgroup == "door" and end - start == _USUAL_LEAD else start), False
    for _ in range(4):  # 中国浙江杭州余杭区
        known = earlier if (earlier := place_ending_at(text, known, limit)) is not None else known
    return known, True

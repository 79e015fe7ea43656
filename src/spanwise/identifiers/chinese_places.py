"""China's provinces, cities and counties, from the list of ID numbers' birthplaces in `stdnum`."""

import re
from functools import cache

_OTHERS = "中国 广西 宁夏 香港 九龙 新界 元朗 沙田 澳门 台湾 台北 新北 桃园 新竹 台中 彰化 台南 高雄 浦东"
_ENDING = re.compile("(?:省|市|新?区|县|盟|旗|地区|林区|(?:..?族|维吾尔)*自治[区州县旗]|特别行政区)$")


@cache
def places() -> frozenset[str]:
    """Give the names as people write them: without 省 or 市, and in at most four characters."""
    from stdnum import numdb

    names, waiting = set(_OTHERS.split()), [*numdb.get("cn/loc").prefixes]
    while waiting:
        *_, properties, children = waiting.pop()
        waiting += children
        for name in re.findall("[一-鿿]{2,}", " ".join(properties.values())):
            short = _ENDING.sub("", name)
            names.add((short if len(short) > 1 else name)[:4])
    return frozenset(names - {"市辖", "城区", "郊区", "矿区", "新区"})


def place_ending_at(text: str, end: int, limit: int) -> int | None:
    """Give the start of the longest known place that ends here, and starts at `limit` or later."""
    return next((at for at in range(max(limit, end - 4), end - 1) if text[at:end] in places()), None)

"""The English names of holidays. Where countries differ, the date is that of the United States."""

from spanwise.grammar.notation import Words
from spanwise.times.compose import point
from spanwise.times.tree import Feast, Field, Lunar, Nth, Point


def _on(month: int, day: int) -> Point:
    return point(Field("month", month), Field("day", day))


def _nth(month: int, index: int, weekday: int) -> Point:
    return point(Field("month", month), Nth(index, "day", weekday))


def _days(*names: str) -> str:
    """Each name with "day", and with its apostrophe wherever people put it."""
    forms = (form for name in names for form in (name, name.replace("'", ""), name.replace("'s", "s'")))
    return "|".join(f"{form} day" for form in forms)


WORDS: Words = {
    "HOLIDAY": {
        _days("new year's", "new year") + "|new year's|new years": _on(1, 1),
        "epiphany day|three kings day|the feast of the epiphany": _on(1, 6),
        "orthodox christmas": _on(1, 7),
        _days("australia"): _on(1, 26),
        _days("pi"): _on(3, 14),
        _days("world health"): _on(4, 7),
        _days("tax"): _on(4, 15),
        _days("st. george's", "st george's"): _on(4, 23),
        _days("anzac"): _on(4, 25),
        _days("world environment"): _on(6, 5),
        _days("flag"): _on(6, 14),
        _days("all soul's"): _on(11, 2),
        _days("single's"): _on(11, 11),
        _days("world aids"): _on(12, 1),
        "kwanzaa": _on(12, 26),
        _days("martin luther king", "martin luther king jr.", "mlk"): _nth(1, 3, 1),
        _days("groundhog"): _on(2, 2),
        _days("valentine's", "st. valentine's", "valentine") + "|valentine's": _on(2, 14),
        _days("president's", "president") + "|washington's birthday": _nth(2, 3, 1),
        _days("women's", "international women's"): _on(3, 8),
        _days("st. patrick's", "st patrick's", "saint patrick's"): _on(3, 17),
        _days("april fool's") + "|april fools": _on(4, 1),
        _days("earth"): _on(4, 22),
        _days("may", "international worker's"): _on(5, 1),
        "cinco de mayo": _on(5, 5),
        _days("mother's"): _nth(5, 2, 7),
        _days("memorial"): _nth(5, -1, 1),
        _days("father's"): _nth(6, 3, 7),
        "juneteenth": _on(6, 19),
        _days("canada"): _on(7, 1),
        _days("independence"): _on(7, 4),
        _days("bastille"): _on(7, 14),
        _days("labor", "labour"): _nth(9, 1, 1),
        _days("columbus", "indigenous people's"): _nth(10, 2, 1),
        "halloween|hallowe'en": _on(10, 31),
        _days("all saint's"): _on(11, 1),
        _days("guy fawkes") + "|bonfire night": _on(11, 5),
        _days("veteran's", "remembrance", "armistice"): _on(11, 11),
        _days("thanksgiving") + "|thanksgiving": _nth(11, 4, 4),
        "black friday": point(Feast("thanksgiving", 1)),
        "cyber monday": point(Feast("thanksgiving", 4)),
        "christmas eve|xmas eve": _on(12, 24),
        _days("christmas", "xmas") + "|christmas|xmas": _on(12, 25),
        _days("boxing"): _on(12, 26),
        "new year's eve|new years eve|nye": _on(12, 31),
        "mardi gras|shrove tuesday|pancake day|fat tuesday": point(Feast("easter", -47)),
        "ash wednesday": point(Feast("easter", -46)),
        "palm sunday": point(Feast("easter", -7)),
        "maundy thursday|holy thursday": point(Feast("easter", -3)),
        "good friday": point(Feast("easter", -2)),
        "holy saturday|easter saturday": point(Feast("easter", -1)),
        "whit monday": point(Feast("easter", 50)),
        "trinity sunday": point(Feast("easter", 56)),
        "orthodox easter|orthodox easter sunday": point(Feast("orthodox easter")),
        "easter|easter sunday|easter day": point(Feast("easter")),
        "easter monday": point(Feast("easter", 1)),
        "ascension day": point(Feast("easter", 39)),
        "pentecost|whit sunday": point(Feast("easter", 49)),
        "chinese new year|lunar new year|spring festival": point(Lunar(1, 1, festival=True)),
        "chinese new year's eve|lunar new year's eve": point(Lunar(12, -1, festival=True)),
        "lantern festival": point(Lunar(1, 15, festival=True)),
        "qingming|qingming festival|tomb-sweeping day|tomb sweeping day": point(Feast("清明")),
        "spring equinox|vernal equinox": point(Feast("春分")),
        "summer solstice": point(Feast("夏至")),
        "autumn equinox|autumnal equinox|fall equinox": point(Feast("秋分")),
        "winter solstice": point(Feast("冬至")),
        "dragon boat festival": point(Lunar(5, 5, festival=True)),
        "mid-autumn festival|mid autumn festival|moon festival": point(Lunar(8, 15, festival=True)),
    }
}

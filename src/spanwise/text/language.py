"""Our two languages, and the script that tells them apart. `stretches.py` weighs a text that has both."""

import re
from typing import Literal

Lang = Literal["zh", "en"]
LANGUAGES: tuple[Lang, ...] = ("zh", "en")

HAN = "\u3007\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"
_HAN = re.compile(f"[{HAN}]")


def has_han(text: str) -> bool:
    return not text.isascii() and _HAN.search(text) is not None


def language_of(text: str) -> Lang:
    """Tell the language of a word or a corpus by its script: it is Chinese if it has any Han character."""
    return "zh" if has_han(text) else "en"

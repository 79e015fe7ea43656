"""Which of our two languages a text is in."""

import re
from typing import Literal

Lang = Literal["zh", "en"]
LANGUAGES: tuple[Lang, ...] = ("zh", "en")

HAN = "\u3007\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"
_HAN = re.compile(f"[{HAN}]")


def language_of(text: str) -> Lang:
    """Text with any Han character is Chinese, and other text English."""
    return "zh" if _HAN.search(text) else "en"

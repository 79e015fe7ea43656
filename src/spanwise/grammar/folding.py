"""Text as grammars see it: lower case, half width, simplified characters and one kind of dash."""

from collections.abc import Callable
from functools import cache, partial


@cache
def _folder() -> Callable[[str], str]:
    from spanwise.text.folding import fold, folding_table

    table = folding_table(case=True, digits=False, script=True).copy()
    table[ord("\n")] = ord("\n")
    for variants, plain in (("‐‑‒–—―−", "-"), ("〜", "~"), ("’‘", "'"), ("∶︰", ":"), ("◯Ο", "○")):
        table[[ord(variant) for variant in variants]] = ord(plain)
    return partial(fold, table=table)


def fold_text(text: str) -> str:
    """The text as grammars see it, with the same offsets."""
    return _folder()(text)

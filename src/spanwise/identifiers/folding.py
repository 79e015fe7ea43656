"""Text as the rules see it, at the same offsets: half width, simplified, and with one kind of dash."""

from functools import cache

from spanwise.text.folding import Codes, fold, folding_table, to_codes


@cache
def _table(lower: bool) -> Codes:
    table = folding_table(case=lower, digits=False, script=True).copy()
    # Line ends and tabs part the fields of a form, and these Chinese marks end a URL.
    kept = to_codes("\t\n\r，；！")
    table[kept] = kept
    table[to_codes("‐‑‒–—―−")] = ord("-")
    table[to_codes("’")] = ord("'")
    table[0xD800:0xE000] = 0xFFFD  # the matcher refuses lone surrogates
    return table


def folded(text: str) -> str:
    return text if text.isascii() else fold(text, _table(False))


def lowered(text: str) -> str:
    """Fold a text's case too. `str.lower` alone would make some texts longer."""
    return text.lower() if text.isascii() else fold(text, _table(True))

"""Finding the islands of a text: the short runs of numerals and of the grammar's words around them."""

import re
from collections.abc import Iterable

from spanwise.amounts.figures import VULGAR
from spanwise.amounts.zh.idioms import IDIOMS
from spanwise.amounts.zh.rules import NUMERALS
from spanwise.amounts.zh.vetoes import ARTICLES, COUNTERS, EVENT, TIME
from spanwise.grammar.folding import fold_text

MAX_PIECES = 48  # words and figures in an island
_LONGEST_LEAD = 32
_LINKS = re.compile(r"https?://[!-~]+|www\.[!-~]+|(?<![a-z0-9._+-])[a-z0-9._+-]++@[a-z0-9-]++\.[a-z0-9.-]+")
_THIN_SPACE = re.compile(r"[\xa0\u2009\u202f](?<=[0-9].)(?=[0-9]{3}(?![0-9]))")
# A Chinese comma parts two numbers, unless what is beside it could not stand alone or is one digit: 1，200.
_CHINESE_COMMA = re.compile("，(?:(?<=[0-9]{2}.)(?=[1-9])|(?<=[0-9].)(?=[0-9])(?![0-9]{3}))")
_WRAPPED = re.compile(r" ?\n(?= ?(?:thousand|[mb]illion|trillion|per ?cent)\b)")
# All that may be one figure: 1,234.5, 40 000, 2 1/4, 6.2x10^-4. The grammar decides whether it is.
_FIGURE = (
    r"[0-9]++(?:(?:[.,/⁄']|\^[-+]{0,2}|e[-+]?| ?[x×*] ?(?=10\^))[0-9]++"
    r"| [0-9]{3}(?![0-9])| {1,2}[0-9]+(?=[/⁄]| ?折)){0,20}+"
)


def prepare(text: str) -> str:
    """Fold a text, keeping its offsets. Tabs become bars, which part cells, and links are blanked."""
    if "\xa0" in text or "\u202f" in text or "\u2009" in text:
        text = _THIN_SPACE.sub(",", text)
    folded = fold_text(_CHINESE_COMMA.sub(";", text).replace("\t", "|"))
    if "\n" in folded:
        folded = _WRAPPED.sub(lambda match: " " * len(match[0]), folded)
    if "@" in folded or "://" in folded or "www." in folded:
        folded = _LINKS.sub(lambda match: "_" * len(match[0]), folded)
    return folded


def any_of(words: Iterable[str], *, backwards: bool = False) -> str:
    """Write a regular expression for the longest of these words, as a trie. Latin words must end there."""
    tails: dict[str, list[str]] = {}
    for word in words:
        word = word[::-1] if backwards else word
        tails.setdefault(word[0], []).append(word[1:])
    branches = []
    for first, rests in sorted(tails.items()):
        ending = "(?![a-z])" if "a" <= first <= "z" else ""
        longer = [rest for rest in rests if rest]
        choices = [*([any_of(longer)] if longer else []), *([ending] if "" in rests else [])]
        # Spaces mean nothing inside a Chinese word, or beside a mark: 百 分 之, "hk $", "square - foot".
        if longer and (first > "㐀" or not first.isalnum() or any(rest[0] in "$-" for rest in longer)):
            choices[0] = " {0,2}" + choices[0]
        branches.append(re.escape(first) + (f"(?:{'|'.join(choices)})" if len(choices) > 1 else choices[0]))
    return f"(?:{'|'.join(branches)})" if len(branches) > 1 else branches[0]


def _in_idioms() -> str:
    """Match at each numeral of an idiom. The look-behind comes last, as most tries fail sooner."""
    return "|".join(
        f"{idiom[at:]}(?<={idiom})"
        for idiom in IDIOMS
        for at in range(len(idiom))
        if idiom[at] in NUMERALS + "半"
    )


def _passed_over(words: set[str]) -> str:
    """Match where no island starts: at idioms, and at much that a veto would drop at many times the cost."""
    onward = any_of({word for word in words if word[0] > "㐀"} | set(NUMERALS + COUNTERS + "而这加减乘除和"))
    return "|".join(
        (
            rf"(?<![$¥￥€£ ])(?:[0-9]++(?:[-至][0-9]++)?|[{NUMERALS}]++)[多余]?(?:{TIME})",
            rf"(?<!第)[{NUMERALS}]{{1,3}}+(?:大(?!卡)|届(?:{EVENT})|(?<=[一五])”)",  # 二十大, “十四五”
            r"(?<=[0-9]:)[0-9]{2}[^0-9%]|[0-9]{1,2}:[0-5][0-9]",  # clock times
            r"(?<![^\n])[0-9]{1,2}\.[^0-9]|(?<![^\n]\()(?<=\()[0-9]{1,2}\)",  # list markers
            rf"(?<![第仅只有共各:])一[{ARTICLES}](?!百分|基点|[点亿]|比特).",
            rf"(?<!第)[{NUMERALS}](?!{onward})[㐀-鿿]",  # a numeral inside a word
            f"(?![0-9a-z])(?<![{NUMERALS}])(?:{_in_idioms()})",
        )
    )


class Scanner:
    """`starters` are the words that hold a number, and `leads` those that may stand before one."""

    def __init__(self, vocabulary: set[str], starters: set[str], leads: set[str]) -> None:
        han = NUMERALS + "".join(VULGAR)
        words = {word for word in vocabulary if word[0] != ","} | {"点", "兆", "参"}
        start = rf"(?<![0-9]){_FIGURE}|(?<![{NUMERALS}])[{han}]++|(?<![a-z]){any_of(starters)}"
        # Two figures with only a space between them are two islands, so a table of digits is many short ones.
        piece = (
            rf"(?<![0-9]) {{0,3}}{_FIGURE}|, (?<=illion, )(?=[a-z])|, (?<=thousand, )(?=[a-z])"
            rf"| {{0,3}}(?:{any_of(words)}|[{han}]++)"
        )
        firsts = "".join({word[0] for word in starters})
        # A pattern that starts with a set of characters is searched for several times faster. So the first
        # character is taken, and the island is matched from behind it.
        self._island = re.compile(
            rf"[0-9{han}{firsts}](?<=(?=(?<![0-9](?=[0-9]))(?!{_passed_over(words)})"
            rf"((?:{start})(?:{piece}){{0,{MAX_PIECES}}}+)).)"
        )
        # This one is matched against the text before the island, backwards.
        self._lead = re.compile(
            rf"(?: {{0,2}}:?\(?(?:{any_of(leads, backwards=True)}|-(?![a-z0-9%)/_-]))|\.(?![\w.])){{1,4}}"
        )
        self._lead_ends = {word[-1] for word in leads} | set(" -.:(")

    def island(self, folded: str, position: int) -> tuple[int, int] | None:
        """Find the first island from `position` on."""
        match = self._island.search(folded, position)
        if match is None:
            return None
        start, end = match.span(1)
        if start > position and folded[start - 1] in self._lead_ends:
            before = folded[max(position, start - _LONGEST_LEAD) : start][::-1]
            if lead := self._lead.match(before):
                start -= lead.end()
        return start, end

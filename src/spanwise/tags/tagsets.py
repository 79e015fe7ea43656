"""Universal parts of speech (UPOS) from the tags of Peking University and of the Penn Treebank."""

from collections.abc import Sequence


def _by_item(groups: dict[str, str]) -> dict[str, str]:
    return {item: pos for pos, items in groups.items() for item in items.split()}


UPOS = frozenset(
    {"ADJ", "ADP", "ADV", "AUX", "CCONJ", "DET", "INTJ", "NOUN", "NUM", "PART", "PRON", "PROPN", "PUNCT"}
    | {"SCONJ", "SYM", "VERB", "X"}
)

PEKING = _by_item(
    {
        "ADJ": "a Ag b Bg z",
        "ADP": "p",
        "ADV": "ad d Dg vd",
        "CCONJ": "c",
        "INTJ": "e o",
        "NOUN": "an f j n Ng q s t Tg vn",
        "NUM": "m Mg",
        "PART": "h k u y Yg",
        "PRON": "r Rg",
        "PROPN": "nr ns nt nz",
        "PUNCT": "w",
        "VERB": "i l v Vg",
        "X": "nx x",
    }
)
# Closed classes that Universal Dependencies draws within one of Peking University's.
_MODALS = "会 能 能够 可 可以 可能 应 应该 应当 该 须 必须 要 想 愿 愿意 肯 敢 得以 不能 不会 不要 未能"
_POSTPOSITIONS = "上 下 中 内 里 外 前 后 间 之上 之下 之中 之内 之外 之前 之后 之间 以来 以内 以外"
_LINKS = (
    "但 但是 可是 不过 然而 而 而且 并且 所以 因此 因而 于是 从而 则 如果 若 如 假如 要是 只要 只有 除非 "
    "即使 即便 就算 哪怕 尽管 无论 不论 不管 既然 不仅 不但 否则 然后 那么 此外 另外 同时 以 以便 以免"
)
_PEKING_WORDS = {
    "v": _by_item({"AUX": f"是 为 {_MODALS}"}),
    "u": _by_item({"AUX": "了 着 过", "NOUN": "等 等等"}),
    "p": _by_item({"AUX": "被"}),
    "f": _by_item({"ADP": _POSTPOSITIONS}),
    "c": _by_item({"SCONJ": _LINKS, "ADP": "因为 由于 因 虽然 虽"}),
    "r": _by_item({"ADV": "怎么 为什么 为何 如何 怎样 这么 那么 如此 咋"}),
    "w": _by_item({"SYM": "$ ¥ ￥ € £ % ％ + ＋ = ＝ × ÷ ± < > ＜ ＞ * ＊ # ＃ @ & ＆ ° ℃ ~ ～ ★ ☆ ● ▲ △ →"}),
}
# Pronouns that are determiners before a noun, a number or a classifier.
_POINTING = _by_item(
    {
        "DET": "这 那 哪 该 此 本 各 每 某 另 全 这个 那个 哪个 这些 那些 哪些 这种 那种 各种 各个 每个 某些 "
        "某个 其他 其它 其余 任何 一切 有些 有的 别的"
    }
)
_NOMINAL = ("n", "N", "m", "q", "a", "b", "j", "vn")

PENN = _by_item(
    {
        "ADJ": "JJ JJR JJS AFX",
        "ADP": "IN RP",
        "ADV": "RB RBR RBS WRB",
        "AUX": "MD",
        "CCONJ": "CC",
        "DET": "DT PDT WDT",
        "INTJ": "UH",
        "NOUN": "NN NNS",
        "NUM": "CD",
        "PART": "POS TO",
        "PRON": "EX PRP PRP$ WP WP$",
        "PROPN": "NNP NNPS",
        "PUNCT": ". , : `` '' ( ) -LRB- -RRB- HYPH NFP",
        "SYM": "SYM $ #",
        "VERB": "VB VBD VBG VBN VBP VBZ",
        "X": "FW LS ADD GW XX",
    }
)


def from_peking(words: Sequence[str], tags: Sequence[str]) -> list[str | None]:
    """Give each word's UPOS, or None for a tag that is not Peking University's."""
    found: list[str | None] = []
    for word, tag, following in zip(words, tags, [*tags[1:], "w"], strict=False):
        pos = _PEKING_WORDS.get(tag, {}).get(word) or PEKING.get(tag)
        if tag == "r" and word in _POINTING and following.startswith(_NOMINAL):
            pos = "DET"
        elif tag == "j" and len(word) == 1:  # the short name of a country or a province
            pos = "PROPN"
        elif tag == "w" and word and ord(word[0]) >= 0x1F000:  # an emoji
            pos = "SYM"
        found.append(pos)
    return found


def from_penn(words: Sequence[str], tags: Sequence[str]) -> list[str | None]:
    """Give each word's UPOS by its tag alone, so that an auxiliary that is not a modal is a VERB."""
    return [PENN.get(tag) for tag in tags]

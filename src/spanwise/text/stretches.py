"""The language of each sentence: that of most of its words.

Names are borrowed freely in both directions, so they count for less than the words that carry the grammar.
"""

import re
from typing import NamedTuple

from spanwise.text.language import HAN, Lang, has_han

# A Latin word with no Han character beside it. Without one, no sentence of a text with Han can be English.
_FREE_WORD = re.compile(f"[A-Za-z](?<![A-Za-z0-9{HAN}].)(?<![{HAN}] .)[A-Za-z0-9]*+(?! ?[{HAN}])", re.DOTALL)
_ADDRESS = re.compile(r"(?:https?://|www\.|(?<![\w.+-])[A-Za-z0-9._+-]++@)[!-~]+", re.ASCII)
_LATIN_WORD = re.compile(r"[A-Za-zÀ-ɏ][A-Za-zÀ-ɏ0-9]*+(?:[-'’._/][A-Za-z0-9]++)*+")
_HAN_RUN = re.compile(f"[{HAN}]+")
_TOUCHING = re.compile(f"[{HAN}][A-Za-z0-9]|[A-Za-z0-9][{HAN}]")
_CHINESE_GRAMMAR = re.compile(
    "[的了是在和与與或及我你他她它们們这這那不没沒也就都还還把被给給从從对對为為用吗嗎呢吧啊请請很，。！？、；]"
    "|有(?!限)"
)
_ENGLISH_GRAMMAR = re.compile(
    "a|about|an|and|are|as|at|be|been|but|by|can|did|do|does|for|from|had|has|have|he|her|his|I|i|in|is|it|its"
    "|me|my|not|of|on|or|our|please|she|than|that|the|their|they|this|to|us|was|we|were|what|when|which|who"
    "|will|with|would|you|your"
)
# In words. A function word or a Chinese mark of punctuation counts for this much more.
_GRAMMAR = 1.5
_NAME_PART = 0.5  # a capitalised word
_HAN_PER_WORD, _LONGEST_NAME = 1.6, 3


class Stretch(NamedTuple):
    """Neighbouring sentences in one language. `mixed` ones are English, with Han names or words in them."""

    start: int
    end: int
    lang: Lang
    mixed: bool = False


def only_language(text: str) -> Lang | None:
    """Tell quickly that all of a text is in one language. None means only that it may have both."""
    if not has_han(text):
        return "en"
    return None if _FREE_WORD.search(text) else "zh"


def stretches_of(text: str, lang: Lang | None = None) -> list[Stretch]:
    """Divide a whole text by language, unless `lang` is given. Text in one script is not even split."""
    if lang := lang or only_language(text):
        return [Stretch(0, len(text), lang)]
    from spanwise.text.sentences import split_sentences

    starts: list[int] = []
    kinds: list[tuple[Lang, bool]] = []
    for start, end in split_sentences(text):
        sentence = text[start:end]
        # A sentence with no words, such as a number in a table, goes with its neighbours.
        if (found := main_language(sentence)) is not None:
            kind = found, found == "en" and has_han(sentence)
            if not kinds or kind != kinds[-1]:
                starts.append(start if kinds else 0)
                kinds.append(kind)
    if not kinds:
        return [Stretch(0, len(text), "zh")]
    ends = [*starts[1:], len(text)]
    return [Stretch(start, end, *kind) for start, end, kind in zip(starts, ends, kinds, strict=True)]


def main_language(text: str) -> Lang | None:
    """Tell the language of most of a text's words. Return None if it has no Han or Latin word."""
    if not has_han(text):
        return "en" if _LATIN_WORD.search(_ADDRESS.sub("", text)) else None
    if not _FREE_WORD.search(text):
        return "zh"
    text = _ADDRESS.sub(" ", text)
    return "en" if _english_words(text) > _chinese_words(text) else "zh"


def _english_words(text: str) -> float:
    count = 0.0
    for place, word in enumerate(_LATIN_WORD.findall(text)):
        # Only the first word of a sentence has a capital that need not be a name's.
        if _ENGLISH_GRAMMAR.fullmatch(word if place else word[0].lower() + word[1:]):
            count += 1 + _GRAMMAR
        else:
            count += 1 if word.islower() or (not place and word.istitle()) else _NAME_PART
    return count


def _chinese_words(text: str) -> float:
    """Count words by length. What stands between two function words may be one name, however long."""
    count = _GRAMMAR * len(_CHINESE_GRAMMAR.findall(text)) + len(_TOUCHING.findall(text))
    for run in _HAN_RUN.findall(text):
        count += min(len(run) / _HAN_PER_WORD, _LONGEST_NAME * (1 + len(_CHINESE_GRAMMAR.findall(run))))
    return count

"""Sentences of Chinese, English and mixed text.

The end of a block ends a sentence. Within a block, each run of stops is judged from a bounded stretch of text
around it, so the time is linear.
"""

import re
from collections.abc import Iterator

from spanwise.text import abbreviations
from spanwise.text.blocks import is_one_block, split_blocks, trimmed
from spanwise.text.language import HAN

_REACH = 200
_STOPS = ".!?。！？．｡…⋯"
_QUOTES = {"”": "“", "’": "‘", "」": "「", "』": "『", "»": "«", '"': '"', "'": "'"}
_BRACKETS = {")": "(", "）": "（", "]": "[", "】": "【", "〕": "〔", "］": "［"}

_RUN_OF_STOPS = re.compile(rf"[{_STOPS}](?:[{_STOPS}]|(?<=\.) \.(?!\w))*+")
_CLOSERS = re.compile(rf"(?:\[\d{{1,3}}\]|[{re.escape(''.join(_QUOTES | _BRACKETS))}][{_STOPS}]*+)*+")
_SPACE = re.compile(r"\s*+")
_CHINESE = re.compile(f"[{HAN}、。《》「-】！（），：；？]")

_NUMBERING = r"(?:\d{1,3}(?:\.\d{1,2}){0,3}|[A-Za-z]|[ivx]{2,4}|[IVX]{2,4}|[一二三四五六七八九十]{1,3})"
_LIST_NUMBER = re.compile(_NUMBERING)
_IN_TITLE = re.compile(r"[^《》〈〉\n]{0,40}+[》〉]")
# No sentence begins with one of these.
_GOES_ON = re.compile(r"[,;:，、；：|｜]|[&/+=] |\?\?|等等|等[^一待到了着我你他她]|的(?!确)|之类")
_SPEECH_TAG = re.compile(r"\w{1,12}?(?:说|說|问|問|喊|答|(?<!知)道|表示|解[释釋]|[补補]充)[着著道]?[。，]")
_LAST_CLAUSE = re.compile(r"\w{4}")

# Matched against the reversed text, which finds the word before a stop without a search.
_WORD_BEFORE = re.compile(r"[A-Za-z0-9À-ɏ'’&]++(?:\.[A-Za-z]++|/[A-Z]/)*+")
_WORD_AFTER = re.compile(r"[\"'“‘(\[]{0,3}+([^\W_]{1,20}+\.?)?")
_INITIALS = re.compile(r"[A-Z]|[A-Za-z](?:\.[A-Za-z])+|\d+[ap]\.m")
# LaTeX prints ?? for the number of a figure, table or section that it cannot find.
_MISSING_NUMBER = re.compile(r"(?:[A-Z][a-z]+|\.)\s\?\?$")
_NO_VOWEL = re.compile(r"[b-df-hj-np-tv-xz]+", re.IGNORECASE)
# Capitalised, these words nearly always begin a sentence.
_OPENING_WORDS = re.compile(
    "A|After|All|Also|Although|An|And|Any|Are|As|At|Because|Before|Both|But|By|Can|Despite|Did|Do|During|Each"
    "|For|From|He|Her|Here|His|How|However|I|If|In|Is|It|Its|Let|Many|Meanwhile|Most|My|Now|On|One|Our|Please"
    "|She|Since|So|Some|Such|Thank|Thanks|That|The|Their|Then|There|These|They|This|Those|Thus|To|We|What"
    "|When|Where|While|Who|Why|With|Yet|You|Your"
)


def split_sentences(text: str) -> list[tuple[int, int]]:
    """Find the start and end of each sentence. Together they cover all of the text but white space."""
    return trimmed(text, _ends(text) if is_one_block(text) else _ends_by_block(text))


def _ends_by_block(text: str) -> Iterator[int]:
    for start, end in split_blocks(text):
        yield from (start + each for each in _ends(text[start:end]))
        yield end


def _ends(block: str) -> Iterator[int]:
    start = position = _skip(_SPACE, block, 0)
    while stops := _RUN_OF_STOPS.search(block, position):
        position = _close(block, stops.end())
        if stops.start() > start and _stop_ends(block, start, *stops.span(), position):
            yield position
            start = position = _skip(_SPACE, block, position)


def _skip(pattern: re.Pattern[str], text: str, position: int) -> int:
    match = pattern.match(text, position)
    return match.end() if match else position


def _close(text: str, position: int) -> int:
    """The offset after the closing quotes, brackets and note numbers at `position`."""
    end = _skip(_CLOSERS, text, position)
    if end > position and (quote := text[end - 1]) in "\"'" and text[end : end + 1].isalnum():
        # With no space to tell by, a straight quote closes only if one is open.
        line = text[max(0, end - 5 * _REACH) : end - 1].rpartition("\n")[2]
        return end if line.count(quote) % 2 else end - 1
    return end


def _stop_ends(text: str, start: int, at: int, stops_end: int, end: int) -> bool:
    """Whether the sentence from `start` ends with the stops from `at`, and their closers up to `end`."""
    stops, closers = text[at:stops_end], text[stops_end:end]
    after = _skip(_SPACE, text, end)
    if _GOES_ON.match(text, after) and (closers or stops[-1] not in "。！？" or text[after] in "|｜"):
        return False
    if stops in ".．" and at - start < 12 and _LIST_NUMBER.fullmatch(text, start, at):
        return False
    if stops[-1] in "。！？｡" or _CHINESE.match(text, at - 1):
        return _chinese_stop_ends(text, start, at, stops, closers, after)
    if after == end and not _CHINESE.match(text, after):
        return stops in ".!?" and _space_is_missing(text, at, after)
    return _english_stop_ends(text, at, stops, closers, after)


def _chinese_stop_ends(text: str, start: int, at: int, stops: str, closers: str, after: int) -> bool:
    if _IN_TITLE.match(text, at):
        return False
    spaced = text[after - 1].isspace()
    if opener := _BRACKETS.get(closers[-1:]) or _QUOTES.get(closers[-1:]):
        opened = text.rfind(opener, max(start, at - _REACH), at)
        is_speech = closers[-1] in _QUOTES and (stops == "。" or text[opened - 1] in "：:，,")
        if opened > start and not is_speech and not closers[1:2].isdigit():
            return spaced
        return opened > start or not _SPEECH_TAG.match(text, after)
    if stops in ".．":
        # Among true Chinese stops, a dot is part of a name. Before a Latin letter, it is part of a file's.
        near = text[max(0, at - _REACH) : at + _REACH]
        return spaced or ("。" not in near and not text[after : after + 1].isascii())
    if stops[-1] in ".．…⋯":
        # After a word or two, an ellipsis is a hesitation.
        return spaced or bool(_LAST_CLAUSE.match(text, max(start, at - 4), at))
    return True


def _space_is_missing(text: str, at: int, after: int) -> bool:
    """Whether a stop between two Latin words ends a sentence, and is not inside a name or an address."""
    before = text[max(0, at - 20) : at].rpartition(" ")[2]
    word = text[after : after + 12].partition(" ")[0]
    return before.isalpha() and before.islower() and len(before) > 1 and bool(_OPENING_WORDS.fullmatch(word))


def _english_stop_ends(text: str, at: int, stops: str, closers: str, after: int) -> bool:
    following = _WORD_AFTER.match(text, after)
    next_word = (following and following[1]) or ""
    lower = next_word[:1].islower()
    if closers and lower:
        return False
    if "!" in stops or "?" in stops:
        return not (lower and _MISSING_NUMBER.search(text, max(0, at - 20), at + len(stops)))
    if stops not in ".．":
        return next_word[:1].isupper()
    before = _WORD_BEFORE.match(text[max(0, at - 20) : at][::-1])
    word = before[0][::-1] if before else ""
    if word in abbreviations.LEADING or (word in abbreviations.BEFORE_NUMBER and next_word[:1].isdigit()):
        return False
    if word in abbreviations.OTHERS and text.startswith(('"', "“"), after):
        return next_word[:1].isupper()
    if word in abbreviations.OTHERS or _INITIALS.fullmatch(word):
        return bool(_OPENING_WORDS.fullmatch(next_word) or (closers and next_word[:1].isupper()))
    if not text[after - 1].isspace():
        return not word[-1:].isdigit()
    # People do begin sentences in lower case, but after a word like "pkg" the stop marks an abbreviation.
    return not (lower and _NO_VOWEL.fullmatch(word))

"""Runs of digits: phone numbers, bank cards, Chinese ID numbers and US social security numbers."""

import re
from collections.abc import Iterator

from stdnum import luhn
from stdnum.cn import ric
from stdnum.us import ssn

from spanwise.identifiers.cues import Cues
from spanwise.identifiers.found import CHECKED, DOUBTFUL, Found
from spanwise.identifiers.phones import AMERICAN, CHINESE_MOBILE, phone_score
from spanwise.pacing import paced

# Groups of digits, and the spaces, dots, hyphens, brackets and masking stars between them.
_RUN = re.compile(
    r"[0-9+(](?=[0-9+() .*-]{4})(?:(?<=\()\+)?(?:(?<=\+) )?(?:(?<=[0-9])|(?=[0-9]))[0-9]*+"
    r"(?:(?:[.-]| - | ?\(|\)[ -]?| ?\*{2,12}(?:[ -]\*{4}){0,2} ?|-(?=\*)| {1,2})[0-9]++)*+"
    r"(?:[Xx](?![A-Za-z0-9]))?"
)
_BIRTH = r"(?:19|20)[0-9]{2}[ -]?(?:0[1-9]|1[0-2])[ -]?(?:0[1-9]|[12][0-9]|3[01])"
_RESIDENT = re.compile(rf"[1-9][0-9]{{5}}[ -]?{_BIRTH}[ -]?[0-9]{{3}}[0-9Xx]")
_MASKED_RESIDENT = re.compile(r"(?=.{18}$)[1-9][0-9]{2,9}\*{4,12}[0-9]{1,3}[0-9Xx]")
_SSN = re.compile(r"[0-9]{3}(?:-[0-9]{2}-| [0-9]{2} )[0-9]{4}")
_CARD_GROUPS = "|".join(
    rf"[0-9]{{4}}{gap}(?:[0-9]{{4}}{gap}[0-9]{{4}}{gap}[0-9]{{4}}|[0-9]{{6}}{gap}[0-9]{{4,5}})"
    for gap in " -"
)
_CARD = re.compile(r"[0-9]{4,19}(?:(?:-| {1,2})[0-9]{4,13}){0,3}(?:[ -][0-9]{1,3})?")
_MASKED_CARD = re.compile(r"[3-6][0-9]{3,5}[ -]?\*[ *-]{3,13}[0-9]{4}")
_ISSUER = re.compile(r"[3-6]|2(?:2[2-9]|[3-6]|7[0-2])")
# The forms that are plain enough to be picked out of a longer run, such as a row of a table.
_PART = re.compile(
    rf"(?<![0-9.*])(?:{_RESIDENT.pattern}|{CHINESE_MOBILE}|{AMERICAN}|{_CARD_GROUPS}|[0-9]{{3}}-[0-9]{{2}}-[0-9]{{4}}"
    rf"|\+[0-9]{{1,3}}(?:[ -]?[0-9]){{7,11}}|0[0-9]{{2,4}}[ -][0-9]{{3,4}} ?[0-9]{{3,4}}"
    r"|[0-9*]{10,19})(?!\.?[0-9])"
)
_EXTENSION = re.compile(r",? ?(?:[Xx]|[Ee]xt\.?|[Ee]xtension|转|分机) ?[0-9]{1,6}(?![0-9])")
_CUE_AFTER = re.compile(r" ?[(-] ?(?:mobile|cell|office|home|work|fax|phone|手机|微信同号)", re.IGNORECASE)
_UNIT = re.compile(
    r"[万亿]?(?:[美欧港日]?元|股|吨)| ?(?:%|(?:dollars|euros|pounds|yuan|shares|bytes|people|times)\b)"
)
_IN_CODE = re.compile(r"(?<=[A-Za-z$€£¥￥])|(?<=[A-Z][-_])|(?<=[0-9][,:])(?=[0-9]{2,3}(?![0-9 -]))")
_LIST = re.compile(r" ?(?:[,，、/;或和]|or|and) ?")
_NOT_DIGIT = re.compile("[^0-9Xx]")
_LONGEST = 32  # characters in one number


def numbers(text: str, cues: Cues) -> Iterator[Found]:
    last, last_cue = -1, cues.before(0)
    for run in paced(_RUN.finditer(text)):
        start, end = run.span()
        if end - start < 5 or end <= last:
            continue
        if text[start] == "(" and ")" not in run[0]:
            start += 1
        cue = last_cue if last >= 0 and _LIST.fullmatch(text, last, start) else cues.before(start)
        if cue[0] is None and _CUE_AFTER.match(text, end):
            cue = "PHONE", False
        whole = _identified(text, start, end, *cue) if start >= last else None
        if whole and whole.score > DOUBTFUL:
            found = [whole]
        else:
            parts = _PART.finditer(text, max(start, last), end) if end - start > 11 else ()
            found = [
                each
                for part in parts
                if (each := _identified(text, *part.span(), *cue))
                and (whole is None or each.score > DOUBTFUL)
            ] or [*filter(None, [whole])]
        for each in found:
            yield each
            last, last_cue = each.end, cue


def _identified(text: str, start: int, end: int, cue: str | None, close: bool) -> Found | None:
    if end - start > _LONGEST or _UNIT.match(text, end) or (cue == "OTHER" and close):
        return None
    if _IN_CODE.match(text, start) and not close and text[start] not in "+(":
        return None
    number, extension = text[start:end], _EXTENSION.match(text, end)
    if not extension and text[end : end + 1].isalpha() and text[end].isascii():
        return None
    digits = _NOT_DIGIT.sub("", number)
    if score := _id_score(number, digits, cued=cue == "ID"):
        return Found(start, end, "ID", score)
    if not digits.isdigit():
        return None
    if score := _card_score(number, digits, cued=cue == "CARD"):
        return Found(start, end, "CARD", score)
    score = phone_score(number, digits, cued=cue == "PHONE", close=close)
    # After "passport" or "account number", only a mobile number is surely a phone's.
    if score and not (cue == "ID" and close and not re.fullmatch(CHINESE_MOBILE, number)):
        return Found(start, extension.end() if extension else end, "PHONE", score)
    return None


def _id_score(number: str, digits: str, *, cued: bool) -> float | None:
    if _MASKED_RESIDENT.match(number):
        return DOUBTFUL
    if len(digits) == 18 and "." not in number:
        # `ric.is_valid` would also refuse a county that its list lacks.
        if _RESIDENT.fullmatch(digits) and ric.calc_check_digit(digits) == digits[-1].upper():
            return CHECKED
        return DOUBTFUL if cued else None
    if len(digits) == 9 and (_SSN.fullmatch(number) or (cued and number == digits)):
        return CHECKED if ssn.is_valid(digits) else DOUBTFUL if cued else None
    return None


def _card_score(number: str, digits: str, *, cued: bool) -> float | None:
    if _MASKED_CARD.fullmatch(number):
        return DOUBTFUL
    if not 12 <= len(digits) <= 19 or not _CARD.fullmatch(number):
        return None
    if cued:
        return CHECKED if luhn.is_valid(digits) else DOUBTFUL
    return CHECKED if len(digits) > 12 and _ISSUER.match(digits) and luhn.is_valid(digits) else None

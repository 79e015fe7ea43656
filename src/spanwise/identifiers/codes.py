"""Codes of letters and digits: IBANs, company codes, number plates, and whatever follows a cue."""

import re
from collections.abc import Iterator

from stdnum import iban
from stdnum.cn import uscc

from spanwise.identifiers.cues import Cues
from spanwise.identifiers.found import CHECKED, DOUBTFUL, SHAPED, Found

_END = "(?![A-Za-z0-9])"
# Both start at their first digit, which is many times quicker to search for than a letter.
_IBAN = re.compile(
    r"[0-9](?<=[A-Za-z]{2}.)(?<![A-Za-z0-9]...)[0-9]"
    rf"(?:[A-Za-z0-9]{{11,30}}|(?:[ -][A-Za-z0-9]{{4}}){{2,7}}(?:[ -][A-Za-z0-9]{{1,3}})?){_END}"
)
_COMPANY = re.compile(rf"[159](?<![A-Za-z0-9].)[1-9] ?[0-9]{{6}} ?[A-Za-z0-9]{{9}} ?[A-Za-z0-9]{_END}")
_CHINESE_PLATE = re.compile(
    r"[京津沪渝冀豫云辽黑湘皖鲁新苏浙赣鄂桂甘晋蒙陕吉闽贵粤青藏川宁琼][A-HJ-Za-hj-z][ ·.-]?"
    rf"(?=[A-Za-z]{{0,3}}[0-9*])(?:[A-HJ-NP-Za-hj-np-z0-9*]{{5,6}}|[A-Z0-9]{{4}}[挂学警港澳领]){_END}"
)
_BRITISH_PLATE = re.compile(
    rf"[0-25-7](?<=[A-HK-PR-Y][A-HJ-PR-Y].)(?<![A-Za-z0-9]...)[0-9] [A-HJ-PR-Z]{{3}}{_END}"
)
_NOT_A_PLATE = re.compile("(?:FY|CY)|.. ?.. (?:USD|EUR|GBP|GMT|UTC|AND|THE|FOR|PRO|MAX)")
# A court's number for a case: (2023)京0105民初1234号, no. 18403/91, 1:21-cv-04567.
_CHINESE_CASE = re.compile(
    r"[(〔\[](?:19|20)[0-9]{2}[)〕\]][一-鿿0-9]{0,10}?[民刑行执赔破商知][一-鿿]{0,4}[0-9]{1,6}号"
)
_CASE = re.compile(
    r"[0-9](?:(?:(?<=[Nn]o\. .)|(?<=[Nn]os\. .))[0-9]{2,5}/[0-9]{2}|(?<![0-9].):[0-9]{2}-[a-z]{2}-[0-9]{3,6})"
    rf"{_END}"
)

# A group has a digit, or is a few capitals beside one that has: "QQ 12 34 56 C", "A123456(7)".
_GROUP = r"(?=[A-Za-z_/*-]{0,12}[0-9])[A-Za-z0-9*]{1,34}+(?:[-/_.:][A-Za-z0-9*]{1,20}+){0,6}+"
_VALUE = re.compile(
    rf"(?:[A-Z]{{1,4}} )?{_GROUP}(?: (?:[A-Z]{{4}} )?(?=[A-Z]{{0,3}}[0-9]){_GROUP}){{0,7}}"
    r"(?: [A-Z]{1,3}\b(?! [a-z]{2})|\([0-9A]\))?"
)
_POSTCODE = re.compile(rf"(?:[0-9]{{3}} [0-9]{{2,3}}|[0-9]{{3,6}}(?:-[0-9]{{3,4}}| [A-Z]{{2}})?){_END}")
_AMOUNT_OR_DATE = re.compile(
    r"[0-9]+\.[0-9]+|(?:19|20)[0-9]{2}(?:[-/.][0-9]{1,2}){2}|(?:[0-9]{1,2}[-/.]){2}(?:19|20)[0-9]{2}"
)
_UNIT = re.compile(r"[,.][0-9]{3}(?![0-9])| ?[%元万亿年]")
_LIST = re.compile(r"(?:, and |, | and |[、，,和及])")
# By the kind of cue: the label, and the fewest digits and the fewest characters of a value.
_CUED = {"ID": ("ID", 3, 5), "CARD": ("CARD", 8, 8), "IBAN": ("IBAN", 8, 12), "PLATE": ("PLATE", 1, 5)}


def ibans(text: str, cues: Cues) -> Iterator[Found]:
    end = 0
    while match := _IBAN.search(text, end):
        start, end = match.start() - 2, match.start() + 2
        candidate = text[start : match.end()]
        # Short words after it look like more groups, so groups are dropped until the check passes.
        while len(candidate) >= 15:
            if iban.is_valid(candidate, check_country=False):
                end = start + len(candidate)
                yield Found(start, end, "IBAN", CHECKED)
                break
            candidate = candidate[: max(0, candidate.rfind(" "))]


def company_codes(text: str, cues: Cues) -> Iterator[Found]:
    for match in _COMPANY.finditer(text):
        # One in 31 of all numbers of 18 digits passes, and most of those are something else.
        if (not match[0].isdigit() or match[0][0] == "9") and uscc.is_valid(match[0]):
            yield Found(*match.span(), "ID", CHECKED)


def plates(text: str, cues: Cues) -> Iterator[Found]:
    for match in () if text.isascii() else _CHINESE_PLATE.finditer(text):
        yield Found(*match.span(), "PLATE", SHAPED)
    for match in _BRITISH_PLATE.finditer(text):
        if not _NOT_A_PLATE.match(text, match.start() - 2) and cues.before(match.start() - 2)[0] != "IBAN":
            yield Found(match.start() - 2, match.end(), "PLATE", SHAPED)


def case_numbers(text: str, cues: Cues) -> Iterator[Found]:
    for pattern in (_CASE,) if text.isascii() else (_CASE, _CHINESE_CASE):
        for match in pattern.finditer(text):
            yield Found(*match.span(), "ID", SHAPED)


def cued(text: str, cues: Cues) -> Iterator[Found]:
    """Find the code, or the list of codes, that stands close after a cue."""
    done = 0
    for kind, _, start in cues:
        if kind not in _CUED or start < done:
            continue
        label, digits, length = _CUED[kind]
        while (value := _VALUE.match(text, start)) and _is_code(value, digits, length):
            done = value.end()
            yield Found(start, done, label, DOUBTFUL)
            if not (more := _LIST.match(text, done)):
                break
            start = more.end()


def postcodes(text: str, cues: Cues) -> Iterator[Found]:
    for kind, _, start in cues:
        if kind == "POSTCODE" and (code := _POSTCODE.match(text, start)):
            yield Found(*code.span(), "ADDRESS", DOUBTFUL)


def _is_code(value: re.Match[str], digits: int, length: int) -> bool:
    return (
        len(value[0]) >= length
        and sum(map(str.isdigit, value[0])) >= digits
        and not _AMOUNT_OR_DATE.fullmatch(value[0])
        and not _UNIT.match(value.string, value.end())
    )

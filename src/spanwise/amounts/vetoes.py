"""The figures that are no amounts in either language: codes, phone numbers, dates and list markers."""

from spanwise.amounts.en import vetoes as en
from spanwise.amounts.zh import vetoes as zh
from spanwise.grammar.notation import Veto

_SOMETHING_BEFORE, _SOMETHING_AFTER = r"\S\s*", r"\s*\S"

_ALWAYS = [
    Veto(
        "inside a code",
        "[0-9.第].*",
        before=r"[a-z_#@\\](?!第)|(?<![0-9])[a-z]/|[a-z]-|[0-9]:|[a-z]\.(?=[0-9])",
        after=r"[a-zß-ɏ_@]|:[0-9]{2}",
        unless_before=r"(?:[0-9a-z] ?|[0-9])[x×]|(?<![a-z])x(?=[0-9]{1,2}\b)|[0-9] ?[a-z]{1,3}-",
        unless_after=r"x(?![a-z0])",
    ),
    Veto("letter inside a code", ".*[0-9] ?[a-z]", after="[0-9]"),
    Veto("sign that ends a word", "[a-z$].*", before=r"[a-z]|[a-z]['.](?=[a-z] ?\$)", after="[a-zß-ɏ]"),
    Veto("dash with a space after it", "- .*", before=_SOMETHING_BEFORE, after=r"\s*[^\s.]"),
]
_WITH_UNIT = [
    Veto("count before a price: 1 $10 bill", "[0-9]+ [$€£¥][0-9].*"),
    Veto("sign that belongs to the next number", r"[0-9].*[$€£¥￥]", after="[0-9]"),
    Veto(
        "sign that belongs to the last number",
        r"[$€£¥￥] [0-9.,]+",
        before=r"(?<![$€£¥￥] ?[0-9.,]*)[0-9] ?",
        unless_after=r"(?! ?[$€£¥￥](?! ?[0-9]))",
    ),
]
_LEADING_ZERO = Veto("leading zero", "-?0[0-9].*")
_BARE = [
    Veto(
        "one of several joined numbers",
        ".*[0-9].*",
        before=(
            r"[0-9][-/:*~^]|[0-9]\)[ -]?(?=[0-9]{3})|\*|\+ ?(?=[0-9]{1,3}[ -][0-9(]{2})"
            r"|\+ [0-9]{2} (?=[0-9]+ [0-9]{3})|§ ?"
        ),
        after=r"[-/:*^][0-9]|\*|-[a-z]{1,2}\b(?<!-up)|\([a-z0-9]\)|·[0-9]",
    ),
    _LEADING_ZERO,
    Veto(
        "year", "(?:1[89]|20)[0-9]{2}(?<!00)", before=zh.HAN, after=zh.HAN, unless_before="[为是达价费薪资]"
    ),
    Veto("phone, card or account number", r"[0-9]{10,}(?<!0000)"),
    Veto(
        "long run of digits",
        r"[0-9]{5,}(?<!00)",
        before=_SOMETHING_BEFORE,
        after=_SOMETHING_AFTER,
        unless_before=r"(?:[为是达计共价额量数$=]|\b(?:is|of|to|about|than|total|amount|balance)):? ?",
        unless_after=r" [a-z]+s\b| people",
    ),
    Veto(
        "group of a phone or card number",
        "[0-9]{2,5}(?: [0-9]{3})*",
        before=r"(?<![0-9.,])(?:[0-9]{4}|0[0-9]+|\+[0-9]{1,3}(?: [0-9]+)*|[0-9]{3}(?= [0-9]{4})) ",
        after=r"(?<=[0-9]{3})(?:\) ?[0-9]{3}| [0-9]{3,4}[ -][0-9]{4}| [0-9]{4}(?![.,]?[0-9]))",
        unless_after=r" [a-z]+s\b",
    ),
    Veto(
        "range that counts nothing: a score, a phone number",
        r"[0-9]+ ?-+ ?[0-9]+",
        unless_after=r" (?:[a-z]+s|people)\b(?<! is)(?<! was)(?<! as)",
    ),
    Veto(
        "fraction that may be a date",
        "[0-9]+/[0-9]+",
        before=_SOMETHING_BEFORE,
        after=_SOMETHING_AFTER,
        unless_before=r"[占约的了过近足]|\b(?:about|than|nearly|least|only|is) ",
        unless_after=r" of\b|的|以[上下]",
    ),
    Veto(
        "decimal comma in a list or in Chinese",
        "[0-9]+,[0-9]{1,2}",
        before=f"{zh.HAN}|,",
        after=f"{zh.HAN}|,",
    ),
    Veto(
        "list marker",
        "[0-9]{1,2}",
        before=r"(?:^|\n|[;:。])[ #*>]*(?=[0-9]+[.、)](?![0-9]) ?\S)|[(\[](?=[0-9]+[)\]])",
        unless_before=r"[a-z] \((?=[0-9]+\) [a-z]+s\b)",
    ),
    Veto(
        "number of a heading",
        r"[0-9]{1,2}\.[0-9]{1,2}",
        before=r"(?:^|\n)[ #*>]*(?=[0-9.]+\s+[㐀-鿿A-Z])",
        cased=True,
    ),
    Veto("short year", "[0-9]{2}", before="(?<![0-9])'"),
]

# For an amount with a unit or an ordinal, for a number before a Chinese classifier, and for any other number.
WITH_UNIT = [*_WITH_UNIT, *zh.WITH_UNIT, *zh.ALWAYS]
COUNTED = [*zh.COUNTED, _LEADING_ZERO, *zh.ALWAYS]
BARE = [*zh.BARE, *_BARE, *zh.ALWAYS]
# The same, for an amount that has a Latin letter, or no Chinese character before it.
LATIN_WITH_UNIT = [*WITH_UNIT, *en.WITH_UNIT, *en.ALWAYS, *_ALWAYS]
LATIN_COUNTED = [*COUNTED, *_ALWAYS]
LATIN_BARE = [*BARE, *en.BARE, *en.ALWAYS, *_ALWAYS]

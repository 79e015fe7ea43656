"""Whether a number is a phone number, by its form and by the numbering plans of `phonenumbers`."""

import re

from spanwise.identifiers.found import CHECKED, DOUBTFUL, SHAPED

CHINESE_MOBILE = (
    r"(?:\(?(?:\+|00)?86\)?[ -]?)?1[3-9][0-9](?:[ .-]?[0-9]{4}[ .-]?[0-9]{4}|[0-9][ -][0-9]{3}[ -][0-9]{4})"
)
AMERICAN = r"(?:(?:\+|00)?1[ .-]?)?(?:\([0-9]{3}\)[ -]?|[0-9]{3}[.-])[0-9]{3}[ .-][0-9]{4}"

_INTERNATIONAL = re.compile(r"\(?(?:\+|00(?=[1-9][0-9]{0,2}[ )-]))")
_MASKED = re.compile(r"(?:\+?86[ -]?)?1[3-9][0-9][ -]?\*{4}[ -]?[0-9]{4}")
# Each national form, with the plans that it may belong to, and its score if it is in none of them.
_FORMS = (
    (re.compile(CHINESE_MOBILE), ("CN",), None),
    (re.compile(r"[48]00[ -]?[0-9]{3,4}[ -]?[0-9]{3,4}"), ("CN", "US"), DOUBTFUL),
    (re.compile(AMERICAN), ("US",), SHAPED),
    (re.compile(r"[2-9][0-9]{2} [0-9]{3}[ -][0-9]{4}"), ("US",), None),
    (re.compile(r"\(?0[1-9][0-9]{0,3}\)?(?:[ .-]?[0-9]{2,8}+){1,4}"), ("CN", "GB", "TW", "AU"), DOUBTFUL),
    (re.compile(r"\([0-9]{2,4}\) ?[0-9]{3,5}[ -][0-9]{3,4}"), (), DOUBTFUL),
)
_DATE_OR_DECIMAL = re.compile(
    r"(?:19|20)[0-9]{2}([.-])[01]?[0-9]\1[0-3]?[0-9](?![0-9]).*|[0-3]?[0-9]([.-])[0-3]?[0-9]\2(?:19|20)[0-9]{2}.*"
    r"|(?:19|20)[0-9]{2} ?- ?(?:19|20)[0-9]{2}|[0-9]+\.[0-9]+"
)


def phone_score(number: str, digits: str, *, cued: bool, close: bool) -> float | None:
    """Score a number as a phone number. Return None if it is not one."""
    if _MASKED.fullmatch(number):
        return DOUBTFUL
    if not (5 if cued and close else 7) <= len(digits) <= 17 or _DATE_OR_DECIMAL.fullmatch(number):
        return None
    grouped = number != digits
    if prefix := _INTERNATIONAL.match(number):
        if _in_plan("+" + number[prefix.end() :], None):
            return CHECKED
        if len(digits) >= 10:
            return SHAPED
    for form, regions, otherwise in _FORMS if len(digits) >= 9 else ():
        if form.fullmatch(number):
            if any(_in_plan(number, region) for region in regions):
                return CHECKED
            if otherwise and grouped and len(digits) <= 13:
                return otherwise
    if cued and len(digits) <= 15 and (close or grouped or len(digits) in (10, 11)):
        return SHAPED if _in_plan(number, "US") or _in_plan(number, "CN") else DOUBTFUL
    return None


def _in_plan(number: str, region: str | None) -> bool:
    import phonenumbers

    try:
        return phonenumbers.is_valid_number(phonenumbers.parse(number, region))
    except phonenumbers.NumberParseException:
        return False

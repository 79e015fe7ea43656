"""E-mail addresses, URLs and IP addresses."""

import re
from collections.abc import Iterator
from ipaddress import ip_address

from spanwise.identifiers.cues import Cues
from spanwise.identifiers.found import CHECKED, SHAPED, Found

_LETTER = "A-Za-z0-9À-ÖØ-öø-ɏ"
_IN_URL = r"[!#-;=?-\[_a-z~]|\](?!\()"  # "](" is the middle of a link in Markdown
# Han ends a URL, except where it is a whole step of the path or a whole value of the query.
_PATH = rf"(?:{_IN_URL}|[À-ɏ]|(?<=[/=])[一-鿿]{{1,30}}+(?=[/&]|\.[a-z]))"
_URL = re.compile(
    rf"(?:(?:https?|s?ftp)://|(?<![A-Za-z0-9@.])www\.)(?=[\[{_LETTER}]){_PATH}++", re.IGNORECASE
)
_EMAIL = re.compile(
    rf"(?<![{_LETTER}_.%+*-])[.*-]*+(?P<address>[{_LETTER}_](?:[{_LETTER}_.%+*-]|(?<=[A-Za-z])'(?=[A-Za-z])){{0,99}}+"
    rf"(?:@| @ | ?[\[(]at[\])] ?)(?:[{_LETTER}-]{{1,63}}+(?:\.| ?[\[(]dot[\])] ?)){{1,8}}[A-Za-z]{{2,24}}+)"
)
# Without a scheme, only endings that are no English word and no usual suffix of a file.
_ENDINGS = "com|org|net|edu|gov|info|biz|io|cn|uk|de|fr|jp|hk|tw|au|ca|nz|eu|ru|br|nl|ch|za|sg|ie"
_ENDING = re.compile(rf"\.(?:{_ENDINGS})(?![A-Za-z0-9])")
_DOMAIN = re.compile(
    rf"(?<![A-Za-z0-9@._-])(?:[A-Za-z0-9-]{{1,63}}+\.){{1,6}}(?:{_ENDINGS})(?![A-Za-z0-9@_-]|\.[a-z])"
    rf"(?::[0-9]{{2,5}})?(?:/{_PATH}*+)?"
)
_IPV4 = re.compile(r"[0-9](?<![A-Za-z0-9].)(?<![0-9]\..)[0-9]{0,2}(?:\.[0-9]{1,3}){3}(?!\.?[0-9])")
_COLONS = re.compile(r":[0-9A-Fa-f]{0,4}:")
_IPV6 = re.compile(
    r"(?<![A-Za-z0-9])(?:[0-9A-Fa-f]{1,4}|(?=::))(?::[0-9A-Fa-f]{0,4}){2,7}(?:\.[0-9]{1,3}){0,3}(?![A-Za-z0-9])"
)
_OPENERS = {")": "(", "]": "["}


def urls(text: str, cues: Cues) -> Iterator[Found]:
    if "://" in text or "www." in text or "WWW." in text:
        for match in _URL.finditer(text):
            yield Found(match.start(), _url_end(match), "URL", CHECKED)


def emails(text: str, cues: Cues) -> Iterator[Found]:
    if "@" in text or "at]" in text or "(at)" in text:
        for match in _EMAIL.finditer(text):
            yield Found(*match.span("address"), "EMAIL", CHECKED)


def domains(text: str, cues: Cues) -> Iterator[Found]:
    if _ENDING.search(text):
        for match in _DOMAIN.finditer(text):
            if "/" in match[0] or match[0].islower():  # Amazon.com is a company
                yield Found(match.start(), _url_end(match), "URL", SHAPED)


def ipv6(text: str, cues: Cues) -> Iterator[Found]:
    if _COLONS.search(text):
        for match in _IPV6.finditer(text):
            address = match[0] if match[0].endswith("::") else match[0].rstrip(":")
            # A slice such as a[1::2] is well formed too.
            if len(address) > 6 and not address.replace(":", "").isalpha() and _is_ip(address):
                yield Found(match.start(), match.start() + len(address), "IP", CHECKED)


def ipv4(text: str, cues: Cues) -> Iterator[Found]:
    for match in _IPV4.finditer(text):
        if _is_ip(match[0]) and cues.before(match.start()) != ("OTHER", True):
            yield Found(*match.span(), "IP", CHECKED)


def _is_ip(address: str) -> bool:
    try:
        ip_address(address)
    except ValueError:
        return False
    return True


def _url_end(match: re.Match[str]) -> int:
    """Leave out the sentence's punctuation, and the brackets that the URL did not open."""
    url, end = match[0], len(match[0])
    unopened = {closer: url.count(closer) - url.count(opener) for closer, opener in _OPENERS.items()}
    while (last := url[end - 1]) in ".,;:!?'*([" or unopened.get(last, 0) > 0:
        unopened[last] = unopened.get(last, 0) - 1
        end -= 1
    return match.start() + end

"""Postal addresses in the Latin script.

An address grows from a core that has a number: a street, a box, a flat or a postcode. It takes in the flat
and the building before the core, and the names and numbers after it, up to the first ordinary word.
"""

import re
from collections.abc import Iterator

from spanwise.identifiers import street_words as words
from spanwise.identifiers.cues import Cues
from spanwise.identifiers.found import DOUBTFUL, SHAPED, Found

_LETTER = r"[^\W\d_\u2e80-\U0003ffff]"  # not Han
_WORD = rf"{_LETTER}{{1,30}}+(?:['-]{_LETTER}{{1,30}}+){{0,4}}+"
_NUMERAL = r"[0-9]{1,6}+(?:st|nd|rd|th|\.?º|[A-Za-z])?(?:[-/][0-9A-Z]{1,5}+){0,3}+(?![0-9A-Za-z%]|[.,:][0-9])"
_NUMBER = re.compile(rf"(?=[0-9])(?<![0-9A-Za-z$£€/-])(?<![0-9][.,:]){_NUMERAL}")
_YEAR = re.compile(r"(?:(?<=\b[Ii]n )|(?<=[Ss]ince )|(?<=[Uu]ntil )|(?<=\bthe ))(?:19|20)[0-9]{2}\b")
_NAME_AFTER = re.compile(rf",?(?: (?:{_WORD}\.?|[0-9]{{1,4}}(?:st|nd|rd|th)?\b)){{1,6}}")
_NAME_BEFORE = re.compile(rf"(?:\.?{_WORD} ){{0,5}}\.?{_WORD}")  # matched on the text reversed
_BEFORE_NUMBER = re.compile(r" ?(?:[:.]?(?:oN|rn) )?[,#]? ?")  # reversed too: "No. ", "nr. ", ", "
_POSTCODE = re.compile(
    r"\b(?:[A-PR-UWYZ][A-HK-Y]?[0-9][0-9A-Z]? [0-9][ABD-HJLNP-UW-Z]{2}|[A-Z][0-9][A-Z] [0-9][A-Z][0-9]"
    rf"|(?<=[A-Za-z,] )(?:{'|'.join(sorted(words.US_STATES))}) [0-9]{{5}}(?:-[0-9]{{4}})?"
    r"|(?:NSW|VIC|QLD|TAS) [0-9]{4})\b"
)
_MAY_HAVE_POSTCODE = re.compile(r"[0-9](?:(?<=[A-Z] .)|[A-Z]? [0-9][A-Z])")
# A line of an address may be indented, or quoted as in an e-mail.
_GAP = r"(?:[ ,]{0,3}(?:\r?\n[ >?*|]{0,6},? ?){1,2}|, ?| - | {1,2})"
_NEXT = re.compile(
    rf"(?P<gap>{_GAP})(?P<token>#?{_NUMERAL}|[A-Z]{{1,2}}-?[0-9][0-9A-Z]{{0,4}}\b|[0-9][A-Z][A-Z0-9]\b"
    rf"|P\. ?O\.|{_WORD}(?![0-9])|\({_WORD}\))"
)
_PREVIOUS = re.compile(  # reversed
    r"(?P<gap>(?: ?,?[ >?*|]{0,6}\n\r?)?[ ,]{0,3})"
    rf"(?P<token>\.?O ?\.P|\.?{_WORD}|(?:F/|dn|dr|ht|ts|[A-Za-z])?[0-9][0-9/-]{{0,9}}+#?)"
    r"(?![A-Za-z0-9$£€]|[.,:][0-9])"
)
# What makes an address of a number with no street beside it: "Plot 14, Kano Crescent", "Ilica 142, 10000
# Zagreb", "152 Teheran, Gangnam, Seoul 06236".
_PART = r"[A-Z0-9][\w.'/ -]{0,30}"
_TOWN = r"[A-Z][A-Za-z ]{2,20}[ -]{1,3}(?:[0-9]{5,6}|[0-9]{3}-[0-9]{4})(?![0-9]|[.,][0-9])"
_TYPE = f"(?=[A-Z])(?i:{'|'.join(sorted(words.TYPES))})"
_SITE_AHEAD = re.compile(rf",(?: {_PART},){{0,5}} (?:(?:[A-Z0-9][\w.'-]{{0,20}} ){{0,4}}{_TYPE}\b|{_TOWN})")
_POSTCODE_AHEAD = re.compile(r"(?:, |\r?\n)(?:[0-9]{5}|[0-9]{3} [0-9]{2}|[0-9]{4} [A-Z]{2}) [A-ZÀ-Ž][a-zà-ž]")
_TOWN_AHEAD = re.compile(rf" (?=[A-Z])(?:{_PART}, ){{2,4}}{_TOWN}")
_FIELD = re.compile(rf"(?: {_WORD})?:")
_SENTENCE = re.compile(r"\t| (?!(?:d[aeiou]s?|l[ae]|upon) )[a-z]{2}")  # after the first word of a line
# A function word that is a state or a part of a name: ", OR", " IN 46204", "Port of Spain", ", The Mall".
_IN_NAME = re.compile(
    r", [A-Z]{2}\b| [A-Z]{2} [0-9]| A\b(?! [a-z])|, The [A-Z]|,? Tel Aviv| do [A-Z]"
    r"|(?:(?<=Port)|(?<=Isle)|(?<=City)|(?<=Republic)|(?<=District)) of [A-Z]"
)
_NEVER_LAST = {"apt", "ste", "no", "co", "sec", "col", "brgy", "p.o"}
_ABBREVIATIONS = {"blvd", "bldg", *_NEVER_LAST}  # any word of up to three letters may be one too
_NAMES = rf"(?:(?![a-z])(?:{_WORD}|[0-9]{{1,5}}(?:st|nd|rd|th)?) ?){{1,4}}"
_CORNER = re.compile(
    rf"(?:[Tt]he )?(?:corner|junction|intersection) of (?={_NAMES}|(?:[a-z]+\.? ){{1,2}}[A-Z])"
    rf"[^\n,;:]{{2,50}}? (?:and|&) {_NAMES}(?<! )"
)
_PREPOSITIONS = (" at ", " to ", " on ", " is ", " and ")
_ALSO_ENGLISH = {"gate", "tie", "tee", "u", "cad", "str", "place", "route", "al", "via", "plaza", "largo"}
_WINDOW, _MOST_TOKENS = 120, 24

Core = tuple[int, int, float]


def addresses(text: str, cues: Cues) -> Iterator[Found]:
    cores = [core for number in _NUMBER.finditer(text) if (core := _core(text, number, cues))]
    if _MAY_HAVE_POSTCODE.search(text):
        cores += [(*code.span(), SHAPED) for code in _POSTCODE.finditer(text)]
    if "ner of " in text or "ction of " in text:
        cores += [(*corner.span(), DOUBTFUL) for corner in _CORNER.finditer(text) if _has_street(corner[0])]
    found: list[Found] = []
    for start, end, score in sorted(cores):
        done = found[-1].end if found else 0
        if start < done < end:
            found[-1] = found[-1]._replace(end=_grown_right(text, end))
        elif start >= done:
            found.append(Found(_grown_left(text, start, done), _grown_right(text, end), "ADDRESS", score))
    return iter(found)


def _key(word: str) -> str:
    return word.lower().rstrip(".")


def _is_name(word: str) -> bool:
    key = _key(word)
    return (
        (not word[0].islower() or word[1:2] == "'")
        and (len(key) == 1 or key not in words.FUNCTION_WORDS)
        and key not in words.CALENDAR
    )


def _has_street(corner: str) -> bool:
    return any(word[0].isdigit() or _key(word) in words.TYPES for word in corner.split())


def _core(text: str, number: re.Match[str], cues: Cues) -> Core | None:
    """Find the street, box or flat that a number belongs to."""
    start, end = number.span()
    if _YEAR.match(text, start):
        return None
    cued = cues.before(start)[0] == "ADDRESS"
    after = _NAME_AFTER.match(text, end)
    if after:
        led = _is_led(text, start)
        length = _street_after(after[0], led, cued)
        if length and (led or not _describes_noun(after[0], length)):
            return start, end + length, SHAPED
    backwards = text[max(0, start - _WINDOW) : start][::-1]
    gap = _BEFORE_NUMBER.match(backwards)
    if gap and gap[0] and (before := _NAME_BEFORE.match(backwards, gap.end())):
        names, comma = before[0][::-1].split(" "), "," in gap[0]
        count = _street_before(names, comma=comma, cued=cued) or (not comma and _opens_list(names, text, end))
        if count:
            return start - gap.end() - len(" ".join(names[-count:])), end, SHAPED
    if _TOWN_AHEAD.match(text, end) and _is_led(text, start):
        return start, end, DOUBTFUL
    # With no word for a street, a name must follow a number where an address is expected.
    if cued and after and after[0][0] == " " and after[0][1].isalpha() and _is_name(after[0].split()[0]):
        return start, end, DOUBTFUL
    return None


def _describes_noun(following: str, length: int) -> bool:
    """Tell "3 Supreme Court judges" from a street: its last word has other uses, and a noun comes next."""
    last, rest = _key(following[:length].split()[-1]), following[length:]
    if last not in words.TYPES or last in words.PLAIN_TYPES or not rest.startswith(" "):
        return False
    return rest[1].islower() and _key(rest.split()[0]) not in words.FUNCTION_WORDS


def _opens_list(names: list[str], text: str, end: int) -> bool:
    """Tell whether a name and its number are shown to be an address by the parts that follow."""
    last = _key(names[-1])
    if not _is_name(names[-1]):
        return False
    if last in words.PLAIN_TYPES and len(names) > 1 and _is_name(names[-2]):
        return text.startswith(", ", end)  # "Rustaveli Avenue 24, Tbilisi"
    return bool(_POSTCODE_AHEAD.match(text, end) or (last in words.UNITS and _SITE_AHEAD.match(text, end)))


def _is_led(text: str, start: int) -> bool:
    """Tell whether a number starts a line or follows a preposition, as the number of a house does."""
    before = text[max(0, start - 8) : start]
    return (
        before.endswith(_PREPOSITIONS)
        or before.lower().endswith(" no. ")
        or before.rstrip(" >?*|")[-1:] in ("", "\n", "\t", "\0", ":", ",")
    )


def _street_after(following: str, led: bool, cued: bool) -> int:
    """Measure the street after a house's number. Return 0 if there is none."""
    names = following.lstrip(",").split()
    length, found, capitals = following.index(" "), 0, True
    leading = _key(names[0]) in words.LEADING_TYPES and (led or _key(names[0]) not in _ALSO_ENGLISH)
    for place, word in enumerate(names):
        key = _key(word)
        length += 1 + len(word)
        is_type = key in (words.TYPES if capitals and word[0].isupper() else words.PLAIN_TYPES)
        if place and is_type and (capitals or led or cued) and (following[0] == " " or led):
            found = length - word.endswith(".")
        elif _is_name(word):
            if leading and place and (names[0][0].isupper() or _key(names[0]) not in _ALSO_ENGLISH):
                found = length - word.endswith(".")
        elif key in words.CALENDAR and _key("".join(names[place + 1 : place + 2])) in words.PLAIN_TYPES:
            continue
        elif found or key in words.FUNCTION_WORDS or key in words.CALENDAR:
            break
        elif key not in words.PARTICLES:
            capitals = False
            if place > 2:
                break
        if word.endswith(".") and len(key) > 2 and key not in _ABBREVIATIONS:
            break
    return found


def _street_before(names: list[str], *, comma: bool, cued: bool) -> int:
    """Count the words before a number that make a street, a box or a flat with it."""
    last = _key(names[-1])
    if not comma:
        if last in words.BOXES and (last != "box" or _key("".join(names[-2:-1])) in ("po", "o", "gpo")):
            return 1
        if last in words.SURE_UNITS and (last in ("apt", "apartment") or names[-1][0].isupper()):
            return int(_key("".join(names[-2:-1])) != "test")
        if last in words.TRAILING_TYPES and len(names) > 1:
            if last not in _ALSO_ENGLISH:
                return 2 if _key(names[-2]) not in words.FUNCTION_WORDS else 1
            if names[-1].islower() and _is_name(names[-2]):
                return 2
        if len(last) > 6 and last.endswith(words.ENDINGS) and last not in ("brigade", "renegade"):
            return 1
    count = 0
    for word in reversed(names):
        key = _key(word)
        if count and key in words.LEADING_TYPES and (word == "Via" or key not in _ALSO_ENGLISH):
            return count + 1
        if not (_is_name(word) or (count and key in words.PARTICLES)) or (word[-1] == "." and len(key) > 3):
            break
        count += 1
    return count if cued and not comma and last not in ("address", "line") else 0


def _grown_left(text: str, start: int, limit: int) -> int:
    """Take in the names that touch the core, and earlier parts as far back as one that has a number."""
    backwards = text[max(limit, start - _WINDOW) : start][::-1]
    at = kept = lines = plain = 0
    numbered = text[start].isdigit()
    touching = not numbered
    while match := _PREVIOUS.match(backwards, at):
        token, gap = match["token"][::-1], match["gap"]
        key, at = _key(token), match.end()
        lines += "\n" in gap
        if not gap or lines > 3 or (token[-1] == "." and len(key) > 3 and key not in _ABBREVIATIONS):
            break
        # A town stands before its state with a comma between.
        touching = touching and (
            gap == " " or (not match.start() and text[start : start + 2] in words.US_STATES)
        )
        if token[0].isdigit() or token[0] == "#":
            # A number is a house's if it opens its part, or ends the street that stands before a flat.
            if _is_led(text, start - at) and (gap == " " or "/" in token or kept == match.start()):
                kept, touching, plain = at, False, 0
            elif kept == match.start() and not text[start - kept].isdigit():
                kept, touching = at, True
            numbered = True
            continue
        if (numbered and key in words.UNITS) or key in words.OPENERS:
            kept, touching = at, key in words.BOXES
        elif key in words.FUNCTION_WORDS or key in words.CALENDAR or key in ("address", "zip") or plain > 2:
            break
        elif not _is_name(token) and key not in words.PARTICLES:
            touching, plain = False, plain + 1
        elif touching and _is_name(token):
            kept = at
        numbered = key == "no"  # "House No. 56"
    return start - kept


def _following(text: str, at: int) -> list[re.Match[str]]:
    """Give the tokens after a core, up to a function word, the end of the sentence or a form's next field."""
    if _goes_on(text, at, text[max(0, at - 5) : at].rpartition(" ")[2]):
        at += 1
    tokens: list[re.Match[str]] = []
    while len(tokens) < _MOST_TOKENS and (match := _NEXT.match(text, at)):
        token, at = match["token"], match.end()
        key = _key(token)
        if key in words.CALENDAR or (key in words.FUNCTION_WORDS and not _IN_NAME.match(text, match.start())):
            break
        if token[0].isalpha() and _FIELD.match(text, at):
            break
        if "\n" in match["gap"] and token.istitle() and key not in words.UNITS and _SENTENCE.match(text, at):
            break
        tokens.append(match)
        at += _goes_on(text, at, token)
    return tokens


def _goes_on(text: str, at: int, word: str) -> bool:
    """Tell whether a dot stands here that does not end the address: "Rd., Leeds", "St. Apt 4"."""
    if text[at : at + 1] != ".":
        return False
    after = _NEXT.match(text, at + 1)
    if not after or _key(word) in _NEVER_LAST or text.endswith(("\nSt", ", St"), 0, at):
        return bool(after)
    return after["gap"] != " " or _key(after["token"]) in words.UNITS or after["token"][0].isdigit()


def _grown_right(text: str, end: int) -> int:
    """Take in the names, numbers and codes that follow. After a postcode, only a new part can."""
    tokens = _following(text, end)
    doubtful, previous, closed = 0, "", False
    for match in tokens:
        token, gap = match["token"], match["gap"]
        key, numeric = _key(token), any(map(str.isdigit, token))
        is_postcode = numeric and len(token) >= 5
        if closed and (token[0].islower() or (gap == " " and not numeric and not token.isupper())):
            break
        # Words in lower case, or after an empty line, count only if a postcode or a flat follows soon.
        if is_postcode or (numeric and previous in words.UNITS):
            doubtful = 0
        elif doubtful or gap.count("\n") > 1 or (token[0].islower() and key not in words.PARTICLES | {"of"}):
            doubtful += 1
        if doubtful > 6:
            break
        if not doubtful and (numeric or not token[0].islower()):
            end, closed = match.end(), is_postcode and gap == " "
        previous = key
    return end

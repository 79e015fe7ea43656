"""What is kept whole, as patterns over a text's shape (see `spanwise.text.shapes`).

A pattern that can fail reads a bounded stretch before it does, so that searching with it takes linear time.
"""

from spanwise.text import shapes

_DIGITS = "0-9" + shapes.WIDE_DIGIT.decode("latin-1")
_LETTERS = "A-Za-z" + shapes.LETTER.decode("latin-1")
_WIDE_DIGIT = shapes.WIDE_DIGIT.decode("latin-1")
_WIDE_COMMA = shapes.WIDE_COMMA.decode("latin-1")
_WIDE_COLON = shapes.WIDE_COLON.decode("latin-1")
_MIDDLE_DOT = shapes.MIDDLE_DOT.decode("latin-1")

DIGIT = f"[{_DIGITS}]"
LETTER = f"[{_LETTERS}]"
ALNUM = f"[{_LETTERS}{_DIGITS}]"
START = f"(?<!{ALNUM})"
END = f"(?!{ALNUM})"
NO_START = (shapes.SPACES + shapes.HAN + shapes.PUNCTUATION).decode("latin-1")

_LABEL = f"{ALNUM}[{_LETTERS}{_DIGITS}-]{{0,62}}+"
# Without a scheme or "www", only endings that are not also words: "done.It" lacks a space, and is no address.
_ENDING = (
    "(?:com|org|net|edu|gov|mil|info|biz|io|ai|app|dev|xyz|tv|cc|co|cn|hk|tw|uk|de|fr|jp|kr|ru|ca|au|eu)"
)
_URL_BODY = f"[{_LETTERS}{_DIGITS}/#%&+=@_~$-]"
_URL_INNER = "[.,;:!?'*|]"
_URL_BRACKETS = rf"[(\[](?:{_URL_BODY}|{_URL_INNER})*+[)\]]"
_URL_PATH = f"(?:(?![,;|]https?:){_URL_INNER}*+(?:{_URL_BODY}++|{_URL_BRACKETS}))*+"
_URL_HOST = rf"(?:[.:]?(?:[{_LETTERS}{_DIGITS}@%_-]++|\[[0-9a-fA-F:]++\]))*+"

URL = (
    rf"(?:(?:(?<!{LETTER})(?i:https?|ftp)|{START}[a-z]{{2,12}}+)[:{_WIDE_COLON}]//(?={ALNUM}|[/\[]){_URL_HOST}"
    rf"|{START}(?i:www)\.(?={ALNUM}){_URL_HOST}"
    rf"|{START}(?:{_LABEL}\.){{1,6}}(?:{_ENDING}|COM|NET|ORG|CN){END}(?::[0-9]{{2,5}}{END})?"
    rf")(?:(?=[/?#]){_URL_PATH})?"
)
EMAIL = (
    rf"{START}(?:mailto:)?{ALNUM}(?:[{_LETTERS}{_DIGITS}_%+-]|[.'](?={ALNUM})){{0,63}}+"
    rf"@(?:{_LABEL}\.){{1,8}}{LETTER}{{2,24}}+{END}"
)
ADDRESS = f"{EMAIL}|{URL}"

# Each begins at the first digit of a run. The letters of "v1.2" or "1.8T" hold on as in any run of both.
_GROUPED = (
    f"{DIGIT}{{1,3}}+(?:,{DIGIT}{{2}}(?=,)){{0,3}}(?:,{DIGIT}{{3}}(?!{DIGIT}))++"
    f"|{_WIDE_DIGIT}{{1,3}}+(?:{_WIDE_COMMA}{_WIDE_DIGIT}{{3}}(?!{DIGIT}))++"
)
_CLOCK = f"{DIGIT}{{1,2}}+(?:{_WIDE_COLON}{DIGIT}{{2}}(?!{DIGIT})){{1,2}}"
_DATE = f"{DIGIT}{{4}}-{DIGIT}{{1,2}}+-{DIGIT}{{1,2}}+(?!{DIGIT})"
_PARTS = f"(?:[.:/{_MIDDLE_DOT}]{DIGIT}++)"
NUMBER = (
    f"(?<!{DIGIT})(?={DIGIT})(?:(?:{_GROUPED}|{_CLOCK}|{_DATE}|{DIGIT}++{_PARTS}){_PARTS}*+%?|{DIGIT}++%)"
)

# A joint is a symbol that ties the characters on both sides of it together: snake_case, AT&T, Node.js.
JOINT = (
    f"(?<={ALNUM})_++(?={ALNUM})|(?<=[A-Z])&(?=[A-Z])"
    rf"|(?<={LETTER})\.(?=[a-z]{{1,4}}+{END})|(?<=[A-Z])\.(?=[A-Z]{{1,4}}+{END})"
)
APOSTROPHE = f"(?<={LETTER})'(?={LETTER})"
CLITIC = f"(?i:s|m|d|ll|re|ve){END}"
LANGUAGE_NAME = rf"{START}(?:[CcGg]\+\+|[CcFf]#{END})"
INITIALS = rf"{START}[A-Za-z](?:\.[A-Za-z]{END})++\.?"

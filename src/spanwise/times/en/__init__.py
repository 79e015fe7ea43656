"""The English grammar."""

from spanwise.times import numeric
from spanwise.times.en import dates, holidays, numbers, spans, vetoes, words
from spanwise.times.parser.notation import Language

_PAST = (
    "was|were|had|did|didn't|wasn't|said|told|went|came|took|made|gave|got|saw|met|left|began|became|rose|fell|won"
    "|lost|sold|bought|paid|held|found|sent|wrote|spoke|ran|led|broke|flew|grew|brought|struck|shot|since|ended"
    r"|(?<!be )(?<!is )(?<!are )(?<!'s )(?<!'m )(?!(?:ne|spe|fe|unit|hundr|inde|proce|succe|exce)ed\b)[a-z]{2,}ed"
)
_FUTURE = (
    "will|won't|ll|shall|would|gonna|going to|(?:plans?|planned|planning|set|hopes?|wants?|needs?|has|have|is|are) to"
    "|scheduled|expected|expects?|slated|due|until|till|let's|please|remind|upcoming|see you|payable|effective"
    "|expires?|begins|starts|opens|ends|(?:can|could) (?:we|you)|postponed|delayed|schedule|book"
)

LANGUAGE = Language(
    words=(numeric.WORDS, numbers.WORDS, words.WORDS, holidays.WORDS),
    patterns=(*numeric.PATTERNS, *numbers.PATTERNS),
    rules=(*numeric.RULES, *numbers.RULES, *dates.RULES, *spans.RULES),
    vetoes=(*numeric.VETOES, *vetoes.VETOES),
    trigger=r"\w{3}|[0-9]",
    tense=rf"\b(?:{_FUTURE}|(?P<past>{_PAST}))\b",
    list_gap=r",? ?(?:,|/|&|and|or) ?(?:on |at |the )?",
    spaced=True,
)

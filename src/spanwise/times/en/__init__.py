"""The English grammar."""

from spanwise.times import numeric
from spanwise.times.en import clocks, dates, holidays, numbers, points, spans, vetoes, words
from spanwise.times.language import Language

# A participle after "be" or an article is no past tense.
_PAST = (
    "(?<!be )(?<!is )(?<!are )(?<!'s )(?<!'m )(?<!the )(?<! a )(?<!-)(?:was|were|did|didn't|wasn't|went|came"
    "|took|made|gave|got|saw|met|left|began|became|rose|fell|won|lost|sold|bought|paid|held|found|sent|wrote"
    "|spoke|ran|led|broke|flew|grew|brought|struck|shot|since|born|back in|(?!(?:ne|spe|fe|unit|hundr|inde"
    "|proce|succe|exce)ed)[a-z]{2,}ed)"
)
# What was said or settled in the past is often about the future, and so is a deadline.
_REPORTED = (
    "said|told|had|announced|reported|added|asked|agreed|ordered|decided|promised|offered|proposed|declared"
    "|set|until|till|invited|called|urged|ruled|voted|wanted"
)
_FUTURE = (
    "will|won't|ll|shall|would|gonna|going to|(?:plans?|planned|planning|set|hopes?|wants?|needs?|has|have"
    "|is|are) to|scheduled|(?<!than )(?<!than-)(?<!as )expected"
    "|slated|due|let's|please|remind|upcoming|see you|payable|effective"
    "|planned for|set for|to be|expires?|begins|starts|opens|ends|(?:can|could) (?:we|you)|postponed|delayed"
    "|extended|supposed|schedule"
)
# The present tense speaks of the days ahead, and so do requests.
_PLANS = (
    "(?:am|i'm|we're|you're|they're|he's|she's) [a-z]+ing|(?:is|are|it's) (?:on|at)|(?:are|do) (?:you|we)"
    "|i'm|i am|(?:how|what) about|can i|(?:i|we) (?:can|need|want|have an?)|book|reserve|as soon as"
)

LANGUAGE = Language(
    words=(numeric.WORDS, numbers.WORDS, words.WORDS, holidays.WORDS),
    patterns=(*numeric.PATTERNS, *numbers.PATTERNS, *clocks.PATTERNS),
    rules=(*numeric.RULES, *numbers.RULES, *dates.RULES, *clocks.RULES, *points.RULES, *spans.RULES),
    vetoes=(*numeric.VETOES, *vetoes.VETOES),
    inner_atoms=": / . + st nd rd th t z m d",
    trigger=r"\w{3}|[0-9]",
    tense=rf"\b(?:{_FUTURE}|(?P<plan>{_PLANS})|(?P<past>(?P<weak>{_REPORTED})|{_PAST}))\b",
    list_gap=r",? ?(?:,|/|&|and|or) ?(?:on |at |the )?",
    member="(?:the )?(?P<number>[0-9])|(?P<weekday>mon|tue|wed|thu|fri|sat|sun)",
    spaced=True,
)

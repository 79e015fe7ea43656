"""What the English words around a time say of it: its tense, and whether it is counted from an event."""

from spanwise.grammar.notation import Veto

# A participle after "be" or an article is no past tense.
_PAST = (
    "(?<!be )(?<!is )(?<!are )(?<!'s )(?<!'m )(?<!the )(?<! a )(?<!-)(?:was|were|did|didn't|wasn't|went|came"
    "|took|made|gave|got|saw|met|left|began|became|rose|fell|won|lost|sold|bought|paid|held|found|sent|wrote"
    "|spoke|ran|led|broke|flew|grew|brought|struck|shot|since|born|back in|ago|thought|felt"
    "|knew|drove|ate|slept"
    "|woke|heard|caught|threw|drew|taught|fought|spent|built|kept|stood|sank|swam|rode|fled|hid|chose|forgot"
    "|quit|hit|been|risen|fallen|grown|(?:has|have) (?:come|gone)|couldn't|weren't|(?!(?:ne"
    "|spe|fe|unit|hundr|inde"
    "|proce|succe|exce)ed)[a-z]{2,}ed)"
)
# What was said or settled in the past is often about the future.
_REPORTED = (
    "said|told|had|announced|reported|added|asked|agreed|ordered|decided|promised|offered|proposed|declared"
    "|set|(?<!to )(?<! a )cut|invited|called|urged|ruled|voted|wanted"
)
_FUTURE = (
    "will|won't|ll|shall|would|gonna|going to|(?:plans?|planned|planning|set|hopes?|wants?|needs?|has|have"
    "|is|are) to|scheduled|(?<!than )(?<!than-)(?<!as )expected"
    "|slated|let's|please|remind|upcoming|see you|payable|effective"
    "|planned for|set for|to be|expires?|begins|starts|opens|ends|(?:can|could) (?:we|you)"
    "|supposed|schedule"
    r"|(?:postponed|delayed|extended|moved|pushed|rescheduled|adjourned)(?=[^.,]{0,40} (?:to"
    r"|until|till|through) (?:the )?"
    "(?:[0-9]|next|(?:mon|tues|wednes|thurs|fri|satur|sun)day|jan|feb|mar[c .]|apr|may"
    "|ju[nl]|aug|sep|oct|nov|dec))"
)
# The present tense speaks of the days ahead, and so do requests.
_PLANS = (
    "(?:am|i'm|we're|you're|they're|he's|she's) [a-z]+ing|(?:is|are|it's) (?:on|at)|(?:are|do) (?:you|we)"
    "|i'm|i am|(?:how|what) about|can i|(?:i|we) (?:can|need|want|have an?)|due|deadline|book|reserve"
    "|as soon as|as early as"
)
TENSE = rf"\b(?:{_FUTURE}|(?P<plan>{_PLANS})|(?P<past>(?P<weak>{_REPORTED})|{_PAST}))\b"

EVENTS = [
    Veto(
        "a window before its event",
        "(?:within|the|next|last|past|previous|prior|preceding|following) .*",
        after=r"\s+(?:of|after|from|following|before|prior to|preceding|upon|thereafter|thereof)\b(?!\s+now)",
    ),
    Veto(
        "a time limit after its event",
        "within .*",
        before=r"(?:\b(?:upon|after|following|once)\b|\bon receipt\b)[^.;]{0,40}",
    ),
    Veto(
        "a delay before its event",
        "in .*",
        after=r"\s+(?:after|following|from (?:the )?(?:date|day|time|receipt))\b",
    ),
]

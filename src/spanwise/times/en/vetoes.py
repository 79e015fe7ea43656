"""The kinds of English phrase that look like a time and are not one. The doubtful go to `doubts.py`."""

from spanwise.grammar.notation import Veto
from spanwise.times.en.numbers import AFTER_A_DAY

_HOUR = "one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve"
NUMBER = (
    rf"(?:[0-9]{{1,4}}(?![0-9])(?:[. ][0-9]{{2}})?|(?:(?:{_HOUR}|[a-z]+teen|twenty|thirty|forty|fifty"
    r"|oh?)(?:[- ](?=[a-z]))?){1,4})"
)
MEASURES = (
    "%|percent|per cent|pct|[mb]illion|trillion|dollars?|euros?|pounds?|yen|cents?|points?|people|men|women"
    "|workers|employees|jobs|troops|soldiers|shares|units|tons?|tonnes|barrels|miles?|km|kg|mg|ml|met(?:er|re)s?"
    "|feet|ft|inch(?:es)?|acres|lbs?|oz|words|pages|calories|times|items|students|cars|homes|stores|others|mph"
    "|rpm|cups?|tsp|tbsp|t(?:ea|able)spoons?|of (?:them|us)|stars?|px|[gm]b|degrees|lit(?:er|re)s|gallons"
)
OPENING = (
    "(?:(?:(?:on or |up )?(?:after|before|until)|by|till?|through|thru|since|around|about|from|between"
    "|starting|beginning|as of|[a-z ]+ than|prior to|as late as) |pre-|post-)?"
)
# What may follow a number that counts nothing.
_FREE = (
    r"\s*(?:$|[,.;:!?)\"](?![0-9])|(?:and|or|on|in|at|for|with|if|so|then|but|please|to|sharp|when|as"
    r"|instead|works?|is|ok|okay|already|we|i|you|because|after|before|until|this|that|the"
    r"|downtown|here|there|outside|near)\b|from the\b)"
)
_YEAR = r"(?:1[0-9]|2[01])[0-9]{2}\b|two thousand|(?:[a-z]+teen|twenty)[- ][a-z]+(?:teen|ty|elve|even|ten)\b"
_SLOT = rf"\b(?:for|to|about|say|do|it|it's|is|or)\s+(?=[\w .-]{{1,18}}?\b{_FREE})"
_MONTH_AND_DAY = r".{0,30}\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.? (?:the )?[0-9]"

VETOES = [
    # Numbers.
    Veto(
        "number with no word of time before it",
        f"(?!{_YEAR})(?:half )?{NUMBER}",
        unless_before=rf"(?:\bat|@)\s+(?:about |around )?|{_SLOT}|{AFTER_A_DAY}|^(?=\w+ \w+$)",
    ),
    Veto(
        "number that counts something",
        rf".*(?:[0-9]|\b(?:{_HOUR}))",
        after=rf"\s?(?:{MEASURES})(?![a-z])|(?<![0-9]{{4}})\s(?:year|month|week|day|hour|minute)s\b",
        unless_before=r"(?=.{0,20}[0-9]:[0-9]{2}\b)",
    ),
    Veto(
        "count after a day",
        rf"(?:[a-z]+ )?[a-z]+day,? (?:(?:after|before|by|until) )?(?:[0-9]{{1,2}}|{_HOUR})"
        r"|.*[a-z][.,]? (?:[0-9]{1,2}(?:st|nd|rd|th)?,? )(?:2[2-9]|[3-8][0-9]|[6-9](?=.$))[0-9]{1,2}",
        unless_after=_FREE,
    ),
    Veto("count after a date", "[0-9]{1,2}", before=AFTER_A_DAY, unless_after=_FREE),
    Veto("letter that is no unit", "in [0-9]+[smdw]", after=r"(?<=[2-4]d)|\s(?:of|[a-z]+s)\b"),
    Veto(
        "whole number and a fraction",
        f"{OPENING}(?:[0-9]+ [0-9]{{1,2}}/[0-9]{{1,2}}|[1357]/[248] [a-z]+day.*)",
        before=r"[0-9]\s|\b(?:up|down|rose|fell|gained|lost)\s",
        after="(?<=[0-9])",
    ),
    Veto("telephone number, or round the clock", "[0-9]{3}-[0-9]{4}|24/7"),
    Veto("height in feet", "'[0-9]{2}", before="[0-9]"),
    Veto(
        "ratio or verse",
        "[0-9]{1,2}:[0-9]{2}",
        before=r"\b(?:ratio|odds|scale|john|luke|mark|matthew|genesis|psalms?|romans)(?: of| is)?\s",
        after=r"\s(?:ratio|scale|odds)",
    ),
    Veto(
        "ordinal before a noun",
        rf"(?!{OPENING}the \S+$).*\b(?:[0-9]+(?:st|nd|rd|th)|first|second|third|(?!month)[a-z]+th)",
        unless_after=_FREE,
        unless_before=rf"(?=(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? (?:the )?[0-9]|{_MONTH_AND_DAY}"
        r"|.{0,14}(?:a|one|per|every|[0-9])[ -]second)",
    ),
    Veto(
        "a or p as a word",
        r".*(?:[0-9] |[a-z] )[ap]|.*(?<![0-9:])[0-9]{1,2}[ap]",
        unless_before=r"(?:\bat |@ ?|(?=.{0,30}(?: at |[0-9][ap]? ?(?:-|to) ?)))(?=.{0,30}[0-9][ap]\b)",
    ),
    Veto(
        "age, seconds or a model, not a decade",
        rf"{OPENING}(?:the )?(?:(?:early|mid|late)[ -]?)?(?:[0-9]0'?s|[a-z]+ies)",
        before=r"\b(?:his|her|their|my|your|our|low|high|upper)\s(?:(?:early|mid|late)[ -])?"
        r"|(?<!\bin )(?<!\bof )(?<!-)(?=(?:after |before |by )?[0-9])",
        unless_before=r"\b(?:after|for|within) (?=[0-9])",
    ),
    Veto("possessive, not a decade", "[0-9]{4}'s", after=r"\s[a-z0-9$]", unless_before=r"\bin\s|mid-"),
    # Units in another sense.
    Veto("second as an ordinal", "(?:in )?(?:a|another|one) second", unless_after=f"(?<=one second){_FREE}"),
    Veto(
        "quarter as a fraction",
        r"(?:[a-z]+ ){0,2}(?<!previous )(?<!coming )(?:a|one|three|another|some)[ -]quarters?",
        unless_before=r"(?=(?:last|next|past) )",
    ),
    Veto(
        "unit that is another noun",
        "quarters|seconds|minutes|hours",
        unless_before=r"\b(?:for|in|within|takes?|took|just|only|of|after)\s",
        unless_after=r"\s(?:after|before)",
    ),
    Veto("age", r".*(?:years?|months?|weeks?|days?|yrs?)", after=r"[ -]old|\sof age"),
    Veto(
        "rate",
        r"an? (?:hour|day|week|month|year)",
        before=r"(?:[0-9]|[mb]illion)\s(?:[a-z]+\s)?",
        unless_before=r"\b(?:for|in|after|within|than|about|nearly|almost)\s",
    ),
    Veto(
        "the unit needs a preposition",
        "the (?:full |whole |fiscal )?(?:day|week|month|quarter|qtr|year|decade|century|workday|weekday)",
        unless_before=r"\b(?:for|during|in|of|throughout|through|over)\s+",
    ),
    Veto(
        "the unit of something else",
        "(?:within )?the (?:day|week|month|year|decade|century)",
        after=r"\s(?:of|end|when|that|he|she|they|we|i|before|after|following)\b",
        before=r"\b(?:[a-z]+(?:er|man|ee|ote|ord|ip|tory)|of the|pic|photo|song|turn)\s(?:of|for)\s",
    ),
    Veto(
        "figure of speech",
        "(?:the )?last minute|a minute|one day|some day",
        after="(?<=last minute)",
        before=r"\b(?:wait|just|at|hang on|hold on)\s(?=a )|\b(?:will|[wc]ould|may|might|s?he|they"
        r"|to)\s(?=\w+ day)",
    ),
    # Other words in another sense.
    Veto(
        "part of the day as a plain noun",
        "night|nite|dawn|dusk|daytime|morning|afternoon|evening|nights|the dawn|weekend"
        "|(?:the )?(?:early|small) hours",
        unless_before=r"\b(?:at|by|before|until|in|on|for|from)\s|^(?=\w+$)",
    ),
    Veto(
        "short weekday as a verb",
        r"(?:[a-z0-9]+) (?:sat|sun|wed)\.?|(?:sat|wed) (?:at [a-z0-9]+|in the [a-z]+)",
        cased=True,
        unless_before=r"(?=(?:this|next|[0-9]+[ap]m) )|\bon ",
        unless_after=r"(?<=[ap]m)",
    ),
    Veto("the sun, or a march", r"sun\.?|march", cased=True, before=r"\b(?:[Tt]he|[Aa])\s"),
    Veto("may as a verb", "[Tt]h(?:is|at) may", cased=True, after=r"\s[a-z]"),
    Veto("past or future of something", "the (?:past|future)", after=r"\s(?:of|tense)\b"),
    Veto(
        "name of a paper, a show or a shop",
        "Daily|Weekly|Monthly|Quarterly|Today|Sunday|Morning|Evening|Nightly|Days|Years|Hours|Minutes|Winter|Summer",
        cased=True,
        before=r"\b(?:USA|[A-Z][a-z]+'s)\s",
        after=r" (?:News|Mail|Times|Post|Telegraph|Show|Herald|Express|Mirror|Standard|Review|Journal)"
        r"|(?<=[sr]) [A-Z][a-z]",
    ),
    Veto("now as a way to start", "Now", cased=True, after=r",|\sfor\b"),
    Veto(
        "how often, as an adjective",
        "quarterly|daily|weekly|monthly|everyday",
        before=r"\b(?:a|an|the|its|average|first|regular)\s",
        after=r"(?<=everyday)\s(?:life|use|people|things|objects)",
        unless_after=r"\s(?:meeting|call|sync|stand|review|reminder|basis)",
    ),
    Veto(
        "last as a verb",
        r"last (?:[0-9.]+|[a-z]+) .*",
        before=r"\b(?:will|to|can|could|may|should|would|might|not|ll|only|they|usually)\s",
    ),
    Veto(
        "last as an ordinal",
        r"(?:last|next|previous|prior|current|coming|same|following) [a-z]+",
        before=r"\b(?:his|her|its|their|my|your|our|a)\s",
        unless_after=r"(?<=year)|(?<=week)|(?<=month)|(?<=night)",
    ),
    Veto(
        "before or after takes a clause",
        ".*the [a-z]+ (?:before|after)",
        unless_after=r"\s*(?:$|[,.;:!?)]|(?:and|but|at|on|in|to|when)\b)",
    ),
    Veto("back is not ago", ".* back", after=r"\s(?:to|in|on|at|from|pay)\b"),
    Veto(
        "length of a record",
        "in .*",
        before=r"\b(?:first|second|third|most|least|(?!request|interest)[a-z]{3,}est|worst|best|times|once|twice|high|low"
        r"|level)\b[^.,;]{0,30}",
    ),
    Veto(
        "how long something took",
        "in .*",
        before=r"\b(?:was|were|had|did|has|[a-z]{2,}[^e]ed)\b[^.,;]{0,40}",
        unless_before=r"\b(?:will|ll|be|to|is|are|expected|scheduled|due)\b[^.,;]{0,40}",
        unless_after=r"(?<=time)|(?<=now)",
    ),
    Veto("length as an adjective after in", r"in .*-[a-z]+"),
    Veto("one of a series", "[a-z]+day (?:until|till|through|for) .*", before=r"\b(?:every|each|other)\s"),
    Veto("day that is closed", r".*[0-9].*[,\n][a-z -]*[a-z]{3}", after=r"\s?[:-]?\s?closed\b"),
]

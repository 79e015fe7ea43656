"""The kinds of English phrase that look like a time and are not one."""

from spanwise.grammar.notation import Veto
from spanwise.times.en.numbers import AFTER_A_DAY

_HOUR = "one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve"
_NUMBER = (
    rf"(?:[0-9]{{1,4}}(?![0-9])(?:\.[0-9]{{1,2}})?|(?:(?:{_HOUR}|[a-z]+teen|twenty|thirty|forty|fifty"
    r"|oh?)(?:[- ](?=[a-z]))?){1,4})"
)
# What may follow a number that counts nothing.
_FREE = (
    r"\s*(?:$|[,.;:!?)\"](?![0-9])|(?:and|or|on|in|at|for|with|if|so|then|but|please|to|sharp|when|as"
    r"|instead|works|is|ok|okay|we|i|you|because|after|before|until|this|that|the"
    r"|downtown|here|there|outside|near)\b|from the\b)"
)
_MEASURES = (
    r"\s?(?:%|percent|per cent|pct|million|billion|trillion|dollars?|euros?|pounds?|yen|cents?|points?"
    r"|people|men|women|workers|employees|jobs|troops|soldiers|shares|units|tons?|tonnes|barrels|miles?|km"
    r"|kg|met(?:er|re)s?|feet|ft|inch(?:es)?|acres|lbs?|oz|words|pages|calories|times|items|students|cars"
    r"|homes|stores|others|mph|rpm|cups?|tsp|tbsp|teaspoons?|tablespoons?|of (?:them|us)|stars?|px|[gm]b"
    r"|degrees|lit(?:er|re)s|gallons)\b"
)
_LEAD = (
    r"\b(?:in|on|of|by|since|until|till|from|to|through|during|for|before|after|and|or|between|this|last"
    r"|next|every|early|late|mid|due)[\s-]+"
)
_AT = r"(?:\bat|@)\s+(?:about |around |[0-9]{1,2}(?::[0-9]{2})? or )?"
_DAY_WORD = r"to(?:day|morrow|night)|yesterday|th(?:is|at) |next |last |[a-z]+day\b"
_OPENING = r"(?:(?:by|until|till|through|since|before|after|around|about|from|between|starting|beginning) )?"
_NEAR_AN_HOUR = (
    r"(?:(?:on or |up )?(?:after|before|until)|by|till?|around|through|thru|[a-z ]+ than|prior to|as late as"
    rf"|p[a-z]+-) ?(?:[0-9]{{1,2}}|{_HOUR})"
)

VETOES = [
    Veto(
        "bare number as a clock time",
        _NUMBER + "(?: to [a-z]+)?",
        unless_before=(
            rf"{AFTER_A_DAY}|\b(?:move|push|reschedule) (?:it|(?:the|our|my) (?:meeting|call)) to\s"
            r"(?=\w+(?:$|[.,?!]))|"
            rf"{_AT}|"
            r"(?=1[0-9]{3}\b|2[01][0-9]{2}\b|(?:seventeen|eighteen|nineteen"
            r"|twenty)[- ][a-z]+(?:teen|ty|elve|even|ten)\b)"
        ),
    ),
    Veto(
        "number after at that counts something",
        _NUMBER + "(?: to [a-z]+)?",
        before=_AT,
        unless_after=_FREE,
    ),
    Veto(
        "price or level after at",
        _NUMBER,
        before=(
            r"\b(?:[a-z]+ed|stood|stands?|is|was|up|down|unchanged|flat|steady|sold|set|look(?:ing)?|age"
            r"|percent|[0-9]+%?,?)\s+at\s+(?:about |around )?"
        ),
        unless_before=(
            r"\b(?:arriv|start|open|finish|end|call|land|depart|schedul|book|meeting i|it i|dinner i"
            r"|lunch i|(?:movie|show|flight|party|class|game|appointment|train|interview|concert) i"
            r"|(?:wake|woke|pick|get|got|meet)[a-z]* (?:[a-z]+ )?up)[a-z]*\s+at\s+"
        ),
    ),
    Veto(
        "bare numbers as a range of hours",
        (
            rf"(?![a-z]+(?:ty|teen) [a-z]+ty-)(?:from |between )?{_NUMBER} ?(?:to|-+|~|and|through|thru"
            rf"|till?|until|up to) ?{_NUMBER}(?<![0-9]{{4}})(?<![0-9]{{4}}-[0-9]{{2}})"
        ),
        unless_before=(
            r"\b(?:open|meet|meeting|free|available|busy|work|working|works|hours|closed|call|runs?|shift"
            r"|class|away|out)\b[a-z :]{0,12}(?=from|between|[0-9])"
        ),
    ),
    Veto(
        "bare number after a preposition",
        _NEAR_AN_HOUR,
        unless_before=(
            r"\b(?:free|available|busy|open|closed?|there|here|home|back|ready|done|finish(?:ed)?|arrive|leave"
            r"|come|call|meet|work(?:ing)?|time|anytime|sometime|(?:call|see|meet|wake|ping) (?:me|you|us))\s"
        ),
    ),
    Veto("count after a preposition", rf"(?:.* )?{_NEAR_AN_HOUR}", unless_after=rf"(?!\sto\b){_FREE}"),
    Veto(
        "margin after by",
        rf"(?:.* )?by (?:[0-9]{{1,2}}|{_HOUR})(?: (?:on )?(?:{_DAY_WORD}).*)?",
        before=r"\b(?:won|wins?|lost|led|rose|fell|grew|up|down|[a-z]+(?:eas|opp|imb|ail|ain|lin)ed)\s",
    ),
    Veto("dimensions, not days", "in [2-4]d"),
    Veto("letter before a noun", "in [0-9]+[smdw]", unless_after=_FREE),
    Veto("seconds after a preposition", "(?:after|before|by) [0-9]0s"),
    Veto("whole number and a fraction", f"{_OPENING}[0-9]+ [0-9]{{1,2}}/[0-9]{{1,2}}"),
    Veto("half of a number", f"half {_NUMBER}", unless_before=r"\bat\s"),
    Veto(
        "number that counts something",
        r".*[0-9]|.*\b(?:one|two|three|four|five|six|seven|eight|nine|ten)",
        after=_MEASURES,
        unless_before=r"(?=.{0,20}[0-9]:[0-9]{2}\b)",
    ),
    Veto(
        "number before a plural",
        _OPENING + "[0-9]{2}00",
        after=r"\s(?!(?:wa|ha|i|a|it|hi|thi)s\b)[a-z]+s\b",
        unless_before=r"\b(?:in|the)\s",
    ),
    Veto(
        "number, not a year",
        _OPENING + "[0-9]{4}(?: ?- ?[0-9]{2,4})?",
        before=(
            r"(?:\b(?:no|number|room|suite|flight|route|model|page|ext|code|pin|box|port|pages|pp|version"
            r"|resolution|rule|section|order|id|bill|error"
            r"|windows|russell|rfc|iso|bus|train)\b[.:]?|[#$£€+])\s*"
            r"|[0-9][- ]|\([0-9]{3}\) ?"
        ),
        after=r"[-/][0-9]|\s?x\s?[0-9]|\s+[a-z]+\s+(?:street|st|avenue|ave|road|rd|blvd)\b",
        unless_before=r"\b(?:1[89]|20)[0-9]{2} ",
    ),
    Veto(
        "unlikely year",
        _OPENING + "(?:1[0-7]|2[1-9])[0-9]{2}",
        unless_before=rf"{_LEAD}|\(|(?=(?:by|until|since|before|after) )",
    ),
    Veto(
        "round number",
        "(?:about|around|approximately) [0-9]{2}00|(?:(?:about|around|by) )?two thousand(?! and).*",
        unless_before=r"\bin\s",
    ),
    Veto(
        "fraction or score",
        _OPENING + "[0-9]{1,2}/[0-9]{1,2}",
        before=r"[0-9]\s|\b(?:rated?|scored?|rating|page|part|step|up|down|rose|fell|a|about)\b:?\s*",
        after=r"\s?(?:of|to [0-9]+ [0-9]|an? )",
    ),
    Veto(
        "common fraction",
        "1/[2348]|2/3|3/[48]|[57]/8",
        unless_before=r"\b(?:on|due|from|date:?)\s+|^(?=\S+$)",
    ),
    Veto(
        "version",
        r"[0-9]{1,2}\.[0-9]{1,2}\.[0-9]{2}|[0-9]{4}\.[0-9]{1,2}",
        unless_before=r"(?:\bon|date:?|dated)\s+|^(?=\S+$)",
    ),
    Veto(
        "serial number",
        "[0-9]{8}",
        before=r"(?:\b(?:no|number|order|id|tel|phone|call|ref|account)\b[.:]?|#)\s*",
    ),
    Veto(
        "ratio or verse",
        "[0-9]{1,2}:[0-9]{2}",
        before=r"\b(?:ratio|odds|scale|john|luke|mark|matthew|genesis|psalms?|romans)(?: of| is)?\s",
        after=r"\s(?:ratio|scale|odds)",
    ),
    Veto(
        "month that is another word",
        _OPENING + r"(?:may|march|mar|august|jan|dec|sep)\.?",
        unless_before=rf"{_LEAD}|(?=(?:by|until|till|through|since|before|after) )",
        unless_after=r"(?<=march)\b|(?<=august)\b",
    ),
    Veto(
        "month in lower case",
        r"(?:[a-z0-9]+ )?(?:may|march|august)(?: [a-z]+)?",
        cased=True,
        unless_before=(
            r"\b(?:in|of|since|until|till|during)\s+|(?=(?:since|until|early|late|mid|next|last) "
            r"|[0-9]+(?:st|nd|rd|th) )|\b(?:on|due|by)\s+(?=[0-9]{1,2} )"
        ),
    ),
    Veto(
        "march of people",
        "march",
        before=r"\b(?:the|a|long|protest|man)\s",
        after=r"\s(?:on|for|to|against|of)\b",
        unless_before=_LEAD,
        unless_after=r"\s(?:[a-z]+ing|contract|quarter|report|issue|delivery)",
    ),
    Veto(
        "may as a verb",
        r"(?:this|that|[0-9]+|[a-z]+) may",
        after=(
            r"\s(?:be|have|not|or|also|well|seem|help|take|need|sound|mean|cause|come|include|require"
            r"|want)\b"
        ),
    ),
    Veto(
        "may in lower case after this or that",
        r"[Tt]h(?:is|at) may|[Tt]h(?:is|at) march|that Sun",
        cased=True,
        after=r"\s?[a-z']",
    ),
    Veto(
        "given name",
        r"April|May|June|August|Jan",
        cased=True,
        before=r"\b(?:Mrs?|Ms|Dr|Miss|Theresa|Aunt)\.?\s",
        after=r" (?!I\b)[A-Z][a-z]+",
        unless_before=r"\b(?:[Ii]n|of|since|until|[Tt]he)\s",
    ),
    Veto(
        "short weekday that is another word",
        _OPENING + r"(?:sat|sun|wed|mon|weds|thu)\.?",
        unless_before=(
            r"\b(?:on|until|till|by|or|due|see you)\s+|(?:mon|tues?|wed|thu|thurs|fri|sat)\s?[,/&]\s?"
        ),
        unless_after=r"\s?(?:[,/&]|or|and)\s?(?:tue|wed|thu|fri|sat|sun)",
    ),
    Veto(
        "short weekday as a verb or the sun",
        (
            r"(?:that|last|same|this|the [a-z]+|late|early|[a-z0-9]+) (?:sat|sun|wed)\.?|(?:sat|sun"
            r"|wed) (?:[a-z]+|at [a-z0-9]+|in the [a-z]+)"
        ),
        cased=True,
        unless_before=r"(?=(?:this|next|[0-9]+[ap]m) )|\bon ",
        unless_after=r"(?<=night)|(?<=[ap]m)|(?<=morning)|(?<=afternoon)|(?<=evening)",
    ),
    Veto(
        "season that is another word",
        rf"{_OPENING}(?:the )?(?:fall|spring)",
        unless_before=r"\b(?:in|during|for|over|until|by)\s+|(?=(?:by|until|since|through) )",
        unless_after=r"\s(?:semester|term|season|break|collection)",
    ),
    Veto("a fall in something", r".*\b(?:the|that|this) fall", after=r"\s(?:of|in|from)\b(?! [0-9]{4})"),
    Veto(
        "ordinal that is not a day",
        (
            rf"{_OPENING}the (?:[0-9]+[a-z]{{2}}|[a-z]+(?:-[a-z]+)?(?:st|nd|rd"
            r"|th))(?<!month)(?<!past)(?<!weekend)"
        ),
        unless_before=(
            r"\b(?:on|for|and|or)\s+(?=the [0-9])|(?=[a-z]+ the [0-9])|\bon\s(?=the [a-z-]+(?:$|[.,?!]))"
            r"|^(?=the \w+$)|(?=the [0-9]+[a-z]{2} (?:or|and) the [0-9]+[a-z]{2} of [a-z]{3})"
        ),
    ),
    Veto(
        "ordinal before a noun",
        r".*\b(?:[0-9]+(?:st|nd|rd|th)|first|second|third|(?!month)[a-z]+th)",
        unless_after=_FREE,
        unless_before=(
            r"(?=(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? (?:the )?[0-9])|(?=.{0,30}\b(?:jan|feb|mar|apr"
            r"|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.? (?:the )?[0-9])|(?=.{0,14}(?:a|one|1|per|every"
            r"|[0-9])[ -]second)"
        ),
    ),
    Veto("second as an ordinal or a figure of speech", "(?:in )?(?:a|another) second"),
    Veto("one second place", "one second", unless_after=_FREE),
    Veto(
        "quarter as a fraction",
        r"(?:[a-z]+ ){0,2}(?<!previous )(?<!coming )(?:a|one|three|another)[ -]quarters?",
        unless_before=r"(?=(?:last|next|past) )",
    ),
    Veto(
        "unit that is another noun",
        "quarters|seconds|minutes|hours",
        unless_before=r"\b(?:for|in|within|takes?|took|just|only|of|after)\s",
        unless_after=r"\s(?:after|before)",
    ),
    Veto("year, not a count of quarters", "(?:the )?[0-9]{4} quarter"),
    Veto("age", r".*(?:years?|months?|weeks?|days?|yrs?)", after=r"[ -]old|\sof age"),
    Veto(
        "last as a verb",
        r"last (?:[0-9.]+|an?|[a-z]+) .*",
        before=r"\b(?:will|to|can|could|may|should|would|might|not|ll|only|they|usually)\s",
    ),
    Veto(
        "figure of speech",
        "(?:the )?last minute|a minute",
        before=r"\b(?:wait|just|at|hang on|hold on)\s",
        after=r"(?<=last minute)",
    ),
    Veto("height in feet", "'[0-9]{2}", before="[0-9]"),
    Veto("unit in a name", "Days|Years|Hours|Minutes|Winter|Summer", cased=True, after=r" [A-Z]"),
    Veto(
        "weekday and a count",
        "(?:[a-z]+ )?[a-z]+day [0-9]{1,2}",
        unless_after=_FREE,
        unless_before=r"(?=[a-z]+ [0-9]{1,2}\s*$)",
    ),
    Veto(
        "age in decades",
        r"(?:the )?(?:(?:early|mid|late)[ -]?)?(?:[0-9]0'?s|[a-z]+ies)",
        before=r"\b(?:his|her|their|my|your|our|low|high|upper)\s(?:(?:early|mid|late)[ -])?",
    ),
    Veto("seconds or a model, not a decade", "[0-9]0'?s", unless_before=_LEAD),
    Veto("greeting", "morning|afternoon|evening|night|nite", before=r"\bgood\s?"),
    Veto(
        "part of the day as a plain noun",
        "night|nite|dawn|dusk|daytime|morning|afternoon|evening|nights|the dawn|weekend",
        unless_before=r"\b(?:at|by|before|until|in|on|for|from)\s|^(?=\w+$)",
    ),
    Veto(
        "adjective before a noun",
        "the (?:past|future)|everyday",
        after=r"\s(?:of|tense)\b|(?<=everyday)\s(?:life|use|people|things|objects)",
    ),
    Veto(
        "name of a paper or a show",
        "(?:Daily|Weekly|Monthly|Quarterly|Today|Sunday|Morning|Evening|Nightly)",
        cased=True,
        before=r"\b(?:USA|[A-Z][a-z]+'s)\s",
        after=r" (?:News|Mail|Times|Post|Telegraph|Show|Herald|Express|Mirror|Standard|Review|Journal)",
    ),
    Veto("now as a way to start", "Now", cased=True, after=r",|\sfor\b"),
    Veto(
        "the unit needs a preposition",
        "the (?:full |whole |fiscal )?(?:day|week|month|quarter|year|decade|century|workday|weekday)",
        unless_before=r"\b(?:for|during|in|of|throughout|through|over)\s+",
    ),
    Veto(
        "the unit of something else",
        "the (?:day|week|month|year|decade|century)",
        after=r"\s(?:of|when|that|he|she|they|we|i|before|after|following)\b",
        before=r"\b(?:[a-z]+(?:er|man|ee|ote|ord|ip|tory)|of the|pic|photo|song)\s(?:of|for)\s",
    ),
    Veto(
        "rate",
        r"an? (?:hour|day|week|month|year)",
        before=r"(?:[0-9]|[mb]illion)\s(?:[a-z]+\s)?",
        unless_before=r"\b(?:for|in|after|within|than|about|nearly|almost)\s",
    ),
    Veto(
        "loose time without at",
        rf"{_NUMBER} (?:on )?(?:{_DAY_WORD}).*(?<!s)",
        unless_before=(
            r"(?:\bat|@|\baround|(?<!(?:table|room|reservation|seats|tickets|dinner|lunch) )\bfor"
            r"|\b(?:how|what) about|\b(?:you|we|can|let's) (?:do|say))\s+|(?=[0-9]{1,2}(?:st|nd|rd|th))"
            r"|^(?=\w+ tonight)"
        ),
    ),
    Veto("end of a series", "[a-z]+day (?:until|till|through) .*", before=r"\b(?:every|each|other)\s"),
    Veto("telephone number", "[0-9]{3}-[0-9]{4}"),
    Veto("count after a date", "[0-9]{1,2}", before=AFTER_A_DAY, unless_after=_FREE),
    Veto("all the time", "24/7"),
    Veto("turn of the century", "the century", before=r"turn of\s"),
    Veto(
        "name as a subject",
        "april|may|june|august",
        after=r"\s(?:said|says|told|asked|thinks|wants|and i)\b",
        unless_before=_LEAD,
    ),
    Veto(
        "fraction before a day",
        "[1357]/[248] [a-z]+day.*",
        before=r"[0-9]\s|\b(?:up|down|rose|fell|gained|lost)\s",
    ),
    Veto(
        "how often, as an adjective",
        "quarterly|daily|weekly|monthly|everyday",
        before=r"\b(?:a|an|the|its|average|first|regular)\s",
        unless_after=r"\s(?:meeting|call|sync|stand|review|reminder|basis)",
    ),
    Veto("a vague day", "one day|some day", before=r"\b(?:will|would|could|may|might|he|she|they|to)\s"),
    Veto(
        "last as an ordinal",
        r"(?:last|next|previous|prior|current|coming|same|following) [a-z]+",
        before=r"\b(?:his|her|its|their|my|your|our|a)\s",
        unless_after=r"(?<=year)|(?<=week)|(?<=month)|(?<=night)",
    ),
    Veto(
        "before or after takes a clause",
        r".*the [a-z]+ (?:before|after)",
        unless_after=r"\s*(?:$|[,.;:!?)]|(?:and|but|at|on|in|to|when)\b)",
    ),
    Veto("back is not ago", ".* back", after=r"\s(?:to|in|on|at|from|pay)\b"),
    Veto(
        "length of a record",
        r"in .*",
        before=(
            r"\b(?:first|second|third|most|least|[a-z]{3,}est|worst|best|times|once|twice|high|low"
            r"|level)\b[^.,;]{0,30}"
        ),
        unless_before=r"\b(?:rest|test|request|interest)\b[^.,;]{0,30}",
    ),
    Veto(
        "how long something took",
        r"in .*",
        before=r"\b(?:was|were|had|did|has|[a-z]{2,}[^e]ed)\b[^.,;]{0,40}",
        unless_before=r"\b(?:will|ll|be|to|is|are|expected|scheduled|due)\b[^.,;]{0,40}",
        unless_after=r"(?<=time)|(?<=now)",
    ),
    Veto(
        "a or p as a word",
        r".*(?:[0-9] |[a-z] )[ap]|.*(?<![0-9:])[0-9]{1,2}[ap]",
        unless_before=r"(?:\bat |@ ?|(?=.{0,30}(?: at |[0-9][ap]? ?(?:-|to) ?)))(?=.{0,30}[0-9][ap]\b)",
    ),
    Veto("am as a verb", r"(?:one|two|1|2) am", after=r"\s(?:i|not)\b"),
    Veto(
        "possessive, not a decade",
        "[0-9]{4}'s",
        after=r"\s[a-z0-9$]",
        unless_before=r"\b(?:in|during|early|late|mid)[\s-]",
    ),
    Veto("length as an adjective after in", r"in .*-[a-z]+"),
    Veto("some quarters", "(?:in )?some quarters"),
]

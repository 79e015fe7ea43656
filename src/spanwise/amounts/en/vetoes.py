"""The numbers of English text that are no amounts: pronouns, dates, names and labels."""

from spanwise.grammar.notation import Veto

_MONTH = (
    "(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?"
    "|oct(?:ober)?"
    "|nov(?:ember)?|dec(?:ember)?)"
)
_TIME = (
    "(?:(?:more|full|straight|consecutive|calendar|business|working|trading|fiscal|long|short|successive"
    "|clear) )?"
    r"(?:(?:second|sec|minute|min|hour|hr|day|night|week|wk|month|year|yr|decade|quarter)s?|centur(?:y"
    r"|ies)|ms|h)\b"
)
_DAY = r"[0-9]{1,2}(?:st|nd|rd|th)?"
_YEAR = "(?:1[89]|20)[0-9]{2}"
_PLURAL = (
    r"(?:(?!(?:is|was|has|as|its|his|this|plus|us|versus|vs|says|across|unless)\b)[a-z]+s|people|men|women"
    r"|children|staff)\b"
)
_QUANTIFIER = (
    r"\b(?:about|around|some|nearly|almost|than|over|only|least|most|roughly|approximately|another"
    r"|totall?(?:ed|ing)?) "
)
_LABEL = (
    r"\b(?:no|nos|nr|number|ext|extension|room|rm|suite|apt|unit|flat|floor|box|page|pages|pp?|line"
    r"|section|sections"
    "|article|clause|paragraph|para|chapter|rule|item|step|figure|fig|table|exhibit|schedule|note|version"
    "|ver|v|build"
    "|release|model|terminal|till|series|type|phase|stage|level|tier|grade|class|route|highway|exit|gate"
    "|platform|flight|bus"
    "|channel|port|error|code|pin|id|ref|invoice|ticket|order|account|zip|tel|phone|fax|dial|dialed|call"
    "|called|ending|ending in"
    r"|season|episode|day|week|round|bed|ward|status|http|size)(?:\.? |\.?: ?|\.)"
)
_STREET = (
    "(?:Street|St|Road|Rd|Avenue|Ave|Lane|Ln|Drive|Dr|Boulevard|Blvd|Way|Place|Pl|Court|Ct|Square|Terrace"
    "|Close"
    r"|Crescent|Parkway|Highway|Plaza|Row|Gardens|Broadway|Circle|Walk|Hill|Park|Quay|Rue|Rise|Grove|Hwy)\b"
)
# Words that start a sentence, and are no name.
_OPENER = (
    "(?:The|A|An|About|Around|Some|Only|Just|Over|Under|Nearly|Almost|Another|All|And|But|Or|Of|For|With"
    "|To|From|In|On"
    "|At|By|These|Those|Its|Their|Our|My|His|Her|Roughly|Approximately|Total|Qty|Quantity|Add|Buy|Get"
    "|Take|Need|Got"
    "|Up|Down|Top|If|When|While|After|Among|Between|Is|Are|Was|Were|Have|Has|Now|Then|Also|Plus|Minus"
    "|[A-Z][a-z]+ed)"
)
_WORDS = "[a-z][a-z -]*"
_FRACTION_GOES_ON = (
    r" of\b| (?:to|from|in|on|as|after|above|below|points?|stake|and|or|since|over|last|this"
    r"|more|less|higher|lower|the|its|their)\b|\s*(?:[^\w\s-]|$)"
)

ALWAYS = [
    Veto(
        "day of a month",
        f"{_DAY}(?![0-9.,]).*",
        before=rf"\b{_MONTH}\.? ?(?:the )?",
        unless_after=r"(?<=%)|(?<=percent)",
    ),
    Veto("scale with no number: several hundred", "(?:hundred|thousand).*", before=r"\S\s*"),
    Veto("word after a hyphen: 7-Eleven, off-by-one", "[a-z]+", before=r"[0-9]-|\b(?:by|last|top|all|in)-"),
]

WITH_UNIT = [
    Veto(
        "ordinal in a date",
        f"{_DAY}|{_WORDS}(?:st|nd|rd|th)",
        before=rf"\b{_MONTH}\.? (?:the )?",
        after=(
            rf"(?: of|,)? {_MONTH}\b|[ -](?:fiscal[ -])?(?:quarter|half|century|qtr)|-? (?:and"
            r"|or) \w+[ -]quarter| day of|-hour"
            r"| (?:two|three|four|five|six|nine|ten|few|[0-9]{1,2}) (?:months|weeks|days|years|quarters)"
        ),
    ),
    Veto(
        "day with no month",
        _DAY,
        before=r"\b(?:on|by|until|till|from|since|before|after|for|[a-z]+day,?) the ",
        unless_after=r" (?!and|at|to|or|if|so|but|for|in)[a-z]",
    ),
    Veto(
        "ordinal in a word",
        "first|second|third",
        after=(
            r"[ -](?:part(?:y|ies)|hand|aid|name|lady|world|rate|degree|guess|off|of all"
            r"|and foremost|thoughts?|come|person)\b|,"
        ),
    ),
    Veto(
        "first as an adverb",
        "first",
        before=r"\b(?:at|was|were|when \w+|he|she|it|we|they|i|you|to|must|should|will|who|had|be) ",
        after=r" [a-z]+ed\b|\.",
        unless_before=r"\b(?:the|its|his|her|their|my|our|ranked|came|finished) ",
    ),
    Veto(
        "second as a time",
        ".*second",
        before=r"\b(?:per|one|split|every|[0-9]+)[ -]|\ba (?=second(?![ -][a-z]))",
    ),
    Veto(
        "ordinal in a name",
        "[A-Z][a-z]+(?:st|nd|rd|th)|[0-9]+(?:st|nd|rd|th)",
        after=rf" {_STREET}| (?:Floor|Circuit|District|Amendment)",
        cased=True,
    ),
    Veto(
        "capital ordinal in a name",
        "[A-Z][a-z]+(?:st|nd|rd|th)",
        before=r"[a-z,] ",
        after=r" (?!Meeting|Annual|Session|Conference)[A-Z]",
        cased=True,
    ),
    Veto(
        "in as a preposition",
        ".*[^a-z]in|.* in",
        unless_after=r"\.? ?(?:x|×|by|long|wide|tall|high|deep|thick)\b|\.?\s*$|[,;)]",
        unless_before=r"(?=[0-9.]+in\b|.{1,9}(?:ft|foot|feet)\b)",
    ),
    Veto("closing quotation mark", "[^']*\"", before=r'"(?<![0-9]")\w[^"]*', after=r"\w", unless_after=" ?x"),
    Veto(
        "letter that is no degree",
        ".*[0-9] ?[cf]",
        unless_before=(
            r"\b(?:temp|temperatures?|fever|oven|degrees|heat|preheat|highs?|lows?|bake|weather|outside"
            r"|convert|thermostat|set)\b[^.]*|[温热烧].{0,6}|(?:^|\bis |\bit's )(?=-?[0-9.]+ ?[cf](?:\.?\s*$"
            r"| out| today| here))"
        ),
    ),
    Veto(
        "name of a network, a resolution or a firm: 5G, 1080p",
        r"[2-6](?:\.5)?G|(?:144|240|360|480|720|1080|1440|2160)[pP]|[0-9.]+ ?P|3M|[0-9]+ [GTP]",
        cased=True,
    ),
    Veto("letter that starts a name", r".*[0-9] ?[a-z]{1,2}", after=r"-[0-9]|\.[a-z]\.|&|'[a-z]|-shirt"),
    Veto(
        "code that is a word",
        r"(?:[Tt]ry|[Mm]ad|[Rr]ub|[Cc]op|[Ss]ar|[Pp]hp|PHP(?= ?[4-8]\b)|rm|Rm|[Dd]h|rp|tk|[Ee]th)\b.*"
        r"|.*\b(?:try|mad|rub|cops?|php|ma|Ma|ha|Ha|MA|HP)",
        cased=True,
    ),
    Veto("word before a dollar sign", r"(?:[a-bd-z]|au|try|mad|cop|rub) [$£].*"),
    Veto("euro zone", ".* euro", after="[ -]?(?:zone|area)"),
    Veto(
        "name of a currency after its number",
        "(?:[a-z]+ )?(?:dollar|rupee)s? .*",
        before=r"[0-9] |illion |\bthe ",
    ),
    Veto("won as a verb", r"(?:[a-z]+|[0-9]{1,2}) won"),
    Veto("bit as a little", "(?:one|half a) bit"),
    Veto(
        "rest that counts something else",
        r".*(?:[a-z]|[$€£]) (?:and )?(?:[0-9]{1,2}|[a-z]+ty(?:[ -][a-z]+)?|ten|eleven|twelve"
        r"|[a-z]+teen)(?<!fl oz)",
        after=(
            rf"[ -]{_PLURAL}|[ -]{_TIME}| ?[$€£%]|[-/:.,][0-9]| {_MONTH}\b| (?:percent|per cent|usd|eur|gbp"
            r"|rmb|[ap]m)\b"
        ),
        unless_before=r"(?=(?:[a-z]{2,3}\.?|[a-z]*\$) [0-9]{1,2}\b)",
    ),
    Veto("code before a year", rf"[a-z]+ {_YEAR}", after=r" [a-z]+s\b"),
]

BARE = [
    Veto(
        "duration",
        ".*",
        after=(
            r"(?: ?\([0-9]+\)|\)|\+|(?:, [0-9]+)*(?:,? (?:or|to|and) |-|, (?=[a-z]+ [a-z]+s\b))(?:[a-z]+"
            rf"|[0-9.]+))?[ -]?{_TIME}"
        ),
    ),
    Veto(
        "year",
        rf"{_YEAR}(?: ?(?:-|to) ?[0-9]+)?|between {_YEAR} and {_YEAR}",
        unless_before=rf"{_QUANTIFIER}(?=[0-9]+ {_PLURAL})|[为是达价费薪资](?=[0-9]+00)",
        unless_after=rf"(?<=00) {_PLURAL}",
    ),
    Veto(
        "year in words",
        "nineteen|(?:twen|thir|for|fif|six|seven|eigh|nine)ty.*",
        before=r"\bnineteen[ -]",
        after="(?<=nineteen)[ -][a-z]+ty",
    ),
    Veto(
        "grand as an adjective", ".* grand", after=r" (?:slams?|prix|jur|final|total|child|prize|piano|tour)"
    ),
    Veto("end of a name with a hyphen: Take-Two", "[A-Z][a-z]+", before="[A-Z][a-z]+-", cased=True),
    Veto(
        "model of an airliner",
        "7[0-8]7",
        before=r"\b(?:the|its|a|upcoming|new|7[0-8]7,?|7[0-8]7 and) ",
        unless_after=rf" (?:[a-z]+ )?{_PLURAL}",
    ),
    Veto("name with a slash", "24/7|9/11|7/11|50/50|20/20"),
    Veto(
        "day before a month",
        r"[0-9]{1,2}(?: ?(?:-|to) ?[0-9]{1,2})?",
        after=rf"(?:(?:,| and| or| &) [0-9]{{1,2}})*[ -]?{_MONTH}\b(?! (?:be|have|not)\b)",
        before=rf"\b{_MONTH}\.? {_DAY}(?:,| and| or| to| through| ?-) ?",
    ),
    Veto(
        "clock time",
        r"[0-9.]{1,5}(?: ?(?:-|to) ?[0-9.]{1,5})?|between .{1,5} and .{1,5}|[a-z]+(?:[ -][a-z]+)?",
        after=r" ?(?:[ap]\.?m\b|o'? ?clock|gmt|utc|[ecmp][sd]?t\b|ish\b)",
    ),
    Veto(
        "hour",
        r"(?:[0-9]|1[0-2]|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve)(?:[ -](?:thirty"
        r"|fifteen))?",
        before=r"\b(?:at|till|until|since|by|before|after|past|tomorrow|[a-z]+day) ",
        unless_after=(
            r" (?!and\b|on\b|in\b|at\b|to|or\b|if\b|so\b|but\b|then\b|for\b|with\b|this\b|sharp|instead)[a-z]"
        ),
    ),
    Veto(
        "numbered part",
        ".*",
        before=(
            r"\b(?:no\.|nos\.|chapter|section|article|clause|tier|phase|version(?= [0-9])|poor's"
            r"|group of(?= (?:7|8|20|seven|eight)\b)) ?"
        ),
    ),
    Veto("name of an index, a ticker or a model", "[0-9]{1,6}", after=r" index\b|\.[a-z]{1,2}\b|-eleven"),
    Veto(
        "number as a noun: the 787",
        "[0-9]{3,4}",
        before=r"\b(?:[Tt]he|a|new|its) ",
        unless_after=r"[ -](?!is |was |has |and |will )[a-z]| U\.",
        cased=True,
    ),
    Veto(
        "letter that is no scale: flat 3B",
        "[0-9]+ ?b|.* b",
        unless_after=rf" {_PLURAL}| in |\s*$(?<=[0-9]{{3}}b)",
    ),
    Veto(
        "house number in lower case",
        "[0-9]{1,5}",
        after=r",? (?:[a-z]+ ){0,2}(?:road|rd|street|lane|ave|avenue|grove|boulevard|blvd)\b(?! [a-z]+s\b)",
    ),
    Veto(
        "label before a number",
        ".*",
        before=_LABEL,
        unless_after=rf" {_PLURAL}|(?<=illion)|(?<=,[0-9]{{3}})",
        unless_before=r"\b(?:a|per|each) (?:day|week|unit|ticket|page) ",
    ),
    Veto(
        "one as a pronoun",
        "one",
        before=(
            r"\b(?:this|that|the|no|any|which|each|every|some|another|last|next|first|other|a|an|as|new"
            r"|old|good|big|right|wrong|same|(?:the|a|an|this|that|my|your) [a-z]+)[ -]"
        ),
        after=(
            r"'s|-| (?:of|another|who|that|which|can|could|should|would|might|must|may|will|has|had|is|was"
            r"|than|by one|point|thing|way|hand|said|for|to|with|in|on|i|you|we|they|he|she)\b"
        ),
        unless_before=r"\b(?:only|just|least|than) ",
    ),
    Veto(
        "zero as an adjective",
        "zero",
        after=r"-| (?:tolerance|in on|hour)",
        before="ground |near-|sub-?|net[ -]",
    ),
    Veto(
        "a third as an ordinal, a quarter as a time",
        r"(?:an?|one) [a-z -]+(?:rd|th|st)|(?:an?|one|two|three|four|[a-z]+|[0-9]+) quarters?|a half",
        unless_after=_FRACTION_GOES_ON,
        unless_before=r"(?=\w+ and )",
    ),
    Veto(
        "quarters as a time",
        r"[a-z0-9]+ quarters?",
        before=(
            r"\b(?:first|last|past|next|previous|for|in|within|over the|[0-9]+|illion|cents|percent) |illion "
        ),
        after=r" (?:of (?:[0-9]{4}|growth|contraction|decline|losses|an hour)|to [0-9]|past|in a row)",
    ),
    Veto(
        "parts that are a time",
        r".* (?:quarters|halves)",
        unless_before=r"(?=(?:.* and )?three[ -]quarters|\w+ halves\s*$)",
    ),
    Veto(
        "number in a name: Boeing 737",
        r"[0-9][0-9. ]*(?:-[0-9]+)?[kK]?",
        before=rf"(?<![\w&])(?!{_OPENER} )[a-z]?[A-Z][\w&+]* ",
        unless_before=rf"(?:^|[.!?:\n] ?)[A-Z][a-z]+ (?=[0-9]{{1,2}} {_PLURAL})|(?=[0-9]+\.[0-9]{{2}}\b)",
        cased=True,
    ),
    Veto(
        "number word in a name",
        r"[A-Z][a-z]+",
        before=r"[A-Za-z,] ",
        after=r"[ -](?!U\.|[A-Z][a-z]+(?:an|ish|ese|ch)\b)[A-Z]",
        unless_after=r" \([0-9]",
        cased=True,
    ),
    Veto(
        "house number",
        "[0-9]+(?:-[0-9]+)?",
        after=rf",? (?:[A-Z0-9][\w.'’]* ){{0,3}}{_STREET}| [NSEW]\.? [A-Z]",
        cased=True,
    ),
    Veto(
        "over as a preposition",
        ".* over .*",
        before=r"\S\s*",
        after=r"\s*[^\s.?]",
        unless_before=r"\b(?:is|equals) (?=.* over [^.?]*\w(?<!s)[.?]?$)",
    ),
    Veto("in as a preposition", ".* in .*", after=r"[ -](?:states|countries|cities|cases)\b"),
    Veto(
        "name of a form or a screen: 401k, 4K",
        r"401 ?[kK]|[248]K",
        before=r"\S\s*",
        after=r"\s*\S",
        cased=True,
    ),
]

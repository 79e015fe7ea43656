"""The doubtful English phrases, and the classes of words that bear on them."""

from pathlib import Path

from spanwise.times.doubts import Doubts
from spanwise.times.en.vetoes import MEASURES, NUMBER, OPENING

_DAY = (
    r"to(?:day|morrow|night|nite)|tmrw?|yesterday|(?:mon|tue|wed|thu|fri|sat|sun)(?:s|nes|rs|r|ur)?(?:day)?"
)
_MONTH = (
    "jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|june?|july?|aug(?:ust)?|(?:sep|sept"
    "|oct|nov|dec)(?:[eo]m?ber)?"
)
_ON_A_DAY = rf"(?: (?:on )?(?:{_DAY}|th(?:is|at)|next|last)\b.*)?"
_TO = " ?(?:to|-+|~|and|through|thru|till?|until|up to) ?"
_ORDINAL = "[0-9]{1,2}(?:st|nd|rd|th)|(?:[a-z]+ty[- ])?(?:first|second|third|(?!month)[a-z]+th)"

DOUBTS = Doubts(
    kinds={
        "year": rf"{OPENING}((?:1[0-9]|2[01])[0-9]{{2}}(?:(?:{_TO})[0-9]{{2,4}})?|two thousand)",
        "hours": (
            rf"{OPENING}((?![a-z]+(?:ty|teen)[- ][a-z]+ty-){NUMBER}{_TO}(?!(?:19"
            rf"|20)[0-9]{{2}}){NUMBER}){_ON_A_DAY}"
        ),
        "hour": (
            rf"(?:[a-z0-9 ]+ (?:before|after) |{OPENING})((?!(?:[a-z]+teen"
            rf"|twenty)[- ][a-z]+t[ye])(?:half )?{NUMBER}){_ON_A_DAY}"
        ),
        "slash": rf"{OPENING}([0-9]{{1,2}}/[0-9]{{1,2}})",
        "triple": rf"{OPENING}([0-9]{{1,2}}[-.][0-9]{{1,2}}[-.][0-9]{{2}}|[0-9]{{4}}\.[0-9]{{1,2}})",
        "ordinal": f"{OPENING}the ({_ORDINAL})",
        "may": rf"{OPENING}(?:this |that )?((?:(?!mid|last|next|early|late)\w+ )?may)",
        "month": (
            rf"{OPENING}(?:th(?:is|at) (?=march))?((?:[0-9]+ )?march|mar|august|april|june|jan|dec"
            r"|sep)\.?"
        ),
        "weekday": rf"{OPENING}(?:that |late |early )?(sat|sun|wed|weds|mon)\.?",
        "season": f"{OPENING}(?:the |that )?(fall|spring)",
    },
    token=r"[a-z]+(?:'[a-z]+)?|\S",
    stop=r"[!?;\n]|(?<![ (][a-z]{2})(?<!mrs)\.(?![0-9a-z])",
    classes={
        "EDGE": r"[\^$.]",
        "COMMA": ",",
        "COLON": "[:=|]",
        "BRACKET": r"[][()\"]",
        "DASH": "[-/~–]",
        "SIGN": "[#£€+%&x]",
        "DIGIT": "0",
        "MEASURE": MEASURES,
        "WHEN": f"{_DAY}|{_MONTH}|morning|afternoon|evening|sharp|daily",
        "AT": "at|@",
        "ON": "on|due|dated",
        "IN": "in|during|since|of",
        "UNTIL": "until|till?|before|after|by|through|from|between|around",
        "PREPOSITION": "for|to|with|about|near|outside|into|over|under|as|than|per|via",
        "LINK": "and|or|but|so|then|if|when|because|while|instead|please|though|unless",
        "ARTICLE": "the|an?|this|that|these|its|his|her|their|my|our|your",
        "PRONOUN": "(?:i|we|you|he|she|they|it|there)(?:'[a-z]+)?|me|us|him|them",
        "BE": "is|are|was|were|be|been|am",
        "AUXILIARY": "will|would|can|could|should|has|have|had|do|does|did|not|also|works?|sounds|suits",
        "PARTICLE": "up|down|out|off|back|here|home",
        "ED": "[a-z]{2,}ed",
        "ING": "[a-z]{2,}ing",
        "LY": "[a-z]{3,}ly",
        "PLURAL": "[a-z]{2,}[^su']s",
    },
    topics={
        "PLAN": (
            r"\b(?:meet|call|appointment|interview|flight|train|bus|dinner|lunch|breakfast|class|shift|start|begin"
            r"|open|clos(?:e|es|ing)\b|leav|arriv|land|depart|wak|woke|pick|alarm|remind|schedul|reschedul|free|availab"
            r"|busy|deadline|due|deliver|ship|see you|home|bed|finish|work|hours|come|date|expir"
            r"|hearing|party"
            r"|taxi|cab\b|mov(?:e|ed)\b|push|postpon|exam|suit|sleep|slept|invoice date|dated|born"
            r"|dob\b|sent|paid)"
        ),
        "WHEN": rf"\b(?:{_DAY}|{_MONTH}|morning|afternoon|evening|week|[0-9][ap]m)\b",
        "QUANTITY": (
            r"\b(?:scor|rat(?:e|ed|es|ing|io)\b|pric|cost|level|index|shares?\b|stock|percent|points?\b|age[ds]?\b"
            r"|temperature|pain|strength|grade|dose|tablet|cups?\b|inch|scale|rank|count|total|averag|limit|cap(?:ped)?\b"
            r"|stand|stood|valu|trad|won\b|lost\b|lead|rose|fell|increas|decreas|drop|rais|reduc|grew|margin|volume|size"
            r"|odds|passed|fail|correct|multipl|divid|inflation|growth|yield|balance|battery|dial|thermostat"
            r"|rang(?:e|es|ing)\b|quantity|murmur|tests|stars)|[%$£€]"
        ),
        "SEATS": r"\b(?:table|room|reservation|booking|seats?|tickets?|party of|enough|space)\b",
        "CODE": (
            r"\b(?:no|number|suite|route|model|pages?|pp|ext|code|pin|box|port|version|release|build|rule|section"
            r"|chapter|order|id|error|invoice|account|ref|tel|phone|upgrad\w+|install\w*|step|part|street|road|avenue)\b"
        ),
    },
    weights=Path(__file__).with_name("doubts.json"),
)

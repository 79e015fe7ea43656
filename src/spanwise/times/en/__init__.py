"""The English grammar."""

from spanwise.times import numeric
from spanwise.times.en import clocks, cues, dates, holidays, numbers, points, spans, vetoes, words
from spanwise.times.en.doubts import DOUBTS
from spanwise.times.language import Language

# The grammar's commonest words that make no time without another.
_MERE_LINKS = (
    "the|and|for|from|that|this|about|all|after|before|with(?:in)?|which|but|more|than|over|some|many|few|same"
    "|new|good|back|just|other|another|between|through|until|since|around|under|during|each|every|next"
    "|last|long|right|work(?:ing)?|close|end|start|world|while|full|rest|per|current|late|early"
    "|not|people|come|these|twice|china|number|president|post|once|whole|lunch|guy|tax|small|final|longer"
    "|times|international|central|local|financial|following|coming|workers|women|single|several|trading|less"
    "|least|most|then|yet|earlier|ahead|near|soon|dinner|london|york|european"
)

LANGUAGE = Language(
    words=(numeric.WORDS, numbers.WORDS, words.WORDS, holidays.WORDS),
    patterns=(*numeric.PATTERNS, *numbers.PATTERNS, *clocks.PATTERNS),
    rules=(*numeric.RULES, *numbers.RULES, *dates.RULES, *clocks.RULES, *points.RULES, *spans.RULES),
    vetoes=(*numeric.VETOES, *vetoes.VETOES),
    inner_atoms=": / . + st nd rd th t z m d",
    trigger=rf"[0-9]|\b(?!(?:{_MERE_LINKS})\b)[a-z]{{3}}|yr|wk",
    tense=cues.TENSE,
    list_gap=r",? ?(?:,|/|&|and|or) ?(?:on |at |the )?",
    member="(?:the )?(?P<number>[0-9])|(?P<weekday>mon|tue|wed|thu|fri|sat|sun)",
    spaced=True,
    doubts=DOUBTS,
    in_list=numbers.AFTER_A_DAY,
    events=cues.EVENTS,
    evening=r"\b(?:dinner|supper|drinks|party|movie|concert|bedtime|to bed)\b",
    timetable=r"\b(?:open|opening|hours|timetable)\b[^.]*$",
    row_gap=r"(?:[\s,;:/&|•*()-]|and|closed|open)*",
)

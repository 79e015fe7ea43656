"""All the rules of a sentence together, and the choice of its words under them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from operator import attrgetter

from spanwise.doc import Span
from spanwise.entities.bundled import bundled_tagger
from spanwise.pacing import paced
from spanwise.summary.rules import chinese, english, names, negation
from spanwise.summary.rules.selection import NEVER, STARTS, STOPS, Needs, Rule, Steps, places_of, select
from spanwise.summary.sentences import Kept, Sentence

NEGATION_CUT_COST = 2.0  # the cost of a cut inside a negation's phrase
ADDED_WORD_COST = 0.3  # of a word that a summary is mended with, where one of its own is worth 1


@dataclass(frozen=True)
class Constraints:
    sentence: Sentence
    rules: list[Rule]
    cuts: list[float]  # what a cut scores in each gap
    governors: int = 0  # the mask of the words that govern a claim
    whole: bool = False  # whether no cut is known to be safe, so that only a limit makes one

    def shorten(self, steps: Steps, max_words: int | None) -> Kept:
        """Choose the words that score best. If no choice obeys the rules, give all or nothing."""
        words = self.sentence.words
        fits = max_words is None or self.sentence.size <= max_words
        mask = 0
        if not (self.whole and fits):
            steps = [
                [step[0], step[STARTS] + cut, step[STOPS] + cut, step[-1]] if cut else step
                for step, cut in zip(steps, self.cuts, strict=True)
            ]
            mask = select(steps, [word.size for word in words], max_words, self.rules)
        if not mask and fits:
            return dict(enumerate(words))
        return {place: words[place] for place in places_of(mask)}

    def mend(self, kept: Kept, max_words: int | None) -> Kept:
        """Find the nearest choice to another method's that obeys the rules. No governing word is replaced."""
        worths = [1.0 if place in kept else -ADDED_WORD_COST for place in range(len(self.sentence.words))]
        steps = [*([0.0, worth, 0.0, worth] for worth in worths), [0.0, NEVER, 0.0, NEVER]]
        return {
            place: word if self.governors >> place & 1 else kept.get(place, word)
            for place, word in self.shorten(steps, max_words).items()
        }


def constraints_of(sentences: Sequence[Sentence], faithful: bool) -> list[Constraints]:
    """Give each sentence's rules. Those on names, numbers and negations hold even without `faithful`."""
    return [
        _constraints(*pair, faithful) for pair in paced(zip(sentences, _entities(sentences), strict=True))
    ]


def _entities(sentences: Sequence[Sentence]) -> list[Sequence[Span] | None]:
    """Find the bundled models' names, for the sentences whose capitals do not show them."""
    found: list[Sequence[Span] | None] = [None] * len(sentences)
    if caseless := [number for number, each in enumerate(sentences) if not names.has_telling_case(each)]:
        tagged = bundled_tagger(sentences[0].lang, 1).tag([sentences[number].text for number in caseless])
        for number, spans in zip(caseless, tagged, strict=True):
            found[number] = sorted(spans, key=attrgetter("start", "end"))
    return found


def _constraints(sentence: Sentence, entities: Sequence[Span] | None, faithful: bool) -> Constraints:
    words, gaps = [word.text for word in sentence.words], sentence.gaps()
    lower = [word.lower() for word in words]
    cuts = [0.0] * len(gaps)

    def tie(inside: Iterable[int], cost: float) -> None:
        for gap in inside:
            cuts[gap] += cost

    if entities is None:
        tie(names.inside_capitals(words, lower, gaps), NEVER)
    else:
        tie(names.inside_entities(sentence, entities), NEVER)
    tie(names.inside_numbers(lower, gaps), NEVER)
    tie(names.inside_dates(lower, gaps), NEVER)
    needs, negations = Needs(), negation.negations(lower)
    for place in negations:
        tie(negation.phrase_of(place, lower, gaps), -NEGATION_CUT_COST)
    for rule in (*(negation.rules_of(negations, lower, gaps) if negations else ()), *_articles(lower)):
        needs.any_of(*rule)
    if not faithful:
        return Constraints(sentence, needs.rules(), cuts)
    governors, has_verb = (chinese if sentence.lang == "zh" else english).add_rules(needs, words, gaps)
    governors |= sum(1 << place for place in negations)
    if "?" in gaps[-1] or "？" in gaps[-1]:  # a part of a question asks something else
        tie(range(1, len(words)), NEVER)
    return Constraints(sentence, needs.rules(), cuts, governors, whole=not has_verb)


def _articles(lower: Sequence[str]) -> Iterator[Rule]:
    """A cut must not make "an survey" of "an online survey"."""
    for place, word in enumerate(lower[:-2]):
        if word in ("a", "an") and (word == "an") != (lower[place + 2][0] in "aeiou"):
            yield Rule(1 << place + 1, 1 << place)

"""Which sentences of a text to keep, when not all of them fit."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from spanwise.summary.sentences import Kept, Scored, Sentence, Shortener, has_stop, word_set

LEAD = 1.0  # the first sentence counts for this much more, the second for half as much, and so on
FLOOR = 0.1  # the score of a sentence that shares no word
LEANING = 0.6  # what is left of the score of one that leans on the sentence before
LONGEST_HEADING = 20  # words
RIVALS = 5  # of the most central sentences, which are ordered by worth where their summaries have one
FEWEST_WORDS = 5  # after the first, no sentence is squeezed into less room than this
MOST_MISSES = 20  # sentences that repeat one or do not fit, before the search for more ends

_FUNCTION_WORDS = word_set(
    "a about after all also an and are as at be been but by can could did do for from had has have he her "
    "his i if in into is it its me more my not of on one or our said she so than that the their them there "
    "they this to was we were what when which who will with would you your "
    "的 了 在 是 和 与 也 有 为 对 就 都 而 这 我 你 他 她 它"
)
_LEANING = re.compile(
    r"\W*(?:(?:he|she|they|his|her|their|its|this(?! (?:week|month|year|morning))|that|these|those|such"
    r"|but|and|so|yet|however|instead|also|then|still|therefore|thus|otherwise|moreover|nevertheless"
    r"|both|neither|as a result|for example|for instance|in addition|it(?! (?:is|was) \w+ (?:to|that)))\b"
    r"|[他她它这這但而]|其[中次他余]|[因对對为為]此|此[外举舉后後]|[该該]|然而|不[过過]|可是|所以|于是|同[时時]|另外|否[则則]|上述)",
    re.IGNORECASE,
)


def bag_of(sentence: Sentence) -> set[str]:
    """Give the stems of a sentence's content words. In any alphabet, the shortest words are seldom such."""
    stems = {
        word.text.casefold()[:6] for word in sentence.words if len(word.text) > 2 or not word.text.islower()
    }
    return stems - _FUNCTION_WORDS


def leans_back(sentence: Sentence) -> bool:
    """Tell whether a sentence opens with a word that points to the one before it, as "But" or "She" do."""
    return bool(_LEANING.match(sentence.source, sentence.start, sentence.end))


def headings(sentences: Sequence[Sentence]) -> set[int]:
    """Find the headings, bylines and other short lines with no stop, in a text that is mostly prose."""
    found = {
        number
        for number, each in enumerate(sentences)
        if len(each.words) <= LONGEST_HEADING and not has_stop(each.text)
    }
    sizes = [len(each.words) for each in sentences]
    return found if 2 * sum(sizes[number] for number in found) < sum(sizes) else set()


def central_first(sentences: Sequence[Sentence]) -> list[int]:
    """Order the sentences' numbers by the sum of their cosines with all the others. Headings come last.

    A sentence is the set of its content words, so the sum is one product with the total of all vectors.
    """
    bags, minor = [bag_of(each) for each in sentences], headings(sentences)
    counts = Counter(word for bag in bags for word in bag)
    totals: dict[str, float] = defaultdict(float)
    for bag in bags:
        for word in bag:
            totals[word] += len(bag) ** -0.5
    prose = [number for number in range(len(sentences)) if number not in minor]
    bonuses = {number: 1 + LEAD / place for place, number in enumerate(prose, 1)}

    def centrality(number: int) -> tuple[bool, float]:
        bag = bags[number]
        weight = 1 / math.sqrt(max(len(bag), 1))
        shared = math.fsum(totals[word] - weight for word in bag if counts[word] > 1)
        score = (weight * shared + FLOOR * bool(bag)) * bonuses.get(number, 1)
        return number not in minor, score * (LEANING if number and leans_back(sentences[number]) else 1)

    return sorted(range(len(sentences)), key=centrality, reverse=True)


def within(max_words: int, sentences: Sequence[Sentence], shorteners: Sequence[Shortener]) -> list[Kept]:
    """What is kept of each sentence. The most central are taken first, and a repeat is not taken."""
    if len(sentences) == 1:
        return [shorteners[0](max_words)]
    chosen: list[Kept] = [{} for _ in sentences]
    room, misses, said = max_words, 0, set[tuple[str, ...]]()
    minor, order = headings(sentences), central_first(sentences)
    offers = {each: shorteners[each](room) for each in order[:RIVALS] if sentences[each].lang == "zh"}
    if scored := any(isinstance(each, Scored) for each in offers.values()):
        order[:RIVALS] = sorted(order[:RIVALS], key=lambda each: (each in minor, -_worth(offers.get(each))))
    for number in order:
        if said and number in minor:
            break
        if scored:
            kept = offers[number] if number in offers and not said else shorteners[number](room)
            if said and _worth(kept) <= 0 and (2 * room <= max_words or room < 2 * FEWEST_WORDS):
                kept = {}
        else:
            kept = shorteners[number](None)
            # A sentence that loses over a third of its summary seldom still says the same.
            if _size(kept) > room and (not said or room >= max(FEWEST_WORDS, _size(kept) * 2 / 3)):
                kept = shorteners[number](room)
        words = tuple(word.text for word in kept.values())
        if 0 < _size(kept) <= room and words not in said:
            chosen[number], room = kept, room - _size(kept)
            said.add(words)
        else:
            misses += 1
        if not room or misses == MOST_MISSES:
            break
    return chosen


def _worth(kept: Kept | None) -> float:
    return kept.worth if isinstance(kept, Scored) else -math.inf


def _size(kept: Kept) -> int:
    return sum(word.size for word in kept.values())

"""Which sentences of a text to keep, when not all of them fit."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence

from spanwise.summary.sentences import Kept, Sentence, Shortener, word_set

LEAD = 0.25  # the first sentence counts for this much more, the second for half as much, and so on
FEWEST_WORDS = 5  # after the first, no sentence is squeezed into less room than this
MOST_MISSES = 20  # sentences that repeat one or do not fit, before the search for more ends

_FUNCTION_WORDS = word_set(
    "a about after all also an and are as at be been but by can could did do for from had has have he her "
    "his i if in into is it its me more my not of on one or our said she so than that the their them there "
    "they this to was we were what when which who will with would you your "
    "的 了 在 是 和 与 也 有 为 对 就 都 而 这 我 你 他 她 它"
)


def central_first(sentences: Sequence[Sentence]) -> list[int]:
    """The sentences' numbers, by the sum of their cosines with all the others.

    A sentence is the set of its content words, so the sum is one product with the total of all vectors.
    """
    bags = [{word.text.casefold()[:6] for word in each.words} - _FUNCTION_WORDS for each in sentences]
    counts = Counter(word for bag in bags for word in bag)
    totals: dict[str, float] = defaultdict(float)
    for bag in bags:
        for word in bag:
            totals[word] += len(bag) ** -0.5

    def centrality(number: int) -> float:
        bag = bags[number]
        weight = 1 / math.sqrt(max(len(bag), 1))
        shared = math.fsum(totals[word] - weight for word in bag if counts[word] > 1)
        return (weight * shared + 0.1 * bool(bag)) * (1 + LEAD / (number + 1))

    return sorted(range(len(sentences)), key=centrality, reverse=True)


def within(max_words: int, sentences: Sequence[Sentence], shorteners: Sequence[Shortener]) -> list[Kept]:
    """What is kept of each sentence. The most central are taken first, and a repeat is not taken."""
    if len(sentences) == 1:
        return [shorteners[0](max_words)]
    chosen: list[Kept] = [{} for _ in sentences]
    room, misses, said = max_words, 0, set[tuple[str, ...]]()
    for number in central_first(sentences):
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


def _size(kept: Kept) -> int:
    return sum(word.size for word in kept.values())

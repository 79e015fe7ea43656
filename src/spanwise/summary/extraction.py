"""`method="extract"`: whole sentences, chosen so that they read as prose."""

import math
from collections.abc import Sequence

from spanwise.summary.centrality import bag_of, central_first, headings, leans_back
from spanwise.summary.sentences import Kept, Sentence

SHARE, MOST_SENTENCES = 0.25, 7  # of a text's sentences, when there is no limit on words
LONGEST_RUN = 4  # of sentences that are taken together
REPEAT = 0.7  # the cosine from which one sentence repeats another
FEWEST_WORDS = 4  # a shorter sentence is not taken merely to fill the room
MOST_MISSES = 50  # sentences that repeat one or do not fit, before the search for more ends


def extract(sentences: Sequence[Sentence], max_words: int | None) -> list[Kept]:
    """Choose sentences, and give all the words of each chosen one and none of the others."""
    order, minor = central_first(sentences), headings(sentences)
    prose = [number for number in order if number not in minor]
    count = len(prose) if max_words else min(math.ceil(SHARE * len(prose)), MOST_SENTENCES)
    room = max_words or math.inf
    chosen = _fill(sentences, prose, _runs(sentences, minor), room, count)
    # Where nothing that reads well fits, any one sentence or heading is better than none.
    chosen = chosen or set([number for number in order if sentences[number].size <= room][:1])
    return [dict(enumerate(each.words)) if number in chosen else {} for number, each in enumerate(sentences)]


def _fill(
    sentences: Sequence[Sentence], order: list[int], runs: list[range], room: float, count: int
) -> set[int]:
    chosen: set[int] = set()
    said: list[set[str]] = []
    misses = 0
    for number in order:
        if len(chosen) >= count or misses == MOST_MISSES:
            break
        if number in chosen or len(runs[number]) > LONGEST_RUN:
            continue
        added = set(runs[number]) - chosen
        size, bag = sum(sentences[each].size for each in added), bag_of(sentences[number])
        if size > room or (chosen and size < FEWEST_WORDS) or _repeats(bag, said[-MOST_MISSES:]):
            misses += 1
        else:
            chosen |= added
            room -= size
            said.append(bag)
    return chosen


def _repeats(bag: set[str], said: list[set[str]]) -> bool:
    return any(len(bag & other) > REPEAT * math.sqrt(len(bag) * len(other)) for other in said)


def _runs(sentences: Sequence[Sentence], minor: set[int]) -> list[range]:
    """Give each sentence the run that it needs: the rest of its quotation, and what it leans back on."""
    runs: list[range] = []
    first, depth = 0, 0
    for number, sentence in enumerate(sentences):
        text, following = sentence.text, sentences[number + 1 : number + 2]
        depth += sum(map(text.count, "“「«")) - sum(map(text.count, "”」»"))
        if text.count('"') % 2:
            depth = 0 if depth else 1
        if depth > 0 and following and "\n" not in sentence.source[sentence.end : following[0].start]:
            continue
        leans = first and first - 1 not in minor and leans_back(sentences[first])
        runs += [range(runs[-1].start if leans else first, number + 1)] * (number + 1 - first)
        first, depth = number + 1, 0
    return runs

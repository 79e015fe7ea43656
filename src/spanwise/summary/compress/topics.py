"""What a word is worth to the summary of a whole Chinese text. The tagger reads one sentence at a time.

chance = TAGGER * the tagger's + its part of speech's + REPEATED * further mentions + LEAD / sentence number
worth  = (chance - BAR) * characters
"""

from collections import Counter
from collections.abc import Iterator, Sequence

from spanwise.summary.rules.constraints import Constraints
from spanwise.summary.rules.selection import NEVER
from spanwise.summary.sentences import Kept, Scored, Sentence, Shortener
from spanwise.tags import tag_words

# These were chosen on LCSTS's training pairs.
TAGGER, REPEATED, LEAD, BAR = 0.2, 0.27, 0.1, 0.27
NAME, NOUN, OTHER = 0.27, 0.14, 0.05
AGAIN = 0.3  # what is left of the chance of a word that its sentence has had already
QUOTED = 0.15  # for the first word in quotation marks
SEAM_COST = 0.05
_CHANCES = dict.fromkeys(("nr", "ns", "nt", "nz", "nx", "j"), NAME) | {"n": NOUN, "vn": NOUN}
_CHANCES |= dict.fromkeys(("c", "d", "f", "p", "r", "t", "u", "y"), 0.0)


def by_topic(
    rules: Sequence[Constraints], keeps: Sequence[list[float]], plain: Sequence[Shortener]
) -> Iterator[Shortener]:
    """Give each sentence's shortener. It is the `plain` one, unless the limit is under half of the text."""
    for numbers in _texts([each.sentence for each in rules]):
        words = [word.text for number in numbers for word in rules[number].sentence.words]
        counts = Counter(piece for word in words for piece in _pieces(word))
        for place, number in enumerate(numbers, 1):
            chances = [TAGGER * keep + LEAD / place for keep in keeps[number]]
            yield _shortener(rules[number], chances, counts, len(words), plain[number])


def _texts(sentences: Sequence[Sentence]) -> list[list[int]]:
    """Divide a batch's sentences by their texts, of which two in a row may be the same."""
    groups: list[list[int]] = []
    for number, sentence in enumerate(sentences):
        last = sentences[number - 1]
        if not number or sentence.source is not last.source or sentence.start <= last.start:
            groups.append([])
        groups[-1].append(number)
    return groups


def _shortener(
    rules: Constraints, chances: list[float], counts: Counter[str], size: int, plain: Shortener
) -> Shortener:
    def shorten(limit: int | None) -> Kept:
        if limit is None or size <= 2 * limit:
            return plain(limit)
        worths = list(_worths(rules.sentence, chances, counts))
        steps = [[0.0, worth - SEAM_COST * (at > 0), -SEAM_COST, worth] for at, worth in enumerate(worths)]
        kept = Scored(rules.shorten([*steps, [0.0, NEVER, 0.0, NEVER]], limit))
        kept.worth = sum(worths[place] for place in kept)
        return kept

    return shorten


def _pieces(word: str) -> set[str]:
    """Give a word's pairs of characters, so that 光大 counts as a mention of 光大证券."""
    return {word} if word.isascii() else {word[at : at + 2] for at in range(len(word) - 1)}


def _worths(sentence: Sentence, chances: list[float], counts: Counter[str]) -> Iterator[float]:
    words, seen = [word.text for word in sentence.words], set[str]()
    tags = [tag or "" for _, tag in tag_words(words, "zh")]
    for word, chance, tag, gap in zip(words, chances, tags, sentence.gaps(), strict=False):
        own, pieces = _CHANCES.get(tag, OTHER), _pieces(word)
        if own and len(word) > 1:
            chance += own + REPEATED * (min(max(map(counts.__getitem__, pieces)), 3) - 1)
        chance += QUOTED * gap.endswith(("“", "《", "「"))
        is_again = pieces and pieces <= seen
        yield (chance * (AGAIN if is_again else 1) - BAR) * (1 if word.isascii() else len(word))
        seen |= pieces

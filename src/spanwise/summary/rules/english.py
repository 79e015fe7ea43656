"""Faithfulness in English: a claim keeps its verb, and the words that govern it."""

import re
from collections.abc import Iterator, Sequence

from spanwise.summary.rules import english_words as known
from spanwise.summary.rules.english_clauses import Clauses
from spanwise.summary.rules.english_syntax import Syntax
from spanwise.summary.rules.selection import Needs, mask_of

LONGEST_ITEM = 5  # words, in a list
LONGEST_REMARK = 12  # words
_IN_NEWS = ("when", "for", "over", "than")
_CONTRASTS = ("though", "although", "or", "but", "yet")
_TERMS = ("upon", "on", "with", "without", "for", "during", "after", "before", "outside")
_PAST_PLAN = re.compile(r"\b(?:(?:was|were) (?:going|about|due|meant|set)|planned|meant|intended|tried) to\b")
_CIRCUMSTANCES = ("after", "as", "when", "while", "because", "since", "following", "amid", "where", "despite")


def add_rules(needs: Needs, words: Sequence[str], gaps: Sequence[str]) -> tuple[int, bool]:
    """Add a sentence's rules. Return the mask of its governing words, and whether it has a main verb."""
    syntax = Syntax(words, gaps)
    syntax.tie_phrases(needs)
    Clauses(syntax, needs).read()
    everything, mains = mask_of(range(syntax.size)), sum(1 << verb.head for verb in syntax.verbs if verb.main)
    governors = sum(1 << at for at, word in enumerate(syntax.lower) if word in known.MODALS)
    terms = [*_conditions(syntax), *_contrasts(syntax)]
    for places, scope in (*_doubts(syntax), *_qualifiers(syntax), *terms):
        needs.all_of(places, scope)
        governors |= mask_of(places)
    # A verb inside a condition does not make a statement, even where it was taken for a main one.
    claims = mains & ~sum({1 << at for places, _ in terms for at in places})
    needs.any_of(claims or mains or sum(1 << verb.head for verb in syntax.verbs), everything)
    return governors, bool(mains)


Governor = tuple[range, int]  # words that all stay, if any of this mask does


def _aside(syntax: Syntax, at: int) -> range | None:
    """Find the aside, such as "after he left" or ", adding that", beyond which a word governs nothing."""
    lower, part = syntax.lower, syntax.parts[at]
    main = next((verb.head for verb in syntax.verbs if verb.main), syntax.size)
    if at < main:
        is_aside = (
            main not in part and part.start < at and lower[part.start] in (*_CIRCUMSTANCES, *known.RELATIVES)
        )
        return part if is_aside else None
    for each in range(at - 1, main, -1):
        is_gerund = syntax.tags[each] == "VERB" and lower[each].endswith("ing") and lower[each] != "according"
        if (
            lower[each] in _CIRCUMSTANCES
            or lower[each] in known.RELATIVES
            or (syntax.breaks[each] and (is_gerund or lower[each] == "with"))
        ):
            # A condition after its own comma, or a remark after its own, may be the whole sentence's.
            return range(each, part.stop) if each in part else None
    return None


def _doubts(syntax: Syntax) -> Iterator[Governor]:
    """A doubt governs all that follows it. One in a remark of its own governs the whole sentence."""
    lower, main = syntax.lower, next((verb.head for verb in syntax.verbs if verb.main), 0)
    for at in range(syntax.size):
        if lower[at] not in known.DOUBTS or (syntax.tags[at] == "PROPN" and at):
            continue
        part, word, aside = syntax.parts[at], range(at, at + 1), _aside(syntax, at)
        if aside and lower[aside.start] != "which":
            yield word, mask_of(range(at, aside.stop))
        elif at < main and any(verb.first == at and not verb.finite for verb in syntax.verbs):
            yield word, mask_of(range(at, main - 1))  # "a man accused of theft"
        elif main in part or (at > main and (lower[at].endswith(("ing", "ly")) and at + 1 < part.stop)):
            yield word, mask_of(range(at, syntax.size))
        elif at < main and part.start and part.stop <= main and lower[part.start] != "according":
            yield word, mask_of(part)
        elif at > main and _is_own_statement(syntax, at):
            yield word, mask_of(range(at, syntax.size))
        else:
            yield part, mask_of(range(syntax.size))


def _is_own_statement(syntax: Syntax, at: int) -> bool:
    """Tell whether a doubt is about the rest of its own part, and not about what came before it."""
    part = syntax.parts[at]
    if syntax.lower[part.start] == "according":
        return False
    goes_on = any(at < verb.first < part.stop for verb in syntax.verbs) and syntax.tags[at] == "VERB"
    return syntax.lower[part.start] == "and" or goes_on or len(part) > LONGEST_REMARK


def _qualifiers(syntax: Syntax) -> Iterator[Governor]:
    for at in range(syntax.size - 1):
        if syntax.lower[at] in known.QUALIFIERS and not syntax.breaks[at + 1]:
            yield range(at, at + 1), 1 << at + 1 | 1 << syntax.heads[at + 1]


def _conditions(syntax: Syntax) -> Iterator[Governor]:
    """A condition, an exception or a limit stays whole, with any of the sentence."""
    line = " ".join(
        f", {word}" if stops else word for word, stops in zip(syntax.lower[:-1], syntax.breaks, strict=False)
    )
    everything = mask_of(range(syntax.size))

    def found(pattern: re.Pattern[str]) -> Iterator[range]:
        for match in pattern.finditer(line):
            start = min(len(line[: match.start()].replace(", ", "").split()), syntax.size - 1)
            yield range(start, min(start + match[0].count(" ") + 1, syntax.size))

    for words in found(known.BOUND):
        yield words, 1 << words.stop
    for words in found(known.HEARSAY):
        part = syntax.parts[words.start]
        reports = [verb.head for verb in syntax.verbs if syntax.lower[verb.head] in known.REPORTS]
        report = next((head for head in reports if words.stop <= head < part.stop), None)
        if report or syntax.lower[part.start] in ("according", "by"):
            yield range(part.start, report + 1 if report else part.stop), everything
    for words in found(known.CONDITION):
        aside = _aside(syntax, words.start)
        yield _phrase(syntax, words), mask_of(aside) if aside else everything
    if _is_general(syntax):
        opening = syntax.parts[0]
        if syntax.lower[0] in _TERMS and not any(verb.main and verb.head in opening for verb in syntax.verbs):
            yield opening, everything  # "Upon payment, the seller shall deliver"
        for words in (*found(known.RESTRICTION), *_defining_clauses(syntax)):
            # "Lee will speak when he visits" is news, where "it will stop when it is full" sets a term.
            is_news = syntax.lower[words.start] in _IN_NEWS and _is_of_a_name(syntax)
            if not (is_news or _aside(syntax, words.start)):
                yield _phrase(syntax, words), everything


def _phrase(syntax: Syntax, words: range) -> range:
    """Extend the opening words of a condition to its end: the next break, or the main verb."""
    part = syntax.parts[words.stop - 1]
    mains = [verb.first for verb in syntax.verbs if verb.main]
    if words.stop == part.stop:  # "pets excepted"
        return part if not any(each in part for each in mains) else words
    stop = min([part.stop, *(each for each in mains if each >= words.stop)])
    if stop == words.stop:  # "only applies to members"
        stop = part.stop
    stop = next(
        (at for at in range(words.stop + 1, stop) if syntax.lower[at] in ("after", "as", "amid")), stop
    )
    # A list goes on past its commas: "except Oslo, Rome and Bern".
    while stop < syntax.size and syntax.breaks[stop] and mains and mains[0] < words.start:
        following = syntax.parts[stop]
        is_item = len(following) <= LONGEST_ITEM and syntax.lower[stop] != "according"
        if not is_item or any(verb.first in following for verb in syntax.verbs):
            break
        stop = following.stop
    return range(words.start, stop)


def _is_general(syntax: Syntax) -> bool:
    """Tell whether the main claim is a rule, an offer or a forecast, and not a thing that happened."""
    for verb in syntax.verbs:
        first, head = syntax.lower[verb.first], syntax.lower[verb.head]
        if verb.main and head not in known.REPORTS:
            is_past = first in known.IRREGULAR_PASTS or first in ("has", "have") or first.endswith("ed")
            return not is_past and (verb.first == verb.head or not head.endswith("ing"))
    return False


def _is_of_a_name(syntax: Syntax) -> bool:
    """Tell whether the subject is a name, and its verb gives it no right or duty."""
    return any(
        syntax.tags[syntax.before(verb.first)] == "PROPN"
        and syntax.lower[verb.first] not in ("may", "can", "must", "shall")
        for verb in syntax.verbs
        if verb.main
    )


def _defining_clauses(syntax: Syntax) -> Iterator[range]:
    """Find the clauses that say who is meant: "customers who paid by card", "anyone caught speeding"."""
    for at in range(1, next((verb.first for verb in syntax.verbs if verb.main), 0)):
        before = syntax.lower[at - 1]
        is_class = before in ("those", "anyone", "anybody", "everyone", "people", "children") or (
            syntax.tags[at - 1] == "NOUN"
            and (before.endswith("s") or "any" in syntax.lower[max(at - 3, 0) : at])
        )
        is_participle = any(verb.first == at and not verb.finite for verb in syntax.verbs)
        if (
            is_class
            and not syntax.breaks[at]
            and (is_participle or (syntax.opens(at) and syntax.tags[at] == "PRON"))
        ):
            yield range(at, at + 1)


def _contrasts(syntax: Syntax) -> Iterator[Governor]:
    """What "although" or "or" adds to a rule is most often an exception to it, and ends a past plan."""
    is_plan = bool(_PAST_PLAN.search(" ".join(syntax.lower)))
    for at in range(1, syntax.size):
        if syntax.breaks[at] and syntax.lower[at] in _CONTRASTS and (_is_general(syntax) or is_plan):
            part = syntax.parts[at]
            if syntax.lower[at] != "or" or any(verb.finite and verb.first in part for verb in syntax.verbs):
                yield part, mask_of(range(at))

"""The phrases and verbs of an English sentence, told from its parts of speech.

It is no full parser. It finds what each word cannot stand without, and in doubt it ties too much together.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise, zip_longest

from spanwise.summary.rules import english_words as known
from spanwise.summary.rules.selection import Needs
from spanwise.tags import tag_words

_BREAK = re.compile(r"[,;:()\[\]—–]|--| - ")
_CLITIC = re.compile(r"(?i)(.+?) ?(['’](?:s|re|ve|ll|d|m)|n['’]t)")
NOUNS = frozenset({"NOUN", "PROPN", "NUM", "SYM", "X"})
_NOMINAL = NOUNS | {"DET", "ADJ"}
_TAKE_CLAUSES = known.REPORTS | known.DOUBTS
_NOT_FINITE = ("be", "been", "being", "having")


@dataclass
class Verb:
    """A verb with its auxiliaries, from `first` to `head`."""

    first: int
    head: int
    finite: bool
    main: bool = False  # whether its clause could be a sentence


def tags_of(words: Sequence[str], gaps: Sequence[str]) -> list[str]:
    """Give each word's UPOS. A possessive counts as DET, "they're" as AUX, and "to" as TO."""
    tokens: list[str] = []
    places = []
    for word, gap in zip(words, gaps, strict=False):
        if gap != " ":
            tokens += "".join(gap.split())[:3]
        split = None if word.isalnum() else _CLITIC.fullmatch(word)
        places.append((len(tokens), bool(split)))
        tokens += split.groups() if split else [word.replace(" ", "")]
    found = [pos or "X" for pos, _ in tag_words([*tokens, *gaps[-1].split()[:1]], "en")]
    tags: list[str] = []
    for word, (at, has_clitic) in zip(words, places, strict=True):
        tag = found[at]
        if has_clitic and tag not in ("AUX", "VERB"):
            tag = "AUX" if found[at + 1] in ("AUX", "VERB") else "DET"
        elif word.lower() in known.POSSESSIVES and found[at + 1 : at + 2] not in (["ADP"], ["PUNCT"]):
            tag = "DET"
        elif tag == "PART":
            tag = "TO" if word.lower() == "to" else "ADV"
        elif tag == "VERB" and tags and _describes(word, tags[-1], "".join(found[at + 1 : at + 2])):
            tag = "ADJ"
        elif word in known.REPORTS and tags[-1:] == ["PROPN"] and tokens[at + 1 : at + 2] == ["that"]:
            tag = "VERB"  # "Reuters reports that"
        elif tag == "NOUN" and tokens[at + 1 : at + 2] == ["to"] and "VERB" in found[at + 2 : at + 3]:
            has_subject = tags[-1:] in (["PROPN"], ["NOUN"]) and "VERB" not in tags and "AUX" not in tags
            tag = "VERB" if has_subject and word.endswith("s") else tag  # "the council plans to vote"
        tags.append(tag)
    if words[0].lower() in ("should", "were", "had"):  # "Should it rain, ..." is "If it rains, ..."
        tags[0] = "SCONJ"
    return tags


def _describes(word: str, before: str, after: str) -> bool:
    """Tell whether a verb's form is part of a noun phrase: "the closed road", "Leeds United"."""
    if before == "PROPN":
        return word.istitle() and after != "PROPN"
    return word.endswith(("ed", "ing")) if before == "DET" else before == "ADP" and word.endswith("ed")


class Syntax:
    def __init__(self, words: Sequence[str], gaps: Sequence[str]) -> None:
        self.size, self.gaps = len(words), gaps
        # Each list ends with a blank, which stands for what is beyond either end.
        self.lower = [*(word.lower() for word in words), ""]
        self.tags = [*tags_of(words, gaps), ""]
        self.breaks = [*(gap != " " and bool(_BREAK.search(gap)) for gap in gaps[:-1]), True]
        starts = [at for at in range(1, self.size) if self.breaks[at]]
        parts = (range(*pair) for pair in pairwise([0, *starts, self.size]))
        self.parts = [part for part in parts for _ in part]  # each word's stretch between two breaks
        self.heads = self._heads()  # each word's noun phrase's last word, or itself
        self.verbs: list[Verb] = []
        self._find_verbs()

    def _heads(self) -> list[int]:
        tags, lower, heads = self.tags, self.lower, list(range(self.size + 1))
        for at in range(self.size - 2, -1, -1):
            if tags[at] in _NOMINAL and tags[at + 1] in _NOMINAL and not self.breaks[at + 1]:
                is_article = tags[at + 1] == "DET" and lower[at + 1].isalpha()
                is_time = lower[at + 1] in known.TIMES or lower[at + 1] in ("last", "next", "late", "early")
                is_new = is_article or (tags[at] != "NUM" and (is_time or tags[at + 1] == "NUM"))
                if not (tags[at] in NOUNS and is_new) and not (
                    tags[at] == "ADJ" and (is_article or lower[at + 1].endswith("day"))
                ):
                    heads[at] = heads[at + 1]
        return heads

    def _find_verbs(self) -> None:
        tags, lower, verbs = self.tags, self.lower, self.verbs
        for at in range(self.size):
            if tags[at] not in ("AUX", "VERB"):
                continue
            before = self.before(at)
            if verbs and verbs[-1].head == before and tags[before] == "AUX" and not self.breaks[at]:
                verbs[-1].head = at
            else:
                bare = tags[before] == "TO" or lower[at] in _NOT_FINITE or lower[at].endswith("ing")
                verbs.append(Verb(at, at, finite=not bare or (not at and lower[at] in ("bring", "be"))))
        finite, has_tense = [verb for verb in verbs if verb.finite], False
        for verb, following in zip_longest(finite, finite[1:]):
            verb.finite = not self._is_participle(verb, following, has_tense)
            has_tense = has_tense or (verb.finite and lower[verb.head] not in _TAKE_CLAUSES)

    def _may_be_participle(self, verb: Verb) -> bool:
        at, word = verb.head, self.lower[verb.head]
        is_bare = (
            verb.first == at and self.tags[at] == "VERB" and word not in known.REPORTS and word[-1] != "s"
        )
        follows = self.tags[at + 1] in ("ADP", "TO", "SCONJ") and self.lower[at + 1] != "that"
        return is_bare and follows and self.tags[self.before(at)] not in ("PRON", "CCONJ")

    def _is_participle(self, verb: Verb, following: Verb | None, has_tense: bool) -> bool:
        """Tell "a man accused of theft has fled" from a past tense, by the verbs around it."""
        if not self._may_be_participle(verb):
            return False
        at, part = verb.head, self.parts[verb.head]
        if has_tense:  # it has a subject of its own only if something opened a clause for it
            since = max(each.head for each in self.verbs if each.finite and each.head < at)
            return not any(self._divides(each) for each in range(since + 1, at + 1))
        if following is None:
            return False
        if self.lower[at + 1] == "by" or not at or (part.start and part.stop == following.first):
            return True
        if not part.start and self.tags[0] == "ADP" and following.first not in part:
            return True
        between = range(at + 2, following.first + 1)
        return not self._may_be_participle(following) and not any(map(self._divides, between))

    def _divides(self, at: int) -> bool:
        return (
            self.breaks[at]
            or self.tags[at] in ("CCONJ", "PRON")
            or self.lower[at] in known.TEMPORAL
            or self.opens(at)
        )

    def before(self, at: int) -> int:
        """Find the word before this one that is no adverb, or -1."""
        at -= 1
        while self.tags[at] == "ADV" and self.lower[at] not in known.WH_WORDS:
            at -= 1
        return at

    def opens(self, at: int) -> bool:
        """Tell whether a word opens a subordinate clause that has a subject or a tense."""
        word, tag = self.lower[at], self.tags[at]
        if word in known.WH_WORDS or (word == "that" and tag == "PRON" and self.tags[at - 1] in NOUNS):
            return self.tags[at + 1] != "TO"
        has_subject = word == "that" or not self.lower[at + 1].isalpha()  # "if you're"
        return tag == "SCONJ" and (has_subject or self.tags[at + 1] not in ("VERB", "AUX", "TO", "SCONJ"))

    def tie_phrases(self, needs: Needs) -> None:
        """Keep a modifier with its noun, a preposition with its object, and a conjunction with both sides."""
        tags, heads = self.tags, self.heads
        for at in range(self.size):
            tag, joined = tags[at], not self.breaks[at + 1]
            compares = self.lower[at + 1] == "than" and tag in ("ADJ", "ADV")
            if joined and (compares or "_".join(self.lower[at : at + 2]) in known.PAIRS):
                needs.tie(at, at + 1)
            if heads[at] != at:
                needs.add(at, heads[at])
                if tag in NOUNS and heads[at] == at + 1 and tags[at + 1] == "ADJ":  # "a room full of smoke"
                    needs.add(at + 1, at)
                # An article may go, as in a headline. "Every" and "her" may not.
                if tag == "DET" and self.lower[at].isalpha() and self.lower[at] not in ("a", "an", "the"):
                    needs.add(heads[at], at)
            elif tag in ("ADP", "SCONJ", "TO", "CCONJ", "DET") and joined:
                needs.add(at, heads[at + 1])
                if tag != "CCONJ" and (self.lower[at] != "that" or known.REPORTS.isdisjoint(self.lower[:at])):
                    needs.add(heads[at + 1], at)
                    if self.lower[at] == "that" and at and tag == "SCONJ":
                        needs.tie(at, at - 1)
                        needs.any_of(sum(1 << verb.head for verb in self.verbs if verb.head > at), 1 << at)
                leans = tag == "CCONJ" or self.lower[at] in ("of", "than")
                if (
                    at
                    and not self.breaks[at]
                    and (leans or (tag == "TO" and tags[at - 1] in ("ADJ", "VERB")))
                ):
                    needs.add(at, at - 1)
            elif tag == "ADV" and joined and tags[at + 1] in ("ADJ", "ADV", "NUM"):
                needs.add(at, at + 1)
        for verb in self.verbs:
            self._tie_verb(verb, needs)

    def _tie_verb(self, verb: Verb, needs: Needs) -> None:
        tags, lower, head = self.tags, self.lower, verb.head
        for at in range(self.before(verb.first) + 1, head):
            needs.add(at, head)
            if lower[at] not in known.PLAIN_ADVERBS:
                needs.add(head, at)
        if not verb.finite and tags[before := self.before(verb.first)] in ("TO", "ADP", "SCONJ"):
            needs.tie(head, before)
        after = head + 1
        while tags[after] == "ADV" and not self.breaks[after + 1]:
            after += 1
        if self.breaks[after] or (lower[head] in known.REPORTS and lower[head] != "told"):
            return
        if not verb.finite and tags[after] == "ADP" and tags[verb.first - 1] != "TO":  # "filed in Ohio"
            needs.add(head, after)
        is_object = tags[after] in _NOMINAL or tags[after] in ("PRON", "TO")
        if tags[head] == "AUX" or (
            (is_object or lower[after] in known.COMPLETING)
            and lower[self.heads[after + (not is_object)]] not in known.TIMES
        ):
            needs.add(head, self.heads[after])
            if tags[after] == "ADJ" and (tags[after + 1] == "TO" or lower[after + 1] in ("of", "to")):
                needs.add(after, after + 1)

"""Faithfulness in Chinese: a claim keeps its verbs and its subject, and the words that govern it.

A sentence is read as clauses between its commas, with Peking University's parts of speech.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import accumulate, pairwise

from spanwise.summary.rules import chinese_words as known
from spanwise.summary.rules.selection import Needs, mask_of
from spanwise.tags import tag_words
from spanwise.text.folding import Codes, fold, folding_table

_BREAK = re.compile(r"[，,；;：:（）()【】\[\]？！]|——|…")
_VERBS = ("v", "i", "l", "Vg")
_ADVERBS = ("d", "ad", "vd", "Dg")
_NOUNS = ("n", "nr", "ns", "nt", "nz", "nx", "Ng", "j", "vn", "an", "r", "s", "k")
_NOMINAL = (*_NOUNS, "a", "b", "m", "q", "h", "Ag", "z")


@cache
def _folding() -> Codes:
    return folding_table(case=True, digits=False, script=True)


def add_rules(needs: Needs, words: Sequence[str], gaps: Sequence[str]) -> tuple[int, bool]:
    """Add a sentence's rules. Return the mask of its governing words, and whether it has a main verb."""
    clauses = _Clauses(words, gaps, needs)
    governors = conditions = 0
    for places, scope in clauses.governors():
        needs.all_of(places, scope)
        governors |= mask_of(places)
    for part in clauses.conditions():
        needs.all_of(part, clauses.everything)
        conditions |= mask_of(part)
    mains = clauses.tie()
    if following := mains >> conditions.bit_length() << conditions.bit_length():
        needs.any_of(following & -following, conditions)  # what a condition leads to
    needs.any_of(mains & ~conditions or mains, clauses.everything)
    return governors | conditions, bool(mains)


class _Clauses:
    def __init__(self, words: Sequence[str], gaps: Sequence[str], needs: Needs) -> None:
        self.size, self.gaps, self.needs = len(words), gaps, needs
        self.everything = mask_of(range(self.size))
        self.offsets = [0, *accumulate(map(len, words))]
        self.text = fold("".join(words), _folding())
        # Each list ends with a blank, which stands for what is beyond either end.
        self.words = [*(self.text[start:end] for start, end in pairwise(self.offsets)), ""]
        tokens = [each for word, gap in zip(words, gaps[1:], strict=True) for each in (word, gap.strip()[:1])]
        tagged = iter(tag_words([token for token in tokens if token], "zh"))
        self.tags = [*[(next(tagged)[1] or "") if token else "" for token in tokens][::2], ""]
        starts = [at for at in range(1, self.size) if _BREAK.search(gaps[at])]
        self.parts = [range(*pair) for pair in pairwise([0, *starts, self.size])]
        self.alleges = bool(known.WRONGS.search(self.text))

    def _found(self, pattern: re.Pattern[str]) -> Iterator[tuple[range, range]]:
        """Give the words of each match, with their part."""
        for part in self.parts:
            shift = self.offsets[part.start]
            for match in pattern.finditer(self.text[shift : self.offsets[part.stop]]):
                first, last = (
                    bisect_right(self.offsets, shift + at) - 1 for at in (match.start(), match.end() - 1)
                )
                yield range(first, last + 1), part

    def _has(self, pattern: re.Pattern[str], part: range) -> bool:
        return bool(pattern.search(self.text[self.offsets[part.start] : self.offsets[part.stop]]))

    def _has_verb(self, part: range) -> bool:
        return any(self.tags[at] in _VERBS for at in part)

    def governors(self) -> Iterator[tuple[range, int]]:
        """Give words that all stay, each with the mask of the words that they govern."""
        for words, part in self._found(known.DOUBTS):
            yield words, mask_of(range(words.start, self.size))
            if words.stop == part.stop or self.words[part.start] == "据":
                yield (
                    part,
                    self.everything if part.stop == self.size else mask_of(range(part.start, self.size)),
                )
        for part in filter(self._is_case, self.parts):
            ends = (at for at in range(part.stop + 1, self.size) if re.search("[；;]", self.gaps[at]))
            yield part, mask_of(range(part.start, next(ends, self.size)))
        for before, part in pairwise(self.parts):
            is_exception = self._has(known.EXCEPTIONS, part) and self._has(known.OFFERS, before)
            if is_exception or self.words[part.start] in known.CONTRASTS:
                yield part, mask_of(before)
            if not known.RESULTS.isdisjoint(self.words[part.start : part.stop]) and self._has_verb(before):
                yield before, mask_of(part)
        for words, _ in self._found(known.DENIALS):
            yield words, self.everything
        for words, part in self._found(known.LIMITS):
            if self.offsets[words.stop] - self.offsets[words.start] > 1 or len(self.words[words.start]) == 1:
                yield self._with_number(words, part), mask_of(part)

    def _is_case(self, part: range) -> bool:
        """Tell whether a clause names the case that the next applies to: 情节严重的，吊销执照."""
        return (
            len(part) > 1
            and part.stop < self.size
            and self.gaps[part.stop].strip() in ("，", ",")
            and self.words[part[-1]] in ("的", "者")
            and known.STRESSES.isdisjoint(self.words[part.start : part.stop])
        )

    def _with_number(self, words: range, part: range) -> range:
        start, stop = words.start, words.stop
        while start > part.start and self.tags[start - 1] in ("m", "q"):
            start -= 1
        while stop < part.stop and self.tags[stop] in ("m", "q"):
            stop += 1
        limits_next = start < words.start and stop == words.stop < part.stop  # 五千元以下罚款
        return range(start, stop + limits_next)

    def conditions(self) -> Iterator[range]:
        """Give the clauses that state a condition or an exception."""
        for _, part in self._found(known.CONDITIONS):
            yield part
        for _, part in self._found(known.RULES):
            number = self.parts.index(part)
            before = self.parts[max(number - 1, 0)]
            has_verb = self._has_verb(before)
            if (
                number and has_verb and self.words[before[-1]] in ("的", "者", "时", "后", "之后", "以后")
            ) or (
                number and self.words[part.start] in ("即可", "即", "方可", "才", "才能", "就", "则", "便")
            ):
                yield before

    def tie(self) -> int:
        """Tie each clause together, and to its subject. Return the mask of the verbs that can stand alone."""
        needs, mains, subject = self.needs, 0, -1
        lone: list[range] = []
        reports: list[int] = []
        for part in self.parts:
            if re.search(r"[(（]", self.gaps[part.start]):
                needs.all_of(range(max(part.start - 1, 0), part.stop), mask_of(part))
                lone.append(part)
                continue
            inner = self._tie_phrases(part)
            verbs = self._predicates(part, inner)
            said = [at for at in verbs if self._only_reports(at, part, verbs)]
            start = said[-1] + 1 if said else part.start
            claims = [at for at in verbs if at >= start]
            if said:
                reports.append(said[-1])
                needs.all_of(verbs[: verbs.index(said[-1]) + 1], mask_of(range(part.start, start)))
            own = self._subject(range(part.start, verbs[0] if verbs else part.stop), inner)
            if said and own >= 0:
                needs.add(said[-1], own)
            if said and claims and (later := self._subject(range(start, claims[0]), inner)) >= 0:
                own = later
            if own >= 0 and (verbs or subject < 0 or self.tags[own] in ("nr", "nt")):
                subject = own
            if not claims:
                lone.append(part)
                continue
            needs.all_of(claims, mask_of(range(max(own + 1, start), part.stop)))
            if subject >= 0:
                needs.add(claims[0], subject)
            if claims[-1] == part[-1] and (part.stop < self.size and self._takes_clause(claims[-1])):
                needs.any_of(1 << claims[-1], mask_of(range(part.stop, self.size)))
                reports.append(claims[-1])
            elif part.stop < self.size and self._only_leads(part):
                lone.append(part)
            else:
                if self.tags[part.start] == "c":
                    needs.any_of(mains, 1 << part.start)
                mains |= 1 << claims[0]
            if own >= 0:  # a subject may skip its own verb, for that of a later clause with none
                needs.any_of(mains >> own << own | self._verbs_after(part), 1 << own)
        for at in reports:
            needs.any_of(mains >> at << at, 1 << at)
        for part in lone:
            following = mains >> part.stop << part.stop
            if self._only_leads(part):
                needs.any_of(following & -following, mask_of(part))
            elif not mains & mask_of(range(part.start)):
                needs.any_of(following, mask_of(part))
        return mains

    def _only_leads(self, part: range) -> bool:
        """Tell whether a clause only sets the scene for the next, as 下班以后 and 面对质疑 do."""
        first, last = self.words[part.start], self.words[part[-1]]
        return (
            first in known.LEADING
            or self._is_case(part)
            or self.tags[part[-1]] == "f"
            or last in ("时", "时候", "期间", "来说", "看来")
        )

    def _verbs_after(self, part: range) -> int:
        """Find the next clause's verbs, if it has no subject of its own and takes nothing back."""
        following = next((each for each in self.parts if each.start == part.stop), range(0))
        verbs = [at for at in following if self.tags[at] in _VERBS]
        if not verbs or self._has(known.EXCEPTIONS, following):
            return 0
        opening = self.tags[following.start : verbs[0]]
        has_subject = opening[:1] != ["p"] and any(tag in _NOUNS for tag in opening)
        return 0 if has_subject else sum(1 << at for at in verbs)

    def _takes_clause(self, at: int) -> bool:
        return (
            bool(known.DOUBTS.search(self.words[at]))
            or self.words[at] in known.REPORTS
            or self.words[at] in known.WISHES
        )

    def _only_reports(self, at: int, part: range, verbs: list[int]) -> bool:
        is_plain = self.tags[at - 1] not in _ADVERBS or self.words[at - 1] in known.PLAIN_ADVERBS
        has_clause = at + 1 < self.size and (at == part[-1] or at != verbs[-1])
        return self.words[at] in known.REPORTS and is_plain and has_clause and not self.alleges

    def _predicates(self, part: range, inner: int) -> list[int]:
        """Find a clause's verbs, outside its phrases. With none, an adjective may be its predicate."""
        outer = [at for at in part if not inner >> at & 1]
        if verbs := [at for at in outer if self.tags[at] in _VERBS]:
            return verbs
        if after := [at for at in outer[1:] if self.tags[at - 1] == "d" and self.tags[at] not in ("d", "m")]:
            return after[-1:]
        return [at for at in outer[1:][-2:] if self.tags[at] in ("a", "z", "vn")][-1:]

    def _subject(self, before: range, inner: int) -> int:
        """Find the last noun before a verb that is in no phrase and before any adverb, or -1."""
        found = -1
        for at in before:
            if inner >> at & 1:
                continue
            if found >= 0 and self.tags[at] in (*_ADVERBS, "m") and "的" not in self.words[at : before.stop]:
                break
            if self.tags[at] in _NOUNS:
                found = at
        return found

    def _head(self, at: int, part: range) -> int:
        """Find the last word of the noun phrase that begins here."""
        tags, words = self.tags, self.words

        def belongs(place: int) -> bool:
            grades = tags[place] in _ADVERBS and words[place + 2 : place + 3] == ["的"]  # 过大的权力
            return tags[place] in _NOMINAL or grades or (words[place] == "的" and place + 1 < part.stop)

        while at + 1 < part.stop and belongs(at) and belongs(at + 1) and "、" not in self.gaps[at + 1]:
            if tags[at] in _NOUNS and tags[at + 1] in ("m", "a", "z") and tags[at + 2] not in _NOUNS:
                break
            at += 1
        return at

    def _tie_phrases(self, part: range) -> int:
        """Keep each word with those that it leans on. Return the mask of the words inside phrases."""
        tags, words, needs, inner = self.tags, self.words, self.needs, 0
        for at in part:
            tag, word, has_next, has_last = tags[at], words[at], at + 1 < part.stop, at > part.start
            head = self._head(at, part)
            if head > at:
                needs.add(at, head)
                if tag == "m":
                    needs.add(at, at + 1)
                if word in known.QUALIFIERS or (len(word) == 1 and word != "的" and tag != "m"):
                    needs.tie(at, at + 1)
            if has_last and (
                tag in ("u", "y", "k", "q", "f", "Ng") or (len(word) == 1 and tag == tags[at - 1])
            ):
                needs.add(at, at - 1)
                if word != "了" and tag != "y":
                    needs.add(at - 1, at)
            if not has_next:
                continue
            if tag == tags[at + 1] == "t":  # 周六上午
                needs.tie(at, at + 1)
            elif word in ("到", "至") and tags[at - 1] == tags[at + 1] == "t":  # 九点到五点
                needs.tie(at, at + 1)
                needs.tie(at, at - 1)
            if tag == "c" and has_last:
                needs.add(at, at - 1)
                needs.tie(at, self._head(at + 1, part))
            elif tag in _ADVERBS:
                needs.add(at, at + 1)
                if word not in known.PLAIN_ADVERBS:
                    verb = next((each for each in range(at + 1, part.stop) if tags[each] in _VERBS), at + 1)
                    needs.any_of(1 << at, 1 << at + 1 | 1 << verb)
            elif tag in _VERBS and word not in known.REPORTS:
                after = at + 1 + (tags[at + 1] == "u" and at + 2 < part.stop)
                if tags[after] != "y":
                    needs.add(at, self._head(after, part))
            elif tag == "p" and not inner >> at & 1:
                inner |= self._tie_preposition(at, part)
            elif word == "的":
                inner |= self._tie_modifier(at, part)
        return inner

    def _tie_preposition(self, at: int, part: range) -> int:
        """A phrase ends at a postposition (在…中) or before a verb. One that opens a clause fills it."""
        tags, rest = self.tags, range(at + 1, part.stop)
        ends = [
            each for each in rest if tags[each] == "f" or self.words[each] in ("时", "期间", "以来", "起")
        ]
        verb = next(
            (
                each
                for each in rest
                if tags[each] in (*_VERBS, *_ADVERBS, "p") and self.words[each + 1] != "的"
            ),
            part.stop,
        )
        if (
            at == part.start
            and part.stop < self.size
            and self.words[at] not in known.ARGUMENT_MARKERS - {"为"}
        ):
            last = part[-1]
        else:
            last = ends[0] if ends and self.words[at] in ("在", "从", "自", "于", "当") else verb - 1
        if last == at:  # 为了节省
            self.needs.tie(at, at + 1)
        phrase = mask_of(range(at, last + 1))
        self.needs.all_of([at, last, *(each for each in range(at, last) if tags[each] in _VERBS)], phrase)
        if self.words[at] in known.ARGUMENT_MARKERS and last + 1 < part.stop:
            self.needs.any_of(1 << at, mask_of(range(last + 1, part.stop)))
        return phrase

    def _tie_modifier(self, at: int, part: range) -> int:
        """Verbs before 的 only describe a noun, if the clause has its own verb after that noun."""
        verbs = [each for each in range(part.start, at) if self.tags[each] in _VERBS]
        self.needs.add(at, self._head(at + 1, part))
        if len(verbs) != 1 or not any(self.tags[each] in _VERBS for each in range(at + 2, part.stop)):
            return 0
        # 禁止未成年的学生入内 has the same form, so a verb after a subject is left to be the clause's own.
        if verbs[0] != at - 1 and any(self.tags[each] in _NOUNS for each in range(part.start, verbs[0])):
            return 0
        modifier = mask_of(range(verbs[0], at + 1))
        self.needs.all_of((verbs[0], at), modifier)
        return modifier

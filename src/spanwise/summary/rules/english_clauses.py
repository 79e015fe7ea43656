"""The clauses of an English sentence: each word stays with its verb, and each verb with its subject.

A subordinate clause stays with what it hangs on. A main clause or a plain report stands alone.
"""

from spanwise.summary.rules import english_words as known
from spanwise.summary.rules.english_syntax import NOUNS, Syntax, Verb
from spanwise.summary.rules.selection import Needs, mask_of


class Clauses:
    """One pass from left to right, with a stack of the clauses that still wait for their verbs."""

    def __init__(self, syntax: Syntax, needs: Needs) -> None:
        self.syntax, self.needs = syntax, needs
        self.waiting: list[tuple[int, bool]] = [(0, False)]  # each one's start, and whether that is an opener
        self.owners = [0] * syntax.size  # the mask of the verbs that each word may belong to
        self.subjects: dict[int, int] = {}  # the mask of the nouns that may be each verb's subject
        self.reporters: dict[int, Verb] = {}  # for a claim's verb, that of its plain report
        self.last: Verb | None = None
        self.last_finite: Verb | None = None

    def read(self) -> None:
        syntax, verbs = self.syntax, {verb.first: verb for verb in self.syntax.verbs}
        for at in range(syntax.size):
            if ";" in syntax.gaps[at]:
                self.waiting = [(at, False)]
            # An opener that met no verb before a break was a preposition, or began "if possible".
            elif syntax.breaks[at] and self.waiting[-1:] and self.waiting[-1][1] and not self._goes_on(at):
                self.waiting.pop()
            if verb := verbs.get(at):
                if verb.finite:
                    self._attach(verb)
                    self.last_finite = verb
                elif self.last and not (self.waiting and not self.waiting[-1][1]):
                    self.needs.add(verb.head, self.last.head)
                self.last = verb
            elif syntax.opens(at):
                self.waiting.append((at, True))
            if self.last and self.last.head in syntax.parts[at]:
                self.owners[at] = 1 << self.last.head
        for at, owners in enumerate(self.owners):
            self.needs.any_of(owners, 1 << at)

    def _goes_on(self, at: int) -> bool:
        start = self.waiting[-1][0]
        if self.syntax.lower[start] == "which" and self.syntax.tags[at] in ("AUX", "VERB"):
            return False
        return self.syntax.lower[start] in ("that", *known.RELATIVES) or self.syntax.tags[at - 1] == "PROPN"

    def _attach(self, verb: Verb) -> None:
        syntax, needs, last, finite = self.syntax, self.needs, self.last, self.last_finite
        before = syntax.before(verb.first)
        if finite and (syntax.tags[before] == "CCONJ" or (syntax.breaks[before + 1] and not self.waiting)):
            needs.add(verb.head, finite.head)  # the two share a subject
            if syntax.tags[before] == "CCONJ":
                needs.tie(verb.head, before)
                self.owners[before] = 1 << verb.head
            return
        start, opened = self.waiting[-1] if self.waiting else (0, False)
        is_nested = last and last.head == before - 1 and syntax.lower[before] in known.SUBJECT_PRONOUNS
        if last and (not self.waiting or (is_nested and not syntax.breaks[before])):
            start = self._unmarked(verb, last)
        else:
            self.waiting.pop()
            if opened:
                self._subordinate(verb, start)
            else:
                verb.main = True
        self._subject(verb, start)

    def _unmarked(self, verb: Verb, last: Verb) -> int:
        """Attach a clause that no word opens, and give its start. It follows a break, or completes a verb."""
        syntax, between = self.syntax, range(last.head + 1, verb.first)
        joints = [at for at in between if syntax.breaks[at] or syntax.tags[at] == "CCONJ"]
        word = syntax.lower[last.head]
        takes_clause = (word in known.REPORTS or word in known.DOUBTS) and ";" not in syntax.gaps[
            between.start
        ]
        if any(syntax.lower[at] in known.TEMPORAL and syntax.tags[at + 1] == "DET" for at in between[1:]):
            takes_clause = False  # "reported a loss as the market fell"
        if (
            not joints
            and (openers := [at for at in between if syntax.lower[at] in known.TEMPORAL])
            and not takes_clause
        ):
            self._subordinate(verb, openers[-1])
            return openers[-1] + 1
        if not joints or takes_clause:
            self._complete(verb, last)
            if not takes_clause:  # "charged them for services they never got"
                self.needs.all_of(
                    {syntax.heads[at] for at in between if syntax.tags[at] in NOUNS}, 1 << verb.head
                )
            return between.start
        # Two breaks enclose an insertion after the subject: "and Ann, our cook, left".
        start = joints[-2] if len(joints) > 1 and syntax.breaks[verb.first] else joints[-1]
        if not syntax.breaks[start] and self.last_finite and not self.last_finite.main:
            self.needs.add(verb.head, self.last_finite.head)
        elif syntax.lower[verb.head] in known.REPORTS and syntax.breaks[start]:
            mains = sum(1 << each.head for each in syntax.verbs if each.main)
            self.needs.any_of(mains, 1 << verb.head)
            self.needs.all_of(range(start, verb.head), 1 << verb.head)
            if not all(self._only_reports(verb, each) for each in syntax.verbs if each.main):
                self.needs.any_of(1 << verb.head, mask_of(range(start)))
        else:
            verb.main = True
        return start

    def _subordinate(self, verb: Verb, opener: int) -> None:
        syntax, needs = self.syntax, self.needs
        governor = next((each for each in reversed(syntax.verbs) if each.head < opener), None)
        is_complement = syntax.lower[opener] in ("that", "whether") and syntax.tags[opener] == "SCONJ"
        if governor and is_complement and syntax.lower[governor.head] in known.REPORTS:
            self._complete(verb, governor)
            needs.add(opener, governor.head)
            if verb.main:
                return
        needs.tie(verb.head, opener)
        if governor and is_complement and syntax.lower[governor.head] in known.DOUBTS:
            needs.add(governor.head, opener)
        if opener and (is_complement or not syntax.breaks[opener]) and syntax.tags[opener - 1] != "CCONJ":
            if is_complement or syntax.tags[opener] == "PRON":
                needs.add(opener, opener - 1)
            if is_complement or (governor and governor.head == opener - 1 and syntax.tags[opener] != "SCONJ"):
                needs.add(opener - 1, opener)
        if governor:
            needs.add(verb.head, governor.head)

    def _complete(self, verb: Verb, governor: Verb) -> None:
        """Attach the clause that tells what was said, thought or wished."""
        if (
            self.syntax.lower[governor.head] in known.REPORTS
            or self.syntax.lower[governor.head] in known.DOUBTS
        ):
            self.needs.add(governor.head, verb.head)
        if governor.main and self._only_reports(governor, verb):
            verb.main, self.reporters[verb.head] = True, governor
        else:
            self.needs.add(verb.head, governor.head)

    def _only_reports(self, verb: Verb, claim: Verb) -> bool:
        """Tell whether a verb gives a plain report: "has also said" does, and "might say" does not."""
        lower = self.syntax.lower
        others = lower[self.syntax.before(verb.first) + 1 : verb.head]
        plain = all(
            word in known.PLAIN_ADVERBS or word in ("has", "have", "had", "are", "is") for word in others
        )
        alleges = lower[claim.head] in known.WRONGS and lower[claim.head - 1] not in ("was", "were", "been")
        # Without its speaker, the "I" of a quotation would be the writer.
        is_quoted = any(mark in gap for gap in self.syntax.gaps for mark in '"“`')
        is_own = is_quoted and not known.FIRST_PERSON.isdisjoint(
            word.split("'")[0].split("’")[0] for word in lower
        )
        return plain and lower[verb.head] in known.REPORTS and not (alleges or is_own)

    def _subject(self, verb: Verb, start: int) -> None:
        """Give a verb the words before it that no other verb took, and keep a subject from among them."""
        syntax, subjects, taken = self.syntax, 0, False
        tags, heads = syntax.tags, syntax.heads
        for at in range(start, verb.first):
            is_inner = tags[at] in ("VERB", "AUX") or (at > start and syntax.opens(at))
            taken = is_inner or (taken and not syntax.breaks[at])
            if taken:
                continue
            if not (at == start and verb.main and syntax.opens(at)):
                self.owners[at] = 1 << verb.head
            begins = at == start or heads[at - 1] != heads[at]
            is_noun = tags[heads[at]] in NOUNS or tags[heads[at]] in ("PRON", "DET", "ADJ")
            if begins and is_noun and (tags[at - 1] != "ADP" or syntax.breaks[at]):
                if (
                    tags[at - 1] == "CCONJ"
                    and subjects
                    and syntax.lower[verb.first] in ("are", "were", "have")
                ):
                    self.needs.tie(at - 2, heads[at])
                    self.needs.add(heads[at], at - 1)
                elif syntax.lower[heads[at]] not in known.TIMES:
                    subjects |= 1 << heads[at]
        near = subjects & mask_of(syntax.parts[verb.first])
        self.subjects[verb.head], pronoun = near or subjects, syntax.before(verb.first)
        reporter = self.reporters.get(verb.head)
        if (
            reporter
            and syntax.lower[pronoun] in ("it", "he", "she")
            and self._reports_on_itself(reporter, verb)
        ):
            # "Oracle said it is buying" gives "Oracle is buying".
            self.needs.tie(pronoun, reporter.head)
            self.needs.any_of(self.subjects[reporter.head], 1 << verb.head)
            for at in range(reporter.first):
                self.owners[at] |= 1 << verb.head if self.owners[at] == 1 << reporter.head else 0
        elif subjects:
            self.needs.any_of(near or subjects, 1 << verb.head)
        elif start < verb.first:
            self.needs.add(verb.head, syntax.before(verb.first) if syntax.before(verb.first) >= 0 else start)

    def _reports_on_itself(self, reporter: Verb, verb: Verb) -> bool:
        """Tell whether a pronoun is the speaker, who is named and does something: not "it is late"."""
        syntax, speakers = self.syntax, self.subjects.get(reporter.head, 0)
        speaker = speakers.bit_length() - 1
        is_body = syntax.tags[speaker] == "PROPN" or syntax.lower[speaker] in known.BODIES
        is_passive = syntax.lower[verb.head - 1] in ("is", "was", "be", "been") and not syntax.lower[
            verb.head
        ].endswith("ing")
        return is_body and syntax.tags[verb.head] == "VERB" and not is_passive

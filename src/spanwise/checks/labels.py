"""Checks of how labels are used: rarely, in two spellings, or in conflicting ways."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from unicodedata import normalize

from spanwise.checks.corpus import Corpus, Finding, found
from spanwise.checks.spans import shown
from spanwise.doc import Span
from spanwise.formats.notes import Case
from spanwise.formats.offsets import cuts_word
from spanwise.formats.source import Record, quote

RARE = 20
# A phrase is taken to be a name when it is labelled this often, and in this share of its places.
_USUALLY = 4, 0.8


def first_uses(corpus: Corpus) -> dict[str, Record]:
    return {span.label: record for record, span in reversed(corpus.mentions) if span.label}


def rare_labels(corpus: Corpus) -> Iterator[Finding]:
    first = first_uses(corpus)
    rare = [(label, n) for label, n in reversed(corpus.labels.most_common()) if n < RARE and label in first]
    yield from found(
        "rare-label",
        f"rare labels, with fewer than {RARE} spans",
        "Label more of them, merge them into another, or fix their spelling.",
        (first[label].case(f"{quote(label)} has {count}") for label, count in rare),
    )


def label_spellings(corpus: Corpus) -> Iterator[Finding]:
    first, usual, cases = first_uses(corpus), dict[str, str](), []
    for label, _ in corpus.labels.most_common():
        spelling = usual.setdefault(re.sub(r"[\s._-]", "", normalize("NFKC", label)).casefold(), label)
        if spelling != label and label in first:
            cases.append(first[label].case(f"{quote(label)} and {quote(spelling)}"))
    yield from found(
        "label-spelling",
        "labels that differ from another only in case, width or punctuation",
        "They would be learned as different labels. Spell them one way.",
        cases,
    )
    yield from found(
        "no-label",
        "spans with no label",
        "Give each a label.",
        (shown(record, span) for record, span in corpus.mentions if not span.label),
    )


def conflicts(corpus: Corpus) -> Iterator[Finding]:
    uses: dict[str, list[tuple[Record, Span]]] = defaultdict(list)
    for record, span in corpus.mentions:
        if span.label:
            uses[span.text].append((record, span))

    def cases() -> Iterator[Case]:
        for phrase, places in sorted(uses.items(), key=lambda item: -len(item[1])):
            if len(places) > 1 and len(counts := Counter(span.label for _, span in places).most_common()) > 1:
                rarest = next(record for record, span in places if span.label == counts[-1][0])
                others = ", ".join(f"{label} {count}" for label, count in counts)
                yield rarest.case(f"{quote(phrase)} is {counts[-1][0]} here ({others})")

    yield from found(
        "conflict",
        "phrases labelled in conflicting ways",
        "Context may justify it. Look at the rarer label of each.",
        cases(),
    )


def missed_labels(corpus: Corpus) -> Iterator[Finding]:
    from ahocorasick_rs import AhoCorasick

    least, share = _USUALLY
    counts = Counter(span.text for _, span in corpus.mentions)
    phrases = [
        text for text, n in counts.items() if n >= least and len(text) > 1 and text == _encodable(text)
    ]
    if not phrases or corpus.is_questions:
        return
    matcher = AhoCorasick(phrases)
    bare: dict[str, list[tuple[Record, Span]]] = defaultdict(list)
    for record in corpus.records:
        text = record.doc.text
        if getattr(record.doc, corpus.layer or "") is None:
            continue
        taken = bytearray(len(text))
        for span in corpus.spans_of(record):
            taken[span.start : span.end] = b"\1" * len(span.text)
        for index, start, end in matcher.find_matches_as_indexes(_encodable(text), overlapping=True):
            if 1 not in taken[start:end] and not cuts_word(text, start) and not cuts_word(text, end):
                bare[phrases[index]].append((record, Span(start, end, phrases[index])))
    yield from found(
        "missed",
        "places where a phrase that is nearly always labelled has no label",
        "A label may have been forgotten.",
        (
            (case := shown(*place))._replace(
                detail=f"{case.detail}, labelled {counts[phrase]} times elsewhere"
            )
            for phrase in sorted(bare, key=lambda phrase: -counts[phrase] / len(bare[phrase]))
            if counts[phrase] >= share * (counts[phrase] + len(bare[phrase]))
            for place in bare[phrase]
        ),
    )


def _encodable(text: str) -> str:
    """The text with a question mark for each lone surrogate, which the matcher cannot take."""
    return text.encode(errors="replace").decode()


def unseen_labels(first: Corpus, second: Corpus) -> Iterator[Finding]:
    if first.layer != second.layer:
        return
    for corpus, other in ((second, first), (first, second)):
        yield from found(
            "label-sets",
            f"labels of {corpus.name} that {other.name} lacks",
            "A model cannot find a label that it has not seen, and one that is not tested has no score.",
            (
                record.case(f"{quote(label)} has {corpus.labels[label]}")
                for label, record in sorted(first_uses(corpus).items())
                if label not in other.labels
            ),
        )

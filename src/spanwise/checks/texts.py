"""Checks of whole texts: empty or repeated ones, and those that two files share."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache

from spanwise.checks.corpus import Corpus, Finding, found
from spanwise.formats.notes import Case
from spanwise.formats.source import Record, quote
from spanwise.text.folding import Codes, fold, folding_table

_DIGITS = {"half-width": re.compile("[0-9]+"), "full-width": re.compile("[０-９]+")}
_ENOUGH_NUMBERS = 50
# A text this long, without its spaces, does not stand inside another by chance.
_TELLING_LENGTH = {"zh": 16, "en": 40, "both": 40}


@cache
def _folding() -> Codes:
    return folding_table(case=True, digits=False, script=True)


def _key(record: Record) -> str:
    """What a model would see of a text: case, width, script and spacing make no difference to it."""
    text = record.doc.text + str(record.doc.meta.get("question", ""))
    return "".join(fold(text, _folding()).split()).encode(errors="replace").decode()


def empty_texts(corpus: Corpus) -> Iterator[Finding]:
    yield from found(
        "empty",
        "empty texts",
        "They teach nothing.",
        (record.case() for record in corpus.records if not record.doc.text.strip()),
    )
    if corpus.layer:
        yield from found(
            "unlabelled",
            f"texts whose {corpus.layer} were never labelled",
            "Label them, or give them an empty list if they have none.",
            (r.case(quote(r.doc.text)) for r in corpus.records if getattr(r.doc, corpus.layer) is None),
        )


def duplicates(corpus: Corpus) -> Iterator[Finding]:
    seen: dict[tuple[str, str], Record] = {}
    alike: list[Case] = []
    unlike: list[Case] = []
    for record in corpus.records:
        first = seen.setdefault((record.doc.text, str(record.doc.meta.get("question"))), record)
        if first is not record and record.doc.text.strip():
            one, other = ({(s.start, s.end, s.label) for s in corpus.spans_of(r)} for r in (first, record))
            place = f"line {first.line}" if record.file and first.file == record.file else first.case().place
            (alike if one == other else unlike).append(
                record.case(f"{quote(record.doc.text)}, as in {place}")
            )
    yield from found(
        "duplicate",
        "duplicates of an earlier text",
        "They weigh more in training, and can fall on both sides of a split.",
        alike,
    )
    yield from found(
        "duplicate-conflict",
        "duplicates of an earlier text, labelled differently",
        "Decide which is right, and keep that one.",
        unlike,
    )


def overlap(first: Corpus, second: Corpus, *, parts: bool = True) -> Iterator[Finding]:
    """With `parts`, also the texts that lie inside one another, which takes longer."""
    known: dict[str, Record] = {}
    for record in first.records:
        known.setdefault(_key(record), record)
    keyed = [(key, record) for record in second.records if (key := _key(record))]

    def case(record: Record, other: Record) -> Case:
        return record.case(f"{quote(record.doc.text)}, as in {other.case().place}")

    exact = {record.doc.text for record in first.records}
    shared = [(record, known[key]) for key, record in keyed if key in known]
    advice = "Scores on them flatter a model. Take them out of one of the two."
    same = [pair for pair in shared if pair[0].doc.text in exact]
    different = len({record.doc.text for record, _ in same})
    yield from found(
        "overlap",
        f"overlap: texts of {second.name} that are also in {first.name}",
        advice if different == len(same) else f"Without repeats, they are {different:,}. {advice}",
        (case(*pair) for pair in same),
    )
    yield from found(
        "overlap-folded",
        f"overlap: texts of {second.name} that are in {first.name} but for case, width, spacing or script",
        advice,
        (case(*pair) for pair in shared if pair[0].doc.text not in exact),
    )
    if parts and not (first.is_questions or second.is_questions):
        rest = {key: record for key, record in keyed if key not in known}
        holders = _containing(known, rest, _TELLING_LENGTH[second.language])
        yield from found(
            "overlap-part",
            f"overlap: texts of {second.name} that are part of a text of {first.name}, or hold one",
            advice,
            (case(record, known[holders[key]]) for key, record in keyed if key in holders),
        )


def _containing(known: dict[str, Record], rest: dict[str, Record], least: int) -> dict[str, str]:
    """For each of `rest`, a known text that holds it or lies in it, as when sentences are cut differently."""
    pairs = dict(_inside(list(rest), list(known), least))
    return pairs | {long: short for short, long in _inside(list(known), list(rest), least)}


def _inside(shorts: list[str], longs: list[str], least: int) -> Iterator[tuple[str, str]]:
    from ahocorasick_rs import AhoCorasick, Implementation

    # Only the openings go into the matcher, which keeps it small; the rest of a text is compared on a hit.
    by_opening: dict[str, list[str]] = {}
    for text in shorts:
        if len(text) >= least:
            by_opening.setdefault(text[:least], []).append(text)
    openings = list(by_opening)
    matcher = AhoCorasick(openings, implementation=Implementation.ContiguousNFA)
    for long in longs:
        for index, start, _ in matcher.find_matches_as_indexes(long, overlapping=True):
            yield from (
                (short, long) for short in by_opening[openings[index]][:20] if long.startswith(short, start)
            )


def masked_numbers(corpus: Corpus) -> Iterator[Finding]:
    numbers = Counter(run for record in corpus.records for run in re.findall(r"\d+", record.doc.text))
    zeros = sum(count for run, count in numbers.items() if not run.strip("0０"))
    if zeros >= max(_ENOUGH_NUMBERS, 0.9 * numbers.total()):
        yield from found(
            "masked-numbers",
            "texts whose numbers look replaced by 0",
            "A model that learns from them has seen no real number. Use the text as it was written.",
            (r.case(quote(r.doc.text)) for r in corpus.records if re.search("[0０]", r.doc.text)),
        )


def digit_widths(first: Corpus, second: Corpus) -> Iterator[Finding]:
    usual, other = _usual_width(first), _usual_width(second)
    if usual and other and usual != other:
        yield from found(
            "digit-width",
            f"texts of {second.name} with {other} digits, where {first.name} has {usual} ones",
            "Spanwise folds the two widths, so its models see no difference. Other tools may.",
            (r.case(quote(match[0])) for r in second.records if (match := _DIGITS[other].search(r.doc.text))),
        )


def _usual_width(corpus: Corpus) -> str | None:
    text = "\n".join(record.doc.text for record in corpus.records)
    counts = Counter({width: len(digits.findall(text)) for width, digits in _DIGITS.items()})
    width, count = counts.most_common(1)[0]
    return width if count >= max(_ENOUGH_NUMBERS, 0.8 * counts.total()) else None

"""All the checks run over some corpora, and the short form that `train` prints."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from typing import Any

from spanwise.checks import labels, spans, texts
from spanwise.checks.corpus import Corpus, Finding
from spanwise.checks.roles import train_and_dev
from spanwise.checks.summary import suggest, summarise
from spanwise.doc import Doc
from spanwise.formats.notes import BAD_ROW
from spanwise.formats.source import Record
from spanwise.text.controls import harmless

# The likeliest to spoil a training run come first.
_CHECKS = (
    spans.token_edges,
    spans.white_space,
    spans.word_edges,
    labels.label_spellings,
    labels.rare_labels,
    texts.empty_texts,
    texts.duplicates,
    labels.conflicts,
    labels.missed_labels,
    spans.punctuation,
    spans.nesting,
    spans.word_parts,
    spans.time_values,
    texts.masked_numbers,
)
_PAIR_CHECKS = (texts.overlap, labels.unseen_labels, texts.digit_widths)
_SHORT_CHECKS = _CHECKS[: _CHECKS.index(labels.missed_labels)]
_SHORT_LABELS = 12


def full_report(corpora: Sequence[Corpus]) -> dict[str, Any]:
    """Gather what `check --json` prints."""
    names = [corpus.name for corpus in corpora]
    train, dev = train_and_dev(names)
    between = (
        finding for pair in combinations(corpora, 2) for check in _PAIR_CHECKS for finding in check(*pair)
    )
    return {
        "files": [
            summarise(corpus) | {"findings": list(map(_as_dict, _findings(corpus)))} for corpus in corpora
        ],
        "between": list(map(_as_dict, between)),
        "suggestion": suggest(corpora[names.index(train)]) | {"train": train, "dev": dev},
    }


def _findings(corpus: Corpus) -> Iterator[Finding]:
    for note in sorted(corpus.notes, key=lambda note: note.what != BAD_ROW):
        if note.what == BAD_ROW:
            advice = "Other commands stop at the first, unless they are given --on-error skip."
            yield Finding("bad-row", "bad rows, which could not be read", advice, note.count, note.cases)
        else:
            yield Finding("reading", f"in reading, {note.what}", "", note.count, note.cases)
    for check in _CHECKS:
        yield from check(corpus)


def _as_dict(finding: Finding) -> dict[str, Any]:
    return vars(finding) | {"cases": [case._asdict() for case in finding.cases]}


def short_report(train_docs: Iterable[Doc], dev_docs: Iterable[Doc] | None = None) -> list[str]:
    """A few lines: what the data holds, and a count of each doubt about it. They are safe to print."""
    train = _corpus("train", train_docs)
    lines = [_size(train)]
    findings = [finding for check in _SHORT_CHECKS for finding in check(train)]
    if dev_docs is not None:
        dev = _corpus("dev", dev_docs)
        lines.append(_size(dev))
        findings += [*texts.overlap(train, dev, parts=False), *labels.unseen_labels(train, dev)]
    if train.mentions and train.labels:
        counts = [f"{label} {count:,}" for label, count in train.labels.most_common(_SHORT_LABELS)]
        more = f", and {len(train.labels) - _SHORT_LABELS} more" if len(train.labels) > _SHORT_LABELS else ""
        lines.append(f"labels: {', '.join(counts)}{more}")
    lines += (f"check: {finding.what}: {finding.count:,}" for finding in findings)
    if findings:
        lines.append("`spanwise check` shows each of these, with its file and line.")
    return [harmless(line) for line in lines]


def _corpus(name: str, docs: Iterable[Doc]) -> Corpus:
    return Corpus(name, [Record(doc, "", number) for number, doc in enumerate(docs, 1)])


def _size(corpus: Corpus) -> str:
    characters = sum(len(record.doc.text) for record in corpus.records)
    count = sum(len(corpus.spans_of(record)) for record in corpus.records)
    nested = f", {len(corpus.overlaps[0]):,} of them nested" if corpus.overlaps[0] else ""
    size = f"{len(corpus.records):,} texts, {characters:,} characters"
    return f"{corpus.name}: {size}, {count:,} {corpus.layer or 'spans'}{nested}"

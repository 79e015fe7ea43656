"""What a corpus holds, in figures, and the recipe that suits it."""

from collections import Counter, defaultdict
from typing import Any

from spanwise.checks.corpus import Corpus

_FEW_SPANS = 1000
_STRAY_OVERLAPS = 0.01  # of the spans
_SMALL_DATA = 5000  # texts: with fewer, a bundled model is the better start


def summarise(corpus: Corpus) -> dict[str, Any]:
    """The figures, as `check --json` gives them. Lengths are in characters."""
    lengths: dict[str | None, Counter[int]] = defaultdict(Counter)
    for record in corpus.records:
        for span in corpus.spans_of(record):
            lengths[span.label][span.end - span.start] += 1
    together = sum(lengths.values(), Counter[int]())
    return {
        "name": corpus.name,
        "formats": list(corpus.notes.formats),
        "language": corpus.language,
        "layer": corpus.layer,
        "texts": len(corpus.records),
        "characters": sum(len(record.doc.text) for record in corpus.records),
        "text_length": _spread(Counter(len(record.doc.text) for record in corpus.records)),
        "texts_without_spans": sum(not corpus.spans_of(record) for record in corpus.records),
        "spans": together.total(),
        "span_length": _spread(together),
        "nested": len(corpus.overlaps[0]),
        "labels": {
            label: {"spans": count, "length": _spread(lengths[label])}
            for label, count in corpus.labels.most_common()
        },
    }


def _spread(lengths: Counter[int]) -> dict[str, int]:
    def reached(share: float) -> int:
        passed = 0
        for length in sorted(lengths):
            if (passed := passed + lengths[length]) >= share * lengths.total():
                return length
        return 0

    return {"median": reached(0.5), "p95": reached(0.95), "max": max(lengths, default=0)}


def suggest(corpus: Corpus) -> dict[str, Any]:
    """Choose a recipe (None if there is nothing to learn) and any model to start from, and say why."""
    count, overlapping = len(corpus.records), sum(map(len, corpus.overlaps))
    is_flat = overlapping <= _STRAY_OVERLAPS * len(corpus.mentions)  # as the bundled models are
    if corpus.layer == "entities" and not corpus.is_questions and is_flat and count < _SMALL_DATA:
        base = "en" if corpus.language == "en" else "zh"
        reason = f"With only {count:,} texts, fine-tuning the bundled model beats starting from nothing."
        return {"recipe": "fast", "base": base, "reason": reason}
    return {"base": None} | _recipe(corpus)


def _recipe(corpus: Corpus) -> dict[str, Any]:
    if corpus.layer is None:
        return {"recipe": None, "reason": "There are no spans to learn from. Label some texts first."}
    if corpus.is_questions:
        return {"recipe": "bert-qa", "reason": "These are questions with answers."}
    if corpus.layer == "words":
        other = " pcnn is the neural alternative, and slower to run." if corpus.language == "zh" else ""
        return {"recipe": "fast", "reason": f"The texts are cut into words.{other}"}
    overlapping = sum(map(len, corpus.overlaps))
    if overlapping:
        reason = f"{overlapping:,} spans nest or cross, which a tagger such as bilstm-crf cannot learn."
        return {"recipe": "fast", "reason": reason}
    if len(corpus.mentions) < _FEW_SPANS:
        more = f"With {len(corpus.mentions):,} spans, more labelled text will gain more than another recipe."
    else:
        more = "If you have pretrained vectors, and more time, try bilstm-crf too."
    return {"recipe": "fast", "reason": f"The spans are flat. {more}"}

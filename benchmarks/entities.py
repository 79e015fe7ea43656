"""The bundled entity models on test sets: people, organisations and places."""

from pathlib import Path

import numpy as np

import spanwise
from benchmarks.common import parser, percent, print_table
from spanwise import Doc
from spanwise.evaluation.scoring import score_spans

LABELS = {
    "PER": "PER", "ORG": "ORG", "LOC": "LOC",
    "person": "PER", "corporation": "ORG", "group": "ORG", "location": "LOC",
    "PER.NAM": "PER", "ORG.NAM": "ORG", "LOC.NAM": "LOC", "GPE.NAM": "LOC",
}  # fmt: skip
SETS = {
    "zh": {
        "MSRA, news": "msra-ner/test.txt",
        "UNER GSD, Wikipedia, simplified": "uner-zh-gsdsimp/test.iob2",
        "UNER GSD, Wikipedia, traditional": "uner-zh-gsd/test.iob2",
        "Weibo, social media": "weibo-ner/test.conll",
    },
    "en": {
        "CoNLL-2003, news": "conll2003/test.conll",
        "UNER EWT, web text": "uner-ewt/test.iob2",
        "UNER EWT, in lower case": "uner-ewt/test.iob2",
        "WNUT 2017, social media": "wnut17/test.conll",
    },
}
BINS = 10


def three_labels(path: Path) -> list[Doc]:
    """A corpus with its people, organisations and places under our labels, and no other entities."""
    return [
        Doc(doc.text, entities=[(e.start, e.end, LABELS[e.label]) for e in doc.entities if e.label in LABELS])
        for doc in spanwise.read(path)
    ]


def lowered(doc: Doc) -> Doc:
    spans = [(span.start, span.end, span.label) for span in doc.entities]
    return Doc(doc.text.lower(), entities=spans) if doc.text.isascii() else doc


def calibration_error(pairs: list[tuple]) -> float:
    """In equal bins of score, the mean gap between the score and the share of spans that are right."""
    rows = [
        (
            span.score,
            (span.start, span.end, span.label) in {(each.start, each.end, each.label) for each in gold},
        )
        for gold, found in pairs
        for span in found
    ]
    scores, right = np.array(rows).T
    gaps = np.bincount((scores * BINS).astype(int).clip(max=BINS - 1), scores - right)
    return float(np.abs(gaps).sum() / len(rows))


def scores(model: str | Path, lang: str, data: Path) -> dict[str, dict]:
    nlp, results = spanwise.load(model), {}
    for name, file in SETS[lang].items():
        docs = three_labels(data / file)
        docs = [*map(lowered, docs)] if name.endswith("lower case") else docs
        found = nlp.pipe([doc.text for doc in docs], only=["entities"])
        pairs = [(gold.entities, doc.entities) for gold, doc in zip(docs, found, strict=True)]
        results[name] = score_spans(pairs) | {"calibration": calibration_error(pairs)}
    return results


def card_scores(model: Path, lang: str, data: Path) -> dict[str, float]:
    return {name: round(each["f1"], 4) for name, each in scores(model, lang, data).items()}


if __name__ == "__main__":
    data = parser(__doc__).parse_args().data
    rows = [
        [
            lang,
            name,
            *(percent(each[key]) for key in ("precision", "recall", "f1")),
            f"{each['calibration']:.3f}",
        ]
        for lang in SETS
        for name, each in scores(lang, lang, data).items()
    ]
    print_table(["Model", "Test set", "Precision", "Recall", "F1", "Calibration error"], rows)

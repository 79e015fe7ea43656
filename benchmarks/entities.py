"""The bundled entity models on test sets, beside spaCy's small models: people, organisations and places."""

import json
import tarfile
from collections.abc import Callable, Iterator
from functools import partial
from itertools import accumulate
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

import spanwise
from benchmarks.bundled.corpora import converted
from benchmarks.common import parser, percent, print_table, recorded
from benchmarks.everyday import everyday
from spanwise import Doc, Span
from spanwise.evaluation.scoring import score_spans

LABELS = {
    "PER": "PER", "ORG": "ORG", "LOC": "LOC",
    "person": "PER", "corporation": "ORG", "group": "ORG", "location": "LOC",
    "PER.NAM": "PER", "ORG.NAM": "ORG", "LOC.NAM": "LOC", "GPE.NAM": "LOC",
    "Person": "PER", "Organization": "ORG", "Location": "LOC", "Facility": "LOC",
    "PERSON": "PER", "GPE": "LOC", "FAC": "LOC",
}  # fmt: skip
SPACY = {"zh": "zh_core_web_sm", "en": "en_core_web_sm"}
BINS = 10


def relabelled(docs: list[Doc], labels: dict[str, str]) -> list[Doc]:
    """Rename the labels that `labels` has, and drop the entities of any other."""
    return [
        Doc(doc.text, entities=[(e.start, e.end, labels[e.label]) for e in doc.entities if e.label in labels])
        for doc in docs
    ]


def three_labels(path: Path) -> list[Doc]:
    return relabelled(spanwise.read(path), LABELS)


def worldwide_news(folder: Path) -> list[Doc]:
    """Read the articles, each less its first line, which is its address. Only outermost spans count."""
    with tarfile.open(folder / "sample.tar.xz") as archive, TemporaryDirectory() as scratch:
        articles = [archive.extractfile(member).read() for member in archive if member.isfile()]
        path = Path(scratch, "articles.conll")
        path.write_bytes(b"\n\n".join(article.partition(b"\n")[2] for article in articles))
        return three_labels(path)


def fire_companies(path: Path) -> Iterator[Doc]:
    for row in json.loads(path.read_text("utf-8")):
        starts = [0, *accumulate(len(token) + 1 for token in row["tokens"])]
        marks = [
            (starts[e["start"]], starts[e["end"]] - 1, "ORG")
            for e in row["entities"]
            if e["type"] == "Company"
        ]
        yield Doc(" ".join(row["tokens"]), entities=marks)


def lowered(doc: Doc) -> Doc:
    spans = [(span.start, span.end, span.label) for span in doc.entities]
    return Doc(doc.text.lower(), entities=spans) if doc.text.isascii() else doc


def chinese_sets(data: Path) -> Iterator[tuple[str, list[Doc], Callable]]:
    """Yield each set's name, its documents, and what scores it."""
    yield "Everyday text", relabelled(everyday("zh", "test"), LABELS), exact
    companies = relabelled(spanwise.read(data / "finance-zh/dev.txt"), {"Corporate": "ORG"})
    yield "Financial news: companies inside an ORG", companies, covered
    units = dict.fromkeys(("prov", "city", "district", "town"), "LOC")
    yield (
        "Addresses: units inside a LOC",
        relabelled(spanwise.read(data / "address-zh/dev.txt"), units),
        covered,
    )
    yield "MSRA, news", three_labels(data / "msra-ner/test.txt"), exact
    yield "UNER GSD, Wikipedia, simplified", three_labels(data / "uner-zh-gsdsimp/test.iob2"), exact
    yield "UNER GSD, Wikipedia, traditional", three_labels(data / "uner-zh-gsd/test.iob2"), exact
    yield "UNER GSD, simplified, chains divided", converted(data, "gsd", "uner-zh-gsdsimp/test.iob2"), exact
    yield "Weibo, social media", three_labels(data / "weibo-ner/test.conll"), exact


def english_sets(data: Path) -> Iterator[tuple[str, list[Doc], Callable]]:
    yield "Everyday text", relabelled(everyday("en", "test"), LABELS), exact
    yield "Worldwide news", worldwide_news(data / "worldwide-news"), exact
    yield (
        "FIRE, filings: companies",
        list(fire_companies(data / "fire/dev.json")),
        partial(exact, label="ORG"),
    )
    yield "CoNLL-2003, news", three_labels(data / "conll2003/test.conll"), exact
    yield "UNER EWT, web text", (web := three_labels(data / "uner-ewt/test.iob2")), exact
    yield "UNER EWT, in lower case", [*map(lowered, web)], exact
    yield "WNUT 2017, social media", three_labels(data / "wnut17/test.conll"), exact


SETS = {"zh": chinese_sets, "en": english_sets}


def exact(pairs: list[tuple], label: str | None = None) -> dict[str, float]:
    """Score exact spans, of every label or of one."""
    if label:
        pairs = [[[span for span in side if span.label == label] for side in pair] for pair in pairs]
    scored = score_spans(pairs)
    has_scores = any(span.score for _, found in pairs for span in found)
    result = {"precision": scored["precision"], "recall": scored["recall"], "score": scored["f1"]}
    return result | ({"calibration": calibration_error(pairs)} if has_scores else {})


def covered(pairs: list[tuple]) -> dict[str, float]:
    """Give the share of marked spans that lie inside a found span of their label."""
    inside = [
        any(span.label == mark.label and span.start <= mark.start and mark.end <= span.end for span in found)
        for gold, found in pairs
        for mark in gold
    ]
    return {"score": sum(inside) / len(inside)}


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


def scores(find: Callable[[list[str]], list], lang: str, data: Path) -> dict[str, dict]:
    """Score `find`, which gives each text's entities, on every set of a language."""
    return {
        name: scorer([*zip((doc.entities for doc in docs), find([doc.text for doc in docs]), strict=True)])
        for name, docs, scorer in SETS[lang](data)
    }


def finder(model: str | Path, **options) -> Callable[[list[str]], list]:
    nlp = spanwise.load(model)
    return lambda texts: [doc.entities for doc in nlp.pipe(texts, only=["entities"], **options)]


def spacy_scores(lang: str, data: Path) -> dict[str, dict]:
    import spacy

    nlp = spacy.load(SPACY[lang], enable=["ner"])

    def entities(doc) -> list[Span]:
        return [
            Span(e.start_char, e.end_char, e.text, LABELS[e.label_]) for e in doc.ents if e.label_ in LABELS
        ]

    return scores(lambda texts: [*map(entities, nlp.pipe(texts))], lang, data)


def card_scores(model: Path, lang: str, data: Path) -> dict[str, float]:
    return {name: round(each["score"], 4) for name, each in scores(finder(model), lang, data).items()}


def on_everyday_text(lang: str, label: str | None = None, **options) -> dict[str, float]:
    docs = everyday(lang, "test") if label else relabelled(everyday(lang, "test"), LABELS)
    found = finder(lang, **options)([doc.text for doc in docs])
    return exact([*zip((doc.entities for doc in docs), found, strict=True)], label)


def cells(result: dict[str, float]) -> list[str]:
    return [percent(result[key]) if key in result else "" for key in ("precision", "recall", "score")]


if __name__ == "__main__":
    arguments = parser(__doc__)
    arguments.add_argument("--no-spacy", action="store_true", help="leave out the peer, which is slow")
    options, rows = arguments.parse_args(), []
    for lang in SETS:
        record = options.runs / f"{lang}-entities-spacy.json"
        peer = {} if options.no_spacy else recorded(record, spacy_scores, lang, options.data)
        for name, each in scores(finder(lang), lang, options.data).items():
            error = f"{each['calibration']:.3f}" if "calibration" in each else ""
            rows.append([f"`{lang}`", name, *cells(each), cells(peer.get(name, {}))[-1], error])
    print_table(["Model", "Set", "Precision", "Recall", "F1 or share", "spaCy", "Calibration error"], rows)
    trials = {"PRODUCT alone": {"label": "PRODUCT", "labels": "all"}}
    trials |= {f"`threshold={each}`": {"threshold": each} for each in (0.1, 0.3, 0.7, 0.9)}
    rows = [
        [f"`{lang}`", name, *cells(on_everyday_text(lang, **given))]
        for lang in SETS
        for name, given in trials.items()
    ]
    print()
    print_table(["Model", "On everyday text", "Precision", "Recall", "F1"], rows)

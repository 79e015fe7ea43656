"""Add CLUENER's `position` label to the bundled Chinese model, and see what MSRA loses."""

import random
import time
from pathlib import Path

import spanwise
from benchmarks.common import parser, percent, print_table, recorded
from benchmarks.entities import three_labels
from spanwise import Doc
from spanwise.evaluation.scoring import score_spans

LABEL, SENTENCES = "position", 300


def one_label(path: Path) -> list[Doc]:
    return [
        Doc(doc.text, entities=[e for e in doc.entities if e.label == LABEL]) for doc in spanwise.read(path)
    ]


def chosen(docs: list[Doc]) -> list[Doc]:
    """Choose at random, half with the label and half without."""
    shuffled = random.Random(0).sample(docs, len(docs))
    return [
        doc
        for has in (True, False)
        for doc in [d for d in shuffled if bool(d.entities) == has][: SENTENCES // 2]
    ]


def f1(nlp, docs: list[Doc]) -> float:
    """Score the labels that the documents mark, and no others."""
    labels = {span.label for doc in docs for span in doc.entities}
    found = nlp.pipe([doc.text for doc in docs], only=["entities"], lang="zh")
    ours = ([span for span in doc.entities if span.label in labels] for doc in found)
    return score_spans(zip((doc.entities for doc in docs), ours, strict=True))["f1"]


def measure(data: Path) -> dict:
    tests = one_label(data / "cluener/dev.json"), three_labels(data / "msra-ner/test.txt")
    docs = chosen(one_label(data / "cluener/train.json"))
    began = time.process_time()
    adapted = spanwise.train(docs, base="zh")
    seconds = time.process_time() - began
    models = {"Bundled": spanwise.load("zh"), "Adapted": adapted}
    return {
        "seconds": seconds,
        "f1": {name: [f1(nlp, each) for each in tests] for name, nlp in models.items()},
    }


if __name__ == "__main__":
    options = parser(__doc__).parse_args()
    result = recorded(options.runs / "adaptation.json", measure, options.data)
    print_table(
        ["Model", f"`{LABEL}` F1, CLUENER dev", "F1, MSRA test"],
        [[name, *map(percent, scores)] for name, scores in result["f1"].items()],
    )
    print(f"Adapting took {result['seconds']:.0f} CPU seconds.")

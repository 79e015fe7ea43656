"""Add CLUENER's `game` label to the bundled Chinese model, and see what MSRA loses. Then add all ten."""

import random
import time

import spanwise
from benchmarks.common import parser, percent, print_table
from benchmarks.entities import three_labels
from spanwise import Doc
from spanwise.evaluation.scoring import score_spans

SENTENCES = 300


def games(path) -> list[Doc]:
    return [
        Doc(doc.text, entities=[e for e in doc.entities if e.label == "game"]) for doc in spanwise.read(path)
    ]


def chosen(docs: list[Doc]) -> list[Doc]:
    """Half with a game and half with none, at random."""
    shuffled = random.Random(0).sample(docs, len(docs))
    return [
        doc
        for has in (True, False)
        for doc in [d for d in shuffled if bool(d.entities) == has][: SENTENCES // 2]
    ]


def scores(nlp, game_docs: list[Doc], news: list[Doc]) -> list:
    """MSRA marks no games, so those found there are counted apart."""
    game = spanwise.evaluate(nlp, game_docs, only=["entities"])["labels"]["game"]["f1"]
    found = [doc.entities for doc in nlp.pipe([doc.text for doc in news], only=["entities"])]
    old = [[span for span in spans if span.label != "game"] for spans in found]
    f1 = score_spans(zip((doc.entities for doc in news), old, strict=True))["f1"]
    return [percent(game), percent(f1), sum(map(len, found)) - sum(map(len, old))]


def all_labels(nlp, docs: list[Doc]) -> str:
    """F1 on CLUENER's labels, leaving aside those that the bundled model had."""
    labels = {span.label for doc in docs for span in doc.entities}
    found = nlp.pipe([doc.text for doc in docs], only=["entities"])
    new = ([span for span in doc.entities if span.label in labels] for doc in found)
    return percent(score_spans(zip((doc.entities for doc in docs), new, strict=True))["f1"])


if __name__ == "__main__":
    data = parser(__doc__).parse_args().data
    tests = games(data / "cluener/dev.json"), three_labels(data / "msra-ner/test.txt")
    docs = chosen(games(data / "cluener/train.json"))
    began = time.process_time()
    adapted = spanwise.train(docs, base="zh")
    seconds = f"{time.process_time() - began:.0f}"
    print_table(
        ["Model", "`game` F1, CLUENER dev", "F1, MSRA test", "Games found in MSRA", "CPU seconds"],
        [
            ["Bundled", *scores(spanwise.load("zh"), *tests), ""],
            ["Adapted", *scores(adapted, *tests), seconds],
        ],
    )
    train, dev = (spanwise.read(data / f"cluener/{part}.json") for part in ("train", "dev"))
    few = random.Random(0).sample(train, SENTENCES)
    print_table(
        ["Ten labels, from", "F1, CLUENER dev"],
        [[base or "nothing", all_labels(spanwise.train(few, base=base), dev)] for base in ("zh", None)],
    )

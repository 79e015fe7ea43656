"""The recipes with a BERT, on public corpora. Those named `-10` have ten minutes of an idle machine."""

import random

import spanwise
from benchmarks.accuracy import CLUENER, CMEEE, CONLL, RESUME, Run, main

WEIBO = ("weibo-ner/train.conll", "weibo-ner/dev.conll", "weibo-ner/test.conll")
GENIA = ("genia/train.jsonl", "genia/dev.jsonl", "genia/test.jsonl")
PEOPLES_DAILY = ("peopledaily-ner/train.standin.txt", "peopledaily-ner/dev.txt", "peopledaily-ner/test.txt")
DEV_QUESTIONS, TEST_QUESTIONS = 60, 500


def questions(sources: tuple[str, ...], test: str, count: int):
    """`count` questions to train on, from the first sources first; a few more as dev; a sample of `test`."""

    def corpus(data):
        def shuffled(name):
            docs = spanwise.read(data / name)
            return random.Random(0).sample(docs, len(docs))

        docs = [doc for name in sources for doc in shuffled(name)]
        return docs[:count], docs[count:][:DEV_QUESTIONS], shuffled(test)[:TEST_QUESTIONS]

    return corpus


def epochs(count: int) -> dict:
    return {"training.epochs": count, "training.checks": 1}


RUNS = {
    "cluener-bert-globalpointer": Run(CLUENER, "bert-globalpointer", settings=epochs(2)),
    "cmeee-bert-globalpointer": Run(CMEEE, "bert-globalpointer", settings=epochs(1)),
    "peopledaily-bert-globalpointer": Run(PEOPLES_DAILY, "bert-globalpointer", settings=epochs(1)),
    "genia-bert-globalpointer": Run(GENIA, "bert-globalpointer", settings=epochs(1)),
    "conll-bert-globalpointer": Run(CONLL, "bert-globalpointer", settings=epochs(2)),
    "resume-bert-flat-crf": Run(RESUME, "bert-flat-crf", settings=epochs(3)),
    "weibo-bert-flat-crf": Run(WEIBO, "bert-flat-crf", settings=epochs(4)),
    "cmrc-bert-qa": Run(
        questions(("cmrc2018/trial.json", "drcd/dev.json"), "cmrc2018/dev.json", 2500),
        "bert-qa",
        settings=epochs(1),
    ),
    "squad-bert-qa": Run(
        questions(("squad/train.json.xz",), "squad/dev.json", 5000), "bert-qa", settings=epochs(1)
    ),
    "cluener-bert-globalpointer-10": Run(CLUENER, "bert-globalpointer", minutes=10),
    "resume-bert-flat-crf-10": Run(RESUME, "bert-flat-crf", minutes=10),
}

if __name__ == "__main__":
    main(__doc__, RUNS)

"""The recipes with a BERT, on public corpora. Those named `-10` have ten minutes, and `-long` hours."""

from benchmarks import questions
from benchmarks.accuracy import CLUENER, CMEEE, CONLL, RESUME, Run, main

WEIBO = ("weibo-ner/train.conll", "weibo-ner/dev.conll", "weibo-ner/test.conll")
GENIA = ("genia/train.jsonl", "genia/dev.jsonl", "genia/test.jsonl")
PEOPLES_DAILY = ("peopledaily-ner/train.standin.txt", "peopledaily-ner/dev.txt", "peopledaily-ner/test.txt")
TEN_MINUTES = {"training.dev_characters": 8000, "training.checks": 2}
SIX_LAYERS = {"embeddings.transformer.trained": 6, "training.transformer_rate": 1e-4}


def epochs(count: int) -> dict:
    return {"training.epochs": count, "training.checks": 1}


RUNS = {
    "cluener-bert-globalpointer": Run(CLUENER, "bert-globalpointer", settings=epochs(2)),
    "cmeee-bert-globalpointer": Run(CMEEE, "bert-globalpointer", settings=epochs(1)),
    "cmeee-bert-globalpointer-long": Run(CMEEE, "bert-globalpointer", settings=epochs(3) | SIX_LAYERS),
    "peopledaily-bert-globalpointer": Run(PEOPLES_DAILY, "bert-globalpointer", settings=epochs(1)),
    "peopledaily-bert-globalpointer-long": Run(
        PEOPLES_DAILY, "bert-globalpointer", settings=epochs(3) | SIX_LAYERS
    ),
    "genia-bert-globalpointer": Run(GENIA, "bert-globalpointer", settings=epochs(2)),
    "conll-bert-globalpointer": Run(CONLL, "bert-globalpointer", settings=epochs(3)),
    "resume-bert-flat-crf": Run(RESUME, "bert-flat-crf", settings=epochs(3)),
    "weibo-bert-flat-crf": Run(WEIBO, "bert-flat-crf", settings=epochs(4)),
    "cmrc-bert-qa": Run(questions.cmrc, "bert-qa", settings=epochs(1)),
    "squad-bert-qa": Run(questions.squad, "bert-qa", settings=epochs(1)),
    "cluener-bert-globalpointer-10": Run(CLUENER, "bert-globalpointer", minutes=10, settings=TEN_MINUTES),
    "resume-bert-flat-crf-10": Run(RESUME, "bert-flat-crf", minutes=10, settings=TEN_MINUTES),
}

if __name__ == "__main__":
    main(__doc__, RUNS)

"""What FLAT adds to BERT as a tagger of Chinese times: part by part, and in five folds of TempEval-2."""

import random
import statistics
from functools import partial
from importlib.resources import files
from pathlib import Path
from unittest.mock import patch

import torch

from benchmarks import time_taggers
from benchmarks.accuracy import Run, result_of
from benchmarks.common import parser, percent, print_table
from spanwise.nn.encoders.flat import FlatEncoder

FOLDS = 5
LENGTH = {"training.epochs": 4, "training.checks": 1, "training.dev_characters": 3000}
AS_BERT_CRF = {"training.rate": 2e-3, "embeddings.dropout": 0.1}
DIGITS, ZEROS = "一二三四五六七八九", "零〇○0"
# For each class of word, the units that follow a number.
UNITS = {
    "years": "年 周年 年代 世纪",
    "months": "月 月份 个月 季度",
    "days": "日 号 天 周 个星期",
    "clock": "时 点 分 秒",
    "length": "小时 个小时 分钟 秒钟",
}


def with_numbers(path: Path) -> Path:
    """Write the recipe's time words, with the numbers under 100 before each unit, and 200 years."""
    tens = ["十", *(f"{digit}十" for digit in DIGITS[1:])]
    numbers = [*map(str, range(100)), "两", *DIGITS, *tens, *(ten + one for ten in tens for one in DIGITS)]
    counted = {n + unit: name for name, units in UNITS.items() for unit in units.split() for n in numbers}
    years = [f"{year}年" for year in range(1900, 2100)]
    years += [year.translate(str.maketrans("0123456789", zero + DIGITS)) for zero in ZEROS for year in years]
    lines = [f"{word} {name}\n" for word, name in (counted | dict.fromkeys(years, "calendar year")).items()]
    named = files("spanwise.training").joinpath("time_words.txt").read_text("utf-8")
    path.write_text("".join(lines) + named, "utf-8")
    return path


class Bypassed(FlatEncoder):
    """Gives the CRF BERT's whole vectors too, which the lattice's 160 dimensions cannot carry."""

    def __init__(self, recipe, inputs, **sizes):
        super().__init__(recipe, inputs, **sizes)
        self.size += inputs

    def forward(self, vectors, lattice):
        return torch.cat([super().forward(vectors, lattice), vectors], dim=2)


def few_sentences(data: Path) -> tuple:
    """Train on about as many times as TempEval-2 has. Score on other sentences of the same training set."""
    train, dev, _ = time_taggers.peoples_daily(data)
    return train[:400], dev, train[400:900]


def fold(number: int, data: Path) -> tuple:
    """Hold out every fifth document of the whole corpus."""
    docs = [doc for part in time_taggers.tempeval_parts(data) for doc in part]
    docs = random.Random(0).sample(docs, len(docs))
    others = [doc for place, doc in enumerate(docs) if place % FOLDS != number]
    return time_taggers.with_dev(time_taggers.shuffled_sentences(others), docs[number::FOLDS])


def parts(data: Path, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    numbers, rows = {"embeddings.lattice.path": with_numbers(folder / "time-words.txt")}, []
    for name, recipe, settings, encoder in (
        ("bert-crf", "bert-crf", {}, FlatEncoder),
        ("flat", "bert-flat-crf", {}, FlatEncoder),
        ("flat-numbers", "bert-flat-crf", numbers, FlatEncoder),
        ("flat-numbers-rates", "bert-flat-crf", numbers | AS_BERT_CRF, FlatEncoder),
        ("flat-numbers-rates-skip", "bert-flat-crf", numbers | AS_BERT_CRF, Bypassed),
    ):
        run = Run(few_sentences, recipe, settings=LENGTH | settings)
        with patch("spanwise.nn.network.FlatEncoder", encoder):
            scores = result_of(name, run, data, folder)["test"]
        rows.append([name, percent(scores["f1"]), percent(scores["relaxed"]["f1"])])
    print_table(["Network", "Strict F1", "Relaxed F1"], rows)


def fold_scores(recipe: str, data: Path, folder: Path) -> list[float]:
    runs = [Run(partial(fold, number), recipe, settings=LENGTH) for number in range(FOLDS)]
    return [result_of(f"{recipe}-fold-{n}", run, data, folder)["test"]["f1"] for n, run in enumerate(runs)]


def folds(data: Path, folder: Path, recipes: tuple[str, ...] = time_taggers.LARGE) -> None:
    scores = {recipe: fold_scores(recipe, data, folder) for recipe in recipes}
    if len(recipes) == 2:
        scores["difference"] = [flat - plain for plain, flat in zip(*scores.values(), strict=True)]
    rows = [
        [name, *map(percent, (*each, statistics.mean(each), statistics.stdev(each) / FOLDS**0.5))]
        for name, each in scores.items()
    ]
    print_table(["Strict F1", *(f"Fold {n + 1}" for n in range(FOLDS)), "Mean", "Standard error"], rows)


if __name__ == "__main__":
    arguments = parser(__doc__)
    arguments.add_argument("table", choices=["parts", "folds"])
    arguments.add_argument(
        "--only", choices=time_taggers.LARGE, help="one recipe's folds, to use another core"
    )
    given = arguments.parse_args()
    if given.table == "parts":
        parts(given.data, given.runs / "flat")
    else:
        folds(given.data, given.runs / "flat", (given.only,) if given.only else time_taggers.LARGE)

"""BERT-FLAT-CRF and its five baselines, as taggers of Chinese time expressions."""

import random
import statistics
from datetime import datetime
from pathlib import Path

import spanwise
from benchmarks.accuracy import Run, result_of
from benchmarks.common import parser, percent, print_table
from spanwise import Doc
from spanwise.text.sentences import split_sentences

SENTENCES = 3000
SMALL = ("idcnn-crf", "bigru-crf", "bilstm-crf", "lstm-cnn-crf")
LARGE = ("bert-crf", "bert-flat-crf")


def sentences_of(doc: Doc, spans) -> list[tuple[str, list]]:
    """Each sentence, with those of the spans that lie in it."""
    return [
        (
            doc.text[start:end],
            [(s.start - start, s.end - start, s.label) for s in spans if start <= s.start < s.end <= end],
        )
        for start, end in split_sentences(doc.text)
    ]


def with_dev(train: list[Doc], test: list[Doc]) -> tuple:
    return train[len(train) // 10 :], train[: len(train) // 10], test


def tempeval_parts(data: Path) -> list[list[Doc]]:
    return [spanwise.read(data / f"tempeval2-zh/{part}.base-segmentation.tab") for part in ("train", "test")]


def shuffled_sentences(docs: list[Doc]) -> list[Doc]:
    sentences = [Doc(text, times=times) for doc in docs for text, times in sentences_of(doc, doc.times)]
    return random.Random(0).sample(sentences, len(sentences))


def tempeval(data: Path) -> tuple:
    train, test = tempeval_parts(data)
    return with_dev(shuffled_sentences(train), test)


def peoples_daily(data: Path) -> tuple:
    """Sentences with a word tagged as a time, split 8:2. The grammar gives the spans: model-labelled."""
    timed = {
        text: None
        for doc in spanwise.read(data / "pd199801/train.txt")
        for text, words in sentences_of(doc, [word for word in doc.words if word.label == "t"])
        if words
    }
    docs = [
        Doc(text, times=spanwise.find_times(text, reference=datetime(1998, 1, 15), ranges=False))
        for text in random.Random(0).sample(list(timed), SENTENCES)
    ]
    return with_dev(docs[SENTENCES // 5 :], docs[: SENTENCES // 5])


# Each corpus, with the epochs of the small and of the large recipes.
CORPORA = {"tempeval": (tempeval, 20, 4), "pd199801": (peoples_daily, 8, 2)}

if __name__ == "__main__":
    arguments = parser(__doc__)
    arguments.add_argument("--only", nargs="+", choices=CORPORA, default=list(CORPORA))
    options, rows = arguments.parse_args(), []
    for corpus in options.only:
        read, *epochs = CORPORA[corpus]
        for recipe in SMALL + LARGE:
            is_large = recipe in LARGE
            length = {"training.epochs": epochs[is_large], "training.checks": 2}
            results = [
                result_of(
                    f"{corpus}-{recipe}-{seed}",
                    Run(read, recipe, settings=length | {"training.seed": seed}),
                    options.data,
                    options.runs / "time-taggers",
                )
                for seed in range(1 if is_large else 3)
            ]
            strict = [result["test"]["f1"] for result in results]
            relaxed, typed = (
                statistics.mean(each["test"][key]["f1"] for each in results) for key in ("relaxed", "type")
            )
            spread = f" ± {percent(statistics.stdev(strict))}" if len(strict) > 1 else ""
            figures = [percent(statistics.mean(strict)) + spread, percent(relaxed), percent(typed)]
            rows.append([corpus, recipe, *figures, results[0]["epochs"], results[0]["cpu_minutes"]])
    print_table(["Corpus", "Recipe", "Strict F1", "Relaxed F1", "Type F1", "Epochs", "CPU minutes"], rows)

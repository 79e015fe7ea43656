"""The bundled segmenter beside jieba on five test sets, scored as the Bakeoff scores."""

import re
import zlib
from collections.abc import Iterable
from itertools import accumulate, pairwise
from pathlib import Path
from typing import Literal

import spanwise
from benchmarks.common import ROOT, parser, percent, print_table
from spanwise import Doc
from spanwise.evaluation.scoring import score_words

TODAY = ROOT / "data" / "words"
DATE = re.compile(r"(\d+)([年月日时分秒点号]|月份|年度)")


def doc_of(words: Iterable[str], labels: Iterable[str | None] | None = None) -> Doc:
    """The Bakeoff's input has no white space at all, not even between Latin words."""
    words = ["".join(word.split()) for word in words]
    edges = pairwise(accumulate(map(len, words), initial=0))
    spans = zip(edges, labels or [None] * len(words), strict=True)
    return Doc("".join(words), words=[(start, end, label) for (start, end), label in spans if start < end])


def read_words(path: Path) -> list[Doc]:
    return [doc_of(word.text for word in doc.words) for doc in spanwise.read(path)]


def today(part: Literal["train", "dev", "test"]) -> list[Doc]:
    """Read today's text, in the default standard for dev and test. A checksum puts a tenth of it in dev."""
    paths = sorted(set(TODAY.glob("*.txt")) - {TODAY / "vocabulary.txt"})
    lines = [
        line
        for path in paths
        if (path.stem == "test") == (part == "test")
        for line in path.read_text("utf-8").splitlines()
        if line.strip() and (part == "test" or (zlib.crc32(line.encode()) % 10 == 0) == (part == "dev"))
    ]
    if part == "train":
        return [doc_of(line.split()) for line in lines]
    return [doc_of(each for word in line.split() for each in _apart(word)) for line in lines]


def _apart(word: str) -> Iterable[str]:
    return match.groups() if (match := DATE.fullmatch(word)) else [word]


def score(gold: list[Doc], found: list[list[str]], known: set[str] | None = None) -> dict:
    return score_words(
        ((doc.words, doc_of(words).words) for doc, words in zip(gold, found, strict=True)), known
    )


# The test file (None for that of data/words), the standard asked for, and the list of training words.
SETS = {
    "PKU": ("pku/test.txt", "pku", "pku/train_words.txt"),
    "MSR": ("msr/test.txt", None, None),
    "GSD, simplified": ("uner-zh-gsdsimp/test.iob2", None, None),
    "GSD, traditional": ("uner-zh-gsd/test.iob2", None, None),
    "Fiction and chat": (None, None, None),
}


def test_set(data: Path, name: str | None) -> list[Doc]:
    return read_words(data / name) if name else today("test")


def card_scores(model: Path, lang: str, data: Path) -> dict[str, float]:
    nlp, results = spanwise.load(lang, words=model), {}
    for name, (test, standard, _) in SETS.items():
        gold = test_set(data, test)
        results[name] = round(
            score(gold, nlp.cut_many([doc.text for doc in gold], standard=standard))["f1"], 4
        )
    return results


if __name__ == "__main__":
    import jieba

    data, rows = parser(__doc__).parse_args().data, []
    for name, (test, standard, words) in SETS.items():
        gold = test_set(data, test)
        texts = [doc.text for doc in gold]
        known = words and set((data / words).read_text("utf-8").split())
        for tool, found in (
            ("Spanwise", spanwise.cut_many(texts, standard=standard)),
            ("jieba", [*map(jieba.lcut, texts)]),
        ):
            scores = score(gold, found, known)
            keys = ("precision", "recall", "f1", "seen_recall", "unseen_recall")
            rows.append([name, tool, *(percent(scores[key]) if key in scores else "" for key in keys)])
    print_table(["Test set", "Tool", "Precision", "Recall", "F1", "Seen recall", "Unseen recall"], rows)

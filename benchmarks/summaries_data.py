"""The corpora of the summary benchmarks, as texts with their summaries."""

import json
import random
import re
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import spanwise
from spanwise.text.files import read_lines
from spanwise.text.sentences import split_sentences

HELD_OUT = 300  # Reuters articles, which no model learns from


class Pair(NamedTuple):
    text: str
    summary: str
    published: tuple[str, str] | None = None  # Zhou and Rush's output, and the reference in its spelling


def lines_of(path: Path) -> list[str]:
    return [line for _, line in read_lines(path)]


def documents(path: Path) -> list[spanwise.Doc]:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", spanwise.SpanwiseWarning)  # a few summaries reorder their words
        return spanwise.read(path)


def google_dev(data: Path) -> list[Pair]:
    return [Pair(doc.text, doc.meta["summary"]) for doc in documents(data / "google-sc/dev.src")]


def google(data: Path) -> list[Pair]:
    published = _published(data / "google-sc/zhou-output.single.txt", data / "google-sc/test.zhou.tgt")
    rows = zip(documents(data / "google-sc/test.jsonl"), published, strict=True)
    return [Pair(doc.text, doc.meta["summary"], theirs) for doc, theirs in rows]


def gigaword(data: Path) -> list[Pair]:
    texts, titles = (lines_of(data / f"gigaword/test.{side}") for side in ("src", "tgt"))
    published = _published(data / "gigaword/zhou-output.single.txt", data / "gigaword/test.tgt")
    return [Pair(*row) for row in zip(texts, titles, published, strict=True)]


def _published(output: Path, references: Path) -> list[tuple[str, str]]:
    ours, gold = ([line.replace("<unk>", "UNK") for line in lines_of(path)] for path in (output, references))
    return list(zip(ours, gold, strict=True))


def articles(data: Path) -> Iterator[tuple[str, list[str]]]:
    """Each Reuters title, with the story's sentences, in a fixed random order."""
    rows = lines_of(data / "raw-en/reuters.jsonl.xz")
    for row in map(json.loads, random.Random(0).sample(rows, len(rows))):
        text = re.sub(r"^.{0,80}?\(Reuters\) ?- ", "", row["text"][:1500])
        yield row["title"], [text[start:end] for start, end in split_sentences(text)][:-1]


def reuters_dev(data: Path) -> list[Pair]:
    """First sentences with their titles, in lower case: a dev set for Gigaword, which comes without one."""
    held = zip(range(HELD_OUT), articles(data), strict=False)
    return [Pair(without_tickers(story[0]).lower(), title.lower()) for _, (title, story) in held if story]


def sample(items: list, count: int | None) -> list:
    return random.Random(0).sample(items, len(items))[:count]


def without_tickers(sentence: str) -> str:
    """Reuters follows a company with its ticker symbol, which other text does not."""
    return re.sub(r" \( ?\w+\.[A-Z]+ ?\)| [A-Z]+\.[A-Z]{1,2}\b(?!\.)", "", sentence)


def lcsts_dev(data: Path) -> list[Pair]:
    return [Pair(*line.split("\t")[::-1]) for line in lines_of(data / "lcsts/dev.tsv")]


def lcsts(data: Path) -> list[Pair]:
    """Give the usual test set: the pairs of Part III that people scored 3 or more."""
    fields = r"<human_label>(\d)</human_label>\s*<summary>(.*?)</summary>\s*<short_text>(.*?)</short_text>"
    rows = re.findall(fields, "\n".join(lines_of(data / "lcsts/PART_III.txt")), re.DOTALL)
    return [Pair(text.strip(), summary.strip()) for score, summary, text in rows if int(score) >= 3]

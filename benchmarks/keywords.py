"""Keywords beside jieba's `extract_tags` and YAKE: precision, recall and F1 of the first few."""

import json
import re
import tarfile
import time
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import NamedTuple

import spanwise
from benchmarks.common import ROOT, parser, percent, print_table
from benchmarks.summaries_data import lines_of
from spanwise.text.language import has_han

CSL_TUNING = 1000  # the first rows of the sample, which the bundled frequencies do not count

Tool = Callable[[str, int], list[str]]


class Example(NamedTuple):
    text: str
    keywords: list[str]


def csl_dev(data: Path) -> list[Example]:
    rows = (line.split("\t") for line in lines_of(data / "csl/kg-dev.tsv"))
    return [Example(text, keywords.split("_")) for _, text, keywords in rows]


def csl_train(data: Path) -> list[Example]:
    rows = (line.split("\t") for line in lines_of(data / "csl/sample.tsv")[:CSL_TUNING])
    return [Example(f"{title}\n\n{text}", keywords.split("_")) for title, text, keywords, *_ in rows]


def inspec(data: Path, part: str) -> list[Example]:
    """Read the abstracts. A line that goes on is indented by a tab, and the first line is the title."""
    with tarfile.open(data / f"inspec/{part}.tar.xz") as archive:
        files = {each.name: archive.extractfile(each).read().decode() for each in archive if each.isfile()}
    files = {name: re.sub(r"\s*\n\t", " ", text).strip() for name, text in sorted(files.items())}
    return [
        Example(re.sub(r"\s*\n", "\n\n", text), files[name.replace(".abstr", ".uncontr")].split(";"))
        for name, text in files.items()
        if name.endswith(".abstr")
    ]


def news(data: Path) -> list[Example]:
    articles = lines_of(data / "raw-en/reuters.jsonl.xz")
    rows = (line.split("\t") for line in lines_of(ROOT / "data/keywords/news.tsv")[1:])
    found = ((json.loads(articles[int(number) - 1]), keywords) for number, keywords in rows)
    return [Example(f"{row['title']}\n\n{row['text']}", keywords.split(";")) for row, keywords in found]


# The language, the number of keywords that are scored, and the reader.
SETS = {
    "csl-dev": ("zh", 5, csl_dev),
    "inspec-test": ("en", 10, lambda data: inspec(data, "test")),
    "news": ("en", 10, news),
    "csl-train": ("zh", 5, csl_train),
    "inspec-train": ("en", 10, lambda data: inspec(data, "train")),
}


def tools(lang: str) -> dict[str, Tool]:
    ours = {"Spanwise": lambda text, top: [span.text for span in spanwise.keywords(text, top=top)]}
    if lang == "en":
        from yake import KeywordExtractor

        extractor = cache(lambda top: KeywordExtractor(lan="en", top=top))
        return ours | {"YAKE": lambda text, top: [word for word, _ in extractor(top).extract_keywords(text)]}
    import jieba.analyse

    from spanwise.compat.jieba import analyse

    return ours | {
        "Spanwise's `extract_tags`": analyse.extract_tags,
        "Spanwise's `textrank`": analyse.textrank,
        "jieba's `extract_tags`": jieba.analyse.extract_tags,
        "jieba's `textrank`": jieba.analyse.textrank,
    }


@cache
def compared(phrase: str) -> str:
    """Give the form in which phrases are compared: lower case, no punctuation, and Porter's stems."""
    words = re.findall(r"[^\W_]+", phrase.lower())
    return "".join(words) if has_han(phrase) else " ".join(map(_stemmer().stem, words))


@cache
def _stemmer():
    from nltk.stem.porter import PorterStemmer

    return PorterStemmer()


def scores(found: list[list[str]], examples: list[Example]) -> tuple[float, float, float]:
    """Give precision, recall and F1 over all texts. Keywords that are not in their text count as missed."""
    gold = [set(map(compared, example.keywords)) for example in examples]
    right = sum(len(wanted & set(map(compared, given))) for given, wanted in zip(found, gold, strict=True))
    given, wanted = sum(map(len, found)), sum(map(len, gold))
    return right / given, right / wanted, 2 * right / (given + wanted)


def measure(tool: Tool, examples: list[Example], top: int) -> list[str]:
    tool(examples[0].text, top)
    started = time.process_time()
    found = [tool(example.text, top) for example in examples]
    speed = sum(len(example.text) for example in examples) / (time.process_time() - started)
    return [*map(percent, scores(found, examples)), f"{speed / 1000:.0f} k"]


if __name__ == "__main__":
    arguments = parser(__doc__)
    arguments.add_argument("--sets", nargs="+", choices=SETS, default=list(SETS)[:3])
    options, rows = arguments.parse_args(), []
    for name in options.sets:
        lang, top, read = SETS[name]
        examples = read(options.data)
        rows += [[name, top, label, *measure(tool, examples, top)] for label, tool in tools(lang).items()]
    print_table(["Set", "At", "Tool", "Precision", "Recall", "F1", "Chars/s"], rows)

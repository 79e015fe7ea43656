"""Search mode beside jieba's: how well BM25 finds a question's paragraph, and a phrase its own text."""

import json
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer

from benchmarks.common import parser, percent, print_table

Cut = Callable[[str], list[str]]

K1, B = 1.5, 0.75
SETS = {
    "CMRC dev": ["cmrc2018/dev.json"],
    "CMRC trial": ["cmrc2018/trial.json"],
    "DRCD": ["drcd/dev.json", "drcd/test.json"],
}


def read(paths: list[Path]) -> tuple[list[str], list[tuple[str, int]], list[tuple[str, int]]]:
    """Read the paragraphs, the questions and the short answers, the last two with their paragraph's index."""
    paragraphs, questions, answers = [], [], []
    for path in paths:
        for article in json.loads(path.read_text("utf-8"))["data"]:
            for paragraph in article["paragraphs"]:
                for asked in paragraph["qas"]:
                    questions.append((asked["question"], len(paragraphs)))
                    answer = str(asked["answers"][0]["text"])
                    if len(answer) <= 10 and answer in paragraph["context"]:
                        answers.append((answer, len(paragraphs)))
                paragraphs.append(paragraph["context"])
    return paragraphs, questions, answers


def terms(cut: Cut, text: str) -> list[str]:
    return [word.lower() for word in cut(text) if any(map(str.isalnum, word))]


def ranks(documents: list[list[str]], queries: list[list[str]], wanted: list[int]) -> np.ndarray:
    """Give the rank of each query's wanted document under BM25. A tie counts against it."""
    counter = CountVectorizer(analyzer=list, dtype=np.float64)
    weights = counter.fit_transform(documents).tocoo()
    lengths = np.array([*map(len, documents)])
    holders = np.bincount(weights.col)
    idf = np.log(1 + (len(documents) - holders + 0.5) / (holders + 0.5))
    norm = K1 * (1 - B + B * lengths / lengths.mean())
    weights.data = idf[weights.col] * weights.data * (K1 + 1) / (weights.data + norm[weights.row])
    scores = (counter.transform(queries) @ weights.T).toarray()
    return (scores >= scores[np.arange(len(queries)), wanted][:, None]).sum(axis=1)


def measure(cut: Cut, paragraphs: list[str], questions: list, answers: list) -> list[str]:
    cut("先载入模型")
    started = time.process_time()
    documents = [terms(cut, text) for text in paragraphs]
    seconds, characters = time.process_time() - started, sum(map(len, paragraphs))
    found = ranks(documents, [terms(cut, text) for text, _ in questions], [at for _, at in questions])
    whole = [set(terms(cut, text)) <= set(documents[at]) for text, at in answers]
    return [
        *(percent(np.mean(hits)) for hits in (found == 1, found <= 5, whole)),
        f"{sum(map(len, documents)) / characters:.2f}",
        f"{characters / seconds / 1000:.0f} k",
    ]


if __name__ == "__main__":
    import jieba

    from spanwise.compat import jieba as ours

    arguments = parser(__doc__)
    arguments.add_argument("--sets", nargs="+", choices=SETS, default=list(SETS))
    options, rows = arguments.parse_args(), []
    for name in options.sets:
        data = read([options.data / path for path in SETS[name]])
        for tool, module in (("Spanwise", ours), ("jieba", jieba)):
            rows.append([name, tool, *measure(module.lcut_for_search, *data)])
    print_table(["Set", "Tool", "First", "In five", "Phrase found", "Terms a character", "Chars/s"], rows)

"""Rebuild the bundled compressor: train a teacher, distil it, and add the card.

The model goes to the runs folder; --install puts it in the package.
"""

import random
from itertools import islice
from pathlib import Path

from benchmarks.accuracy import GLOVE
from benchmarks.bundled.cards import add_card, install
from benchmarks.bundled.plan import Plan, teacher
from benchmarks.bundled.raw import paragraphs
from benchmarks.common import parser
from benchmarks.entities import lowered
from benchmarks.summaries_data import HELD_OUT, articles, documents, lines_of, without_tickers
from spanwise.text.sentences import split_sentences

SOURCES = ("google-pairs", "reuters", "squad", "minilm", "glove")
TEACHER = {
    "embeddings.transformer.name": "sentence-transformers/all-MiniLM-L12-v2",
    "head.type": "softmax",
    "training.transformer_rate": 2e-4,
    "training.batch_units": 700,
    "training.epochs": 2,
    "training.checks": 2,
}
STUDENT = {
    "embeddings.units.min_count": 3,
    "embeddings.units.dropout": 0.05,
    "embeddings.affixes.size": 24,
    "embeddings.affixes.min_count": 10,
    "embeddings.shapes.size": 8,
    "embeddings.dropout": 0.15,
    "encoder.dropout": 0.1,
    "training.rate": 5e-3,
    "training.embedding_rate": 2e-3,
    "training.epochs": 6,
    "training.checks": 3,
}
FIRST, LATER, WIKIPEDIA = 10_000, 4000, 5000  # raw sentences
VECTORS = 28_000  # the most frequent words, to stay under 5 MB
LOWER_CASE = 7  # one sentence in so many, as text often comes without its capitals


def raw_sentences(data: Path) -> list[str]:
    chance = random.Random(0)
    stories = [[*map(without_tickers, story)] for _, story in islice(articles(data), HELD_OUT, None)]
    texts = paragraphs(data, "squad/train.json.xz")[::4]
    pools = {
        FIRST: [sentence for story in stories for sentence in story[:1]],
        LATER: [sentence for story in stories for sentence in story[1:]],
        WIKIPEDIA: [text[start:end] for text in texts for start, end in split_sentences(text)],
    }
    sentences = [
        sentence
        for count, pool in pools.items()
        for sentence in chance.sample([each for each in pool if 30 <= len(each) <= 280], count)
    ]
    sentences[::LOWER_CASE] = [sentence.lower() for sentence in sentences[::LOWER_CASE]]
    return sentences


def student(data: Path, folder: Path, share: float = 1.0) -> Path:
    output, vectors = folder / "en-compress.spanwise", folder / "glove.100d.txt"
    vectors.write_text("\n".join(lines_of(data / GLOVE)[:VECTORS]), "utf-8")
    gold, dev = (documents(data / f"google-sc/{part}.src") for part in ("train", "dev"))
    master = teacher(folder / "teacher.spanwise", gold, dev, "bert-crf", TEACHER)
    gold[::LOWER_CASE] = map(lowered, gold[::LOWER_CASE])
    plan = Plan(master, raw_sentences(data), gold, dev, STUDENT, recipe="compress")
    plan.student(output, {"embeddings.vectors": vectors}, step=round(1 / share))
    add_card(output, "python -m benchmarks.summaries_model --install", SOURCES)
    return output


if __name__ == "__main__":
    arguments = parser(__doc__)
    arguments.add_argument("--install", action="store_true")
    arguments.add_argument("--share", type=float, default=1.0, help="of the student's data, for a trial")
    options = arguments.parse_args()
    (options.runs / "summaries").mkdir(parents=True, exist_ok=True)
    path = student(options.data, options.runs / "summaries", options.share)
    if options.install:
        install(path)

"""Rebuild the bundled Chinese compressor, from CSL's titles and the pairs in data/summaries.

The model goes to the runs folder; --install puts it in the package.
"""

import random
import re
from collections.abc import Iterator
from pathlib import Path

import spanwise
from benchmarks.bundled.cards import WORD_LISTS, add_card, install
from benchmarks.common import ROOT, parser
from benchmarks.summaries_data import lines_of
from spanwise import Doc, Span
from spanwise.summary.sentences import sentences_of

SOURCES = ("csl", "summary-pairs", *WORD_LISTS)
SETTINGS = {
    "encoder.size": 48,
    "encoder.layers": 1,
    "embeddings.units.size": 32,
    "embeddings.units.dropout": 0.2,
    "embeddings.bigrams.size": 0,
    "embeddings.lexicon.size": 16,
    "training.rate": 6e-3,
    "training.epochs": 8,
    "training.checks": 2,
}
VARIANTS = 12  # of each written pair
COVERED = 0.6  # of a title's characters, for a sentence of the abstract to count as its source
Pieces = list[tuple[str, bool]]  # a text in pieces, and whether each is kept


def document(pieces: Pieces) -> Doc:
    text = "".join(piece for piece, _ in pieces)
    marks = "".join("01"[kept and each.isalnum()] for piece, kept in pieces for each in piece)
    spans = [Span(*run.span(), text[slice(*run.span())], "KEEP") for run in re.finditer("1+", marks)]
    return Doc(text, entities=spans)


def written_pairs() -> list[Pieces]:
    lines = lines_of(ROOT / "data/summaries/zh-pairs.txt")
    return [
        [(each.strip("[]"), each[0] != "[") for each in re.findall(r"\[.*?\]|[^[]+", line)] for line in lines
    ]


def variants(pairs: list[Pieces], chance: random.Random) -> Iterator[Pieces]:
    """Give each pair with other pairs' openings and endings, or with none, so that place tells less."""
    openings = [pair[0] for pair in pairs if not pair[0][1] and pair[0][0].endswith("，")]
    endings = [pair[-2] for pair in pairs if not pair[-2:][0][1] and pair[-2][0].startswith("，")]
    for pair in pairs:
        yield pair
        core = [piece for piece in pair[:-1] if piece not in openings and piece not in endings]
        last = [] if len(pair[-1][0]) == 1 else [(pair[-1][0][:-1], True)]
        for _ in range(VARIANTS - 1):
            before, after = (chance.sample(pool, chance.choice((0, 1, 1, 2))) for pool in (openings, endings))
            inner = [piece for piece in core if piece[1] or chance.random() < 0.8]
            yield [*before, *inner, *last, *after, ("。", False)]


def title_pairs(data: Path) -> Iterator[Pieces]:
    """Give each early sentence of an abstract that holds most of its title, whose words are the kept ones."""
    rows = [line.split("\t")[:2] for line in lines_of(data / "csl/sample.tsv")]
    for title, abstract in rows:
        for sentence in sentences_of(abstract, "zh")[:3]:
            words, gaps = [word.text for word in sentence.words], sentence.gaps()
            kept = [word in title for word in words]
            # A word of one character is the title's only by chance, unless it joins two that are.
            padded = [False, *kept, False]
            kept = [
                keep and (len(words[at]) > 1 or (padded[at] and padded[at + 2]))
                for at, keep in enumerate(kept)
            ]
            found = {word for word, keep in zip(words, kept, strict=True) if keep}
            if sum(map(len, found)) >= COVERED * len(title) and len(sentence.text) <= 80:
                pieces = zip(gaps, words, kept, strict=False)
                yield [
                    *(each for gap, word, keep in pieces for each in ((gap, False), (word, keep))),
                    ("。", False),
                ]


def build(data: Path, output: Path) -> None:
    chance, pairs = random.Random(0), written_pairs()
    dev = pairs[::10]
    train = [*variants([pair for pair in pairs if pair not in dev], chance), *title_pairs(data)]
    spanwise.train(
        map(document, train), dev=map(document, dev), recipe="compress", settings=SETTINGS, output=output
    )
    add_card(output, "python -m benchmarks.summaries_chinese_model --install", SOURCES)


if __name__ == "__main__":
    arguments = parser(__doc__)
    arguments.add_argument("--install", action="store_true")
    options = arguments.parse_args()
    path = options.runs / "summaries" / "zh-compress.spanwise"
    path.parent.mkdir(parents=True, exist_ok=True)
    build(options.data, path)
    if options.install:
        install(path)

"""Parts of speech from raw text, beside jieba.posseg and spaCy's small English model.

A word is right if its two ends and its tag are gold's. `--speed` times the same tools instead.
"""

import time
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cache
from itertools import accumulate
from pathlib import Path

import spanwise
from benchmarks.common import parser, percent, print_table
from spanwise import Doc, Span
from spanwise.evaluation.scoring import score_spans
from spanwise.formats.joining import align
from spanwise.tags.tagsets import PENN, from_peking

Tagger = Callable[[list[str]], Iterable[Iterable[Span]]]

# jieba's finer tags, as Peking University's.
JIEBA = {
    "nrt": "nr",
    "nrfg": "nr",
    "eng": "nx",
    "x": "w",
    "mq": "m",
    "df": "d",
    "zg": "d",
    "vq": "v",
    "vi": "v",
}
JIEBA |= {f"u{kind}": "u" for kind in "jlzvdg"} | {f"r{kind}": "r" for kind in "rz"}
JIEBA |= {f"{kind}g": f"{kind.upper()}g" for kind in "nvtadrm"}
# What Penn tags do not tell apart.
COARSE = {"AUX": "VERB", "SCONJ": "ADP", "PART": "ADP", "DET": "PRON", "SYM": "PUNCT"}


def peoples_daily(data: Path) -> tuple[list[Doc], list[Doc]]:
    """Give the first nine tenths of the month's paragraphs, and the last tenth, on which no tagger trains."""
    docs = spanwise.read(data / "pd199801/train.txt")
    return docs[: len(docs) * 9 // 10], docs[len(docs) * 9 // 10 :]


def treebank(path: Path) -> list[Doc]:
    """Read CoNLL-U's syntactic words, as the CoNLL 2018 task scores them: "dont" is two, and "its" may be."""
    docs = []
    for block in path.read_text("utf-8").strip().split("\n\n"):
        lines = block.split("\n")
        text = next(line.partition("=")[2].strip() for line in lines if line.startswith("# text ="))
        rows = [row for line in lines if (row := line.split("\t"))[0].isdecimal()]
        if (starts := align([row[1] for row in rows], text)) is None:
            docs.append(spaced([(row[1], row[3]) for row in rows]))
        else:
            words = [(start, start + len(row[1]), row[3]) for row, start in zip(rows, starts, strict=True)]
            docs.append(Doc(text, words=words))
    return docs


def reuters(data: Path) -> list[Doc]:
    """Read CoNLL-2003's test set, whose Penn tags are a program's, with a space between tokens."""
    docs = []
    for block in (data / "conll2003/test.conll").read_text("utf-8").strip().split("\n\n"):
        rows = [line.split() for line in block.split("\n") if not line.startswith("-DOCSTART-")]
        if rows:
            docs.append(
                spaced([(word, COARSE.get(pos := PENN.get(tag, "PUNCT"), pos)) for word, tag, *_ in rows])
            )
    return docs


def spaced(words: list[tuple[str, str]]) -> Doc:
    """Make a Doc of words with their labels, with a space between them."""
    starts = accumulate((len(word) + 1 for word, _ in words), initial=0)
    spans = [(start, start + len(word), label) for (word, label), start in zip(words, starts, strict=False)]
    return Doc(" ".join(word for word, _ in words), words=spans)


def coarse(tagger: Tagger) -> Tagger:
    return lambda texts: (
        [replace(w, label=COARSE.get(w.label, w.label)) for w in words] for words in tagger(texts)
    )


def ours(nlp: spanwise.Pipeline, field: str, **options) -> Tagger:
    return lambda texts: (
        [Span(word.start, word.end, word.text, getattr(word, field)) for word in doc.words]
        for doc in nlp.pipe(texts, only=["pos"], **options)
    )


def by_jieba(texts: list[str]) -> Iterable[list[Span]]:
    import jieba.posseg

    for text in texts:
        pairs = jieba.posseg.lcut(text)
        ends = accumulate(len(word) for word, _ in pairs)
        yield [
            Span(end - len(word), end, word, JIEBA.get(flag, flag))
            for (word, flag), end in zip(pairs, ends, strict=True)
            if word.strip()
        ]


@cache
def spacy_tagger():
    """Load only what gives `token.pos_`. A few of its rules read the parse, so accuracy takes the parser."""
    import spacy

    return spacy.load("en_core_web_sm", exclude=["ner", "lemmatizer", "senter"])


def by_spacy(texts: list[str]) -> Iterable[list[Span]]:
    for doc in spacy_tagger().pipe(texts):
        yield [Span(t.idx, t.idx + len(t), t.text, t.pos_) for t in doc if not t.is_space]


def f1(gold: list[Doc], tagger: Tagger) -> float:
    return score_spans(zip((doc.words for doc in gold), tagger([doc.text for doc in gold]), strict=True))[
        "f1"
    ]


def card_scores(model: Path, lang: str, data: Path) -> dict[str, float]:
    nlp = spanwise.load(lang, pos=model)
    return {
        name: round(f1(gold, ours(nlp, field, standard=standard)), 4)
        for name, (gold, field, standard) in test_sets(lang, data).items()
    }


def test_sets(lang: str, data: Path) -> dict[str, tuple[list[Doc], str, str | None]]:
    """By name: the gold words, the field that their labels are compared with, and the standard to cut by."""
    if lang == "en":
        return {
            f"{name} test": (treebank(data / f"ud-en-{name.lower()}/test.conllu"), "pos", None)
            for name in ("EWT", "GUM")
        }
    tenth = peoples_daily(data)[1]
    return {
        "People's Daily, last tenth": (tenth, "tag", "pku"),
        "People's Daily, last 300 paragraphs": (tenth[-300:], "tag", "pku"),
        "GSD test, UPOS": (treebank(data / "ud-zh-gsdsimp/test.conllu"), "pos", None),
    }


def accuracy(data: Path) -> None:
    rows = []
    for lang, peer, tagger in (("zh", "jieba.posseg", by_jieba), ("en", "spaCy", by_spacy)):
        nlp = spanwise.load(lang)
        for name, (gold, field, standard) in test_sets(lang, data).items():
            theirs = as_universal(tagger) if (lang, field) == ("zh", "pos") else tagger
            scores = f1(gold, ours(nlp, field, standard=standard)), f1(gold, theirs)
            rows.append([name, percent(scores[0]), peer, percent(scores[1])])
    news = reuters(data)
    scores = (f1(news, coarse(tagger)) for tagger in (ours(spanwise.load("en"), "pos"), by_spacy))
    rows.append(["CoNLL-2003 test", percent(next(scores)), "spaCy", percent(next(scores))])
    print_table(["Test set", "Spanwise", "Peer", "Its F1"], rows)


def as_universal(tagger: Tagger) -> Tagger:
    """Turn a tagger's Peking University tags into UPOS, by the table that our own model learned from."""

    def tag(texts: list[str]) -> Iterable[list[Span]]:
        for words in map(list, tagger(texts)):
            universal = from_peking([word.text for word in words], [word.label for word in words])
            yield [Span(w.start, w.end, w.text, pos) for w, pos in zip(words, universal, strict=True)]

    return tag


def rate(work: Callable[[list[str]], object], texts: list[str]) -> float:
    """Give characters a second, in the best of three passes after a short one."""
    work(texts[:20])
    seconds = []
    for _ in range(3):
        began = time.process_time()
        work(texts)
        seconds.append(time.process_time() - began)
    return sum(map(len, texts)) / min(seconds)


def speed(data: Path) -> None:
    import jieba.posseg

    def spacy_tags(texts: list[str]) -> None:
        for _ in spacy_tagger().pipe(texts, disable=["parser"]):
            pass

    zh = [doc.text for doc in peoples_daily(data)[1][:1000]]
    en = [doc.text for doc in treebank(data / "ud-en-gum/test.conllu")]
    rows = []
    for lang, texts, peer, work in (
        ("zh", zh, "jieba.posseg", lambda texts: [jieba.posseg.lcut(text) for text in texts]),
        ("en", en, "spaCy's tagger", spacy_tags),
    ):
        nlp = spanwise.load(lang)
        own, theirs = rate(lambda texts, nlp=nlp: [*nlp.pipe(texts, only=["pos"])], texts), rate(work, texts)
        rows.append([lang, f"{own:,.0f}", peer, f"{theirs:,.0f}", f"{own / theirs:.1f}"])
    print_table(["Language", "Characters a second", "Peer", "Its speed", "Ratio"], rows)


if __name__ == "__main__":
    arguments = parser(__doc__)
    arguments.add_argument("--speed", action="store_true")
    options = arguments.parse_args()
    (speed if options.speed else accuracy)(options.data)

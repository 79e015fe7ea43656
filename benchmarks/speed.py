"""Speed beside peers: text in, objects out, one thread, in turns, best of several. Use an idle machine."""

import gc
import json
import lzma
import os
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path
from unittest.mock import patch

import spanwise
from benchmarks.common import parser, print_table
from spanwise import kernel
from spanwise.runtime.bundled import bundled_path

# spaCy's models come from conda-forge, so it may live in another environment.
SPACY = """
import json, sys, time, spacy
nlp = spacy.load(sys.argv[1], enable=["ner"])
texts = json.load(sys.stdin)
list(nlp.pipe(texts[:20]))
began = time.perf_counter()
found = [doc.ents for doc in nlp.pipe(texts)]
between = time.perf_counter()
found = [nlp(text).ents for text in texts]
print(between - began, time.perf_counter() - between)
"""
# A small process between, as a child's peak memory starts from its parent's size.
WATCH = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""
RESIDENT = "; import os; print(open(f'/proc/{os.getpid()}/status').read().split('VmRSS:')[1].split()[0])"
CORPORA = {"zh": "msra-ner/test.txt", "en": "conll2003/test.conll"}
ONE_THREAD = os.environ | {"OMP_NUM_THREADS": "1"}


def timed(work, *arguments, **options) -> float:
    gc.collect()
    began = time.perf_counter()
    result = work(*arguments, **options)
    seconds = time.perf_counter() - began
    del result
    return seconds


def best_of(*rivals, rounds: int) -> list[float]:
    """The rivals take turns. Each does the work once, and gives its seconds."""
    return [min(each) for each in zip(*[[rival() for rival in rivals] for _ in range(rounds)], strict=True)]


def row(name: str, peer: str, best: list[float], characters: int | None = None) -> list:
    shown = [f"{characters / each / 1000:,.1f} k chars/s" if characters else f"{each:.2f} s" for each in best]
    return [name, shown[0], f"{peer}: {shown[1]}", f"{best[1] / best[0]:.2f}"]


def race(name: str, peer: str, ours, theirs, *, characters: int | None = None, rounds: int = 7) -> list:
    return row(name, peer, best_of(ours, theirs, rounds=rounds), characters)


def texts_of(options, lang: str) -> list[str]:
    return [doc.text for doc in spanwise.read(options.data / CORPORA[lang])]


def news(options) -> list[bytes]:
    return lzma.decompress((options.data / "raw-zh/news_xwlb.txt.xz").read_bytes()).splitlines(keepends=True)


def lines_of(path: Path) -> list[str]:
    return ["".join(line.split()) for line in path.read_text("utf-8").split("\n") if line.strip()]


def words(options) -> list[list]:
    import rjieba

    lines = lines_of(options.data / "pku/test.txt")
    queries = [line[start : start + 10] for line in lines for start in range(0, len(line) - 9, 40)]
    listed = [
        line.split()[0]
        for line in (options.data / "wordlists-zh/jieba_dict.txt").read_text("utf-8").splitlines()
    ]
    pairs = (listed[number * 7 % len(listed)] + word for number, word in enumerate(listed))
    entries = list(dict.fromkeys([*listed, *pairs]))[:500_000]
    began = time.perf_counter()
    large = spanwise.load("zh", dictionary=entries)
    large.cut_many(lines)
    loading = f"`cut_many` with {len(entries):,} entries, loaded in {time.perf_counter() - began:.1f} s"

    def each(cut, texts):
        return lambda: timed(lambda: [cut(text) for text in texts])

    def batch():
        return timed(spanwise.cut_many, lines, standard="pku")

    size, asked = sum(map(len, lines)), 10 * len(queries)
    by_line, by_query = each(rjieba.cut, lines), each(rjieba.cut, queries)
    against = partial(race, rounds=15, characters=size)
    return [
        against("`cut_many`", "rjieba", batch, by_line),
        against("`cut`, a line at a time", "rjieba", each(spanwise.cut, lines), by_line),
        against("`cut`, ten characters", "rjieba", each(spanwise.cut, queries), by_query, characters=asked),
        against(loading, "without", lambda: timed(large.cut_many, lines), batch),
    ]


def entities(options) -> list[list]:
    def against_spacy(lang, count):
        texts, model = texts_of(options, lang)[:count], f"{lang}_core_web_sm"

        def ours(work):
            # A fresh model each time, so that it has met none of these words.
            return timed(work, spanwise.load(bundled_path(lang, "entities")))

        def turn():
            command = [options.spacy_python, "-c", SPACY, model]
            theirs = subprocess.check_output(command, input=json.dumps(texts), text=True, env=ONE_THREAD)
            in_batches = ours(lambda nlp: [doc.entities for doc in nlp.pipe(texts)])
            singly = ours(lambda nlp: [nlp(text).entities for text in texts])
            return in_batches, singly, *map(float, theirs.split())

        best, size = [min(each) for each in zip(turn(), turn(), turn(), strict=True)], sum(map(len, texts))
        return [
            row(f"Entities, {CORPORA[lang]}", model, best[0::2], size),
            row("The same, one text a call", model, best[1::2], size),
        ]

    return against_spacy("zh", 600) + against_spacy("en", 2000)


def threads(options) -> list[list]:
    def two_over_one(lang):
        texts = texts_of(options, lang) * (1 if lang == "zh" else 4)
        two, one = (
            partial(
                timed, lambda nlp: list(nlp.pipe(texts, only="entities")), spanwise.load(lang, threads=count)
            )
            for count in (2, 1)
        )
        return race(
            f"Entities, {lang}, `threads=2`",
            "`threads=1`",
            two,
            one,
            characters=sum(map(len, texts)),
            rounds=5,
        )

    return [two_over_one("zh"), two_over_one("en")]


def analyze(options) -> list[list]:
    """The whole command, from process start to a file of JSON Lines."""
    text = b"".join(news(options)[:7000])
    if options.before:
        peer, setting = "before", {"PYTHONPATH": str(options.before / "src")}
    else:
        peer, setting = "without the kernel", {kernel.VARIABLE: kernel.REFERENCE}
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "spanwise", "analyze", "-o", Path(folder, "news.jsonl")]
        ours, theirs = (
            partial(timed, subprocess.run, command, input=text, env=ONE_THREAD | each, check=True)
            for each in ({}, setting)
        )
        return [
            race(
                "`spanwise analyze`, Chinese news",
                peer,
                ours,
                theirs,
                characters=len(text.decode()),
                rounds=1,
            )
        ]


def agreement(options) -> list[list]:
    """The entities' F1 on the kernel and on ONNX Runtime."""

    def f1(lang, path):
        with patch.dict(os.environ, {kernel.VARIABLE: path}):
            nlp = spanwise.load(bundled_path(lang, "entities"))
        docs = list(spanwise.read(options.data / CORPORA[lang]))
        gold, found = (
            {
                (number, span.start, span.end, span.label)
                for number, doc in enumerate(each)
                for span in doc.entities
                if span.label != "MISC"
            }
            for each in (docs, nlp.pipe(doc.text for doc in docs))
        )
        return f"{200 * len(gold & found) / (len(gold) + len(found)):.2f}"

    return [
        [f"F1, {corpus}", f1(lang, kernel.chosen_path()), f"ONNX Runtime: {f1(lang, kernel.REFERENCE)}", ""]
        for lang, corpus in CORPORA.items()
    ]


def start(options) -> list[list]:
    def process(code):
        return lambda: timed(subprocess.run, [sys.executable, "-c", code], check=True, capture_output=True)

    ours, theirs = "import spanwise; spanwise.cut('3号去成都')", "import jieba; jieba.lcut('3号去成都')"
    sizes = [
        int(subprocess.check_output([sys.executable, "-c", code + RESIDENT], stderr=subprocess.DEVNULL))
        * 1024
        / 1e6
        for code in (ours, theirs)
    ]
    return [
        race("Process start to first `cut`", "jieba", process(ours), process(theirs), rounds=5),
        ["Memory after it", f"{sizes[0]:.0f} MB", f"jieba: {sizes[1]:.0f} MB", f"{sizes[1] / sizes[0]:.2f}"],
    ]


def memory(options) -> list[list]:
    """The peak resident memory of `spanwise analyze`, on a tenth of a large file and on all of it."""
    lines = news(options)
    command, rows = [sys.executable, "-c", WATCH, Path(sys.executable).with_name("spanwise"), "analyze"], []
    for text in (b"".join(lines[: len(lines) // 10]), b"".join(lines)):
        began = time.perf_counter()
        peak = int(subprocess.check_output(command, input=text)) * 1024 / 1e6
        name = f"`analyze`, all layers, {len(text.decode()) / 1e6:.1f} M characters"
        rows.append([name, f"{peak:.0f} MB at peak, {time.perf_counter() - began:.0f} s", "", ""])
    return rows


PARTS = {part.__name__: part for part in (words, entities, threads, analyze, start, agreement, memory)}
SLOW = ("agreement", "memory")  # run only when named

if __name__ == "__main__":
    arguments = parser(__doc__)
    arguments.add_argument(
        "--only", nargs="+", choices=PARTS, default=[name for name in PARTS if name not in SLOW]
    )
    arguments.add_argument("--before", type=Path, help="an earlier checkout, as the peer of `analyze`")
    arguments.add_argument(
        "--spacy-python", default=sys.executable, help="a Python with spaCy's small models"
    )
    options = arguments.parse_args()
    print(kernel.describe())
    print_table(
        ["Work", "Spanwise", "Peer", "Ratio"], [row for name in options.only for row in PARTS[name](options)]
    )

"""Speed beside peers: text in, objects out, one thread, in turns, best of several. Use an idle machine."""

import gc
import json
import lzma
import os
import subprocess
import sys
import time
from pathlib import Path

import spanwise
from benchmarks.common import parser, print_table
from spanwise.runtime.bundled import bundled_path

# spaCy's models come from conda-forge, so it may live in another environment.
SPACY = """
import json, sys, time, spacy
nlp = spacy.load(sys.argv[1], enable=["ner"])
texts = json.load(sys.stdin)
list(nlp.pipe(texts[:20]))
began = time.perf_counter()
found = [doc.ents for doc in nlp.pipe(texts)]
print(time.perf_counter() - began)
"""
# A small process between, as a child's peak memory starts from its parent's size.
WATCH = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""
BERT = "dslim/bert-base-NER"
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


def race(name: str, peer: str, ours, theirs, *, characters: int | None = None, rounds: int = 7) -> list:
    best = best_of(ours, theirs, rounds=rounds)
    shown = [f"{characters / each / 1000:,.1f} k chars/s" if characters else f"{each:.2f} s" for each in best]
    return [name, shown[0], f"{peer}: {shown[1]}", f"{best[1] / best[0]:.2f}"]


def lines_of(path: Path) -> list[str]:
    return ["".join(line.split()) for line in path.read_text("utf-8").split("\n") if line.strip()]


def words(options) -> list[list]:
    import jieba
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
    return [
        race("`cut_many`", "rjieba", batch, each(rjieba.cut, lines), characters=size, rounds=25),
        race(
            "`cut`, a line at a time",
            "jieba",
            each(spanwise.cut, lines),
            each(jieba.lcut, lines),
            characters=size,
        ),
        race(
            "`cut`, ten characters",
            "jieba",
            each(spanwise.cut, queries),
            each(jieba.lcut, queries),
            characters=asked,
        ),
        race(loading, "without", lambda: timed(large.cut_many, lines), batch, characters=size, rounds=25),
    ]


def entities(options) -> list[list]:
    def against_spacy(lang, corpus):
        texts, model = (
            [doc.text for doc in spanwise.read(options.data / corpus)][:2500],
            f"{lang}_core_web_sm",
        )

        def ours():
            # A fresh model each time, so that it has met none of these words.
            nlp = spanwise.load(bundled_path(lang, "entities"))
            return timed(lambda: [doc.entities for doc in nlp.pipe(texts)])

        def theirs():
            command = [options.spacy_python, "-c", SPACY, model]
            return float(subprocess.check_output(command, input=json.dumps(texts), text=True, env=ONE_THREAD))

        return race(f"Entities, {corpus}", model, ours, theirs, characters=sum(map(len, texts)), rounds=3)

    return [against_spacy("zh", "msra-ner/test.txt"), against_spacy("en", "conll2003/test.conll")]


def bert(options) -> list[list]:
    """One model, exported in int8 and as it came."""
    import torch
    from transformers import pipeline

    from spanwise.pipeline import pipeline_of
    from spanwise.training.huggingface import converted

    torch.set_num_threads(1)
    texts = [doc.text for doc in spanwise.read(options.data / "conll2003/test.conll")][::30]
    nlp = pipeline_of(converted(BERT, "en"))
    peer = pipeline("token-classification", BERT, aggregation_strategy="simple", device="cpu")
    ours, theirs = lambda: timed(lambda: list(nlp.pipe(texts))), lambda: timed(peer, texts)
    return [race(f"{BERT} in int8", "transformers", ours, theirs, characters=sum(map(len, texts)), rounds=2)]


def start(options) -> list[list]:
    def process(code):
        return lambda: timed(subprocess.run, [sys.executable, "-c", code], check=True, capture_output=True)

    ours, theirs = "import spanwise; spanwise.cut('3号去成都')", "import jieba; jieba.lcut('3号去成都')"
    return [race("Process start to first `cut`", "jieba", process(ours), process(theirs))]


def memory(options) -> list[list]:
    """The peak resident memory of `spanwise analyze`, on a tenth of a large file and on all of it."""
    lines = lzma.decompress((options.data / "raw-zh/news_xwlb.txt.xz").read_bytes()).splitlines(keepends=True)
    command, rows = [sys.executable, "-c", WATCH, Path(sys.executable).with_name("spanwise"), "analyze"], []
    for text in (b"".join(lines[: len(lines) // 10]), b"".join(lines)):
        began = time.perf_counter()
        peak = int(subprocess.check_output(command, input=text)) * 1024 / 1e6
        name = f"`analyze`, all layers, {len(text.decode()) / 1e6:.1f} M characters"
        rows.append([name, f"{peak:.0f} MB at peak, {time.perf_counter() - began:.0f} s", "", ""])
    return rows


PARTS = {part.__name__: part for part in (words, entities, bert, start, memory)}

if __name__ == "__main__":
    arguments = parser(__doc__)
    arguments.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS))
    arguments.add_argument(
        "--spacy-python", default=sys.executable, help="a Python with spaCy's small models"
    )
    options = arguments.parse_args()
    print_table(
        ["Work", "Spanwise", "Peer", "Ratio"], [row for name in options.only for row in PARTS[name](options)]
    )

"""Many texts, long texts and killed training runs. Times are CPU time, so the machine need not be idle."""

import json
import multiprocessing
import random
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from itertools import islice
from pathlib import Path

import numpy as np
import psutil
import regex

import spanwise
from benchmarks.common import parser, print_table
from spanwise.runtime.modelfile import ModelFile
from spanwise.text.chunks import MAX_LENGTH

CORPORA = {"Chinese": "msra-ner/test.txt", "English": "conll2003/test.conll"}


def prose(options, language: str) -> str:
    return " ".join(doc.text for doc in spanwise.read(options.data / CORPORA[language]))


def memory(options) -> None:
    """Every text is new, and holds a new token and often a new date, so that any cache keeps filling."""
    chance, sources = random.Random(0), [prose(options, language) for language in CORPORA]

    def text(number: int) -> str:
        source, size = (sources[0], 8) if number % 2 else (sources[1], 20)
        start = chance.randrange(len(source) - size)
        day = f" {chance.randint(1900, 2100)}-{chance.randint(1, 12)}-{chance.randint(1, 28)}"
        return f"{source[start : start + size]} k{number:x}{day * (number % 10 < 2)}"

    docs, sizes = spanwise.load().pipe(map(text, range(options.texts))), []
    for _ in range(10):
        sum(1 for _ in islice(docs, options.texts // 10))
        sizes.append(psutil.Process().memory_info().rss / 1e6)
    print("MB resident after each tenth:", *(f"{size:.0f}" for size in sizes))
    print(f"The most is {max(sizes) / sizes[0] - 1:.1%} above the first, over {options.texts:,} texts.")


def peak() -> float:
    """In MB. Unlike `getrusage`, this does not start from the parent's size."""
    return int(regex.search(r"VmHWM:\s+(\d+)", Path("/proc/self/status").read_text())[1]) * 1024 / 1e6


def cost(source: str, length: int) -> tuple[float, float]:
    """CPU seconds, and the MB above the loaded pipeline, in a fresh process."""
    nlp, text = spanwise.load(), (source * (length // len(source) + 1))[:length]
    nlp(source[:2000])
    Path("/proc/self/clear_refs").write_text("5")  # forget the peak of loading
    began, before = time.process_time(), peak()
    nlp(text)
    return time.process_time() - began, peak() - before


def long(options) -> None:
    rows = []
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), max_tasks_per_child=1) as pool:
        for language in CORPORA:
            source = prose(options, language)
            bare = regex.sub(r"[\p{P}\s]+", "" if language == "Chinese" else " ", source)
            for name, text in ((language, source), (f"{language}, no punctuation", bare)):
                small, large = (
                    pool.submit(cost, text, size).result() for size in (MAX_LENGTH // 10, MAX_LENGTH)
                )
                shown = [f"{seconds:.1f} s, {size:,.0f} MB" for seconds, size in (small, large)]
                rows.append([name, *shown, *(f"{b / a:.1f}" for a, b in zip(small, large, strict=True))])
                print(*rows[-1], file=sys.stderr)
    print_table(["Text", "1 M characters", "10 M", "Time ratio", "Memory ratio"], rows)
    nlp, text = spanwise.load(), "a" * (MAX_LENGTH + 1)
    began = time.process_time()
    try:
        nlp(text)
    except spanwise.SpanwiseError as error:
        print(f"Refused in {1000 * (time.process_time() - began):.2f} ms: {error}")


def kills(options) -> None:
    """Kill `train --resume` with SIGKILL, over and over. Each run that ends must equal an undisturbed one."""
    with tempfile.TemporaryDirectory() as name:
        data, model = Path(name, "train.jsonl"), Path(name, "my.spanwise")
        checkpoint = model.with_name(f"{model.name}.checkpoint")
        docs = spanwise.read(options.data / "conll2003/train.conll")[:400]
        data.write_text("".join(json.dumps(doc.to_dict()) + "\n" for doc in docs))
        command = [sys.executable, "-m", "spanwise", "train", data, "-o", model, "--resume"]
        for setting in ("encoder.size=24", "training.epochs=1", "training.min_steps=200"):
            command += ["--set", setting]

        def train(patience: float | None) -> tuple[bool, float]:
            """Whether it was killed, and how long it ran once it had begun to train."""
            resumes, said = checkpoint.exists(), ""
            with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
                for line in process.stderr:
                    said += line
                    if line.startswith("Training "):
                        break
                began = time.perf_counter()
                try:
                    process.wait(patience)
                except subprocess.TimeoutExpired:
                    process.kill()
            if process.returncode > 0 or resumes != ("Resuming at step" in said):
                raise SystemExit(f"It failed, or did not resume:\n{said}")
            return process.returncode < 0, time.perf_counter() - began

        _, seconds = train(None)
        expected, chance = ModelFile.load(model).weights, random.Random(0)
        counts = dict.fromkeys(
            ("Kills", "Resumed from a checkpoint", "Model loaded", "Runs ended", "Same weights"), 0
        )
        while counts["Kills"] < options.kills or checkpoint.exists():
            counts["Resumed from a checkpoint"] += checkpoint.exists()
            written = model.stat().st_mtime_ns
            killed, _ = train(chance.uniform(0, seconds / 3) if counts["Kills"] < options.kills else None)
            if killed and (checkpoint.exists() or model.stat().st_mtime_ns == written):  # not as it exits
                counts["Kills"] += 1
                counts["Model loaded"] += spanwise.load(model)("Oslo").entities is not None
            else:
                weights = ModelFile.load(model).weights
                counts["Runs ended"] += 1
                counts["Same weights"] += all(
                    np.array_equal(weights[each], expected[each]) for each in expected
                )
        counts["Partial files left"] = len(list(Path(name).glob(".*.partial")))
    print_table(list(counts), [list(counts.values())])


if __name__ == "__main__":
    arguments = parser(__doc__)
    arguments.add_argument("trial", choices=["memory", "long", "kills"])
    arguments.add_argument("--texts", type=int, default=1_000_000)
    arguments.add_argument("--kills", type=int, default=20)
    options = arguments.parse_args()
    {"memory": memory, "long": long, "kills": kills}[options.trial](options)

"""How fast labelled files are read, and what `spanwise check` finds in the public corpora."""

import gc
import tempfile
import time
import warnings
from itertools import cycle, islice
from pathlib import Path

import spanwise
from benchmarks.common import parser, print_table
from spanwise.checks.corpus import Corpus
from spanwise.checks.report import full_report
from spanwise.formats import reading, writing
from spanwise.formats.notes import Notes
from spanwise.formats.source import ReadOptions

COLUMN_FILES = {
    "English words, four columns": "conll2003/train.conll",
    "Chinese characters": "msra-ner/train.txt",
}
OTHER_FORMATS = ("jsonl", "doccano", "label-studio", "spacy", "huggingface", "conllu", "csv")
# The known defects of the corpora: the files to check, and a finding's code or a part of its wording.
DEFECTS = (
    (["weibo-ner/train.conll", "weibo-ner/test.conll"], ["overlap"]),
    (["msra-ner/train.txt", "peopledaily-ner/dev.txt"], ["overlap", "overlap-part"]),
    (["msra-ner/train.txt", "peopledaily-ner/test.txt"], ["overlap", "overlap-part"]),
    (["peopledaily-ner/train.standin.txt", "msra-ner/test.txt"], ["overlap"]),
    (["uner-zh-gsdsimp/test.iob2", "uner-zh-gsd/test.iob2"], ["overlap", "overlap-folded"]),
    (["cmeee/train.txt"], ["an empty span"]),
    (["genia/train.jsonl"], ["word-part", "nested"]),
    (["btc"], ["a blank token", "punctuation"]),
    (["wnut17/train.conll", "wikigold/all.conll"], ["label-sets"]),
    (["pku/train.txt", "pku/test.txt"], ["digit-width"]),
    (["msr/train.last10pct.txt"], ["masked-numbers"]),
    (["tempeval2-zh"], ["time-value"]),
    (["squad/dev.json"], ["as doubtful"]),
    (["cmrc2018/dev.json"], ["not in the context", "moved"]),
)


def seconds(path: Path, repeats: int) -> float:
    """The least CPU time that `spanwise.read` takes, with the format detected and all documents kept."""
    times = []
    for _ in range(repeats):
        gc.collect()
        start = time.process_time()
        docs = spanwise.read(path)
        times.append(time.process_time() - start)
        del docs
    return min(times)


def timed_row(name: str, unit: str, size: int, make, path: Path, repeats: int) -> list:
    taken = []
    for count in (size // 10, size):
        make(count, path)
        taken.append(seconds(path, repeats))
    return [name, f"{size:,} {unit}", f"{taken[1]:.2f}", f"{taken[0]:.2f}", f"{taken[1] / taken[0]:.1f}"]


def speed(data: Path, folder: Path, repeats: int) -> list[list]:
    rows = []
    for name, file in COLUMN_FILES.items():
        lines = (data / file).read_bytes().splitlines(keepends=True)

        def make_columns(count: int, path: Path, lines=lines) -> None:
            path.write_bytes(b"".join(islice(cycle(lines), count)))

        rows.append(timed_row(f"columns: {name}", "lines", 1_000_000, make_columns, folder / "a", repeats))
    records = list(reading.records(data / "genia/dev.jsonl", ReadOptions()))
    for name in OTHER_FORMATS:

        def make(count: int, path: Path, name=name) -> None:
            target = writing.target_for(name, path, scheme=None, notes=Notes())
            writing.write(islice(cycle(records), count), target, path)

        rows.append(timed_row(name, "sentences", 10_000, make, folder / "a", repeats))
    return rows


def defects(data: Path) -> list[list]:
    rows = []
    for files, wanted in DEFECTS:
        corpora = []
        for file in files:
            notes = Notes()
            corpora.append(Corpus(file, list(reading.records(data / file, ReadOptions(), notes)), notes))
        report = full_report(corpora)
        findings = report["between"] if len(files) > 1 else report["files"][0]["findings"]
        for key in wanted:
            hits = [f for f in findings if f["code"] == key or (f["code"] == "reading" and key in f["what"])]
            rows.append([" ".join(files), key, f"{sum(finding['count'] for finding in hits):,}"])
    return rows


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("part", nargs="?", choices=["speed", "defects"], default="speed")
    arguments.add_argument("--repeats", type=int, default=3, help="the best of this many runs is reported")
    options = arguments.parse_args()
    warnings.simplefilter("ignore", spanwise.SpanwiseWarning)
    if options.part == "defects":
        print_table(["Files", "Finding", "Count"], defects(options.data))
        return
    with tempfile.TemporaryDirectory() as folder:
        rows = speed(options.data, Path(folder), options.repeats)
    print_table(["Format", "Size", "CPU s", "A tenth of it, CPU s", "Ratio"], rows)


if __name__ == "__main__":
    main()

"""`fast` distilled from the teachers of `benchmarks.bert`, beside them. Time it on an idle machine."""

from pathlib import Path

import spanwise
from benchmarks import bert
from benchmarks.accuracy import corpus_of, result_of
from benchmarks.bundled import raw
from benchmarks.common import finished, parser, percent, print_table, recorded
from benchmarks.speed import best_of, timed

# The teacher's run, characters of raw text, characters of variants, and the student's epochs.
STUDENTS = {
    "cluener": ("cluener-bert-globalpointer", {"news_titles": 300_000}, 300_000, 8),
    "cmeee": ("cmeee-bert-globalpointer", {}, 300_000, 8),
}


def distilled(name: str, data: Path, runs: Path) -> dict:
    teacher, sizes, variants, epochs = STUDENTS[name]
    gold, dev = corpus_of(bert.RUNS[teacher], data)
    texts, output = raw.chosen(data, "zh", sizes) if sizes else [], runs / f"{name}-student.spanwise"
    nlp = spanwise.distill(
        runs / f"{teacher}.spanwise",
        texts,
        gold=gold,
        dev=dev,
        grow_to=sum(map(len, [*texts, *(doc.text for doc in gold)])) + variants,
        settings={"training.epochs": epochs, "training.checks": 3},
        output=output,
        resume=True,
    )
    finished(output)
    return spanwise.evaluate(nlp, dev)


def times_faster(student: Path, teacher: Path, texts: list[str]) -> float:
    def work(model):
        nlp = spanwise.load(model)
        return lambda: timed(lambda: list(nlp.pipe(texts)))

    ours, theirs = best_of(work(student), work(teacher), rounds=2)
    return theirs / ours


if __name__ == "__main__":
    arguments = parser(__doc__)
    arguments.add_argument("--only", nargs="+", choices=STUDENTS, default=list(STUDENTS))
    options, rows = arguments.parse_args(), []
    for name in options.only:
        teacher = STUDENTS[name][0]
        theirs = result_of(teacher, bert.RUNS[teacher], options.data, options.runs)["dev"]
        ours = recorded(options.runs / f"{name}-student.json", distilled, name, options.data, options.runs)
        files = [options.runs / f"{each}.spanwise" for each in (f"{name}-student", teacher)]
        texts = [doc.text for doc in corpus_of(bert.RUNS[teacher], options.data)[1][:150]]
        sizes = [f"{file.stat().st_size / 1e6:.1f}" for file in files]
        ratio = times_faster(*files, texts)
        rows.append([name, percent(ours["f1"]), percent(theirs["f1"]), f"{ratio:.0f}", *sizes])
    print_table(["Corpus", "Dev F1", "Teacher's", "Times as fast", "MB", "Teacher's"], rows)

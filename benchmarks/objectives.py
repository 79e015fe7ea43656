"""`bert-qa` on SQuAD under each objective: softmax, and the expected F1 with and without softmax first."""

import statistics
from functools import partial
from pathlib import Path
from unittest.mock import patch

import spanwise
from benchmarks import questions
from benchmarks.accuracy import Run, result_of
from benchmarks.bert import epochs
from benchmarks.common import parser, percent, print_table, recorded
from spanwise.nn.heads import globalpointer

CORPUS = partial(questions.squad, count=6000)
# The objective, and the share of the run after which F1 takes over.
RUNS = {
    "softmax": ("softmax", globalpointer.F1_START),
    "f1": ("f1", globalpointer.F1_START),
    "f1-throughout": ("f1", 0.0),
}


def scores(model: Path, data: Path) -> dict[str, list[float]]:
    """Score each question by itself, so that two runs can be compared question by question."""
    nlp = spanwise.load(model)
    each = [spanwise.evaluate(nlp, [doc]) for doc in CORPUS(data)[2]]
    return {name: [one[name] for one in each] for name in ("f1", "exact")}


def measure(name: str, data: Path, folder: Path) -> dict[str, list[float]]:
    objective, start = RUNS[name]
    run = Run(lambda data: CORPUS(data)[:2], "bert-qa", settings=epochs(1) | {"head.objective": objective})
    with patch.object(globalpointer, "F1_START", start):
        result_of(name, run, data, folder)
    return recorded(folder / f"{name}-questions.json", scores, folder / f"{name}.spanwise", data)


if __name__ == "__main__":
    options = parser(__doc__).parse_args()
    results, rows = {name: measure(name, options.data, options.runs / "objectives") for name in RUNS}, []
    for name, result in results.items():
        leads = [ours - theirs for ours, theirs in zip(result["f1"], results["softmax"]["f1"], strict=True)]
        means = map(statistics.mean, (result["f1"], result["exact"], leads))
        rows.append([name, *map(percent, (*means, statistics.stdev(leads) / len(leads) ** 0.5))])
    print_table(["Objective", "F1", "Exact match", "Lead over softmax", "Standard error"], rows)

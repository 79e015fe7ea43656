"""Train each entity recipe on a public corpus, and score the exported model."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

import spanwise
from benchmarks.common import finished, parser, percent, print_table, recorded

GLOVE = "vectors/glove.100d.txt.xz"


@dataclass(frozen=True)
class Run:
    # The files of train, dev, and test if there is one; or a function from the data folder to their Docs.
    corpus: tuple[str, ...] | Callable[[Path], tuple]
    recipe: str = "fast"
    minutes: float | None = None
    vectors: str | None = None
    settings: dict = field(default_factory=dict)


CONLL = ("conll2003/train.conll", "conll2003/dev.conll", "conll2003/test.conll")
RESUME = ("resume/train.bmes", "resume/dev.bmes", "resume/test.bmes")
CLUENER = ("cluener/train.json", "cluener/dev.json")
CMEEE = ("cmeee/train.txt", "cmeee/dev.txt")
RUNS = {
    "resume": Run(RESUME, minutes=5),
    "cluener": Run(CLUENER, minutes=5),
    "cmeee": Run(CMEEE, minutes=10),
    "conll": Run(CONLL, minutes=10),
    "conll-bilstm-crf": Run(CONLL, "bilstm-crf", vectors=GLOVE),
    "resume-flat-crf": Run(RESUME, "flat-crf"),
}


def corpus_of(run: Run, data: Path) -> tuple:
    return run.corpus(data) if callable(run.corpus) else tuple(spanwise.read(data / n) for n in run.corpus)


def measure(run: Run, data: Path, output: Path) -> dict:
    train, dev, *test = corpus_of(run, data)
    settings = run.settings | ({"embeddings.vectors": data / run.vectors} if run.vectors else {})
    began, cpu_began = time.monotonic(), time.process_time()
    nlp = spanwise.train(
        train,
        dev=dev,
        recipe=run.recipe,
        settings=settings,
        max_minutes=run.minutes,
        output=output,
        resume=True,
    )
    minutes, cpu_minutes = (time.monotonic() - began) / 60, (time.process_time() - cpu_began) / 60
    manifest = finished(output)
    dev_scores = manifest["scores"]["dev"]
    if manifest["data"]["dev"]["documents"] < len(dev) and not test:  # training scored only a part of it
        dev_scores = spanwise.evaluate(nlp, dev)
    return {
        "dev": dev_scores,
        "test": spanwise.evaluate(nlp, test[0]) if test else None,
        "minutes": round(minutes, 1),
        "cpu_minutes": round(cpu_minutes, 1),
        "epochs": manifest["run"]["epochs"],
        "precision": manifest["precision"],
    }


def result_of(name: str, run: Run, data: Path, folder: Path) -> dict:
    return recorded(folder / f"{name}.json", measure, run, data, folder / f"{name}.spanwise")


def report(runs: dict[str, Run], data: Path, folder: Path) -> None:
    rows = []
    for name, run in runs.items():
        result = result_of(name, run, data, folder)
        scores = [percent(result[part]["f1"]) if result[part] else "" for part in ("dev", "test")]
        rows.append(
            [name, *scores, *(result[key] for key in ("epochs", "minutes", "cpu_minutes", "precision"))]
        )
    print_table(["Run", "Dev F1", "Test F1", "Epochs", "Minutes", "CPU minutes", "Export"], rows)


def main(description: str | None, runs: dict[str, Run]) -> None:
    arguments = parser(description)
    arguments.add_argument("--only", nargs="+", choices=runs, default=list(runs))
    options = arguments.parse_args()
    report({name: runs[name] for name in options.only}, options.data, options.runs)


if __name__ == "__main__":
    main(__doc__, RUNS)

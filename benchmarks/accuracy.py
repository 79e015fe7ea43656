"""Train each entity recipe on a public corpus, and score the exported model."""

import time
from dataclasses import dataclass, field
from pathlib import Path

import spanwise
from benchmarks.common import finished, parser, percent, print_table, recorded

GLOVE = "vectors/glove.100d.txt.xz"


@dataclass(frozen=True)
class Run:
    files: tuple[str, ...]  # train, dev, and test if there is one
    recipe: str = "fast"
    minutes: float | None = None
    vectors: str | None = None
    settings: dict = field(default_factory=dict)


CONLL = ("conll2003/train.conll", "conll2003/dev.conll", "conll2003/test.conll")
RESUME = ("resume/train.bmes", "resume/dev.bmes", "resume/test.bmes")
CLUENER = ("cluener/train.json", "cluener/dev.json")
FOUR_LAYERS = {"embeddings.transformer.layers": 4, "training.transformer_rate": 1e-4}
RUNS = {
    "resume": Run(RESUME, minutes=5),
    "cluener": Run(CLUENER, minutes=5),
    "cmeee": Run(("cmeee/train.txt", "cmeee/dev.txt"), minutes=10),
    "conll": Run(CONLL, minutes=10),
    "conll-bilstm-crf": Run(CONLL, "bilstm-crf", vectors=GLOVE),
    "resume-flat-crf": Run(RESUME, "flat-crf", minutes=10),
    "resume-bert-flat-crf": Run(RESUME, "bert-flat-crf", minutes=10, settings=FOUR_LAYERS),
    "cluener-bert-globalpointer": Run(CLUENER, "bert-globalpointer", minutes=10, settings=FOUR_LAYERS),
}


def measure(run: Run, data: Path, output: Path) -> dict:
    train, dev, *test = (spanwise.read(data / name) for name in run.files)
    settings = run.settings | ({"embeddings.vectors": data / run.vectors} if run.vectors else {})
    began = time.monotonic()
    spanwise.train(
        train,
        dev=dev,
        recipe=run.recipe,
        settings=settings,
        max_minutes=run.minutes,
        output=output,
        resume=True,
    )
    minutes, manifest = (time.monotonic() - began) / 60, finished(output)
    return {
        "dev": spanwise.evaluate(output, dev)["f1"],
        "test": spanwise.evaluate(output, test[0])["f1"] if test else None,
        "minutes": round(minutes, 1),
        "epochs": manifest["run"]["epochs"],
        "precision": manifest["precision"],
    }


def report(runs: dict[str, Run], data: Path, folder: Path) -> None:
    rows = []
    for name, run in runs.items():
        result = recorded(folder / f"{name}.json", measure, run, data, folder / f"{name}.spanwise")
        test = percent(result["test"]) if result["test"] else ""
        rows.append(
            [name, percent(result["dev"]), test, result["minutes"], result["epochs"], result["precision"]]
        )
    print_table(["Run", "Dev F1", "Test F1", "Minutes", "Epochs", "Export"], rows)


if __name__ == "__main__":
    arguments = parser(__doc__)
    arguments.add_argument("--only", nargs="+", choices=RUNS, default=list(RUNS))
    options = arguments.parse_args()
    report({name: RUNS[name] for name in options.only}, options.data, options.runs)

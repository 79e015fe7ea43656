"""GlobalPointer's claims, on CLUENER: rotary positions, product against sum, and against a CRF."""

import spanwise
from benchmarks.accuracy import CLUENER, Run, result_of
from benchmarks.common import parser, percent, print_table
from benchmarks.speed import best_of, timed

# No sentence is wider than this, so no span is ruled out by its width.
ANY_WIDTH = {"text.window": 64, "head.max_width": 64}
HEADS = {
    "product": ("bert-globalpointer", ANY_WIDTH),
    "no-rope": ("bert-globalpointer", ANY_WIDTH | {"head.rope": False}),
    "additive": ("bert-globalpointer", ANY_WIDTH | {"head.additive": True}),
    "crf": ("bert-crf", {}),
}


def prediction_seconds(folder, texts: list[str]) -> dict[str, float]:
    """Use an idle machine."""
    models = [spanwise.load(folder / f"{name}.spanwise") for name in HEADS]
    rivals = [lambda nlp=nlp: timed(list, nlp.pipe(texts)) for nlp in models]
    return dict(zip(HEADS, best_of(*rivals, rounds=5), strict=True))


if __name__ == "__main__":
    arguments = parser(__doc__)
    arguments.add_argument("--layers", type=int, default=2)
    arguments.add_argument("--epochs", type=int, default=1)
    options = arguments.parse_args()
    folder = options.runs / f"globalpointer-{options.layers}-{options.epochs}"
    shared = {
        "embeddings.transformer.layers": options.layers,
        "training.epochs": options.epochs,
        "training.checks": 1,
    }
    results = {
        name: result_of(name, Run(CLUENER, recipe, settings=shared | settings), options.data, folder)
        for name, (recipe, settings) in HEADS.items()
    }
    texts = [doc.text for doc in spanwise.read(options.data / CLUENER[1])[:300]]
    seconds = prediction_seconds(folder, texts)
    rows = [
        [
            name,
            percent(result["dev"]["f1"]),
            result["cpu_minutes"],
            f"{seconds['crf'] / seconds[name]:.2f}",
            result["precision"],
        ]
        for name, result in results.items()
    ]
    print_table(["Head", "Dev F1", "CPU minutes to train", "Prediction speed over the CRF's", "Export"], rows)

"""GlobalPointer's claims, on CLUENER: rotary positions, product against sum, and against a CRF."""

import time

import spanwise
from benchmarks.accuracy import CLUENER, Run, corpus_of, result_of
from benchmarks.common import parser, percent, print_table, recorded

# No sentence is wider than this, so no span is ruled out by its width.
ANY_WIDTH = {"text.window": 64, "head.max_width": 64}
HEADS = {
    "product": ("bert-globalpointer", ANY_WIDTH),
    "no-rope": ("bert-globalpointer", ANY_WIDTH | {"head.rope": False}),
    "additive": ("bert-globalpointer", ANY_WIDTH | {"head.additive": True}),
    "crf": ("bert-crf", {}),
}


def prediction(model, docs) -> dict:
    nlp, texts = spanwise.load(model), [doc.text for doc in docs[:300]]
    began = time.process_time()
    list(nlp.pipe(texts))
    return {"speed": sum(map(len, texts)) / (time.process_time() - began)}


if __name__ == "__main__":
    arguments = parser(__doc__)
    arguments.add_argument("--layers", type=int, default=2)
    arguments.add_argument("--epochs", type=int, default=1)
    options = arguments.parse_args()
    folder, rows = options.runs / f"globalpointer-{options.layers}-{options.epochs}", []
    shared = {
        "embeddings.transformer.layers": options.layers,
        "training.epochs": options.epochs,
        "training.checks": 1,
    }
    for name, (recipe, settings) in HEADS.items():
        run = Run(CLUENER, recipe, settings=shared | settings)
        result = result_of(name, run, options.data, folder)
        dev = corpus_of(run, options.data)[1]
        speed = recorded(folder / f"{name}-speed.json", prediction, folder / f"{name}.spanwise", dev)["speed"]
        rows.append(
            [name, percent(result["dev"]["f1"]), result["cpu_minutes"], f"{speed:,.0f}", result["precision"]]
        )
    print_table(["Head", "Dev F1", "CPU minutes to train", "Characters a CPU second", "Export"], rows)

"""What each part of a bundled entity model is worth, on a share of its text. Time it on an idle machine."""

import spanwise
from benchmarks.bundled import entities
from benchmarks.common import finished, is_trained, parser, percent, print_table
from benchmarks.speed import timed

STEP, LENGTH = 10, {"training.epochs": 4, "training.checks": 1}
TRIALS = {
    "zh": {
        "as-bundled": {},
        "random-start": {"embeddings.vectors": None, "embeddings.units.size": 56},
        "no-word-lists": {"embeddings.lexicon.size": 0},
        "narrower": {"encoder.size": 64},
        "two-layers": {"encoder.layers": 2},
        "convolutional": {"encoder.type": "idcnn"},
    },
    "en": {
        "as-bundled": {},
        "no-affixes": {"embeddings.affixes.size": 0},
        "one-case": {"training.recase": 0},
    },
}

if __name__ == "__main__":
    arguments = parser(__doc__)
    arguments.add_argument("--only", nargs="+", choices=TRIALS, default=list(TRIALS))
    options, rows = arguments.parse_args(), []
    for lang in options.only:
        plan = (entities.chinese if lang == "zh" else entities.english)(options.data, options.runs)
        texts = [doc.text for doc in plan.dev]
        for name, settings in TRIALS[lang].items():
            output = options.runs / f"{lang}-trial-{name}.spanwise"
            if not is_trained(output):
                plan.student(output, LENGTH | settings, step=STEP)
            seconds = min(timed(list, spanwise.load(output).pipe(texts)) for _ in range(3))
            speed = f"{sum(map(len, texts)) / seconds / 1000:.0f}"
            rows.append([lang, name, percent(finished(output)["scores"]["dev"]["f1"]), speed])
    print_table(["Model", "Trial", "Dev F1", "Thousand characters a second"], rows)

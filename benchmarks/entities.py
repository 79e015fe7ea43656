"""The bundled entity models on test sets: people, organisations and places."""

import spanwise
from benchmarks.bundled import three_labels
from benchmarks.common import parser, percent, print_table

SETS = {
    "zh": ("msra-ner/test.txt", "uner-zh-gsdsimp/test.iob2", "uner-zh-gsd/test.iob2", "weibo-ner/test.conll"),
    "en": ("uner-ewt/test.iob2", "conll2003/test.conll", "wnut17/test.conll"),
}

if __name__ == "__main__":
    data, rows = parser(__doc__).parse_args().data, []
    for lang, files in SETS.items():
        for file in files:
            scores = spanwise.evaluate(lang, three_labels(data / file), only=["entities"])
            rows.append([lang, file, *(percent(scores[key]) for key in ("precision", "recall", "f1"))])
    print_table(["Model", "Test set", "Precision", "Recall", "F1"], rows)

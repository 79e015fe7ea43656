"""What rotary positions are worth to GlobalPointer on People's Daily, by the length of the sentence."""

from pathlib import Path

import spanwise
from benchmarks.accuracy import Run, result_of
from benchmarks.bert import PEOPLES_DAILY, epochs
from benchmarks.common import parser, percent, print_table, recorded
from spanwise.evaluation.scoring import score_spans
from spanwise.runtime.decoding import without_overlaps

# As in the paper: a span may be of any width, and spans that overlap are all kept.
AS_PUBLISHED = {"text.window": 256, "head.max_width": 256, "head.nested": True}
LENGTHS = {"Up to 50 characters": range(51), "51 to 100": range(51, 101), "Over 100": range(101, 10_000)}


def flattened(doc: spanwise.Doc) -> list:
    """What `head.nested=false` keeps: where spans overlap, the one with the best score."""
    return without_overlaps(sorted(doc.entities, key=lambda span: -span.score), len(doc.text))


def scores(model: Path, test: list[spanwise.Doc]) -> dict[str, float]:
    docs = list(zip(test, spanwise.load(model).pipe(doc.text for doc in test), strict=True))
    pairs = {"All": [(gold.entities, found.entities) for gold, found in docs]}
    for name, lengths in LENGTHS.items():
        pairs[name] = [(gold.entities, found.entities) for gold, found in docs if len(gold.text) in lengths]
    pairs["Overlaps resolved"] = [(gold.entities, flattened(found)) for gold, found in docs]
    return {name: score_spans(each)["f1"] for name, each in pairs.items()}


if __name__ == "__main__":
    arguments = parser(__doc__)
    arguments.add_argument("--layers", type=int, default=2)
    options = arguments.parse_args()
    folder = options.runs / f"rotary-{options.layers}"
    shared = AS_PUBLISHED | epochs(1) | {"embeddings.transformer.layers": options.layers}
    test, columns = spanwise.read(options.data / PEOPLES_DAILY[2]), []
    for name, rope in (("rope", True), ("no-rope", False)):
        run = Run(PEOPLES_DAILY, "bert-globalpointer", settings=shared | {"head.rope": rope})
        result_of(name, run, options.data, folder)
        columns.append(recorded(folder / f"{name}-lengths.json", scores, folder / f"{name}.spanwise", test))
    counts = {name: sum(len(doc.text) in lengths for doc in test) for name, lengths in LENGTHS.items()}
    rows = [
        [name, counts.get(name, len(test)), *map(percent, (turned, plain, turned - plain))]
        for name, turned, plain in zip(columns[0], *(each.values() for each in columns), strict=True)
    ]
    print_table(["Sentences", "Count", "F1 with rotary positions", "Without", "Difference"], rows)

"""Train the classifier of doubtful times on `data/times`, and score it on the held-out part.

With --install, the weights go into the package. They never see the held-out part.
"""

import argparse
import json
import re
import zlib
from collections import Counter
from typing import NamedTuple

from benchmarks.common import ROOT, percent, print_table
from spanwise.grammar.folding import fold_text
from spanwise.times.doubts import LENGTH, NOTHING, POINT, Doubt
from spanwise.times.phrases import grammar_of, is_length

LABELS = {"nothing": NOTHING, "point": POINT, "length": LENGTH}
INVERSE_PENALTY = 3.0  # by cross-validation on the training part
SMALLEST_WEIGHT = 0.03


class Example(NamedTuple):
    text: str
    start: int
    end: int
    label: int

    @property
    def is_held_out(self) -> bool:
        return zlib.crc32(self.text.encode()) % 5 == 0


def examples(lang: str) -> list[Example]:
    found = []
    for path in sorted((ROOT / "data/times" / lang).glob("*.txt")):
        for line in path.read_text("utf-8").splitlines():
            before, marked, after = re.split("[{}]", line)
            found.append(
                Example(before + marked + after, len(before), len(before + marked), LABELS[path.stem])
            )
    return found


def questions(lang: str, example: Example) -> list[set[str]]:
    """Give the features of each doubt about the marked part. There are none if the rules settle it."""
    grammar, asked = grammar_of(lang), []

    def judge(text: str, folded: str, doubt: Doubt) -> int:
        if not (doubt.start < example.end and example.start < doubt.end):
            return NOTHING
        if (features := grammar.classifier.features(text, folded, doubt)) not in asked:
            asked.append(features)
        return example.label

    grammar.find(example.text, fold_text(example.text), judge)
    return asked


def trained(lang: str, training: list[Example]) -> dict[str, list[float]]:
    from sklearn.feature_extraction import DictVectorizer
    from sklearn.linear_model import LogisticRegression

    rows = [(features, each.label) for each in training for features in questions(lang, each)]
    columns = DictVectorizer()
    matrix = columns.fit_transform(dict.fromkeys(features, 1) for features, _ in rows)
    model = LogisticRegression(C=INVERSE_PENALTY, fit_intercept=False, max_iter=1_000)
    weights = model.fit(matrix, [label for _, label in rows]).coef_
    # English has no doubtful lengths, and a model of two classes gives the log odds directly.
    odds = weights[1:] - weights[0] if len(weights) > 1 else [weights[0], 0 * weights[0]]
    return {
        name: [round(float(point), 2), round(float(length), 2)]
        for name, point, length in zip(columns.feature_names_, *odds, strict=True)
        if max(abs(point), abs(length)) >= SMALLEST_WEIGHT
    }


def verdict(lang: str, example: Example) -> int:
    """Tell what the whole search makes of the marked part: rules, vetoes and classifier together."""
    for phrase in grammar_of(lang).find(example.text, fold_text(example.text)):
        if phrase.start < example.end and example.start < phrase.end:
            return LENGTH if is_length(phrase) else POINT
    return NOTHING


def score(lang: str, held_out: list[Example]) -> list:
    pairs = Counter((each.label, verdict(lang, each)) for each in held_out)
    right = sum(pairs[label, label] for label in LABELS.values())
    found, marked = (sum(count for pair, count in pairs.items() if pair[side] == POINT) for side in (1, 0))
    figures = right / len(held_out), pairs[POINT, POINT] / found, pairs[POINT, POINT] / marked
    return [lang, len(held_out), *map(percent, figures)]


if __name__ == "__main__":
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("--install", action="store_true")
    installs, table = arguments.parse_args().install, []
    for name in ("zh", "en"):
        grammar, every = grammar_of(name), examples(name)
        grammar.classifier.weights = trained(name, [each for each in every if not each.is_held_out])
        table.append(score(name, [each for each in every if each.is_held_out]))
        if installs:
            packed = json.dumps(grammar.classifier.weights, ensure_ascii=False, separators=(",", ":"))
            grammar.language.doubts.weights.write_text(packed + "\n", "utf-8")
    print_table(["Language", "Held out", "Right", "Precision of points", "Recall of points"], table)

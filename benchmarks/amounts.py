"""Amounts: values on the Recognizers-Text suites, false amounts in news, and speed beside JioNLP."""

import csv
import json
import logging
import lzma
import math
import random
import time
from collections import Counter
from decimal import Decimal
from pathlib import Path

import spanwise
from benchmarks.common import ROOT, parser, percent, print_table
from spanwise.amounts.find import finder

SAMPLE = ROOT / "data" / "amounts" / "news-sample.tsv"
VERDICTS = ("false", "doubtful", "misread")
LABELS = {
    "number": None,  # It asks for the number, whatever that measures.
    "ordinal": "ORDINAL",
    "percent": "PERCENT",
    "currency": "MONEY",
    "dimension": "QUANTITY",
    "temperature": "QUANTITY",
}
# The suites count these as they are written, and Spanwise in their currency's main unit.
COINS = {"Cent": 100, "Pence": 100, "Penny": 100, "Fen": 100, "Jiao": 10, "Satoshi": 10**8}


def expected_value(result: dict) -> float | None:
    """Give a result's number. A unit alone has none, nor has a relative ordinal such as "the next"."""
    resolution = result.get("Resolution") or {}
    try:
        return float(resolution["value"].rstrip("%")) / COINS.get(resolution.get("unit"), 1)
    except (AttributeError, KeyError, ValueError):
        return None


def is_right(amount: spanwise.Amount, result: dict, suite: str, text: str) -> bool:
    start = result.get("Start", text.lower().find(result["Text"]))
    code = result["Resolution"].get("isoCurrency")
    return (
        amount.start < start + len(result["Text"])
        and start < amount.end
        and LABELS[suite] in (None, amount.label)
        and code in (None, amount.unit)
        and math.isclose(amount.value, expected_value(result), rel_tol=1e-9)
    )


def suites(data: Path, errors: bool) -> None:
    """Score the results that have a value, and count the cases with no result that give no amount."""
    nlp, rows = spanwise.load(), []
    for lang in ("zh", "en"):
        counts, rights, empty = Counter(), Counter(), Counter()
        for suite, label in LABELS.items():
            cases = json.loads((data / f"recognizers-amounts/{lang}-{suite}.json").read_text("utf-8-sig"))
            for case in cases:
                text = case["Input"]
                found = nlp(text, only=["amounts"], lang=lang, ranges=False).amounts
                wrong = []
                if not case["Results"]:
                    wrong = [each.text for each in found if each.label == (label or "NUMBER")]
                    empty[not wrong] += 1
                for result in case["Results"]:
                    if expected_value(result) is not None:
                        right = any(is_right(each, result, suite, text) for each in found)
                        counts[suite] += 1
                        rights[suite] += right
                        wrong += [] if right else [f"{result['Text']} = {result['Resolution']['value']}"]
                if errors and wrong:
                    print(
                        suite, text[:100], wrong, [(each.text, str(each.value), each.unit) for each in found]
                    )
        cells = [f"{rights[suite]}/{counts[suite]}" for suite in LABELS]
        total = percent(rights.total() / counts.total())
        rows.append([lang, total, *cells, f"{empty[True]}/{empty.total()}"])
    print_table(["Cases", "Values right", *LABELS, "Rightly empty"], rows)


def news(data: Path, lang: str) -> list[str]:
    name = "raw-zh/news_xwlb.txt.xz" if lang == "zh" else "raw-en/reuters.jsonl.xz"
    with lzma.open(data / name, "rt", encoding="utf-8", newline="\n") as file:
        return [line.rstrip("\n") if lang == "zh" else json.loads(line)["text"] for line in file]


def draw(data: Path, seed: int, size: int) -> None:
    """Print amounts to label, drawn evenly from those in a random million characters of each corpus."""
    nlp, generator = spanwise.load(), random.Random(seed)
    for lang in ("zh", "en"):
        texts, found, length = news(data, lang), [], 0
        for line in generator.sample(range(len(texts)), len(texts)):
            found += [(line, each) for each in nlp(texts[line], only=["amounts"]).amounts]
            if (length := length + len(texts[line])) > 1_000_000:
                break
        for line, each in sorted(generator.sample(found, size), key=lambda pair: (pair[0], pair[1].start)):
            width = 10 if lang == "zh" else 30
            before, after = texts[line][: each.start][-width:], texts[line][each.end :][:width]
            print(
                lang, line + 1, each.start, each.end, reading(each), f"{before}[{each.text}]{after}", sep="\t"
            )


def reading(amount: spanwise.Amount) -> str:
    parts = (amount.label, amount.value, amount.high, amount.unit)
    return " ".join(f"{part:f}" if isinstance(part, Decimal) else part for part in parts if part is not None)


def false_amounts(data: Path) -> None:
    """Count the sample's verdicts. One holds only while the same span is found with the same reading."""
    with SAMPLE.open(encoding="utf-8", newline="") as file:
        sample = list(csv.DictReader(file, delimiter="\t"))
    nlp, rows = spanwise.load(), []
    for lang in ("zh", "en"):
        texts, verdicts = news(data, lang), Counter()
        for row in (row for row in sample if row["lang"] == lang):
            found = nlp(texts[int(row["line"]) - 1], only=["amounts"]).amounts
            labelled = int(row["start"]), int(row["end"]), row["reading"]
            is_same = labelled in [(each.start, each.end, reading(each)) for each in found]
            verdicts[row["verdict"] if is_same else "changed"] += 1
        judged = verdicts.total() - verdicts["changed"]
        shares = [f"{verdicts[name]} ({percent(verdicts[name] / judged)}%)" for name in VERDICTS]
        rows.append([lang, judged, *shares, verdicts["changed"]])
    print_table(["News", "Amounts", *VERDICTS, "Changed since labelling"], rows)


def speed(data: Path, characters: int) -> None:
    """Time lines from all over the corpus, each seen once, from empty caches. Both systems give values."""
    import jionlp

    logging.disable()
    every_line = news(data, "zh")
    lines = [line for line in every_line[:: max(1, sum(map(len, every_line)) // characters)] if line]
    nlp = spanwise.load("zh")
    systems = {
        "Spanwise, all amounts": lambda some: [doc.amounts for doc in nlp.pipe(some, only=["amounts"])],
        "JioNLP, money only": lambda some: [jionlp.ner.extract_money(line) for line in some],
    }
    seconds, found = Counter(), Counter()
    for run in systems.values():
        run(every_line[1:2_000:2])  # Both compile their patterns at first use.
    finder().forget()
    # The two take turns, so that a change in the machine's load falls on both.
    for start in range(0, len(lines), 500):
        for name, run in systems.items():
            began = time.process_time()
            found[name] += sum(map(len, run(lines[start : start + 500])))
            seconds[name] += time.process_time() - began
    size, slowest = sum(map(len, lines)), seconds["JioNLP, money only"]
    rows = [
        [name, f"{size / seconds[name]:,.0f}", f"{slowest / seconds[name]:.1f}", found[name]]
        for name in systems
    ]
    print(f"{size:,} characters in {len(lines):,} lines")
    print_table(["System", "Characters/s", "Ratio", "Found"], rows)


if __name__ == "__main__":
    arguments = parser(__doc__)
    arguments.add_argument(
        "part", choices=["suites", "false", "speed", "all", "draw"], nargs="?", default="all"
    )
    arguments.add_argument("--errors", action="store_true", help="list the errors on the suites")
    arguments.add_argument("--characters", type=int, default=5_000_000, help="how much text to time")
    arguments.add_argument("--seed", type=int, default=777, help="of the sample that `draw` prints")
    chosen = arguments.parse_args()
    if chosen.part in ("suites", "all"):
        suites(chosen.data, chosen.errors)
    if chosen.part in ("false", "all"):
        false_amounts(chosen.data)
    if chosen.part in ("speed", "all"):
        speed(chosen.data, chosen.characters)
    if chosen.part == "draw":
        draw(chosen.data, chosen.seed, 300)

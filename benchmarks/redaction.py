"""What `redact` hides and what it keeps, and its speed, beside Presidio with spaCy's small model.

Presidio's scores are recorded under --runs. Its speed is measured in every run, on a sample.
"""

import json
import re
import time
from collections import Counter
from functools import cache
from pathlib import Path
from typing import NamedTuple

import spanwise
from benchmarks.common import parser, print_table, recorded

GROUPS = {
    "PERSON": "names",
    **dict.fromkeys(["STREET_ADDRESS", "ZIP_CODE"], "addresses"),
    **dict.fromkeys(["CREDIT_CARD", "EMAIL_ADDRESS", "PHONE_NUMBER", "DOMAIN_NAME"], "identifiers"),
    **dict.fromkeys(["IBAN_CODE", "US_SSN", "IP_ADDRESS", "US_DRIVER_LICENSE"], "identifiers"),
}
# Presidio has no type for an address, so its places count. It would otherwise hide these too.
NOT_ASKED_FOR = {"DATE_TIME", "NRP", "ORGANIZATION", "AGE"}
TITLE = re.compile(r"(?:Mr|Mrs|Ms|Miss|Dr)\.? ")


class Case(NamedTuple):
    text: str
    secret: list[tuple[int, int, str]]  # to be hidden, each with its group
    marked: list[tuple[int, int]]  # these, and the spans that may be either hidden or kept


def presidio_cases(data: Path) -> list[Case]:
    cases = []
    for row in json.loads((data / "presidio/dev.json").read_text("utf-8")):
        spans = [(s["start_position"], s["end_position"], GROUPS.get(s["entity_type"])) for s in row["spans"]]
        cases.append(Case(row["full_text"], [s for s in spans if s[2]], [s[:2] for s in spans]))
    return cases


def tab_cases(data: Path, part: str) -> list[Case]:
    cases = []
    for line in (data / f"tab/{part}.jsonl").read_bytes().splitlines():
        row = json.loads(line)
        secret, marked = [], []
        for span in row["entities"]:
            start, end = span["start_offset"], span["end_offset"]
            if span["identifier_type"] == "DIRECT":
                title = TITLE.match(row["text"], start, end)  # Presidio is not blamed for leaving "Mr".
                group = {"PERSON": "names", "CODE": "identifiers"}.get(span["entity_type"], "others")
                secret.append((title.end() if title else start, end, group))
            if span["identifier_type"] != "NO_MASK":
                marked.append((start, end))
        cases.append(Case(row["text"], secret, marked))
    return cases


def chinese_cases(data: Path) -> list[Case]:
    """Take the delivery addresses that have a number, from their first part to their last number."""
    cases = []
    for block in (data / "address-zh/dev.txt").read_text("utf-8").strip().split("\n\n"):
        text, start, end = "", None, None
        for token, tag in (line.rsplit(" ", 1) for line in block.split("\n")):
            start = len(text) if start is None and tag[2:] != "redundant" else start
            text += token
            end = len(text) if tag.endswith("no") else end
        if end:
            cases.append(Case(text, [(start, end, "addresses")], [(0, len(text))]))
    return cases


def ours(text: str) -> list[tuple[int, int]]:
    return [(span.start, span.end) for span in spanwise.redact(text).spans]


@cache
def presidio_engine():
    import tldextract
    from presidio_analyzer import AnalyzerEngine
    from presidio_analyzer.nlp_engine import SpacyNlpEngine

    # Its check of e-mail addresses would fetch a list of suffixes. The bundled copy serves.
    tldextract.extract = tldextract.TLDExtract(suffix_list_urls=(), cache_dir=None)
    __import__("en_core_web_sm")  # Presidio would try to download a model that is missing.
    return AnalyzerEngine(nlp_engine=SpacyNlpEngine([{"lang_code": "en", "model_name": "en_core_web_sm"}]))


def presidio(text: str) -> list[tuple[int, int]]:
    found = presidio_engine().analyze(text, "en")
    return [(each.start, each.end) for each in found if each.entity_type not in NOT_ASKED_FOR]


def score(hide, cases: list[Case]) -> dict[str, float]:
    """Give the share of spans with every letter and digit hidden, and of unmarked ones that are kept."""
    right, total = Counter(), Counter()
    for text, secret, marked in cases:
        letters = {at for at, character in enumerate(text) if character.isalnum()}
        shown = letters - {at for start, end in hide(text) for at in range(start, end)}
        for start, end, group in secret:
            for key in (group, "hidden"):
                total[key] += 1
                right[key] += shown.isdisjoint(range(start, end))
        other = letters - {at for start, end in marked for at in range(start, end)}
        total["kept"] += len(other)
        right["kept"] += len(other & shown)
    return {key: right[key] / count for key, count in total.items() if count} | {"spans": total["hidden"]}


def speed(hide, texts: list[str], repeats: int) -> float:
    """Give characters a second of processor time, a text a call, in the best of several passes."""
    times = []
    for _ in range(repeats):
        began = time.process_time()
        for text in texts:
            hide(text)
        times.append(time.process_time() - began)
    return sum(map(len, texts)) / min(times)


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument(
        "--tab", default="test", choices=["train", "dev", "test"], help="the part to score"
    )
    options = arguments.parse_args()
    sentences, cases = presidio_cases(options.data), tab_cases(options.data, options.tab)
    columns, rows = ["missed", "hidden", "names", "addresses", "identifiers", "kept"], []
    for name, each in (("presidio", sentences), (f"tab-{options.tab}", cases)):
        theirs = recorded(options.runs / f"redaction-presidio-on-{name}.json", score, presidio, each)
        rows += [(name, "Spanwise", score(ours, each)), (name, "Presidio", theirs)]
    rows.append(("address-zh", "Spanwise", score(ours, chinese_cases(options.data))))
    for _, _, scores in rows:
        scores["missed"] = 1 - scores["hidden"]
    print_table(
        ["Set", "Tool", "Spans", *columns],
        [
            [
                name,
                tool,
                scores["spans"],
                *(f"{100 * scores[key]:.1f}" if key in scores else "" for key in columns),
            ]
            for name, tool, scores in rows
        ],
    )
    rows = []
    for name, sample in (("sentences", sentences[:200]), ("court cases", cases[:6])):
        texts = [case.text for case in sample]
        mine, theirs = speed(ours, texts, 5), speed(presidio, texts, 2)
        rows.append([name, f"{mine:,.0f}", f"{theirs:,.0f}", f"{mine / theirs:.1f}"])
    print()
    print_table(["Characters a second", "Spanwise", "Presidio", "Ratio"], rows)


if __name__ == "__main__":
    main()

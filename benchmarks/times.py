"""Times: TempEval's scores, two other systems' test suites, and speed beside JioNLP."""

import json
import logging
import lzma
import re
import time
import warnings
from collections import Counter
from collections.abc import Iterator
from datetime import datetime, timedelta, timezone
from pathlib import Path

import spanwise
from benchmarks.common import parser, percent, print_table
from spanwise import Doc, Time, find_times
from spanwise.evaluation.times import matches, same_value, score_times
from spanwise.times.phrases import grammar_of

DEVELOPMENT = {
    "TimeBank": "tempeval3/train.timebank",
    "AQUAINT": "tempeval3/train.aquaint",
    "Tweets, train": "tweets-time/train.tml",
    "TempEval-2 Chinese, train": "tempeval2-zh/train.base-segmentation.tab",
}
TEST = {
    "TempEval-3 platinum": "tempeval3/test.platinum",
    "Tweets, test": "tweets-time/test.tml",
    "TempEval-2 Chinese, test": "tempeval2-zh/test.base-segmentation.tab",
}
SECOND = timedelta(seconds=1)
# Parts of a day or a period have no agreed bounds. JioNLP's suite marks them; for the other, words tell.
BLURRED = re.compile(
    r"\b(early|earlier(?! than)|later?(?! than)|mid|middle|beginning of|start of|end of|eo[dmy]|morning"
    r"|afternoon"
    r"|evening|night|tonight|daytime|lunch|dinner)(s"
    r"|time)?\b(?<!as early)(?<!as late)(?<!or later)(?<!and later)"
)
CLOCK = re.compile(r"[0-9] ?[ap]m|[0-9]:[0-9]|\b(at|from|between|around|by) [0-9]{1,2}\b|\b[0-9]{1,2} in the")
CLOCK_GRAINS = ("hour", "minute", "second")

# A suite's case: its kind, whether it came out right, and a line about it.
Outcome = tuple[str, bool, str]


def corpora(data: Path, sets: dict[str, str], errors: bool) -> None:
    rows = []
    for name, path in sets.items():
        with warnings.catch_warnings(action="ignore", category=spanwise.SpanwiseWarning):
            gold = list(spanwise.read(data / path))
        found = [
            Doc(doc.text, times=find_times(doc.text, reference=doc.reference, ranges=False)) for doc in gold
        ]
        if errors:
            for pair in zip(gold, found, strict=True):
                print_errors(name, *pair)
        scores = score_times(gold, found)
        relaxed, value = scores["relaxed"], scores["value"]
        figures = scores["f1"], relaxed["precision"], relaxed["recall"], relaxed["f1"], scores["type"]["f1"]
        rows.append([name, scores["support"], *map(percent, (*figures, value["f1"], value["accuracy"]))])
    print_table(
        [
            "Set",
            "Times",
            "Strict F1",
            "Relaxed P",
            "Relaxed R",
            "Relaxed F1",
            "Type F1",
            "Value F1",
            "Value right",
        ],
        rows,
    )


def print_errors(name: str, gold: Doc, found: Doc) -> None:
    def show(kind: str, span: Time, detail: object) -> None:
        before, after = gold.text[max(0, span.start - 30) : span.start], gold.text[span.end : span.end + 20]
        print(name, kind, " ".join(f"{before}[{span.text}]{after}".split()), detail, sep="\t")

    pairs = dict(matches(gold.times, found.times))
    for span in gold.times:
        if span not in pairs:
            show("missed", span, span.value)
        elif span.value and not same_value(span.value, pairs[span].value):
            show("value", span, f"{span.value}, not {pairs[span].value}, on {gold.reference:%a %Y-%m-%d}")
    for span in set(found.times) - set(pairs.values()):
        show("extra", span, span.value)


def jionlp_reference(row: dict) -> datetime:
    """Where the suite gives only a year or a month as the reference, this takes its middle."""
    given = row["reference"]
    if isinstance(given, str):
        return datetime.fromisoformat(given)
    if isinstance(given, int | float):
        return datetime.fromtimestamp(given, timezone(timedelta(hours=8))).replace(tzinfo=None)
    if given is None:
        given = [int(number) for number in re.findall("[0-9]+", row["reference_note"])] or [2021, 6, 14]
    numbers = list(given.values()) if isinstance(given, dict) else given
    return datetime(*numbers, *{1: (7, 1), 2: (15,)}.get(len(numbers), ()))


def jionlp_suite(data: Path) -> Iterator[Outcome]:
    """Both bounds must be right. The suite ends periods a second early, and open ranges at the reference."""
    for row in map(json.loads, (data / "jionlp-time/parse.jsonl").read_text("utf-8").splitlines()):
        expected = row["expected"]
        if expected["type"] not in ("time_point", "time_span"):
            continue
        reference = jionlp_reference(row)
        prefer = "future" if row["options"].get("ret_future") else "nearest"
        times = find_times(row["input"], reference=reference, prefer=prefer, lang="zh")
        first, last = (None if "inf" in end else datetime.fromisoformat(end) for end in expected["time"])
        right = False
        if times:
            begin, until, is_clock = times[0].begin, times[-1].until, times[-1].grain in CLOCK_GRAINS
            if times[0].label == "RANGE":
                begin = begin or (first and reference)
                until = until or (last and reference)
            if is_clock and times[-1].label == "TIME":
                right = begin == first
            elif until and last:
                right = begin == first and (
                    until - last in (SECOND, 0 * SECOND) or (is_clock and until == last.replace(second=0))
                )
            else:
                right = begin == first and until == last
        kind = "accurate" if expected["definition"] == "accurate" else "blurred"
        yield (
            kind,
            right,
            f"{row['input']} on {reference:%a %F %H:%M}: {expected['time']}, not {described(times)}",
        )


def recognizers_suite(data: Path) -> Iterator[Outcome]:
    """The suite lists each reading of an ambiguous phrase. Ours must be one of them."""
    for row in json.loads((data / "recognizers-text/english.json").read_text("utf-8")):
        reference = datetime.fromisoformat(row.get("Context", {}).get("ReferenceDateTime", "2016-11-07")[:19])
        times = find_times(row["Input"], reference=reference, lang="en")
        if not row["Results"]:
            yield "no time", not times, f"{row['Input']}: nothing, not {described(times)}"
        for result in row["Results"]:
            kind = result["TypeName"].removeprefix("datetimeV2.")
            readings = [
                (each.get("value") or each.get("start"), each.get("end"))
                for each in (result.get("Resolution") or {}).get("values", ())
                if each.get("value") != "not resolved"
            ]
            if readings and kind not in ("duration", "set", "timezone"):
                ours = [each for each in times if each.start <= result["End"] and result["Start"] < each.end]
                right = any(
                    agrees(each, *reading, kind, row, reference) for each in ours for reading in readings
                )
                line = (
                    f"{row['Input']} [{result['Text']}] on {reference:%a %F}: {readings}, not "
                    f"{described(ours)}"
                )
                is_blurred = BLURRED.search(result["Text"]) and not CLOCK.search(result["Text"])
                yield "blurred" if is_blurred else "ranges" if "range" in kind else "points", right, line


def agrees(
    found: Time, start: str | None, end: str | None, kind: str, row: dict, reference: datetime
) -> bool:
    def same(ours: datetime | None, theirs: str | None) -> bool:
        if ours is None or theirs is None:
            return ours is theirs
        if ours == reference and theirs == f"{ours:%F}":
            return True
        return theirs in (
            f"{ours:%F %T}",
            f"{ours - SECOND:%F %T}",
            f"{ours:%T}",
            f"{ours:%F %T}".removesuffix(" 00:00:00"),
        )

    if "range" not in kind:
        return same(found.begin, start) and found.grain in ("day", *CLOCK_GRAINS)
    # Where a range names its last day, month or year, the suite gives the start of that unit as the end.
    ends = find_times(row["Input"], reference=reference, lang="en", ranges=False)
    named = [each.begin for each in ends if found.label == "RANGE" and found.start <= each.start < found.end]
    return same(found.begin, start) and any(same(until, end) for until in (found.until, *named[-1:]))


def described(times: list[Time]) -> str:
    return (
        "; ".join(f"{each.text} = {each.value} ({each.begin} to {each.until})" for each in times) or "nothing"
    )


def suites(data: Path, errors: bool) -> None:
    rows = []
    for name, suite, concrete in (
        ("jionlp-time", jionlp_suite, ["accurate"]),
        ("recognizers-text", recognizers_suite, ["points", "ranges"]),
    ):
        outcomes = list(suite(data))
        if errors:
            print(*(f"{name}\t{kind}\t{line}" for kind, right, line in outcomes if not right), sep="\n")
        counts, rights = (
            Counter(each[0] for each in outcomes),
            Counter(each[0] for each in outcomes if each[1]),
        )
        for kinds in dict.fromkeys([tuple(concrete), *((kind,) for kind in counts)]):
            count = sum(counts[kind] for kind in kinds)
            rows.append(
                [name, " and ".join(kinds), count, percent(sum(rights[kind] for kind in kinds) / count)]
            )
    print_table(["Suite", "Cases", "Count", "Right"], rows)


def speed(data: Path, characters: int) -> None:
    """Lines from all over the corpus, each seen once, with empty caches. Both systems give values."""
    import jionlp

    logging.disable()  # JioNLP logs a traceback for each phrase that it fails to parse.
    with lzma.open(data / "raw-zh/news_xwlb.txt.xz", "rt", encoding="utf-8") as file:
        every_line = file.read().split("\n")
    lines = [line for line in every_line[:: max(1, sum(map(len, every_line)) // characters)] if line]
    reference = datetime(2021, 6, 14)
    systems = {
        "Spanwise": lambda line: find_times(line, reference=reference),
        "JioNLP": lambda line: jionlp.ner.extract_time(line, time_base=reference),
    }
    seconds, found, failed = Counter(), Counter(), Counter()
    for run in systems.values():
        run("今年春节我们三点见 and next Monday at 5")
    grammar_of("zh").forget()
    # The two take turns, so that a change in the machine's load falls on both.
    for start in range(0, len(lines), 100):
        for name, run in systems.items():
            began = time.process_time()
            for line in lines[start : start + 100]:
                try:
                    found[name] += len(run(line))
                except Exception:
                    failed[name] += 1
            seconds[name] += time.process_time() - began
    size = sum(map(len, lines))
    rows = [
        [
            name,
            f"{size / seconds[name]:,.0f}",
            f"{seconds['JioNLP'] / seconds[name]:.1f}",
            found[name],
            failed[name],
        ]
        for name in systems
    ]
    print(f"{size:,} characters in {len(lines):,} lines")
    print_table(["System", "Characters/s", "Ratio", "Times found", "Lines that raised"], rows)


if __name__ == "__main__":
    arguments = parser(__doc__)
    arguments.add_argument(
        "part", choices=["dev", "test", "suites", "speed", "all"], nargs="?", default="all"
    )
    arguments.add_argument("--errors", action="store_true", help="list the errors on dev and on the suites")
    arguments.add_argument("--characters", type=int, default=500_000, help="how much text to time")
    chosen = arguments.parse_args()
    if chosen.part in ("dev", "all"):
        corpora(chosen.data, DEVELOPMENT, chosen.errors)
    if chosen.part in ("test", "all"):
        corpora(chosen.data, TEST, errors=False)
    if chosen.part in ("suites", "all"):
        suites(chosen.data, chosen.errors)
    if chosen.part in ("speed", "all"):
        speed(chosen.data, chosen.characters)

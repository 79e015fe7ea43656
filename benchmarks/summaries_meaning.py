"""How often a summary keeps what governs its sentence's claim, on the marked sentences in data/summaries."""

import re
import warnings
from collections.abc import Iterator
from typing import NamedTuple

import spanwise
from benchmarks.common import ROOT, print_table
from benchmarks.summaries_data import lines_of
from spanwise.summary.sentences import words_of

TIGHT = 0.7  # of a sentence's words, as its limit in the second run


class Case(NamedTuple):
    text: str
    marked: set[int]  # the offsets of the letters that a summary must keep


def cases(lang: str, part: str) -> Iterator[Case]:
    for line in lines_of(ROOT / f"data/summaries/{lang}-{part}.txt"):
        if not line.startswith("#"):
            text, marked = "", set()
            for number, piece in enumerate(re.split(r"[\[\]]", line)):
                marked |= {len(text) + at for at, each in enumerate(piece) if number % 2 and each.isalnum()}
                text += piece
            yield Case(text, marked)


def outcome(case: Case, lang: str, tight: bool, **options) -> tuple[str, spanwise.Summary]:
    """Summarize a sentence. It is "shortened", left "whole", "passed" over, or "changed" in meaning."""
    limit = int(TIGHT * sum(word.size for word in words_of(case.text, lang))) if tight else None
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", spanwise.SpanwiseWarning)
        summary = spanwise.summarize(case.text, max_words=limit, **options)
    if not summary.spans:
        return "passed", summary
    if not case.marked <= {at for span in summary.spans for at in range(span.start, span.end)}:
        return "changed", summary
    return "whole" if summary.text == case.text else "shortened", summary


def report(part: str) -> None:
    rows, names = [], ("shortened", "whole", "passed", "changed")
    for lang in ("en", "zh"):
        for tight in (False, True):
            ours, loose = (
                [outcome(case, lang, tight, faithful=faithful)[0] for case in cases(lang, part)]
                for faithful in (True, False)
            )
            rates = (f"{1 - each.count('changed') / len(each):.0%}" for each in (ours, loose))
            rows.append([lang, f"{TIGHT:.0%}" if tight else "none", *map(ours.count, names), *rates])
    print_table(["Language", "Limit", *names, "Meaning kept", "With faithful=False"], rows)

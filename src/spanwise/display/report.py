"""The report of `spanwise check`, as lines of text."""

import shlex
from collections.abc import Iterator
from typing import Any

from rich.cells import cell_len

from spanwise.text.controls import harmless

_LANGUAGES = {"zh": "Chinese", "en": "English", "both": "Chinese and English"}


def report_lines(report: dict[str, Any], *, examples: int) -> Iterator[str]:
    """`report` is what `checks.report.full_report` gives. Each finding shows so many `examples`."""
    return map(harmless, _lines(report, examples))


def _lines(report: dict[str, Any], examples: int) -> Iterator[str]:
    for file in report["files"]:
        yield from _summary(file)
        yield from _findings(file["findings"], examples)
    if len(report["files"]) > 1:
        yield "Between the files"
        yield ""
        yield from _findings(report["between"], examples)
    suggestion = report["suggestion"]
    recipe, base, reason = suggestion["recipe"], suggestion["base"], suggestion["reason"]
    if recipe is None:
        yield f"No recipe is suggested. {reason}"
        return
    dev = f" --dev {shlex.quote(suggestion['dev'])}" if suggestion["dev"] else ""
    start = f"--from {base}" if base else f"--recipe {recipe}"
    yield f"Suggested start: {start}. {reason}" if base else f"Suggested recipe: {recipe}. {reason}"
    yield f"  spanwise train {shlex.quote(suggestion['train'])}{dev} {start} -o my.spanwise"


def _summary(file: dict[str, Any]) -> Iterator[str]:
    texts = file["text_length"]
    yield f"{file['name']} ({', '.join(file['formats'])}; {_LANGUAGES[file['language']]})"
    yield ""
    yield f"  texts: {file['texts']:,}, of median length {texts['median']:,}; the longest is {texts['max']:,}"
    if file["layer"] is None:
        yield "  spans: none"
        yield ""
        return
    nested = f"{file['nested']:,} nested" if file["nested"] else "none nested"
    without = file["texts_without_spans"]
    yield f"  {file['layer']}: {file['spans']:,}, {nested}; texts without any: {without:,}"
    yield ""
    rows = [(harmless(label), one["spans"], one["length"]) for label, one in file["labels"].items()]
    rows.append(("(all)", file["spans"], file["span_length"]))
    width = max(cell_len(label) for label, _, _ in rows)
    yield f"  {'label':{width}}  {'spans':>9}  length: median   95%   max"
    for label, count, length in rows:
        padded = label + " " * (width - cell_len(label))
        yield f"  {padded}  {count:9,}  {length['median']:14}  {length['p95']:4}  {length['max']:4}"
    yield ""


def _findings(findings: list[dict[str, Any]], examples: int) -> Iterator[str]:
    if not findings:
        yield "  Nothing doubtful was found."
        yield ""
    for finding in findings:
        yield f"  {finding['what'][0].upper()}{finding['what'][1:]}: {finding['count']:,}"
        for case in finding["cases"][:examples]:
            detail = f": {case['detail']}" if case["detail"] else ""
            yield f"    {case['file']}, line {case['line']}{detail}"
        if finding["advice"]:
            yield f"    {finding['advice']}"
        yield ""

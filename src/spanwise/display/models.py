"""Scores, errors and model manifests, as lines for people."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from rich.cells import cell_len

from spanwise.display.details import compared_fields
from spanwise.doc import Span
from spanwise.evaluation.mistakes import KINDS, Mistake
from spanwise.formats.source import Record
from spanwise.spans import PLACE
from spanwise.text.controls import harmless

_MEASURES = ("precision", "recall", "f1")


def score_lines(scores: Mapping[str, Any]) -> Iterator[str]:
    """A row for each label, one for all, and then whatever else the task's scorer gives."""
    others = {
        name.replace("_", " "): value for name, value in scores.items() if name not in (*_MEASURES, "labels")
    }
    rows = [*scores["labels"].items(), ("all", scores), *others.items()]
    rows = [(harmless(name), row) for name, row in rows if isinstance(row, Mapping | float)]
    width = max(cell_len(name) for name, _ in rows)
    yield f"{'':{width}}  precision   recall       F1     gold"
    for name, row in rows:
        cells = row if isinstance(row, Mapping) else {"recall": row}
        shown = "".join(f"{100 * cells[each]:9.2f}" if each in cells else " " * 9 for each in _MEASURES)
        yield f"{name}{' ' * (width - cell_len(name))}  {shown}{cells.get('support', ''):9}".rstrip()


def error_lines(mistakes: Sequence[Mistake], gold: Sequence[Record]) -> Iterator[str]:
    """List the errors of each kind, a line each. Texts are counted from 1."""
    for kind, meaning in KINDS.items():
        if chosen := [each for each in mistakes if each.kind == kind]:
            yield f"{kind}: {len(chosen):,} ({meaning})"
            for each in chosen:
                sides = (("gold", each.gold.spans), ("found", each.found.spans))
                shown = "; ".join(f"{side} {_spans(spans)}" for side, spans in sides if spans)
                row = gold[each.doc]
                yield harmless(f"  text {each.doc + 1} ({row.file}, line {row.line}): {shown}")
            yield ""


def _spans(spans: Sequence[Span]) -> str:
    return " + ".join(
        " ".join(filter(None, (f"[{span.text}]", compared_fields(span), f"{span.start}-{span.end}")))
        for span in sorted(spans, key=PLACE)
    )


def manifest_lines(name: str, manifest: Mapping[str, Any]) -> Iterator[str]:
    recipe = manifest["recipe"]
    embeddings = [
        name
        for name, each in recipe["embeddings"].items()
        if isinstance(each, dict) and (each.get("size") or each.get("name"))
    ]
    parts = f"{' + '.join(embeddings)} x {recipe['encoder']['type']} x {recipe['head']['type']}"
    rows = [
        ("task", f"{recipe['lang']}, {'nested ' * bool(recipe['head']['nested'])}{manifest['task']}"),
        ("labels", ", ".join(manifest["labels"])),
        ("recipe", f"{manifest['recipe_name']}: {parts}; seed {manifest['seed']}"),
        ("file", f"format {manifest['format_version']}, {manifest['precision']}"),
    ]
    # A file from elsewhere may hold anything in these parts. `info --json` shows them as they are.
    try:
        rows += list(_history(manifest))
    except (AttributeError, LookupError, OverflowError, TypeError, ValueError):
        rows.append(("run", "not recorded in the usual form: see --json"))
    yield harmless(name)
    yield from (f"  {key:9}{harmless(value)}" for key, value in rows)


def _history(manifest: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    data, card = manifest["data"], manifest["card"]
    if "imported" in data:
        yield "imported", str(data["imported"])
        yield (
            "checked",
            "against the original, on up to {longest_checked} pieces".format(**manifest["scores"]),
        )
        return
    for part in ("train", "dev"):
        yield part, "{documents:,} documents, {spans:,} spans".format(**data[part])
    if "teacher" in data:
        yield "teacher", "{name}, on {texts:,} texts of {characters:,} characters".format(**data["teacher"])
    for why, count in data["left_out"].items():
        yield "left out", f"{count:,} spans that {why}"
    yield "run", "{epochs} epochs in {seconds} s, {ending}".format(**manifest["run"])
    yield "dev F1", f"{100 * manifest['scores']['dev']['f1']:.2f}"
    for test, f1 in card.get("scores", {}).items():
        yield "test F1", f"{100 * f1:.2f} on {test}"
    for source in card.get("sources", ()):
        yield "source", "{title}. By {credit}. Terms: {terms}".format(**source)
    if "rebuild" in card:
        yield "rebuild", str(card["rebuild"])

"""Label Studio's JSON export, with `data` and `annotations`, and its flat JSON-MIN export."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from spanwise.formats import jsonrows
from spanwise.formats.jsonrows import expect, get
from spanwise.formats.linked_texts import LinkedTexts
from spanwise.formats.offset_units import Marked, settled
from spanwise.formats.offsets import Mark, mark_of
from spanwise.formats.source import Record, RowError, Source, quote
from spanwise.formats.target import Target, certainty

_SEVERAL = "of a task's annotations, the ground truth or else the latest was taken"


def _is_task(row: dict[str, Any]) -> bool:
    return isinstance(row.get("data"), dict) and "text" not in row


def is_regions(value: object) -> bool:
    """Whether this is a list of labelled regions, as the flat exports have them."""
    match value:
        case [{"start": _, "labels": _}, *_]:
            return True
    return False


def detect(source: Source) -> bool:
    return any(_is_task(row) or any(map(is_regions, row.values())) for row in jsonrows.objects(source))


def read(source: Source) -> Iterator[Record]:
    sample = jsonrows.objects(source)
    rows, usual = jsonrows.rows(source), _usual_key(sample)
    return read_rows(source, rows, usual, flat=not any(map(_is_task, sample)))


def read_rows(source: Source, rows: Iterable[tuple[int, Any]], usual: str, *, flat: bool) -> Iterator[Record]:
    """Read tasks, or the `flat` rows of a JSON-MIN or CSV export. `usual` is the text's likeliest key."""
    linked = LinkedTexts(source)

    def parse(row: Any) -> Marked | None:
        task = (_task if _is_task(expect(row, dict, "a task")) else _flat_task)(source, row, usual)
        return task and task._replace(text=linked.text(task.text, task.marks))

    return settled(source, _one_for_each_task(source, rows, usual) if flat else rows, parse, ask=False)


def _one_for_each_task(source: Source, rows: Iterable[tuple[int, Any]], usual: str) -> list[tuple[int, Any]]:
    """Pick the row that counts, as a flat export has one for each annotation of a task."""
    tasks: dict[object, list[tuple[int, Any]]] = {}
    for number, (line, row) in enumerate(rows):
        annotated = isinstance(row, dict) and "id" in row and ("annotation_id" in row or "annotator" in row)
        tasks.setdefault(repr((row["id"], row.get(usual))) if annotated else number, []).append((line, row))
    for (line, _), *others in tasks.values():
        if others:
            source.note(_SEVERAL, line=line)
    return [max(task, key=lambda row: _rank(row[1])) if task[1:] else task[0] for task in tasks.values()]


def _rank(annotation: dict[str, Any]) -> tuple[bool, str]:
    changed = annotation.get("updated_at") or annotation.get("created_at") or ""
    return bool(annotation.get("ground_truth")), str(changed)


def _usual_key(rows: list[dict[str, Any]]) -> str:
    """The field that most often holds the quoted spans: it is the text of tasks that quote nothing too."""
    votes: Counter[str] = Counter()
    for row in rows:
        data = row["data"] if _is_task(row) else row
        regions = [region for value in row.values() if is_regions(value) for region in value]
        match row.get("annotations") or row.get("completions"):
            case [{"result": list(results)}, *_]:
                regions += (result.get("value") for result in results if isinstance(result, dict))
        for region in regions:
            if isinstance(region, dict) and isinstance(surface := region.get("text"), str):
                votes.update(
                    key for key, value in data.items() if isinstance(value, str) and surface in value
                )
    return max(votes, key=lambda key: (votes[key], key == "text"), default="text")


def _task(source: Source, task: dict[str, Any], usual: str) -> Marked | None:
    if (annotation := _chosen(source, task)) is None:
        return None
    marks, targets = [], set()
    for result in get(annotation, "result", list):
        value = expect(result, dict, "a result").get("value")
        if isinstance(value, dict) and "labels" in value and "start" in value:
            marks += marks_of(value)
            targets.add(str(result.get("to_name")))
        else:
            source.note("a result that is no labelled span was left out", quote(result.get("type")))
    if len(targets) > 1:
        raise RowError(f"the task has spans on several texts, {quote(sorted(targets))}. Export them apart.")
    data = task["data"]
    key = _text_key(source, data, marks, [*targets, usual])
    meta = ({"id": task["id"]} if "id" in task else {}) | jsonrows.others(data, key)
    return Marked(get(data, key, str), marks, meta)


def _chosen(source: Source, task: dict[str, Any]) -> dict[str, Any] | None:
    """The annotation that counts: one marked as ground truth, or else the one changed last."""
    given = expect(task.get("annotations") or task.get("completions") or [], list, '"annotations"')
    done = [
        annotation
        for annotation in (expect(item, dict, "an annotation") for item in given)
        if not (annotation.get("was_cancelled") or annotation.get("skipped"))
    ]
    if len(done) < len(given):
        source.note("a cancelled annotation was skipped", count=len(given) - len(done))
    elif not done:
        predicted = ", as predictions are not gold" if task.get("predictions") else ""
        source.note(f"a task with no annotation was skipped{predicted}")
    if len(done) > 1:
        source.note(_SEVERAL)
    return max(reversed(done), key=_rank, default=None)


def _flat_task(source: Source, row: dict[str, Any], usual: str) -> Marked | None:
    keys = [key for key, value in row.items() if is_regions(value)]
    if not keys and not row.get("annotation_id") and [] not in row.values():
        source.note("a task with no annotation was skipped")
        return None
    marks = [mark for key in keys for region in row[key] for mark in marks_of(region)]
    about = ("annotator", "annotation_id", "created_at", "updated_at", "lead_time")
    data = jsonrows.others(row, *keys, *about)
    key = _text_key(source, data, marks, [usual])
    return Marked(get(data, key, str), marks, jsonrows.others(data, key))


def marks_of(region: Any) -> list[Mark]:
    """A mark for each of a region's labels."""
    labels, mark = get(region, "labels", list), mark_of(region)
    return [mark._replace(label=expect(label, str, "a label")) for label in labels] or [mark]


def _text_key(source: Source, data: dict[str, Any], marks: list[Mark], likely: list[str]) -> str:
    """Which field was labelled. Its name is the project's choice, and need not be the results' `to_name`."""
    if source.options.field:
        return jsonrows.text_key(source, data)
    keys = [key for key, value in data.items() if isinstance(value, str) and key != "id"]
    quoted = [mark.surface for mark in marks if mark.surface]
    quoting = [key for key in keys if all(surface in data[key] for surface in quoted)] if quoted else []
    for key in (*likely, "text"):
        if key in (quoting or data):
            return key
    keys = quoting or keys
    if len(keys) != 1:
        raise RowError(f"it is not clear which of {quote(list(data), 80)} is the text. Name it with --field.")
    return keys[0]


def write(records: Iterable[Record], target: Target) -> Iterator[str]:
    rows, predicted = target.for_review(records)
    return jsonrows.array(_written(record, target, predicted) for record in rows)


def _fields(record: Record, target: Target) -> Any:
    """Give the user's fields. One number of more than 64 bits would fail the whole import."""

    def whole(digits: str) -> int | str:
        if abs(number := int(digits)) < 2**63:
            return number
        target.lose(record, "a number of more than 64 bits, so it became a string", quote(digits))
        return digits

    return json.loads(jsonrows.dumps(target.fields(record, "text")), parse_int=whole)


def _written(record: Record, target: Target, predicted: bool) -> dict[str, Any]:
    # "label" and "text" are the names in Label Studio's own template for named entities.
    results = [
        {
            "id": f"span-{number}",
            "from_name": "label",
            "to_name": "text",
            "type": "labels",
            "value": {"start": span.start, "end": span.end, "text": span.text, "labels": [label]},
        }
        | ({} if span.score is None else {"score": span.score})
        for number, (span, label) in enumerate(target.labelled(record), 1)
    ]
    task: dict[str, Any] = {"data": {"text": record.doc.text} | _fields(record, target)}
    if record.doc.entities is None:
        return task
    if not predicted:
        return task | {"annotations": [{"result": results}]}
    score = {} if (least := certainty(record.doc)) is None else {"score": least}
    return task | {"predictions": [{"model_version": "spanwise", "result": results} | score]}

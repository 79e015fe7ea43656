"""SQuAD and CMRC, nested or flat: a document for each question, with its answers as entities."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from spanwise.doc import ANSWER, Doc
from spanwise.formats import jsonrows
from spanwise.formats.jsonrows import expect, get
from spanwise.formats.offsets import Mark, checked
from spanwise.formats.source import Record, RowError, Source, quote
from spanwise.formats.target import Target

_QUESTION_KEY = re.compile(r'(?<!\\)"(?:question|query_text)"\s*:')
# The keys of CMRC 2018's own files.
_CMRC_KEYS = {"context_text": "context", "query_text": "question", "query_id": "id"}


def is_question(row: object) -> bool:
    return isinstance(row, dict) and "context" in row and "question" in row


def detect(source: Source) -> bool:
    for row in jsonrows.objects(source):
        match row:
            case {"data": [{"paragraphs": _} | {"context": _, "question": _}, *_]} | {
                "paragraphs": [{"qas": _}, *_]
            }:
                return True
    return any(is_question(row) or "qas" in row for row in jsonrows.objects(source))


def read(source: Source) -> Iterator[Record]:
    return source.convert(_questions(source), lambda row: doc_of(source, row))


def _questions(source: Source) -> Iterator[tuple[int, Any]]:
    # A nested file is one JSON value, so the lines of its questions are found by counting their keys.
    nested = not any(map(is_question, jsonrows.sample(source)))
    lines = iter(_question_lines(source.text()) if nested else ())
    for line, row in jsonrows.rows(source):
        for question in _flattened(row, {}):
            yield next(lines, line), question


def _question_lines(text: str) -> Iterator[int]:
    line, counted = 1, 0
    for match in _QUESTION_KEY.finditer(text):
        line, counted = line + text.count("\n", counted, match.start()), match.start()
        yield line


def _flattened(
    node: Any, inherited: dict[str, Any], levels: tuple[str, ...] = ("data", "paragraphs", "qas")
) -> Iterator[Any]:
    if not isinstance(node, dict):
        yield node
        return
    node = {_CMRC_KEYS.get(key, key): value for key, value in node.items()}
    for depth, level in enumerate(levels, 1):
        if isinstance(node.get(level), list):
            passed = inherited | {key: node[key] for key in ("title", "context") if key in node}
            for child in node[level]:
                yield from _flattened(child, passed, levels[depth:])
            return
    yield inherited | node


def doc_of(source: Source, row: Any) -> Doc | None:
    """A flat row as a document. An unanswerable question has no entities."""
    context = get(row, "context", str)
    get(row, "question", str)
    meta = jsonrows.others(row, "context", "answers", "plausible_answers", "is_impossible")
    if row.get("answers") is None and not row.get("is_impossible"):
        return Doc(context, meta=meta)
    answers = [] if row.get("is_impossible") else list(dict.fromkeys(_answers(source, row["answers"])))
    marks = [mark for text, start in answers if (mark := _placed(source, context, text, start))]
    if answers and not marks:
        source.note(
            "a question was skipped, as none of its answers is in the context", quote(row["question"])
        )
        return None
    return Doc(context, entities=checked(source, context, dict.fromkeys(marks)), meta=meta)


def _answers(source: Source, answers: Any) -> Iterator[tuple[str, int | None]]:
    """Give each answer's text, and its start if the file has one."""
    if isinstance(answers, dict) and "answer_start" not in answers:
        answers = get(answers, "text", list)
    if isinstance(answers, dict):
        texts, starts = get(answers, "text", list), get(answers, "answer_start", list)
        if len(texts) != len(starts):
            raise RowError(f"there are {len(texts)} answers but {len(starts)} starts. Give each answer one.")
        answers = [{"text": text, "answer_start": start} for text, start in zip(texts, starts, strict=True)]
    for answer in expect(answers, list, '"answers"'):
        if isinstance(answer, str | int | float) and not isinstance(answer, bool):
            # CMRC's answers passed through a spreadsheet, which made 147.0 of "147".
            yield answer if isinstance(answer, str) else str(answer).removesuffix(".0"), None
            continue
        start = get(answer, "answer_start", int)
        if answer.get("start_ambiguous"):
            source.note("the file marks an answer's start as doubtful", quote(answer.get("text")))
        yield get(answer, "text", str), start


def _placed(source: Source, context: str, answer: str, start: int | None) -> Mark | None:
    if start is None:
        answer = answer.strip()
        start = context.find(answer)
        if answer and context.count(answer) > 1:
            source.note("an answer with no start stands in several places, and got the first", quote(answer))
    if start < 0 or not context.startswith(answer, start):
        answer = answer.strip()
        near = min(max(0, start), len(context))
        found = [
            at for at in (context.rfind(answer, 0, near + len(answer)), context.find(answer, near)) if at >= 0
        ]
        if not found:
            source.note("an answer that is not in the context was skipped", quote(answer))
            return None
        start = min(found, key=lambda at: abs(at - near))
        source.note("an answer was moved to the nearest place where its text stands", quote(answer))
    return Mark(start, start + len(answer), ANSWER)


def write(records: Iterable[Record], target: Target) -> Iterator[str]:
    """The flat form, a question on each line."""
    for record in records:
        if not isinstance(record.doc.meta.get("question"), str):
            target.lose(record, 'a text with no "question", so it was left out')
            continue
        spans = record.doc.entities or ()
        if count := sum(span.label != ANSWER for span in spans):
            target.lose(record, "labels, so the spans became answers", count=count)
        row = target.fields(record, "context", "answers") | {"context": record.doc.text}
        if record.doc.entities is not None:
            row["answers"] = {
                "text": [span.text for span in spans],
                "answer_start": [span.start for span in spans],
            }
        yield jsonrows.dumps(row) + "\n"

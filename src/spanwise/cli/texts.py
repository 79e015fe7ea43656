"""What the commands share that give one result for each text: reading as `analyze` does, and writing."""

import re
import sys
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import Any, TypeVar

from spanwise.doc import Doc
from spanwise.errors import SpanwiseError
from spanwise.formats import jsonrows, sheets
from spanwise.formats.notes import Notes
from spanwise.formats.output import check_output, check_suffix, emit
from spanwise.formats.source import ReadOptions, Record
from spanwise.formats.target import Target
from spanwise.formats.texts import Texts
from spanwise.text.chunks import checked, chunks
from spanwise.text.files import PathLike, suffix_of

Item = TypeVar("Item")
Result = TypeVar("Result")

_FORMS = {".jsonl": "jsonl", ".ndjson": "jsonl", ".json": "jsonl", ".csv": "csv", ".tsv": "tsv"}
_LINE_BREAK = re.compile(r"[\r\n]+")


def paths_of(files: list[str] | None, text: list[str] | None) -> list[str]:
    """Give the paths to read: the files, or none beside `--text`, or else standard input."""
    if text and files:
        raise SpanwiseError("There are both files and --text. Give one or the other.")
    return files or ([] if text else ["-"])


def typed_records(text: list[str] | None) -> Iterator[Record]:
    """Make a record of each `--text`."""
    return (Record(Doc(typed), "", number) for number, typed in enumerate(text or (), 1))


class TextCommand:
    """A command's input and output. Making one checks them, so do that before a model is loaded.

    `also_read` names the command's other files, such as a model, which the output must not replace.
    """

    def __init__(
        self,
        files: list[str] | None,
        text: list[str] | None,
        *,
        source: str | None,
        field: str | None,
        encoding: str,
        on_error: str,
        output: Path | None,
        json: bool,
        also_read: Iterable[PathLike | None] = (),
    ) -> None:
        self._paths, self._text, self._output = paths_of(files, text), text, output
        self._options = ReadOptions(format=source, encoding=encoding, on_error=on_error, field=field)
        self._notes = Notes()
        self._form = "jsonl" if json else _FORMS.get(suffix_of(output or ""), "lines")
        Texts(self._options, self._notes)  # refuses a format that it does not know
        check_suffix(output)
        check_output(output, also_read, streamed=self._paths)

    def run(
        self,
        work: Callable[[list[str]], Iterable[Result]],
        *,
        column: str,
        as_text: Callable[[Result], str],
        as_json: Callable[[str, Result], dict[str, Any]],
        check: Callable[[str], object] = checked,
        singly: bool = False,
    ) -> None:
        """Do the work on batches of texts, and write a line, a JSON object or a table's row for each.

        Args:
            work: Gives a result for each text.
            column: The heading of the results in a table.
            as_text: Gives a result's line or cell.
            as_json: Gives the object for a text and its result. The row's own fields are added.
            check: Raises for a text that makes a bad row.
            singly: Whether each result is written before the next text is read.
        """
        texts = Texts(self._options, self._notes, check=check)
        singly = singly or (self._paths == ["-"] and sys.stdin.isatty())

        def batches(items: Iterable[Item], length: Callable[[Item], int]) -> Iterable[list[Item]]:
            return ([item] for item in items) if singly else chunks(items, length)

        def results() -> Iterator[tuple[Record, Result]]:
            records = chain(typed_records(self._text), chain.from_iterable(map(texts.read, self._paths)))
            for batch in batches(records, lambda record: len(record.doc.text)):
                yield from zip(batch, work([record.doc.text for record in batch]), strict=True)

        pieces: Iterable[str]
        if self._form == "lines":
            strings = self._text or chain.from_iterable(map(texts.strings, self._paths))
            pieces = ("".join(map(_one_line, map(as_text, work(batch)))) for batch in batches(strings, len))
        elif self._form == "jsonl":
            rows = (_with_fields(as_json(each.doc.text, result), each.doc.meta) for each, result in results())
            pieces = (jsonrows.dumps(row) + "\n" for row in rows)
        else:
            cells = ((record, as_text(result)) for record, result in results())
            pieces = sheets.write_with_column(cells, Target(name=self._form, notes=self._notes), column)
        emit(pieces, self._output, bom=self._form in ("csv", "tsv"))
        self._notes.warn()


def _one_line(text: str) -> str:
    return (_LINE_BREAK.sub(" ", text) if "\n" in text or "\r" in text else text) + "\n"


def _with_fields(row: dict[str, Any], fields: dict[str, Any]) -> dict[str, Any]:
    """Put the user's fields beside ours; or under `meta`, if one of them has a name of ours."""
    return row | (fields if row.keys().isdisjoint(fields) else {"meta": fields})

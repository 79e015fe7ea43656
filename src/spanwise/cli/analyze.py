"""`spanwise analyze`: texts in; their words, entities and times out."""

import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from spanwise.cli import options
from spanwise.errors import SpanwiseError

if TYPE_CHECKING:
    from spanwise.doc import Doc
    from spanwise.formats.source import Record


def analyze(
    files: Annotated[
        list[str] | None,
        typer.Argument(metavar="FILE", help="Files or folders. By default, standard input."),
    ] = None,
    text: options.Text = None,
    source: Annotated[
        str | None,
        typer.Option(
            "--from",
            metavar="NAME",
            help="lines (a text on each), file (each file is one text), jsonl, csv or any labelled format. "
            "By default the suffix decides, and else it is lines.",
            rich_help_panel="Input",
        ),
    ] = None,
    field: options.Field = None,
    encoding: options.Encoding = "utf-8",
    on_error: options.OnError = "stop",
    to: Annotated[
        str | None,
        typer.Option(
            "--format",
            "--to",
            metavar="NAME",
            help="view, jsonl, csv, csv-spans, columns, doccano, label-studio, or another that convert "
            "writes. By default view on a terminal, and else jsonl.",
            rich_help_panel="Output",
        ),
    ] = None,
    output: options.Output = None,
    scheme: options.Scheme = None,
    model: options.Model = None,
    lang: options.Lang = None,
    only: options.Only = None,
    words: options.WordsModel = None,
    entities: options.EntitiesModel = None,
    times: options.TimesModel = None,
    dictionary: options.Dictionary = None,
    standard: options.Standard = None,
    threshold: options.Threshold = None,
    threads: options.Threads = 1,
    reference: options.Reference = None,
    reference_field: Annotated[
        str | None,
        typer.Option(
            metavar="NAME", help="The key or column with each text's own time.", rich_help_panel="Times"
        ),
    ] = None,
    prefer: options.Prefer = "nearest",
    ranges: options.Ranges = True,
    zone: options.Zone = None,
    week_start: options.WeekStart = "monday",
    day_first: options.DayFirst = False,
) -> None:
    """Find the words, entities and times in texts."""
    from spanwise.doc import Doc
    from spanwise.formats import writing
    from spanwise.formats.notes import Notes
    from spanwise.formats.source import ReadOptions, Record
    from spanwise.formats.texts import Texts
    from spanwise.pipeline import load

    if text and files:
        raise SpanwiseError("There are both files and --text. Give one or the other.")
    paths = files or ([] if text else ["-"])
    notes = Notes()
    reader = Texts(
        ReadOptions(format=source, encoding=encoding, on_error=on_error, field=field), notes, reference_field
    )
    in_view = to == "view" or (to is None and output is None and sys.stdout.isatty())
    target = writing.target_for(None if in_view else to, output, scheme=scheme, notes=notes, predicted=True)
    given = (*paths, model, words, entities, times, dictionary and str(dictionary))
    writing.check_output(output, [path for path in given if path])

    nlp = load(
        _model(model, lang),
        threads=threads,
        dictionary=dictionary,
        words=words,
        entities=entities,
        times=times,
    )
    held = writing.WRITERS["jsonl" if in_view else target.name].holds
    layers = options.listed(only) or [layer for layer in nlp.layers if layer in held] or nlp.layers
    # One "now" for the whole run, so that "today" does not change between its first text and its last.
    now = reference or (datetime.now().astimezone() if zone else datetime.now())

    def pipe(docs: Iterable[Doc]) -> Iterator[Doc]:
        return nlp.pipe(
            docs, only=layers, standard=standard, threshold=threshold, reference=now, prefer=prefer,
            ranges=ranges, zone=zone, week_start=week_start, day_first=day_first,
        )  # fmt: skip

    def records() -> Iterator[Record]:
        for number, typed in enumerate(text or (), 1):
            yield Record(Doc(typed), "", number)
        for path in paths:
            for record in reader.read(path):
                for layer in layers:
                    if getattr(record.doc, layer):
                        notes.add(f"the input's own {layer} were replaced by those found", record.case())
                yield record

    pipe([])  # A bad setting is refused before any input is waited for.
    results: Iterator[Record]
    if paths == ["-"] and sys.stdin.isatty():
        print("Type a text and press Enter. Ctrl-D ends.", file=sys.stderr)
        results = (record._replace(doc=doc) for record in records() for doc in pipe([record.doc]))
    else:
        results = _analysed(records(), pipe)
    if in_view:
        _show(results, output)
    else:
        writing.write(results, target, output)
    notes.warn()


def _model(model: str | None, lang: str | None) -> str | None:
    if lang not in (None, "zh", "en"):
        raise SpanwiseError(f"There is no language {lang!r}. Give zh or en, or leave out --lang.")
    if lang and model not in (None, lang):
        raise SpanwiseError(
            "A model has its own language. Leave out --lang, or give your model as --entities."
        )
    return model or lang


def _analysed(
    records: Iterable["Record"], pipe: Callable[[Iterable["Doc"]], Iterator["Doc"]]
) -> "Iterator[Record]":
    """The records with their documents analysed. At a bad row, the texts before it still come out first."""
    waiting: deque[Record] = deque()

    def docs() -> Iterator["Doc"]:
        for record in records:
            waiting.append(record)
            yield record.doc

    for doc in pipe(docs()):
        yield waiting.popleft()._replace(doc=doc)


def _show(records: Iterable["Record"], output: Path | None) -> None:
    from rich.console import Console

    from spanwise.display.terminal import View
    from spanwise.formats.writing import emit

    console = Console()
    colour = output is None and console.color_system is not None and not console.no_color
    view = View(colour=colour, width=console.width)
    emit((view.render(record.doc) for record in records), output, trusted=True)

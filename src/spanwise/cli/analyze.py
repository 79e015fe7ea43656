"""`spanwise analyze`: texts in; their words, entities and times out."""

import gc
import sys
from collections.abc import Generator, Iterable
from contextlib import closing
from datetime import datetime
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from spanwise.cli import options
from spanwise.errors import SpanwiseError
from spanwise.options import OPTIONS, Options

if TYPE_CHECKING:
    from spanwise.formats.source import Record

# New objects between two looks for cycles. A batch makes very many, in no cycle, and the default is 700.
_YOUNG_OBJECTS = 200_000


@options.with_flags(*OPTIONS)
def analyze(
    files: options.TextFiles = None,
    text: options.Text = None,
    source: options.TextFormat = None,
    field: options.Field = None,
    encoding: options.Encoding = "utf-8",
    on_error: options.OnError = "stop",
    to: Annotated[
        str | None,
        typer.Option(
            "--format",
            "--to",
            metavar="NAME",
            help="view, html, jsonl, csv, csv-spans, columns, doccano, label-studio, or another that "
            "convert writes. By default view on a terminal, and else jsonl.",
            rich_help_panel="Output",
        ),
    ] = None,
    output: options.Output = None,
    scheme: options.Scheme = None,
    model: options.Model = None,
    words: options.WordsModel = None,
    entities: options.EntitiesModel = None,
    times: options.TimesModel = None,
    pos: options.PosModel = None,
    dictionary: options.Dictionary = None,
    fold: options.Fold = None,
    patterns: options.Patterns = None,
    pattern_timeout: options.PatternTimeout = 1.0,
    keep_longer: options.KeepLonger = False,
    threads: options.Threads = 1,
    workers: Annotated[
        int | None,
        typer.Option(
            min=1,
            metavar="N",
            help="Processes that share the work. By default one, or on Ray all CPUs.",
            rich_help_panel="Scale",
        ),
    ] = None,
    ray: Annotated[
        str | None,
        typer.Option(
            metavar="ADDRESS",
            help="Run as a Ray Data job: local, auto or HOST:PORT.",
            rich_help_panel="Scale",
        ),
    ] = None,
    reference_field: Annotated[
        str | None,
        typer.Option(
            metavar="NAME", help="The key or column with each text's own time.", rich_help_panel="Times"
        ),
    ] = None,
    **chosen: Any,
) -> None:
    """Find the words, entities and times in texts."""
    gc.set_threshold(_YOUNG_OBJECTS)
    from spanwise.cli.texts import paths_of, typed_records
    from spanwise.formats import writing
    from spanwise.formats.notes import Notes
    from spanwise.formats.output import check_output, emit, is_standard_output
    from spanwise.formats.source import ReadOptions
    from spanwise.formats.texts import Texts
    from spanwise.parallel.work import Analysis, Reading, batches
    from spanwise.pipeline import load
    from spanwise.pipeline.running import fields_filled

    paths = paths_of(files, text)
    if ray and (not paths or "-" in paths):
        raise SpanwiseError("Ray reads files, not --text or standard input. Name a file or a folder.")
    notes = Notes()
    read_options = ReadOptions(format=source, encoding=encoding, on_error=on_error, field=field)
    Texts(read_options, notes)  # refuses a format that it does not know
    output = None if is_standard_output(output) else output
    view = _view(to, output)
    target = writing.target_for("jsonl" if view else to, output, scheme=scheme, notes=notes, predicted=True)
    models = (model, words, *(entities or ()), times, pos)
    check_output(output, [*models, dictionary, *options.pattern_files(patterns)], streamed=paths)

    nlp = load(
        options.model_of(model, chosen["lang"]),
        threads=threads,
        words=words,
        entities=entities,
        times=times,
        pos=pos,
        **options.rules(dictionary, fold, patterns, pattern_timeout, keep_longer),
    )
    held = writing.WRITERS[target.name].holds
    chosen["only"] = chosen["only"] or [layer for layer in nlp.layers if layer in held] or None
    # One "now" for the whole run, so that "today" does not change between its first text and its last.
    now = datetime.now().astimezone() if chosen["zone"] else datetime.now()
    chosen["reference"] = chosen["reference"] or now
    nlp.pipe([], **chosen)  # What this pipeline cannot do is refused before any input is waited for.
    analysis = Analysis(nlp, chosen, as_lines=not view and target.name == "jsonl")
    reading = Reading(
        read_options, reference_field, fields_filled(nlp, Options(**chosen)), chosen["day_first"]
    )
    records = chain(typed_records(text), (record for path in paths for record in reading(path, notes)))

    results: Generator[Any, None, None]
    if ray:
        from spanwise.parallel.ray_data import on_ray

        results = on_ray(analysis, reading, paths, notes, address=ray, workers=workers, threads=threads)
    elif paths == ["-"] and sys.stdin.isatty():
        print("Type a text and press Enter. Ctrl-D ends.", file=sys.stderr)
        results = (result for record in records for result in analysis([record]))
    elif workers and workers > 1:
        from spanwise.parallel.processes import in_processes

        results = in_processes(analysis, batches(records), workers)
    else:
        results = (result for batch in batches(records) for result in analysis(batch))
    with closing(results):
        if view:
            _show(results, view, output, paths, chosen["reference"])
        elif analysis.as_lines:
            emit(results, output)
        else:
            writing.write(results, target, output)
    notes.warn()


def _view(to: str | None, output: Path | None) -> str | None:
    """The name of the format, if it is one for people and not for programs."""
    if to is None and output is None:
        return "view" if sys.stdout.isatty() else None
    if to is None and output is not None:
        return "html" if output.suffix.lower() in (".html", ".htm") else None
    return to if to in ("view", "html") else None


def _show(
    records: Iterable["Record"], view: str, output: Path | None, paths: list[str], reference: datetime
) -> None:
    from spanwise.formats.output import emit

    if view == "html":
        from spanwise.display.analysis import analysis_page

        emit(analysis_page(records, paths, reference), output)
        return
    from rich.console import Console

    from spanwise.display.terminal import View

    console = Console()
    colour = output is None and console.color_system is not None and not console.no_color
    render = View(colour=colour, width=console.width).render
    emit((render(record.doc) for record in records), output, trusted=True)

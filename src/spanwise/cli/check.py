"""`spanwise check`: what labelled files hold, and what is doubtful in them."""

from typing import Annotated

import typer

from spanwise.cli import options
from spanwise.errors import SpanwiseError


def check(
    files: Annotated[
        list[str],
        typer.Argument(
            metavar="FILE", help="Labelled files or folders: the training set, then dev and test."
        ),
    ],
    examples: Annotated[
        int,
        typer.Option(min=0, metavar="N", help="The places shown for each finding.", rich_help_panel="Output"),
    ] = 3,
    json: options.Json = False,
    format: options.Format = None,
    encoding: options.Encoding = "utf-8",
    on_error: options.OnError = "skip",
    field: options.Field = None,
    join: options.Join = None,
    offsets: options.Offsets = None,
    tag_names: options.TagNames = None,
) -> None:
    """Count what labelled files hold, find what is doubtful in them, and suggest how to train."""
    from spanwise.checks.corpus import Corpus
    from spanwise.checks.report import full_report
    from spanwise.display.report import report_lines
    from spanwise.formats import jsonrows, output, reading
    from spanwise.formats.notes import BAD_ROW, Notes
    from spanwise.formats.source import ReadOptions
    from spanwise.text.files import name_of

    how = ReadOptions(
        format=format,
        encoding=encoding,
        on_error=on_error,
        join=join,
        offsets=offsets,
        tag_names=options.listed(tag_names),
        field=field,
    )
    output.check_output(None, files)
    corpora = []
    for file in files:
        notes = Notes()
        corpora.append(Corpus(name_of(file), list(reading.records(file, how, notes)), notes))
    report = full_report(corpora)
    lines = [jsonrows.dumps(report)] if json else report_lines(report, examples=examples)
    output.emit((f"{line}\n" for line in lines), None)
    for corpus in corpora:
        if bad := next((note for note in corpus.notes if note.what == BAD_ROW), None):
            raise SpanwiseError(str(bad))

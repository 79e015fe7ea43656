"""`spanwise convert`: labelled files from one format or tag scheme to another."""

from collections.abc import Iterator
from typing import Annotated

import typer

from spanwise.cli import options


def convert(
    files: Annotated[
        list[str], typer.Argument(metavar="FILE", help="Labelled files or folders; - is standard input.")
    ],
    to: Annotated[
        str | None,
        typer.Option(
            metavar="NAME",
            help="jsonl, columns, conllu, doccano, label-studio, brat, spacy, huggingface, parquet, csv, "
            "tsv, csv-spans, segmented, cluener, cmeee or squad. By default the output's suffix decides, "
            "and else it is jsonl.",
            rich_help_panel="Output",
        ),
    ] = None,
    output: options.Output = None,
    scheme: options.Scheme = None,
    format: options.Format = None,
    encoding: options.Encoding = "utf-8",
    on_error: options.OnError = "stop",
    field: options.Field = None,
    join: options.Join = None,
    offsets: options.Offsets = None,
    tag_names: options.TagNames = None,
) -> None:
    """Write labelled files in another format or tag scheme, and say what it cannot hold."""
    from spanwise.formats import reading, writing
    from spanwise.formats.notes import Notes
    from spanwise.formats.output import check_output, is_standard_output, say
    from spanwise.formats.source import ReadOptions, Record

    how = ReadOptions(
        format=format,
        encoding=encoding,
        on_error=on_error,
        join=join,
        offsets=offsets,
        tag_names=options.listed(tag_names),
        field=field,
    )
    notes = Notes()
    target = writing.target_for(to, output, scheme=scheme, notes=notes)
    check_output(output, [], streamed=files)
    count = 0

    def records() -> Iterator[Record]:
        nonlocal count
        for file in files:
            for record in reading.records(file, how, notes):
                count += 1
                yield record

    writing.write(records(), target, output)
    notes.warn()
    if not is_standard_output(output):
        texts = "1 text" if count == 1 else f"{count:,} texts"
        say(f"Read {texts} as {', '.join(notes.formats)}, and wrote {output} as {target.name}.")

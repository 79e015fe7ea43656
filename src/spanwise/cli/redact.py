"""`spanwise redact` and `spanwise restore`: a file in, and the same file out, without or with its names."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from spanwise.cli import options
from spanwise.errors import SpanwiseError

File = Annotated[
    str | None, Argument(metavar="[FILE]", help="Text, CSV or JSON Lines. By default, standard input.")
]
Form = Annotated[
    str | None,
    Option(
        "--from",
        "--format",
        metavar="text|csv|jsonl",
        help="By default the suffix decides, and else it is text.",
        rich_help_panel="Input",
    ),
]


def redact(
    file: File = None,
    text: options.Text = None,
    form: Form = None,
    fields: Annotated[
        list[str] | None,
        Option(
            "--field",
            "--column",
            metavar="NAME",
            help="A column or JSON key to redact. May be repeated. By default, all of them.",
            rich_help_panel="Input",
        ),
    ] = None,
    encoding: options.Encoding = "utf-8",
    on_error: options.OnError = "stop",
    output: options.Output = None,
    mapping: Annotated[
        Path | None,
        Option(
            metavar="FILE",
            help="Write the originals here, for restore. Only you can read it. By default none are kept.",
            rich_help_panel="Output",
        ),
    ] = None,
    labels: Annotated[
        str | None,
        Option(
            metavar="A,B", help="What to hide, or all. By default PER, identifiers and your rules' labels."
        ),
    ] = None,
    style: Annotated[
        str, Option(metavar="placeholder|mask", help="A mask has no number, and cannot be undone.")
    ] = "placeholder",
    threshold: options.Threshold = None,
    lang: options.Lang = None,
    model: options.Model = None,
    entities: options.EntitiesModel = None,
    dictionary: options.Dictionary = None,
    fold: options.Fold = None,
    patterns: options.Patterns = None,
    pattern_timeout: options.PatternTimeout = 1.0,
    keep_longer: options.KeepLonger = False,
    threads: options.Threads = 1,
) -> None:
    """Hide the people and identifiers in a file. Some are missed: read what you send."""
    from spanwise.formats.output import check_output
    from spanwise.formats.source import ReadOptions
    from spanwise.pipeline import load
    from spanwise.redaction.files import contents, typed
    from spanwise.redaction.mapping_file import check_destination, write_mapping
    from spanwise.redaction.redactor import Redactor

    if text and (file or fields):
        raise SpanwiseError("There is --text, and a file or --field too. Give one or the other.")
    path = file or "-"
    inputs = [None if text else path, model, *(entities or ()), dictionary, *options.pattern_files(patterns)]
    how = ReadOptions(format=form, encoding=encoding, on_error=on_error)
    check_output(output, inputs)
    if mapping:
        if style == "mask":
            raise SpanwiseError("A mask cannot be undone, so it has no mapping. Leave out --mapping.")
        check_destination(mapping, output, inputs)
    rules = options.rules(dictionary, fold, patterns, pattern_timeout, keep_longer)
    nlp = load(options.model_of(model, lang), threads=threads, entities=entities, **rules)
    redactor = Redactor.of(nlp, options.listed(labels), style, threshold, lang)
    read = typed(text) if text else contents(path, how, fields or (), guard=True)
    read.check_name(output)
    redacted, originals = redactor.together(read.passages, read.beside)
    if mapping:
        write_mapping(originals, mapping)
    read.write(redacted, output)


def restore(
    mapping: Annotated[Path, Option(metavar="FILE", help="The file that redact wrote.")],
    file: File = None,
    text: options.Text = None,
    form: Form = None,
    encoding: options.Encoding = "utf-8",
    on_error: options.OnError = "stop",
    output: options.Output = None,
) -> None:
    """Put the originals back in the place of placeholders."""
    from spanwise.formats.output import check_output
    from spanwise.formats.source import ReadOptions
    from spanwise.redaction.files import contents, typed
    from spanwise.redaction.mapping_file import read_mapping
    from spanwise.redaction.placeholders import restored_pieces

    if text and file:
        raise SpanwiseError("There are both a file and --text. Give one or the other.")
    path = file or "-"
    how = ReadOptions(format=form, encoding=encoding, on_error=on_error)
    check_output(output, [None if text else path, mapping])
    originals = read_mapping(mapping)
    read = typed(text) if text else contents(path, how, (), guard=False)
    read.check_name(output)
    restored = ["".join(restored_pieces(passage.text, originals)) for passage in read.passages]
    read.write(restored, output)

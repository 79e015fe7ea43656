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
    from spanwise.formats.writing import check_output, emit
    from spanwise.pipeline import load
    from spanwise.redaction.files import contents, typed
    from spanwise.redaction.mapping_file import check_destination, write_mapping
    from spanwise.redaction.redactor import Redactor

    if text and (file or fields):
        raise SpanwiseError("There is --text, and a file or --field too. Give one or the other.")
    inputs = [
        path
        for path in (file, model, *(entities or ()), dictionary, *options.pattern_files(patterns))
        if path
    ]
    check_output(output, inputs)
    if mapping:
        if style == "mask":
            raise SpanwiseError("A mask cannot be undone, so it has no mapping. Leave out --mapping.")
        check_destination(mapping, output, inputs)
    rules = options.rules(dictionary, fold, patterns, pattern_timeout, keep_longer)
    nlp = load(options.model_of(model, lang), threads=threads, entities=entities, **rules)
    redactor = Redactor.of(nlp, options.listed(labels), style, threshold, lang)
    read = typed(text) if text else contents(file or "-", form, fields or (), encoding, guard=True)
    redacted, originals = redactor.together(read.passages, read.beside)
    if mapping:
        write_mapping(originals, mapping)
    emit([read.rebuilt(redacted)], output, bom=read.is_table)


def restore(
    mapping: Annotated[Path, Option(metavar="FILE", help="The file that redact wrote.")],
    file: File = None,
    text: options.Text = None,
    form: Form = None,
    encoding: options.Encoding = "utf-8",
    output: options.Output = None,
) -> None:
    """Put the originals back in the place of placeholders."""
    from spanwise.formats.writing import check_output, emit
    from spanwise.redaction.files import contents, typed
    from spanwise.redaction.mapping_file import read_mapping
    from spanwise.redaction.placeholders import restored_pieces

    if text and file:
        raise SpanwiseError("There are both a file and --text. Give one or the other.")
    check_output(output, [path for path in (file, mapping) if path])
    originals = read_mapping(mapping)
    read = typed(text) if text else contents(file or "-", form, (), encoding, guard=False)
    restored = ["".join(restored_pieces(passage.text, originals)) for passage in read.passages]
    emit([read.rebuilt(restored)], output, bom=read.is_table)

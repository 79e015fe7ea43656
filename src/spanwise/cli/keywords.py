"""`spanwise keywords`: texts in, their keywords out. And `spanwise frequencies`, which counts for it."""

from pathlib import Path
from typing import Annotated

from typer import Option

from spanwise.cli import options


def keywords(
    files: options.TextFiles = None,
    text: options.Text = None,
    source: options.TextFormat = None,
    field: options.Field = None,
    encoding: options.Encoding = "utf-8",
    on_error: options.OnError = "stop",
    output: options.Output = None,
    json: options.JsonLines = False,
    top: Annotated[int, Option(metavar="N", help="The most keywords for a text.")] = 10,
    lang: options.Lang = None,
    frequencies: options.Frequencies = None,
    model: options.Model = None,
    entities: options.EntitiesModel = None,
    dictionary: options.Dictionary = None,
    fold: options.Fold = None,
) -> None:
    """Print each text's keywords on a line, best first. For a file that is one text, add --from file."""
    from spanwise.cli.texts import TextCommand
    from spanwise.keyphrases.extractor import Extractor
    from spanwise.pipeline import load

    command = TextCommand(
        files,
        text,
        source=source,
        field=field,
        encoding=encoding,
        on_error=on_error,
        output=output,
        json=json,
        also_read=[frequencies, model, *(entities or ()), dictionary],
    )
    name = options.model_of(model, lang)
    nlp = load(name, entities=entities, dictionary=dictionary, fold=options.listed(fold))
    command.run(
        Extractor.of(top, lang, frequencies, nlp),
        column="keywords",
        as_text=lambda spans: "; ".join(" ".join(span.text.split()) for span in spans),
        as_json=lambda text, spans: {"text": text, "keywords": [span.to_dict() for span in spans]},
    )


def frequencies(
    output: Annotated[Path, Option("--output", "-o", metavar="FILE", help="The table, as my.tsv.")],
    files: options.TextFiles = None,
    source: options.TextFormat = None,
    field: options.Field = None,
    encoding: options.Encoding = "utf-8",
    on_error: options.OnError = "stop",
    model: options.Model = None,
    dictionary: options.Dictionary = None,
    fold: options.Fold = None,
) -> None:
    """Count the texts that hold each word of your corpus, for keywords --frequencies."""
    from spanwise.formats.notes import Notes
    from spanwise.formats.output import check_file, check_suffix, say
    from spanwise.formats.source import ReadOptions
    from spanwise.formats.texts import Texts
    from spanwise.keyphrases.frequencies import Frequencies
    from spanwise.pipeline import load
    from spanwise.text.chunks import checked

    paths, notes = files or ["-"], Notes()
    reading = ReadOptions(format=source, encoding=encoding, on_error=on_error, field=field)
    texts = Texts(reading, notes, check=checked)
    check_suffix(output)
    check_file(output, [*paths, model, dictionary])
    nlp = load(model, dictionary=dictionary, fold=options.listed(fold))
    counted = Frequencies.count((record.doc.text for path in paths for record in texts.read(path)), model=nlp)
    counted.save(output)
    notes.warn()
    say(f"Wrote {output}, from {counted.documents:,} texts.")

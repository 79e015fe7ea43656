"""`spanwise cut`: texts in; their words out."""

from typing import Annotated

import typer

from spanwise.cli import options


def cut(
    files: options.TextFiles = None,
    text: options.Text = None,
    source: options.TextFormat = None,
    field: options.Field = None,
    encoding: options.Encoding = "utf-8",
    on_error: options.OnError = "stop",
    output: options.Output = None,
    json: options.JsonLines = False,
    delimiter: Annotated[
        str,
        typer.Option(
            "--delimiter",
            "-d",
            metavar="TEXT",
            help="What stands between words. By default, a space.",
            show_default=False,
            rich_help_panel="Output",
        ),
    ] = " ",
    model: options.Model = None,
    dictionary: options.Dictionary = None,
    fold: options.Fold = None,
    standard: options.Standard = None,
) -> None:
    """Print each text's words on a line, without the text's own white space."""
    from spanwise.cli.texts import TextCommand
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
        also_read=[model, dictionary],
    )
    nlp = load(model or "zh", dictionary=dictionary, fold=options.listed(fold))
    nlp.cut("", standard=standard)  # A bad setting is refused before any input is waited for.

    def words_of(texts: list[str]) -> list[list[str]]:
        cuts = nlp.cut_many(texts, standard=standard)
        return [[piece for piece in pieces if not piece.isspace()] for pieces in cuts]

    command.run(
        words_of,
        column="tokens",
        as_text=delimiter.join,
        as_json=lambda text, words: {"text": text, "tokens": words},
    )

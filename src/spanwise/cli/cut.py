"""`spanwise cut`: a text a line in; its words out."""

import sys
from typing import Annotated

import typer

from spanwise.cli import options
from spanwise.errors import SpanwiseError


def cut(
    files: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[FILE]...", help="Files with a text on each line. By default, standard input."
        ),
    ] = None,
    text: options.Text = None,
    encoding: options.Encoding = "utf-8",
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
    from spanwise.formats.writing import emit
    from spanwise.pipeline import load
    from spanwise.text.chunks import chunks
    from spanwise.text.files import read_lines

    if text and files:
        raise SpanwiseError("There are both files and --text. Give one or the other.")
    nlp = load(model or "zh", dictionary=dictionary, fold=options.listed(fold))
    nlp.cut("", standard=standard)  # A bad setting is refused before any input is waited for.

    paths = files or ["-"]
    texts = text or (line for path in paths for _, line in read_lines(path, encoding=encoding))
    typed = not text and paths == ["-"] and sys.stdin.isatty()
    batches = ([line] for line in texts) if typed else chunks(texts, len)

    def lines(batch: list[str]) -> str:
        return "".join(
            delimiter.join([piece for piece in pieces if not piece.isspace()]) + "\n"
            for pieces in nlp.cut_many(batch, standard=standard)
        )

    emit(map(lines, batches), None)

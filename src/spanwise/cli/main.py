"""The entry point: it gathers the commands, and turns errors and warnings into single lines."""

import os
import sys
import warnings
from typing import Annotated

import typer

from spanwise.cli.analyze import analyze
from spanwise.cli.answer import answer
from spanwise.cli.check import check
from spanwise.cli.convert import convert
from spanwise.cli.cut import cut
from spanwise.cli.distill import distill
from spanwise.cli.evaluate import evaluate
from spanwise.cli.importing import import_model
from spanwise.cli.info import info
from spanwise.cli.keywords import frequencies, keywords
from spanwise.cli.redact import redact, restore
from spanwise.cli.serve import serve
from spanwise.cli.summarize import fluency, summarize
from spanwise.cli.times import times
from spanwise.cli.train import train, vectors
from spanwise.errors import SpanwiseError, SpanwiseWarning
from spanwise.text.controls import harmless

app = typer.Typer(
    help="Find words, entities, times, answers and summaries in Chinese and English text.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        from spanwise.kernel import describe

        print(f"spanwise {version('spanwise')} ({describe()})")
        raise typer.Exit


@app.callback()
def _before_any_command(
    version: Annotated[
        bool,
        typer.Option(
            "--version",
            callback=_print_version,
            is_eager=True,
            help="Print the version, and the kernel in use.",
        ),
    ] = False,
) -> None:
    pass


app.command()(analyze)
app.command()(cut)
app.command()(times)
app.command()(keywords)
app.command()(summarize)
app.command()(answer)
app.command()(redact)
app.command()(restore)
app.command()(serve)
app.command()(train)
app.command()(distill)
app.command("import")(import_model)
app.command()(evaluate)
app.command()(info)
app.command()(frequencies)
app.command()(vectors)
app.command()(fluency)
app.command()(check)
app.command()(convert)


def main() -> None:
    warnings.simplefilter("always", SpanwiseWarning)
    warnings.showwarning = lambda message, *_, **__: print(harmless(f"warning: {message}"), file=sys.stderr)
    try:
        try:
            app()
        finally:
            sys.stdout.flush()
    except BrokenPipeError:
        # Python flushes standard output once more as it exits, and would complain then.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except (SpanwiseError, OSError) as error:
        sys.exit(harmless(f"error: {error}"))

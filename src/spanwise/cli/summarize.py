"""`spanwise summarize`: a text a line in, its summary out. And `spanwise fluency`, which trains for it."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from spanwise.cli import options
from spanwise.errors import SpanwiseError, require_extra

_SUMMARIES, _MATCHING = "Summaries", "Contextual matching"

MaxWords = Annotated[
    int | None, Option(metavar="N", help="The most words in a summary.", rich_help_panel=_SUMMARIES)
]
Method = Annotated[
    str,
    Option(
        metavar="compress|match",
        help="Drop words by a tagger, or search by contextual matching.",
        rich_help_panel=_SUMMARIES,
    ),
]
Fluency = Annotated[
    str | None,
    Option(
        metavar="FILE",
        help="A model from `spanwise fluency`. By default the encoder judges fluency too.",
        rich_help_panel=_MATCHING,
    ),
]
Abstractive = Annotated[
    bool, Option("--abstractive", help="Also allow words near the source's own.", rich_help_panel=_MATCHING)
]
FluencyWeight = Annotated[
    float | None,
    Option(metavar="0..1", help="The fluency model's share of the score.", rich_help_panel=_MATCHING),
]
LengthPenalty = Annotated[
    float | None,
    Option(metavar="-5..5", help="A higher one gives longer summaries.", rich_help_panel=_MATCHING),
]


def summarize(
    files: Annotated[
        list[str] | None,
        Argument(metavar="[FILE]...", help="Files with a text on each line. By default, standard input."),
    ] = None,
    text: options.Text = None,
    encoding: options.Encoding = "utf-8",
    output: options.Output = None,
    json: Annotated[
        bool,
        Option("--json", help="Print JSON Lines, with each source and its spans.", rich_help_panel="Output"),
    ] = False,
    max_words: MaxWords = None,
    method: Method = "compress",
    model: Annotated[
        str | None,
        Option(
            "--model",
            "-m",
            metavar="MODEL",
            help="Your compressor. For match: a causal Hugging Face model, or one from `spanwise fluency`.",
            rich_help_panel="Models",
        ),
    ] = None,
    lang: options.Lang = None,
    fluency: Fluency = None,
    abstractive: Abstractive = False,
    fluency_weight: FluencyWeight = None,
    length_penalty: LengthPenalty = None,
) -> None:
    """Print each text's summary on a line."""
    from spanwise.formats.jsonrows import dumps
    from spanwise.formats.writing import check_output, emit
    from spanwise.summary.methods import Options
    from spanwise.summary.summarizer import Summarizer
    from spanwise.text.chunks import checked, chunks
    from spanwise.text.files import name_of, read_lines

    if text and files:
        raise SpanwiseError("There are both files and --text. Give one or the other.")
    check_output(output, [*(files or ()), *filter(None, [model, fluency])])
    chosen = Options(method, model, lang, fluency, abstractive, fluency_weight, length_penalty)
    summarizer, paths = Summarizer(chosen, max_words), files or ["-"]

    def from_files() -> Iterator[str]:
        for path in paths:
            for number, line in read_lines(path, encoding=encoding):
                try:
                    chosen.stretches_of(checked(line))
                except SpanwiseError as error:
                    raise SpanwiseError(f"{name_of(path)}, line {number}: {error}") from None
                yield line

    texts = text or from_files()
    one_by_one = method == "match" or (not text and paths == ["-"] and sys.stdin.isatty())
    emit(
        (
            (dumps({"source": source} | summary.to_dict()) if json else summary.text) + "\n"
            for batch in (([line] for line in texts) if one_by_one else chunks(texts, len))
            for source, summary in zip(batch, summarizer(batch), strict=True)
        ),
        output,
    )


def fluency(
    files: Annotated[
        list[str], Argument(metavar="TEXT", help="Files with a summary or headline on each line.")
    ],
    output: Annotated[Path, Option("--output", "-o", metavar="FILE", help="The model, as my.fluency.")],
    size: Annotated[int, Option(min=1, max=2048, metavar="N", help="Of the vectors and the state.")] = 192,
    layers: Annotated[int, Option(min=1, max=8, metavar="N", help="Of the LSTM.")] = 1,
    epochs: Annotated[
        int | None, Option(min=1, metavar="N", help="By default 2 to 8, the more for less text.")
    ] = None,
    max_minutes: Annotated[float | None, Option(metavar="N", help="Fit the run into this time.")] = None,
    seed: Annotated[int, Option(min=0, max=2**32 - 1, metavar="N", help="For the random numbers.")] = 0,
    encoding: options.Encoding = "utf-8",
) -> None:
    """Train a small language model, for summarize --method match."""
    from spanwise.formats.writing import check_output
    from spanwise.text.files import read_lines

    require_extra("train", "Training", "torch")
    check_output(output, files)
    if output.is_dir() or (output.exists() and output.suffix != ".fluency"):
        raise SpanwiseError(
            f"{output} exists and is not named as a model. Give a name that ends in .fluency."
        )
    if max_minutes is not None and not max_minutes > 0:
        raise SpanwiseError(f"max_minutes is {max_minutes}. Give a number above 0.")

    from spanwise.training.fluency import train_fluency

    lines = (line for path in files for _, line in read_lines(path, encoding=encoding))
    train_fluency(lines, size=size, layers=layers, epochs=epochs, max_minutes=max_minutes, seed=seed).save(
        output
    )
    print(f"Wrote {output}.", file=sys.stderr)

"""`spanwise summarize`: texts in, their summaries out. And `spanwise fluency`, which trains for it."""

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
        metavar="compress|extract|match",
        help="Drop words by a tagger, take whole sentences, or search by contextual matching.",
        rich_help_panel=_SUMMARIES,
    ),
]
Faithful = Annotated[
    bool,
    Option(help="Keep each verb, and any denial, condition or limit on it.", rich_help_panel=_SUMMARIES),
]
Fluency = Annotated[
    str | None,
    Option(
        metavar="FILE",
        help="A model from `spanwise fluency`. By default the encoder judges fluency too.",
        rich_help_panel=_MATCHING,
    ),
]
SentenceModel = Annotated[
    str | None,
    Option(
        metavar="MODEL",
        help="A sentence-embedding model, to choose the summary that is most like the source.",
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
    files: options.TextFiles = None,
    text: options.Text = None,
    source: options.TextFormat = None,
    field: options.Field = None,
    encoding: options.Encoding = "utf-8",
    on_error: options.OnError = "stop",
    output: options.Output = None,
    json: options.JsonLines = False,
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
    faithful: Faithful = True,
    sentence_model: SentenceModel = None,
) -> None:
    """Print each text's summary on a line."""
    from spanwise.cli.texts import TextCommand
    from spanwise.summary.methods import Options
    from spanwise.summary.summarizer import Summarizer
    from spanwise.text.chunks import checked

    command = TextCommand(
        files,
        text,
        source=source,
        field=field,
        encoding=encoding,
        on_error=on_error,
        output=output,
        json=json,
        also_read=[model, fluency, sentence_model],
    )
    chosen = Options(
        method, model, lang, fluency, abstractive, fluency_weight, length_penalty, faithful, sentence_model
    )
    command.run(
        Summarizer(chosen, max_words),
        column="summary",
        as_text=lambda summary: summary.text.replace("\n", " | "),  # a heading stays apart on one line
        as_json=lambda text, summary: {"source": text} | summary.to_dict(),
        check=lambda text: chosen.stretches_of(checked(text)),
        singly=method == "match",
    )


def fluency(
    files: Annotated[
        list[str], Argument(metavar="TEXT", help="Files with a summary or headline on each line or row.")
    ],
    output: Annotated[Path, Option("--output", "-o", metavar="FILE", help="The model, as my.fluency.")],
    size: Annotated[int, Option(min=1, max=2048, metavar="N", help="Of the vectors and the state.")] = 192,
    layers: Annotated[int, Option(min=1, max=8, metavar="N", help="Of the LSTM.")] = 1,
    epochs: Annotated[
        int | None, Option(min=1, metavar="N", help="By default 2 to 8, the more for less text.")
    ] = None,
    max_minutes: Annotated[float | None, Option(metavar="N", help="Fit the run into this time.")] = None,
    seed: Annotated[int, Option(min=0, max=2**32 - 1, metavar="N", help="For the random numbers.")] = 0,
    source: options.TextFormat = None,
    field: options.Field = None,
    encoding: options.Encoding = "utf-8",
    against: Annotated[
        list[str] | None,
        Option(
            metavar="FILE",
            help="Text of the kind that you will summarize, to learn which words summaries drop.",
        ),
    ] = None,
) -> None:
    """Train a small language model, for summarize --method match."""
    from spanwise.formats.output import check_file, say
    from spanwise.formats.source import ReadOptions
    from spanwise.formats.texts import texts_in

    require_extra("train", "Training", "torch")
    check_file(output, [*files, *(against or ())])
    if output.is_dir() or (output.exists() and output.suffix != ".fluency"):
        raise SpanwiseError(
            f"{output} exists and is not named as a model. Give a name that ends in .fluency."
        )
    if max_minutes is not None and not max_minutes > 0:
        raise SpanwiseError(f"max_minutes is {max_minutes}. Give a number above 0.")

    from spanwise.training.fluency import train_fluency

    reading = ReadOptions(format=source, encoding=encoding, field=field)
    model = train_fluency(
        texts_in(files, reading),
        against=texts_in(against, reading) if against else None,
        size=size,
        layers=layers,
        epochs=epochs,
        max_minutes=max_minutes,
        seed=seed,
    )
    model.save(output)
    say(f"Wrote {output}.")

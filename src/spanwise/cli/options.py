"""The options that commands share, so that each has one name and one description.

A command gives the default, as in `encoding: options.Encoding = "utf-8"`. Values are checked where they are
used, so that a command and its function refuse the same things in the same words.
"""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

from spanwise.errors import SpanwiseError

if TYPE_CHECKING:
    from spanwise.doc import Doc

_INPUT, _OUTPUT, _MODELS, _TIMES = "Input", "Output", "Models", "Times"


def _option(panel: str, metavar: str | None, help: str, *names: str) -> object:
    return Option(*names, metavar=metavar, help=help, rich_help_panel=panel)


Encoding = Annotated[
    str, _option(_INPUT, "NAME", "The files' encoding, such as gb18030 or big5.", "--encoding")
]
Format = Annotated[
    str | None,
    _option(
        _INPUT, "NAME", "The files' format, where it cannot be told from their content.", "--format", "--from"
    ),
]
OnError = Annotated[
    str, _option(_INPUT, "stop|skip", "Stop at a bad row, or count it and go on.", "--on-error")
]
Field = Annotated[
    str | None,
    _option(_INPUT, "NAME", "The JSON key or the column that holds the text.", "--field", "--column"),
]
Join = Annotated[
    str | None,
    _option(_INPUT, "space|none", "What stands between tokens, where a file has no text.", "--join"),
]
Offsets = Annotated[
    str | None,
    _option(
        _INPUT,
        "UNIT",
        "What a labelling tool's offsets count: utf-16 or code-points, with -lf added if CRLF counts as one.",
        "--offsets",
    ),
]
TagNames = Annotated[
    str | None, _option(_INPUT, "O,B-PER,...", "The names of integer tags, in order.", "--tag-names")
]
Text = Annotated[
    list[str] | None, _option(_INPUT, "TEXT", "A text to use in place of files. May be repeated.", "--text")
]

Output = Annotated[
    Path | None, _option(_OUTPUT, "PATH", "Write here, not to standard output.", "--output", "-o")
]
Scheme = Annotated[
    str | None,
    _option(
        _OUTPUT, "NAME", "The tag scheme: bio (the default), iob1, bioes, bilou, bmes or io.", "--scheme"
    ),
]
Json = Annotated[bool, _option(_OUTPUT, None, "Print JSON.", "--json")]

Model = Annotated[
    str | None,
    _option(
        _MODELS, "zh|en|FILE", "A bundled pipeline, or a model file for its own layer alone.", "--model", "-m"
    ),
]
Lang = Annotated[
    str | None, _option(_MODELS, "zh|en", "The language. By default it is told from each text.", "--lang")
]
WordsModel = Annotated[str | None, _option(_MODELS, "FILE", "Your model for words.", "--words")]
EntitiesModel = Annotated[str | None, _option(_MODELS, "FILE", "Your model for entities.", "--entities")]
TimesModel = Annotated[str | None, _option(_MODELS, "FILE", "Your model for finding times.", "--times")]
Dictionary = Annotated[
    Path | None, _option(_MODELS, "FILE", "Your own words, one on each line.", "--dictionary")
]
Only = Annotated[str | None, _option(_MODELS, "LAYERS", "Some of sentences,words,entities,times.", "--only")]
Standard = Annotated[
    str | None,
    _option(_MODELS, "NAME", "How Chinese is cut. pku: family and given name apart.", "--standard"),
]
Threshold = Annotated[
    float | None, _option(_MODELS, "0..1", "The least score that an entity needs.", "--threshold")
]
Threads = Annotated[int, _option(_MODELS, "N", "The threads that a model may use.", "--threads")]

Reference = Annotated[
    str | None,
    _option(
        _TIMES, "ISO", "When the texts were written, as 2025-03-12T10:00. By default, now.", "--reference"
    ),
]
Prefer = Annotated[str, _option(_TIMES, "nearest|past|future", 'Which Friday "Friday" is.', "--prefer")]
Ranges = Annotated[
    bool, _option(_TIMES, None, "Give a range as one time, or as its two ends.", "--ranges/--no-ranges")
]
Zone = Annotated[str | None, _option(_TIMES, "ZONE", "The time zone, as Asia/Shanghai or +08:00.", "--zone")]
WeekStart = Annotated[str, _option(_TIMES, "DAY", "The day on which weeks start.", "--week-start")]
DayFirst = Annotated[bool, _option(_TIMES, None, "Read 3/4 as 3 April.", "--day-first")]


def listed(value: str | None) -> list[str] | None:
    """The items of an option such as `--only words,entities`."""
    return None if value is None else [item.strip() for item in value.split(",") if item.strip()]


def model_of(model: str | None, lang: str | None) -> str | None:
    """What `spanwise.load` is given for `--model` and `--lang`."""
    if lang not in (None, "zh", "en"):
        raise SpanwiseError(f"There is no language {lang!r}. Give zh or en, or leave out --lang.")
    if lang and model not in (None, lang):
        raise SpanwiseError(
            "A model has its own language. Leave out --lang, or give your model as --entities."
        )
    return model or lang


def reader(
    format: str | None,
    encoding: str,
    on_error: Any,
    field: str | None,
    join: Any,
    offsets: Any,
    tag_names: str | None,
) -> "Callable[[str], list[Doc]]":
    """`spanwise.read`, under a command's input options."""
    from spanwise.formats import read

    return partial(
        read,
        format=format,
        encoding=encoding,
        on_error=on_error,
        field=field,
        join=join,
        offsets=offsets,
        tag_names=listed(tag_names),
    )

"""The options that commands share, so that each has one name and one description.

A command gives the default, as in `encoding: options.Encoding = "utf-8"`. Values are checked where they are
used, so that a command and its function refuse the same things in the same words. The flags of an analysis
come from `Options`, by `with_flags`.
"""

import os
import warnings
from collections.abc import Callable
from datetime import datetime
from functools import partial, wraps
from inspect import Parameter, Signature, signature
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from spanwise.errors import SpanwiseError, SpanwiseWarning
from spanwise.options import DEFAULTS, OPTIONS, Options, check_lang

if TYPE_CHECKING:
    from spanwise.doc import Doc

_INPUT, _OUTPUT, _MODELS = "Input", "Output", "Models"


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
TextFiles = Annotated[
    list[str] | None,
    Argument(metavar="[FILE]...", help="Text, CSV or JSON Lines, or folders. By default, standard input."),
]
TextFormat = Annotated[
    str | None,
    _option(
        _INPUT,
        "NAME",
        "lines (a text on each), file (each file is one text), jsonl, csv or any labelled format. "
        "By default the suffix decides, and else it is lines.",
        "--from",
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
        "What a labelling tool's offsets count: graphemes; or utf-16 or code-points, with -lf added if CRLF "
        "counts as one.",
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
JsonLines = Annotated[
    bool, _option(_OUTPUT, None, "Print JSON Lines, with each text and its row's fields.", "--json")
]
Json = Annotated[bool, _option(_OUTPUT, None, "Print JSON.", "--json")]

Model = Annotated[
    str | None,
    _option(
        _MODELS, "zh|en|FILE", "A bundled pipeline, or a model file for its own layer alone.", "--model", "-m"
    ),
]
WordsModel = Annotated[str | None, _option(_MODELS, "FILE", "Your model for words.", "--words")]
EntitiesModel = Annotated[
    list[str] | None,
    _option(_MODELS, "FILE", "Your model for entities, or zh or en. May be repeated.", "--entities"),
]
TimesModel = Annotated[str | None, _option(_MODELS, "FILE", "Your model for finding times.", "--times")]
PosModel = Annotated[str | None, _option(_MODELS, "FILE", "Your model for parts of speech.", "--pos")]
Dictionary = Annotated[
    Path | None,
    _option(_MODELS, "FILE", "Your own words and entities: a list, CSV, TSV or JSON.", "--dictionary"),
]
Fold = Annotated[
    str | None,
    _option(_MODELS, "NAMES", "What the dictionary ignores. Some of case,width,script; or all.", "--fold"),
]
Patterns = Annotated[
    list[str] | None,
    _option(
        _MODELS,
        "LABEL=REGEX|FILE",
        "Your own entities, by regular expression. May be repeated.",
        "--patterns",
        "--pattern",
    ),
]
PatternTimeout = Annotated[
    float, _option(_MODELS, "SECONDS", "The time that a pattern may spend on a text.", "--pattern-timeout")
]
KeepLonger = Annotated[
    bool,
    _option(
        _MODELS,
        None,
        "Keep a model's entity where an entry or a pattern matches only part of it.",
        "--keep-longer",
    ),
]
Frequencies = Annotated[
    Path | None,
    _option(_MODELS, "FILE", "For keywords: your corpus's, from `spanwise frequencies`.", "--frequencies"),
]
Threads = Annotated[int, _option(_MODELS, "N", "The threads that a model may use.", "--threads")]


def flag(name: str) -> Any:
    """Make the annotation of the flag for one of `Options`."""
    option, dashed = OPTIONS[name], f"--{name.replace('_', '-')}"
    if option.kind is bool:
        names = f"{dashed}/--no-{dashed[2:]}" if getattr(DEFAULTS, name) else dashed
        return Annotated[bool, _option(option.group, None, option.help, names)]
    help = option.help
    if option.kind is list:
        help += f" Some of {','.join(option.choices)}" * bool(option.choices)
        help += "; or all." if option.takes_all and option.choices else "." * bool(option.choices)
    kind = float | None if option.kind is float else str | None
    return Annotated[kind, _option(option.group, option.metavar or "|".join(option.choices), help, dashed)]


def with_flags(*names: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Give a command a flag for each of these `Options`. It gets their values, checked, as `**chosen`."""

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        @wraps(command)
        def checking(**given: Any) -> None:
            given |= {name: listed(given[name]) for name in names if OPTIONS[name].kind is list}
            if "reference" in names and given["reference"]:
                given["reference"] = _reference(given["reference"], given["day_first"])
            Options(**{name: given[name] for name in names})
            command(**given)

        *own, _ = signature(command).parameters.values()
        flags = [
            Parameter(name, Parameter.KEYWORD_ONLY, default=getattr(DEFAULTS, name), annotation=flag(name))
            for name in names
        ]
        checking.__signature__ = Signature([*own, *flags])  # type: ignore[attr-defined]
        checking.__annotations__ = {each.name: each.annotation for each in (*own, *flags)}
        return checking

    return decorate


def _reference(value: str, day_first: bool) -> datetime | None:
    from spanwise.formats.dates import MONTH_FIRST, written_time

    def doubt(example: str) -> None:
        warnings.warn(f"--reference: {MONTH_FIRST}: {example}", SpanwiseWarning, stacklevel=2)

    return written_time(value, day_first=day_first, doubt=doubt)


# For commands that take one of them for another purpose than an analysis.
if TYPE_CHECKING:
    Lang = str | None
    Standard = str | None
    Threshold = float | None
else:
    Lang, Standard, Threshold = map(flag, ("lang", "standard", "threshold"))


def listed(value: str | None) -> list[str] | None:
    """Split the items of an option such as `--only words,entities`."""
    return None if value is None else [item.strip() for item in value.split(",") if item.strip()]


def rules(
    dictionary: Path | None, fold: str | None, patterns: list[str] | None, timeout: float, keep_longer: bool
) -> dict[str, Any]:
    """Give what `spanwise.load` takes for `--dictionary`, `--patterns` and the flags that go with them."""
    return {
        "dictionary": dictionary,
        "fold": listed(fold),
        "patterns": [_pattern(each) for each in patterns] if patterns else None,
        "pattern_timeout": timeout,
        "keep_longer": keep_longer,
    }


def pattern_files(patterns: list[str] | None) -> list[str]:
    """Pick out the values of `--patterns` that are files."""
    # Unlike `Path.exists`, this takes a pattern that is too long for a file name.
    return [*filter(os.path.exists, patterns or ())]


def _pattern(given: str) -> Path | tuple[str, str]:
    from spanwise.entities.patterns import labelled

    if pattern_files([given]):
        return Path(given)
    if pair := labelled(given):
        return pair
    raise SpanwiseError(
        f"--patterns {given} is neither a file nor LABEL=REGEX. Check the path, or add a label."
    )


def model_of(model: str | None, lang: str | None) -> str | None:
    """Give what `spanwise.load` takes for `--model` and `--lang`."""
    check_lang(lang)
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
    """Give `spanwise.read`, under a command's input options."""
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

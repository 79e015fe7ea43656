"""`spanwise train` and `spanwise vectors`."""

import warnings
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from spanwise.cli import options
from spanwise.errors import SpanwiseWarning, require_extra

Output = Annotated[Path, Option("--output", "-o", metavar="FILE", help="The model, as my.spanwise.")]
Recipe = Annotated[str, Option(metavar="NAME", help="A built-in recipe, such as bilstm-crf, or a TOML file.")]
Settings = Annotated[
    list[str] | None, Option("--set", metavar="KEY=VALUE", help="Override a setting. May be repeated.")
]
MaxMinutes = Annotated[float | None, Option(metavar="N", help="Fit the whole run into this time.")]
Seed = Annotated[int | None, Option(metavar="N", help="Short for --set training.seed=N.")]
Resume = Annotated[bool, Option("--resume", help="Continue a run that was killed or interrupted.")]


def overrides(settings: list[str] | None, seed: int | None) -> dict[str, Any]:
    from spanwise.training.settings import parse_setting

    return dict(map(parse_setting, settings or ())) | ({} if seed is None else {"training.seed": seed})


def warn_of_test_as_dev(dev: str | None) -> None:
    from spanwise.checks.roles import role_of

    if dev and role_of(dev) == "test":
        message = (
            f"{dev} is named as a test set. Dev picks the weights and the threshold, so its score will be "
            "too high. Leave out --dev, and a part of the training data is held out."
        )
        warnings.warn(message, SpanwiseWarning, stacklevel=2)


def train(
    data: Annotated[list[str], Argument(metavar="TRAIN", help="Labelled files or folders.")],
    output: Output,
    dev: Annotated[
        str | None,
        Option(metavar="FILE", help="Data that picks the best weights. By default, a tenth of TRAIN."),
    ] = None,
    recipe: Recipe = "fast",
    settings: Settings = None,
    base: Annotated[
        str | None, Option("--from", metavar="MODEL", help="zh, en or a model file, to train further.")
    ] = None,
    map_labels: Annotated[
        bool, Option(help="With --from, let your label replace the model's own for the same spans.")
    ] = True,
    max_minutes: MaxMinutes = None,
    seed: Seed = None,
    resume: Resume = False,
    format: Annotated[
        str | None, Option(metavar="NAME", help="The files' format, if in doubt.", rich_help_panel="Input")
    ] = None,
    encoding: options.Encoding = "utf-8",
    on_error: options.OnError = "stop",
    field: options.Field = None,
    join: options.Join = None,
    offsets: options.Offsets = None,
    tag_names: options.TagNames = None,
) -> None:
    """Train a model on your labelled text."""
    from spanwise.formats.output import check_file
    from spanwise.training import run

    require_extra("train", "Training", *run.NEEDS)
    check_file(output, [*data, dev])
    warn_of_test_as_dev(dev)
    read = options.reader(format, encoding, on_error, field, join, offsets, tag_names)
    run.train(
        [doc for path in data for doc in read(path)],
        dev=None if dev is None else read(dev),
        recipe=recipe,
        settings=overrides(settings, seed),
        base=base,
        map_labels=map_labels,
        max_minutes=max_minutes,
        output=output,
        resume=resume,
    )


def vectors(
    files: Annotated[list[str], Argument(metavar="RAW", help="Files of raw Chinese text.")],
    output: Annotated[Path, Option("--output", "-o", metavar="FILE", help="The vectors, as text.")],
    size: Annotated[int, Option(min=1, metavar="N", help="Dimensions.")] = 120,
    epochs: Annotated[int, Option(min=1, metavar="N", help="Passes over the text.")] = 3,
    source: options.TextFormat = None,
    field: options.Field = None,
    encoding: options.Encoding = "utf-8",
) -> None:
    """Train character vectors, for --set embeddings.vectors=FILE."""
    from spanwise.formats.output import check_file, say
    from spanwise.formats.source import ReadOptions
    from spanwise.training.vectors import train_vectors

    check_file(output, files)
    how = ReadOptions(format=source, encoding=encoding, field=field)
    count = train_vectors(files, output, size=size, epochs=epochs, reading=how)
    say(f"Wrote {count:,} vectors of {size} dimensions to {output}.")

"""`spanwise distill`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from spanwise.cli import options, train
from spanwise.errors import require_extra


def distill(
    teacher: Annotated[
        str,
        Argument(
            metavar="TEACHER", help="A model file, or a Hugging Face token-classification model or folder."
        ),
    ],
    output: train.Output,
    raw: Annotated[
        list[str] | None,
        Argument(metavar="[RAW]...", help="Unlabelled text: a text a line, JSON Lines or CSV."),
    ] = None,
    gold: Annotated[
        list[str] | None, Option(metavar="FILE", help="Labelled data to learn from too. May be repeated.")
    ] = None,
    dev: Annotated[
        str | None,
        Option(
            metavar="FILE",
            help="Data that picks the best weights. By default, a part of the gold, or of RAW.",
        ),
    ] = None,
    labels: Annotated[str | None, Option(metavar="PER,LOC", help="Teach only these labels.")] = None,
    recipe: train.Recipe = "fast",
    settings: train.Settings = None,
    grow_to: Annotated[
        int | None,
        Option(metavar="N", help="Add variants of the text, up to N characters in all. 0 for none."),
    ] = None,
    cache: Annotated[
        Path | None, Option(metavar="FILE", help="Keeps the teacher's scores. By default, beside the output.")
    ] = None,
    max_minutes: train.MaxMinutes = None,
    seed: train.Seed = None,
    resume: train.Resume = False,
    encoding: options.Encoding = "utf-8",
    on_error: options.OnError = "stop",
    field: options.Field = None,
) -> None:
    """Teach a small model what a large one finds in raw text."""
    from spanwise.formats.output import check_file
    from spanwise.formats.source import ReadOptions
    from spanwise.formats.texts import texts_in
    from spanwise.training import run

    require_extra("train", "Distilling", *run.NEEDS)
    from spanwise.training import distill

    inputs = [teacher, *(raw or ()), *(gold or ()), dev]
    for written in (output, cache):
        check_file(written, inputs)
    train.warn_of_test_as_dev(dev)
    texts = list(texts_in(raw or (), ReadOptions(encoding=encoding, on_error=on_error, field=field)))
    labelled = options.reader(None, encoding, on_error, None, None, None, None)
    distill.distill(
        teacher,
        texts,
        gold=[doc for path in gold for doc in labelled(path)] if gold else None,
        dev=labelled(dev) if dev else None,
        labels=options.listed(labels),
        recipe=recipe,
        settings=train.overrides(settings, seed),
        grow_to=grow_to,
        cache=cache,
        max_minutes=max_minutes,
        output=output,
        resume=resume,
    )

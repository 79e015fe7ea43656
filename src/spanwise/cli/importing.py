"""`spanwise import`."""

import sys
from typing import Annotated

from typer import Argument, Option

from spanwise.cli import train
from spanwise.text.controls import harmless


def import_model(
    name: Annotated[
        str,
        Argument(metavar="NAME", help="A token-classification or question-answering model, or its folder."),
    ],
    output: train.Output,
    lang: Annotated[
        str | None, Option(metavar="zh|en", help="The model's language. By default, its vocabulary tells.")
    ] = None,
    int8: Annotated[bool, Option(help="Quantise the weights, unless that changes the results much.")] = True,
    abstain: Annotated[
        bool, Option("--abstain", help="Let it give no answer, if it learned from unanswerable questions.")
    ] = False,
    whole_words: Annotated[bool, Option(help="Give one tag to a hyphenated word or an abbreviation.")] = True,
) -> None:
    """Turn a Hugging Face model into a model file, which runs without PyTorch."""
    from spanwise.training.importing import imported

    manifest = imported(
        name, output=output, lang=lang, int8=int8, abstain=abstain, whole_words=whole_words
    ).manifest
    work = "answers questions" if manifest.task == "answers" else f"finds {', '.join(manifest.labels)}"
    size, longest = output.stat().st_size / 1e6, manifest.scores["longest_checked"]
    message = (
        f"Wrote {output}: {manifest.recipe.lang}, {manifest.precision}, {size:.0f} MB. "
        f"It {work}, and was checked against the original on up to {longest} pieces."
    )
    print(harmless(message), file=sys.stderr)

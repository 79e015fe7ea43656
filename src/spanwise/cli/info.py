"""`spanwise info`: what a model file says of itself."""

from pathlib import Path
from typing import Annotated

from typer import Argument

from spanwise.cli import options


def info(
    model: Annotated[
        str | None,
        Argument(metavar="[MODEL]", help="zh, en or a model file. By default, all bundled models."),
    ] = None,
    json: options.Json = False,
) -> None:
    """Show a model's task, labels, recipe, data and scores."""
    from spanwise.display.models import manifest_lines
    from spanwise.formats.jsonrows import dumps
    from spanwise.formats.writing import emit
    from spanwise.runtime.bundled import info as describe

    found = describe(model)
    if json:
        lines = [dumps(found)]
    else:
        manifests = found if model in (None, "zh", "en") else {Path(str(model)).name: found}
        lines = [line for name, fields in manifests.items() for line in (*manifest_lines(name, fields), "")][
            :-1
        ]
    emit((f"{line}\n" for line in lines), None)

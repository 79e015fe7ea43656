"""`spanwise info`: what a model file says of itself."""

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
    from spanwise.formats.output import emit
    from spanwise.runtime import bundled

    if json:
        lines = [dumps(bundled.info(model))]
    else:
        found = bundled.manifests(model)
        lines = [line for name in found for line in (*manifest_lines(name, found[name]), "")][:-1]
    emit((f"{line}\n" for line in lines), None)

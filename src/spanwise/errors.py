"""How Spanwise reports what a user can put right."""

from importlib.util import find_spec


class SpanwiseError(ValueError):
    """Bad input, a bad setting or a bad model file. The message is one line: the cause, then the remedy."""


class SpanwiseWarning(UserWarning):
    """Something was repaired or left out. The message says what, and how often."""


def require_extra(extra: str, purpose: str, *modules: str) -> None:
    """Raise, with the install command, unless all of an extra's `modules` can be imported."""
    if missing := [module for module in modules if find_spec(module) is None]:
        raise SpanwiseError(
            f"{purpose} needs {', '.join(missing)}. Install the {extra} extra: "
            f'pip install ".[{extra}]" in the Spanwise folder.'
        )

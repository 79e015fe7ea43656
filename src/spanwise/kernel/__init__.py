"""The compiled kernel, and the choice of its instruction set. See `docs/kernel.md`.

The C sources are in `c/`. Where the kernel was not built, the same work is done by its reference in NumPy.
"""

import os
from functools import cache

from spanwise.errors import SpanwiseError

INTERFACE = 1  # as in c/module.c
VARIABLE = "SPANWISE_KERNEL"
REFERENCE = "numpy"
_NAMES = {"vnni": "AVX-512 VNNI", "avx2": "AVX2", "neon": "NEON", "plain": "plain C"}


@cache
def available_paths() -> tuple[str, ...]:
    """List the kernel's paths that this processor can run, fastest first. It is empty without a kernel."""
    try:
        from spanwise.kernel import _native
    except ImportError:
        return ()
    # A checkout may hold a module that was built from older sources.
    return tuple(_native.paths()) if _native.INTERFACE == INTERFACE else ()


def chosen_path() -> str | None:
    """Name the path that a model loaded now will run on. Return None for the reference."""
    choices = (*available_paths(), REFERENCE)
    choice = os.environ.get(VARIABLE) or choices[0]
    if choice not in choices:
        raise SpanwiseError(
            f"{VARIABLE} is {choice!r}, and the choices on this machine are {', '.join(choices)}. "
            "Give one of those, or unset it."
        )
    return None if choice == REFERENCE else choice


def describe() -> str:
    """Say what does the work, for `spanwise --version`."""
    if path := chosen_path():
        return f"compiled kernel: {_NAMES[path]}"
    return "NumPy reference" + ("" if available_paths() else "; the compiled kernel is not built")

"""The compiled kernel, and the choice of its instruction set. See `docs/kernel.md`.

The C sources are in `c/`. Where the kernel was not built, the same work is done by its reference in NumPy.
"""

import os
from functools import cache
from importlib import import_module

from spanwise.errors import SpanwiseError

INTERFACE = 4  # as in c/module.c
VARIABLE = "SPANWISE_KERNEL"
REFERENCE = "numpy"
MODULE = "spanwise.kernel._native"
_NAMES = {"vnni": "AVX-512 VNNI", "avx2": "AVX2", "neon": "NEON", "plain": "plain C"}


@cache
def available_paths() -> tuple[str, ...]:
    """List the kernel's paths that this processor can run, fastest first. It is empty without a kernel."""
    try:
        native = import_module(MODULE)
    except ImportError:
        return ()
    # A checkout may hold a module that was built from older sources.
    return tuple(native.paths()) if native.INTERFACE == INTERFACE else ()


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


def tagger_path() -> str | None:
    """Do the same for a tagger. ONNX Runtime multiplies faster than plain C, so that must be asked for."""
    path = chosen_path()
    return None if path == "plain" and not os.environ.get(VARIABLE) else path


def release_memory() -> None:
    """Give back what unpacking a model has freed. The GNU C library would keep it, some 20 MB."""
    if available_paths():
        import_module(MODULE).release_memory()


def describe() -> str:
    """Say what does the work, for `spanwise --version`."""
    if path := chosen_path():
        return f"compiled kernel: {_NAMES[path]}"
    return "NumPy reference" + ("" if available_paths() else "; the compiled kernel is not built")

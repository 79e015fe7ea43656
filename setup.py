"""Builds the compiled kernel. Everything else about the package is in pyproject.toml."""

import os
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

SOURCES = Path("src/spanwise/kernel/c")
# Without fused multiply-adds every instruction set rounds alike. Without traps, more loops are vectorised.
FLAGS = [
    "-std=c11",
    "-O3",
    "-ffp-contract=off",
    "-fno-trapping-math",
    "-fvisibility=hidden",
    "-Wall",
    "-Wextra",
]
# An install goes on without the kernel if it cannot be built. Our own builds fail, even on a warning.
STRICT = bool(os.environ.get("SPANWISE_REQUIRE_KERNEL"))


class BuildKernel(build_ext):
    def build_extension(self, extension):
        if self.compiler.compiler_type == "msvc":
            extension.extra_compile_args = ["/std:c11"]
        else:
            extension.extra_compile_args = FLAGS + ["-Werror"] * STRICT
            extension.libraries = ["m"]
        super().build_extension(extension)


kernel = Extension(
    "spanwise.kernel._native",
    sources=sorted(path.as_posix() for path in SOURCES.glob("*.c")),
    depends=sorted(path.as_posix() for path in SOURCES.glob("*.h")),
    optional=not STRICT,
)
setup(ext_modules=[kernel], cmdclass={"build_ext": BuildKernel})

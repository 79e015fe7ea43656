"""The `.spanwise` file: one zip of a manifest, weights, vocabularies and a graph. See `docs/models.md`."""

import json
import os
import re
import shlex
import zipfile
import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

import numpy as np
import safetensors.numpy
from numpy.typing import NDArray
from pydantic import Field

from spanwise.atomic import replacing
from spanwise.errors import SpanwiseError
from spanwise.runtime.graph import GraphError, weights_named
from spanwise.runtime.limits import excesses
from spanwise.runtime.recipe import Growing, Recipe
from spanwise.runtime.weights import Weights, dequantised
from spanwise.text.files import PathLike

FORMAT_VERSION = 2
MAX_BYTES = 2 << 30  # unpacked
# Parsed JSON takes up to some 25 times its length, so these members have limits of their own.
MAX_MEMBER_BYTES = {"manifest.json": 4 << 20, "vocabularies.json": 128 << 20, "graph.onnx": 64 << 20}
FREE_BYTES, MAX_RATIO = 16 << 20, 20  # past the first, a file may unpack to so many times its own size

Vocabularies = dict[str, Any]


class Manifest(Growing):
    format: Literal["spanwise"] = "spanwise"
    format_version: int = FORMAT_VERSION
    task: str
    labels: list[str] = Field(min_length=1)
    optional_labels: list[str] = Field(default_factory=list)  # returned only when they are asked for
    threshold: float | None = Field(default=None, ge=0, le=1)  # the least score, unless a call gives one
    recipe_name: str
    recipe: Recipe
    seed: int
    precision: Literal["int8", "fp32"] = "fp32"
    data: dict[str, Any] = Field(default_factory=dict)
    run: dict[str, Any] = Field(default_factory=dict)
    scores: dict[str, Any] = Field(default_factory=dict)
    card: dict[str, Any] = Field(default_factory=dict)


@dataclass(frozen=True)
class ModelFile:
    manifest: Manifest
    weights: Weights
    vocabularies: Vocabularies
    graph: bytes | None = None  # none for a segmenter that folds into tables, or for parts of speech
    fingerprint: tuple[int, ...] = ()  # the checksums of the members that it was loaded from

    def weight(self, name: str) -> NDArray[np.float32]:
        """The weight of that PyTorch name, dequantised."""
        return dequantised(self.weights, name)

    def excess(self) -> str | None:
        """Name the first of the limits on a model file that this model goes past, if it does."""
        found = excesses(self.manifest.recipe, self.manifest.labels, self.weights, self.vocabularies)
        return next(found, None)

    def save(self, path: Path) -> None:
        members = {
            "manifest.json": self.manifest.model_dump_json(indent=1).encode(),
            "vocabularies.json": _to_json(self.vocabularies),
            "weights.safetensors": safetensors.numpy.save(self.weights),
            "graph.onnx": self.graph,
        }
        with replacing(path) as file, zipfile.ZipFile(file, "w") as archive:
            for name, content in members.items():
                if content is not None:
                    archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)

    @classmethod
    def load(cls, path: PathLike) -> "ModelFile":
        if not Path(path).is_file():
            raise _missing(path)
        with Path(path).open("rb") as file:
            if file.read(2) != b"PK":
                raise _foreign(path)
            try:
                with zipfile.ZipFile(file) as archive:
                    _check_sizes(archive, path)
                    model = cls._unpack(archive, path)
                if model.graph is not None:
                    weights_named(model.graph, model.weights)
                if excess := model.excess():
                    raise _unsafe(path, f"it has {excess}")
                return model
            except SpanwiseError:
                raise
            except GraphError as error:
                raise _unsafe(path, f"its graph holds {error}") from None
            except _DAMAGE as error:
                raise damaged(path) from error

    @classmethod
    def _unpack(cls, archive: zipfile.ZipFile, path: object) -> "ModelFile":
        def read(name: str) -> bytes:
            with archive.open(name) as member:  # no further than the size that was checked, true or not
                return member.read(archive.getinfo(name).file_size)

        fields = json.loads(read("manifest.json")) if "manifest.json" in archive.namelist() else None
        if not isinstance(fields, dict) or fields.get("format") != "spanwise":
            raise _foreign(path)
        if fields["format_version"] > FORMAT_VERSION:
            raise SpanwiseError(
                f"{path} is from a newer Spanwise: it has format version {fields['format_version']}, "
                f"and this release reads up to {FORMAT_VERSION}. Upgrade Spanwise."
            )
        manifest = Manifest.model_validate(fields)
        return cls(
            manifest,
            safetensors.numpy.load(read("weights.safetensors")),
            json.loads(read("vocabularies.json")),
            read("graph.onnx") if manifest.recipe.has_graph else None,
            tuple(member.CRC for member in archive.infolist()),
        )


def check_destination(output: PathLike) -> Path:
    """Refuse a path at which a model cannot be written, or would replace another kind of file."""
    path = Path(output)
    if path.is_dir() or not path.parent.is_dir() or not os.access(path.parent, os.W_OK):
        raise SpanwiseError(f"{path} cannot be written. Name a file in a folder that exists and is writable.")
    if path.exists() and path.suffix != ".spanwise":
        raise SpanwiseError(f"{path} exists and is not named as a model. Give a name that ends in .spanwise.")
    return path


def _check_sizes(archive: zipfile.ZipFile, path: PathLike) -> None:
    unpacked = sum(member.file_size for member in archive.infolist())
    if unpacked > MAX_BYTES:
        raise SpanwiseError(f"{path} unpacks to over {MAX_BYTES >> 30} GB, the limit. Use a smaller model.")
    if unpacked > FREE_BYTES + MAX_RATIO * Path(path).stat().st_size:
        raise _unsafe(path, f"it unpacks to over {MAX_RATIO} times its size")
    for member in archive.infolist():
        if member.file_size > (limit := MAX_MEMBER_BYTES.get(member.filename, MAX_BYTES)):
            raise _unsafe(path, f"its {member.filename} is over {limit >> 20} MB")
        # Python unpacks the other methods with no bound on what a few bytes become.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise _foreign(path)


_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    safetensors.SafetensorError,
    AttributeError,
    EOFError,
    LookupError,
    OSError,
    RuntimeError,
    TypeError,
    ValueError,
)


def _missing(path: PathLike) -> SpanwiseError:
    command = f"spanwise import {shlex.quote(str(path))} -o my.spanwise"
    if (Path(path) / "config.json").is_file():
        return SpanwiseError(f"{path} is a Hugging Face model. Import it first: {command}")
    message = f'{path}: no such model. Give "zh", "en" or the path of a .spanwise file.'
    if re.fullmatch(r"\w[\w.-]*/[\w.-]+", str(path)) and Path(path).suffix != ".spanwise":
        message += f" If it is a Hugging Face model, import it first: {command}"
    return SpanwiseError(message)


def damaged(path: object) -> SpanwiseError:
    return SpanwiseError(f"{path} is damaged or incomplete. Copy it again, or train the model again.")


def _unsafe(path: object, reason: str) -> SpanwiseError:
    return SpanwiseError(
        f"{path} is not safe to open: {reason}. Use a model within the limits in docs/service.md."
    )


def _foreign(path: object) -> SpanwiseError:
    return SpanwiseError(f"{path} is not a Spanwise model. Give a file that `spanwise train` wrote.")


def _to_json(value: object) -> bytes:
    # A lone surrogate comes out as \udXXX, which is JSON's own escape for it.
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode("utf-8", "backslashreplace")

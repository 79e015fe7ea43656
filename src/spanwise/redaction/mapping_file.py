"""The mapping on disk: a JSON object that only its owner can read. No message quotes from it."""

import json
from collections.abc import Iterable, Mapping
from pathlib import Path

from spanwise.atomic import replacing
from spanwise.errors import SpanwiseError
from spanwise.formats.output import check_file
from spanwise.redaction.placeholders import check_mapping
from spanwise.text.files import PathLike, read_raw_lines


def check_destination(path: Path, output: Path | None, inputs: Iterable[PathLike | None]) -> None:
    """Refuse, before any work is done, a place where the mapping would be lost or seen."""
    check_file(path, inputs)
    if path.is_dir():
        raise SpanwiseError(f"{path} is not a plain file, so it cannot be kept private. Name a file.")
    if output and output.resolve() == path.resolve():
        raise SpanwiseError(f"{path} is both the output and the mapping. Name two files.")


def write_mapping(mapping: Mapping[str, str], path: Path) -> None:
    with replacing(path, mode=0o600) as file:
        file.write(
            json.dumps(mapping, ensure_ascii=False, indent=1).encode(errors="backslashreplace") + b"\n"
        )


def read_mapping(path: Path) -> dict[str, str]:
    text = "".join(read_raw_lines(path, encoding=None))
    try:
        mapping: dict[str, str] = json.loads(text)
        check_mapping(mapping)
    except (ValueError, RecursionError):
        raise SpanwiseError(f"{path} is not a mapping. Give the file that redact --mapping wrote.") from None
    return mapping

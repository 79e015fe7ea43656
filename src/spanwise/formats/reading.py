"""From a path to a stream of records: it finds the files, and the format of each."""

from collections.abc import Iterator
from pathlib import Path

from spanwise.errors import SpanwiseError
from spanwise.formats import registry
from spanwise.formats.source import Notes, ReadOptions, Record, Source
from spanwise.text.files import PathLike, name_of


def records(path: PathLike, options: ReadOptions, notes: Notes | None = None) -> Iterator[Record]:
    """Stream the documents of a file or a folder. Repairs go to `notes`, or else become warnings at the end."""
    tally = Notes() if notes is None else notes
    chosen = registry.named(options.format) if options.format else None
    in_folder = Path(path).is_dir()
    empty = True
    for file in _files(path, chosen):
        source = Source(file, options, tally)
        if (format := chosen or registry.detected(source)) is not None:
            for record in format.read(source):
                empty = False
                yield record
        elif in_folder:
            source.note("a file in no known format was skipped")
        elif any(line.strip() for line in source.head):
            raise SpanwiseError(
                f"{source.name}: this has no labels, or is in no format that can be detected. "
                f"Name it with --format: {', '.join(sorted(f.name for f in registry.FORMATS))}."
            )
    if notes is None:
        tally.warn()
    if empty:
        raise SpanwiseError(
            f"{name_of(path)}: there are no documents in it. Check that it is the right file."
        )


def _files(path: PathLike, chosen: registry.Format | None) -> list[PathLike]:
    """The files to read, in order, with one standing for each set of files that belong together."""
    root = Path(path)
    files: list[PathLike] = [path]
    if root.is_dir():
        files = sorted(
            file
            for file in root.rglob("*")
            if file.is_file() and not any(part.startswith(".") for part in file.relative_to(root).parts)
        )
    leaders = [format.leader for format in ([chosen] if chosen else registry.FORMATS) if format.leader]
    led = (next(filter(None, (leader(Path(file)) for leader in leaders)), file) for file in files)
    return list(dict.fromkeys(led))

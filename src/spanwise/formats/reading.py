"""From a path to a stream of records: it finds the files, and the format of each."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from spanwise.errors import SpanwiseError
from spanwise.formats import docbin, registry
from spanwise.formats.notes import Case, Notes
from spanwise.formats.source import ReadOptions, Record, Source
from spanwise.text.files import PathLike, name_of

# What a folder of data holds beside its data.
_ABOUT_DATA = re.compile(
    r"(readme|licen[cs]e|copying)(\.(txt|md|rst))?|(dataset_infos?|dataset_dict|label_config)\.json"
    r"|thumbs\.db|desktop\.ini|~\$.*|.*\.conf",
    re.IGNORECASE,
)
_NOT_TEXT = re.compile(r"\.(pdf|docx?|xlsx?|png|jpe?g|gif|zip|pyc|arrow|spacy|spanwise)", re.IGNORECASE)
_OTHER_PROGRAMS = {
    ".xlsx": "a workbook. Save it as CSV UTF-8",
    ".xls": "a workbook. Save it as CSV UTF-8",
    ".zip": "an archive. Unpack it, and name the file or the folder",
}


def records(path: PathLike, options: ReadOptions, notes: Notes | None = None) -> Iterator[Record]:
    """Stream the documents of a file or a folder. Repairs go to `notes`, or else end up as warnings."""
    tally = Notes() if notes is None else notes
    chosen = registry.named(options.format) if options.format else None
    in_folder = Path(path).is_dir()
    empty = True
    if in_folder and chosen and chosen.name == "docbin":
        files: Iterable[PathLike] = sorted(Path(path).rglob(f"[!.]*{docbin.SUFFIX}"))
    else:
        files = files_in(Path(path), tally) if in_folder else [path]
    for file in _leaders(files, chosen):
        source = Source(file, options, tally)
        refuse_binary(source)
        if (format := chosen or registry.detected(source)) is not None:
            tally.formats[format.name] = None
            for record in format.read(source):
                empty = False
                yield record
        elif in_folder:
            source.note("a file in no known format was skipped")
        elif any(map(str.strip, source.head)):
            raise SpanwiseError(
                f"{source.name}: this has no labels, or its format cannot be told from its content. "
                f"Name it with --format: {registry.names()}."
            )
    if empty:
        reason = next((f"{str(note).rstrip('.')}." for note in tally), "Check that it is the right one.")
        raise SpanwiseError(f"{name_of(path)} has no documents. {reason}")
    if notes is None:
        tally.warn()


def refuse_binary(source: Source) -> None:
    """Say what to do with a file that is not text, before its bytes are blamed on the encoding."""
    if source.suffix in _OTHER_PROGRAMS:
        raise SpanwiseError(f"{source.name} is {_OTHER_PROGRAMS[source.suffix]}.")


def files_in(folder: Path, notes: Notes) -> Iterator[Path]:
    """The files in a folder and below it, by name, without those that are hidden or plainly not data."""
    for file in sorted(folder.rglob("*")):
        hidden = any(part.startswith((".", "__MACOSX")) for part in file.relative_to(folder).parts)
        if hidden or not file.is_file() or _ABOUT_DATA.fullmatch(file.name):
            continue
        if _NOT_TEXT.fullmatch(file.suffix):
            notes.add("a file that is not text was skipped", Case(str(file), 1))
        else:
            yield file


def _leaders(files: Iterable[PathLike], chosen: registry.Format | None) -> list[PathLike]:
    """The files to read, in order, with one standing for each set of files that belong together."""
    leaders = [format.leader for format in ([chosen] if chosen else registry.FORMATS) if format.leader]
    led = (next(filter(None, (leader(Path(file)) for leader in leaders)), file) for file in files)
    return list(dict.fromkeys(led))

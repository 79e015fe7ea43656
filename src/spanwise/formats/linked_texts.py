"""The texts of Label Studio tasks that hold only a link to a file. Nothing is ever fetched."""

import re
from urllib.parse import unquote

from spanwise.formats.offsets import Mark, agrees
from spanwise.formats.source import RowError, Source, quote
from spanwise.text.files import read_raw_lines

# Label Studio's own places for uploads, a bucket, or any path or address of a text file.
_LINK = re.compile(
    r"(?:/data/(?:upload|local-files)/|/storage-data/|/tasks/[0-9]+/|upload/[0-9]+/|(?:s3|gs|azure-blob)://).*"
    r"|(?:https?://\S|[A-Za-z]:\\|\.{0,2}/).*\.txt(?:\?\S*)?|[\w./\\-]+\.txt",
    re.ASCII | re.IGNORECASE,
)
_ADDRESS = re.compile(r"https?://\S+")
_FILE_NAME = re.compile(r"([^/\\?=\0]{1,200}\.txt)(?:[?&]|$)", re.IGNORECASE)
_UPLOAD_PREFIX = re.compile(r"^[0-9a-f]{8}-")


class LinkedTexts:
    """Finds the files that one export links to, by their names, in the export's own folder."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._links: dict[str, str] = {}  # the link for which each file was read

    def text(self, given: str, marks: list[Mark]) -> str:
        """Give a task's text: what it holds, or the content of the file that it links to."""
        is_link = _LINK.fullmatch(given) or (marks and _ADDRESS.fullmatch(given))
        # People do label links themselves, and then the spans quote them.
        if not is_link or (marks and all(mark.surface and agrees(given, mark) for mark in marks)):
            return given
        named = _FILE_NAME.search(unquote(given))
        for name in (named[1], _UPLOAD_PREFIX.sub("", named[1])) if named else ():
            if (file := self._source.path.parent / name).is_file():
                if self._links.setdefault(name, given) != given:
                    raise RowError(f"two links end in {quote(name)}. Put each file's text in its task.")
                self._source.note("a task holds a link, so its text was read from beside the export", name)
                return "".join(read_raw_lines(file, encoding=self._source.options.encoding))
        remedy = f"Put {quote(named[1], 200)} beside the export" if named else "Put the text in its place"
        raise RowError(f"the task holds the link {quote(given, 80)}, and not its text. {remedy}.")

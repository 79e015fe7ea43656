"""Times in words. Only a `Time`'s own fields are read, so one from a file is described as well."""

from typing import TYPE_CHECKING

from spanwise.describing.chinese import Chinese
from spanwise.describing.english import English
from spanwise.errors import SpanwiseError

if TYPE_CHECKING:
    from spanwise.spans import Time

_SPEAKERS = {"en": English(), "zh": Chinese()}


def describe(time: "Time", lang: str) -> str:
    """Say a time's value in words. Give the value itself if it has an unknown form, or else the text."""
    if lang not in _SPEAKERS:
        raise SpanwiseError(f"lang cannot be {lang!r}. Choose zh or en.")
    if not time.value:
        return time.text
    try:
        return _SPEAKERS[lang].say(time, time.value)
    except (ValueError, LookupError, OverflowError):  # gold data may hold any value
        return time.value

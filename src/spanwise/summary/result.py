"""What `spanwise.summarize` returns."""

from dataclasses import dataclass
from typing import Any

from spanwise.doc import Span


@dataclass(frozen=True, slots=True)
class Summary:
    """A summary's `text`, and the `spans` of the source that it rests on, in order."""

    text: str
    spans: tuple[Span, ...]

    def __str__(self) -> str:
        return self.text

    def to_dict(self) -> dict[str, Any]:
        """The summary as JSON holds it."""
        return {"text": self.text, "spans": [span.to_dict() for span in self.spans]}

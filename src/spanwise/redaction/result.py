"""What `redact` returns."""

from dataclasses import dataclass, field
from typing import Any

from spanwise.doc import Span
from spanwise.redaction.placeholders import restore


@dataclass(frozen=True)
class Redaction:
    """A redacted `text`, the `spans` of the source that it hides, and the `mapping` of its placeholders.

    Only the text is in the `repr`, so that a log or a traceback shows nothing that was hidden.
    """

    text: str
    spans: tuple[Span, ...] = field(repr=False)
    mapping: dict[str, str] = field(repr=False)

    def restore(self, reply: str) -> str:
        """Put the originals in the place of this redaction's placeholders, in any text."""
        return restore(reply, self.mapping)

    def to_dict(self) -> dict[str, Any]:
        """Give the result as JSON holds it. Its spans and its mapping hold the originals."""
        return {"text": self.text, "spans": [span.to_dict() for span in self.spans], "mapping": self.mapping}

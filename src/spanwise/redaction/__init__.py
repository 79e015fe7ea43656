"""Hiding people and identifiers in a text, and putting them back into a reply."""

from spanwise.redaction.placeholders import restore
from spanwise.redaction.redactor import redact
from spanwise.redaction.result import Redaction

__all__ = ["Redaction", "redact", "restore"]

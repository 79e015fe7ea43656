"""Checks on the gold documents that scoring and training are given."""

import warnings
from collections.abc import Iterable

from spanwise.doc import Doc
from spanwise.errors import SpanwiseError, SpanwiseWarning


def as_docs(given: Iterable[Doc], role: str) -> list[Doc]:
    docs = list(given) if isinstance(given, Iterable) else [given]
    if not all(isinstance(doc, Doc) for doc in docs):
        raise SpanwiseError(f"The {role} data must be a list of Docs. Get them from spanwise.read(path).")
    return docs


def annotated(docs: list[Doc], layer: str, role: str) -> list[Doc]:
    """Keep the documents that have the layer, even if empty. Any others are reported."""
    kept = [doc for doc in docs if getattr(doc, layer) is not None]
    if not any(getattr(doc, layer) for doc in kept):
        raise SpanwiseError(f"The {role} data has no labelled {layer}. Give a file with gold spans.")
    if len(kept) < len(docs):
        message = f"{len(docs) - len(kept):,} {role} documents have no layer of {layer}, and are left out."
        warnings.warn(f"{message} An empty list marks a text that has none.", SpanwiseWarning, stacklevel=3)
    return kept

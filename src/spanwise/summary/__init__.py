"""Shorter texts, with the source words that they rest on."""

from spanwise.summary.result import Summary
from spanwise.summary.summarizer import summarize, summarize_many

__all__ = ["Summary", "summarize", "summarize_many"]

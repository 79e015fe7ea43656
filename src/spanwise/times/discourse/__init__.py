"""What the rest of a text says about a phrase: its tense, the dates before it, and the list that it is in."""

from spanwise.times.discourse.reading import interpret
from spanwise.times.discourse.sentences import Sentences

__all__ = ["Sentences", "interpret"]

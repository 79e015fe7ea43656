"""The package of two toy layers: one with spans of its own, and one that adds a field to words."""

from dataclasses import dataclass, replace
from decimal import Decimal

from spanwise.spans import Span


@dataclass(frozen=True, slots=True, kw_only=True)
class Shout(Span):
    loudness: Decimal | None = None

    def to_dict(self):
        return Span.to_dict(self) | {"loudness": self.loudness and float(self.loudness)}

    def _typed(self):
        return replace(self, loudness=self.loudness and Decimal(str(self.loudness)))


@dataclass(frozen=True, slots=True, kw_only=True)
class CasedWord(Span):
    case: str | None = None

    def to_dict(self):
        return Span.to_dict(self) | {"case": self.case}

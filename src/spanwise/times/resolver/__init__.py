"""From an expression tree, a reference time and a policy to a TIMEX3 value with bounds. No text gets here."""

from spanwise.times.resolver.context import Context
from spanwise.times.resolver.expressions import Resolved, resolve, resolve_ends, whole_range

__all__ = ["Context", "Resolved", "resolve", "resolve_ends", "whole_range"]

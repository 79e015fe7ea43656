"""Checks of labelled data, to be run before it costs a training run. Each check is one function."""

from spanwise.checks.report import short_report

__all__ = ["short_report"]

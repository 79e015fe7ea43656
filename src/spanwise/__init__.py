"""Spanwise finds spans in Chinese and English text: words, entities, times, answers and summaries.

The names in `__all__`, with `spanwise.compat`, are the public surface. Every other module is internal.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from spanwise.doc import Amount, Doc, Span, Time
    from spanwise.errors import SpanwiseError, SpanwiseWarning
    from spanwise.evaluation import evaluate
    from spanwise.formats import read, write
    from spanwise.keyphrases.extractor import keywords, keywords_many
    from spanwise.keyphrases.frequencies import Frequencies
    from spanwise.pipeline import Pipeline, analyze, load
    from spanwise.redaction import Redaction, redact, restore
    from spanwise.runtime.bundled import info
    from spanwise.summary import Summary, summarize, summarize_many
    from spanwise.times import find_times
    from spanwise.training.distill import distill
    from spanwise.training.importing import import_model
    from spanwise.training.run import train
    from spanwise.words.bundled import cut, cut_many

# Each name is imported when first used, so that `import spanwise` does no work.
_HOMES = {
    "Amount": "doc",
    "Doc": "doc",
    "Frequencies": "keyphrases.frequencies",
    "Pipeline": "pipeline",
    "Redaction": "redaction",
    "Span": "doc",
    "SpanwiseError": "errors",
    "SpanwiseWarning": "errors",
    "Summary": "summary",
    "Time": "doc",
    "analyze": "pipeline",
    "cut": "words.bundled",
    "cut_many": "words.bundled",
    "distill": "training.distill",
    "evaluate": "evaluation",
    "find_times": "times",
    "import_model": "training.importing",
    "info": "runtime.bundled",
    "keywords": "keyphrases.extractor",
    "keywords_many": "keyphrases.extractor",
    "load": "pipeline",
    "read": "formats",
    "redact": "redaction",
    "restore": "redaction",
    "summarize": "summary",
    "summarize_many": "summary",
    "train": "training.run",
    "write": "formats",
}

__all__ = [
    "Amount",
    "Doc",
    "Frequencies",
    "Pipeline",
    "Redaction",
    "Span",
    "SpanwiseError",
    "SpanwiseWarning",
    "Summary",
    "Time",
    "analyze",
    "cut",
    "cut_many",
    "distill",
    "evaluate",
    "find_times",
    "import_model",
    "info",
    "keywords",
    "keywords_many",
    "load",
    "read",
    "redact",
    "restore",
    "summarize",
    "summarize_many",
    "train",
    "write",
]


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'spanwise' has no attribute {name!r}")
    value = globals()[name] = getattr(import_module(f"spanwise.{_HOMES[name]}"), name)
    return value


def __dir__() -> list[str]:
    return __all__

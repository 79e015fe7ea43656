"""A pipeline fills the layers of Docs, each by a component: a bundled model, a user's model or rules."""

from typing import Any

from spanwise.pipeline.loading import analyze, load, pipeline_of
from spanwise.pipeline.models import Stored, model_of
from spanwise.pipeline.running import Pipeline, assembled

__all__ = ["Pipeline", "analyze", "load", "pipeline_of"]

_Stored = Stored  # as the pickles of release 0.1.0 name it


def _restored(*parts: Any) -> Pipeline:
    """Unpickle a pipeline of release 0.1.0, in which a layer's last model took the place of any before it."""
    layers, lang, threads, dictionary, origins = parts
    models = {model.task: model for model in (model_of(origin, threads) for origin in origins)}
    return assembled(layers, lang, threads, dictionary, list(models.values()))

"""The bundled entity models, each loaded when it is first needed."""

from functools import cache

from spanwise.runtime.bundled import bundled_path
from spanwise.runtime.modelfile import ModelFile
from spanwise.runtime.tagger import Tagger
from spanwise.text.language import Lang


@cache
def bundled_tagger(lang: Lang, threads: int) -> Tagger:
    return Tagger.from_file(ModelFile.load(bundled_path(lang, "entities")), threads=threads, trusted=True)

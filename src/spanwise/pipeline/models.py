"""The models that a user brings to a pipeline: opened, tried, and found again after pickling."""

from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from spanwise.answers import Answerer
from spanwise.errors import SpanwiseError
from spanwise.kernel import chosen_path
from spanwise.runtime.modelfile import ModelFile, damaged
from spanwise.runtime.tagger import Tagger
from spanwise.tags.tagger import WordTagger
from spanwise.text.files import PathLike
from spanwise.text.language import Lang
from spanwise.words.segmenter import Segmenter

_PROBE = "Oslo 1 成都"


class Stored(NamedTuple):
    """Where a model was loaded from, which is all that a pickle holds of it."""

    path: Path
    fingerprint: tuple[int, ...]

    def read(self) -> ModelFile:
        """Load the file again, if it is still the same."""
        if not self.path.is_file():
            raise SpanwiseError(
                f"{self.path} is not on this machine. Put the model at that path on every one."
            )
        model = ModelFile.load(self.path)
        if model.fingerprint != self.fingerprint:
            raise SpanwiseError(f"{self.path} has changed since the pipeline was loaded. Load it again.")
        return model


Origin = Stored | ModelFile | Tagger | Lang  # a language stands for its bundled entity model


class Model(NamedTuple):
    """`runner` is what the component of that task calls."""

    task: str
    lang: Lang
    runner: Segmenter | Tagger | WordTagger | Answerer | Lang
    origin: Origin


def model_of(origin: Origin, threads: int) -> Model:
    """Make a model ready to run."""
    if isinstance(origin, str):
        return Model("entities", origin, origin, origin)
    if isinstance(origin, Stored):
        return _reopened(origin, threads)
    recipe = origin.recipe if isinstance(origin, Tagger) else origin.manifest.recipe
    if recipe.task == "words":
        return Model("words", recipe.lang, Segmenter(origin, threads=threads), origin)
    if isinstance(origin, ModelFile) and recipe.task == "pos":
        return Model(
            "pos", recipe.lang, WordTagger(recipe.lang, origin.manifest.labels, origin.weights), origin
        )
    tagger = origin if isinstance(origin, Tagger) else Tagger.from_file(origin, threads=threads)
    return Model(recipe.task, recipe.lang, Answerer(tagger) if recipe.task == "answers" else tagger, origin)


def opened(path: PathLike, threads: int) -> Model:
    return _tried(ModelFile.load(path), path, threads)


@lru_cache(maxsize=8)  # Spark and Ray unpickle a function anew for each task
def _reopened(stored: Stored, threads: int) -> Model:
    return _tried(stored.read(), stored.path, threads)


def _tried(file: ModelFile, path: PathLike, threads: int) -> Model:
    """Run the model once, so that parts that do not fit together fail here, and not on some later text."""
    chosen_path()  # a wrong choice of kernel is not the file's fault
    try:
        model = model_of(file, threads)
        if isinstance(model.runner, Segmenter):
            model.runner.cut_many([_PROBE])
            model.runner.cut_many([_PROBE], standard="pku")
        elif isinstance(model.runner, WordTagger):
            model.runner.tag(_PROBE.split())
        elif isinstance(model.runner, Answerer):
            model.runner("?", _PROBE, top=3, threshold=None)
        elif isinstance(model.runner, Tagger):
            model.runner.tag([_PROBE], threshold=0)
    except Exception as error:  # the tokenizers library raises nothing narrower
        raise damaged(path) from error
    return model._replace(origin=Stored(Path(path).absolute(), file.fingerprint))

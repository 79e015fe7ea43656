"""`Pipeline`: components in order, and texts through them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from graphlib import TopologicalSorter
from pkgutil import resolve_name
from typing import TYPE_CHECKING, NamedTuple, Unpack, cast

from spanwise.component import Batch, Component, Resources
from spanwise.doc import Doc, Span, filled
from spanwise.errors import SpanwiseError
from spanwise.layers import LAYERS
from spanwise.options import ALL, DEFAULTS, Keywords, Options, check_threshold, lists_options
from spanwise.pacing import paced
from spanwise.pipeline.models import Model, Origin, Stored, model_of
from spanwise.runtime.modelfile import ModelFile, check_destination
from spanwise.text.chunks import checked, chunks
from spanwise.text.files import PathLike
from spanwise.text.language import Lang

if TYPE_CHECKING:
    from spanwise.entities.component import Entities
    from spanwise.entities.patterns import Patterns
    from spanwise.words.component import Words
    from spanwise.words.dictionary import Dictionary

_ROWS = {layer.name: layer for layer in LAYERS}
_MOST_PLANS = 256
Names = tuple[str, ...]


class _Plan(NamedTuple):
    """The components that a call runs, in order, each with the field that it writes; and those to keep."""

    steps: tuple[tuple[str, Component], ...]
    kept: Names


@dataclass(frozen=True, repr=False, eq=False)
class Pipeline:
    """What `spanwise.load` and `spanwise.train` return. `layers` names those that it fills by default.

    Threads and forked processes may share it. Its pickle names the model files, and holds only a dictionary,
    patterns, or a model that `train` has just made.
    """

    layers: Names
    _resources: Resources
    _origins: tuple[Origin, ...]
    # A component is made when its layer is first asked for, so a layer that is not used costs no import.
    _made: dict[str, Component] = field(default_factory=dict, init=False)
    _plans: dict[tuple[Names | None, ...], _Plan] = field(default_factory=dict, init=False)

    def __reduce__(self) -> tuple[object, ...]:
        resources = self._resources
        parts = self.layers, resources.lang, resources.threads, resources.dictionary, self._origins
        return restored, (*parts, resources.patterns, resources.keep_longer)

    def __repr__(self) -> str:
        return f"<Pipeline {self._resources.lang or 'zh and en'}: {', '.join(self.layers) or 'answers'}>"

    @property
    def components(self) -> tuple[Component, ...]:
        """Give the components that a call with no options runs, in order."""
        return self._ordered(self.layers)

    @lists_options
    def __call__(self, text: str | Doc, **options: Unpack[Keywords]) -> Doc:
        """Analyse one text. The options are those of `pipe`."""
        chosen = Options(**options) if options else DEFAULTS
        plan, lang = self._plan(chosen), self._language(chosen)
        _length(text)
        return _run(plan, [text], chosen, lang)[0]

    @lists_options
    def pipe(self, texts: Iterable[str | Doc], **options: Unpack[Keywords]) -> Iterator[Doc]:
        """Analyse texts lazily, in batches and in order. The options are checked at once.

        `only` names the layers to fill, and `also` those to fill beside the default ones. Without `lang`,
        each sentence is read in the language of most of its words. `labels` names the entity labels to
        return, or is "all", and `threshold` is the least score of an entity. `standard` is as in `cut`, and
        the rest as in `find_times`. A `Doc` keeps its meta, its reference, and the layers not filled here.
        """
        chosen = Options(**options)
        plan, lang = self._plan(chosen), self._language(chosen)
        return (doc for items in chunks(texts, _length) for doc in _run(plan, items, chosen, lang))

    def cut(self, text: str, *, standard: str | None = None) -> list[str]:
        """Cut a text into words, by this pipeline's model and dictionary. Joined, they give the text back."""
        return self._words.cut(text, standard)

    def cut_many(self, texts: Iterable[str], *, standard: str | None = None) -> list[list[str]]:
        """Do what `cut` does for each text."""
        return self._words.cut_many(texts, standard)

    def answer(
        self, question: str, context: str, *, top: int = 3, threshold: float | None = None
    ) -> list[Span]:
        """Find up to `top` distinct spans of the context that answer the question, best first.

        With no `threshold`, a model that learned from unanswerable questions may give none.
        """
        if "answers" not in self._resources.models:
            raise SpanwiseError("This pipeline does not answer questions. Load an imported or bert-qa model.")
        if not isinstance(top, int) or top < 1:
            raise SpanwiseError(f"top is {top!r}. Give a whole number, 1 or more.")
        [answerer] = self._resources.models["answers"]
        found: list[Span] = answerer(question, context, top=top, threshold=check_threshold(threshold))
        return found

    def save(self, path: PathLike) -> None:
        """Write the pipeline's model to a file that `spanwise.load` opens. A model file holds one model."""
        origin = self._origins[0] if len(self._origins) == 1 else None
        has_rules = self._resources.dictionary is not None or self._resources.patterns is not None
        is_alone = not has_rules and set(self.layers) <= set(self._resources.models)
        if not (is_alone and isinstance(origin, Stored | ModelFile)):
            raise SpanwiseError(
                "A model file holds one model, and this pipeline has bundled models, several models, a "
                "dictionary or patterns. Save the pipeline that `train` returned, or pickle this one."
            )
        destination = check_destination(path)
        (origin.read() if isinstance(origin, Stored) else origin).save(destination)

    @cached_property
    def _words(self) -> "Words":
        if "words" not in self.layers:
            found = ", ".join(self.layers) or "answers"
            raise SpanwiseError(f"This pipeline finds {found}, not words. Load a word model.")
        return cast("Words", self._component("words"))

    def _language(self, options: Options) -> Lang | None:
        own = self._resources.lang
        if own and options.lang and options.lang != own:
            raise SpanwiseError(f"This model is for {own}, not {options.lang}. Leave out lang.")
        return own or options.lang

    def _plan(self, options: Options) -> _Plan:
        key = options.only, options.also, options.labels
        if (plan := self._plans.get(key)) is None:
            wanted = self._wanted(self.layers if options.only is None else options.only, options.also or ())
            steps = tuple((_ROWS[each.layer].field, each) for each in self._ordered(wanted))
            for _, component in steps:
                component.validate(options)
            plan = _Plan(steps, tuple(dict.fromkeys(_ROWS[name].field for name in wanted)))
            if len(self._plans) < _MOST_PLANS:
                self._plans[key] = plan
        return plan

    def _wanted(self, only: Names, also: Names) -> Names:
        if not self.layers:
            raise SpanwiseError("This model answers questions, and fills no layer. Use `answer`.")
        offered = offered_layers(self)
        for name in (*only, *also):
            if name not in offered and name != ALL:
                raise SpanwiseError(f"This pipeline has no layer {name!r}. It has {', '.join(offered)}.")
        return offered if ALL in (*only, *also) else (*only, *also)

    def _ordered(self, layers: Iterable[str]) -> tuple[Component, ...]:
        """Give the components of these layers and of all that they need, each after those that it reads."""
        chosen: dict[str, Component] = {}
        waiting = list(layers)
        while waiting:
            if (name := waiting.pop(0)) not in chosen:
                chosen[name] = self._component(name)
                waiting += chosen[name].needs
        before = {
            name: [other for other in (*each.needs, *each.after) if other in chosen]
            for name, each in chosen.items()
        }
        return tuple(chosen[name] for name in TopologicalSorter(before).static_order())

    def _component(self, layer: str) -> Component:
        if layer not in self._made:
            self._made[layer] = resolve_name(_ROWS[layer].component)(self._resources)
        return self._made[layer]


def assembled(
    layers: Names,
    lang: Lang | None,
    threads: int,
    dictionary: "Dictionary | None",
    models: Sequence[Model],
    patterns: "Patterns | None" = None,
    keep_longer: bool = False,
) -> Pipeline:
    runners = {
        model.task: tuple(each.runner for each in models if each.task == model.task) for model in models
    }
    return Pipeline(
        layers,
        Resources(lang, threads, dictionary, runners, patterns, keep_longer),
        tuple(each.origin for each in models),
    )


def restored(
    layers: Names,
    lang: Lang | None,
    threads: int,
    dictionary: "Dictionary | None",
    origins: Iterable[Origin],
    patterns: "Patterns | None" = None,
    keep_longer: bool = False,
) -> Pipeline:
    """Unpickle a pipeline. Stored pickles call this, so any new argument needs a default."""
    models = [model_of(origin, threads) for origin in origins]
    return assembled(layers, lang, threads, dictionary, models, patterns, keep_longer)


def offered_layers(nlp: Pipeline) -> Names:
    """Name the layers that `only` and `also` may ask of the pipeline."""
    return tuple(name for name, row in _ROWS.items() if name in nlp.layers or not row.default)


def fixed_language(nlp: Pipeline) -> Lang | None:
    """Give the pipeline's one language, or None if it reads both."""
    return nlp._resources.lang


def fields_filled(nlp: Pipeline, options: Options) -> Names:
    """Name the attributes of a Doc that the pipeline writes under these options."""
    return nlp._plan(options).kept


def entity_labels(nlp: Pipeline) -> dict[str, bool]:
    """Give each label of the pipeline's entities, with whether it is returned unasked."""
    return cast("Entities", nlp._component("entities")).labels()


def rule_labels(nlp: Pipeline) -> list[str]:
    """Give the entity labels that only the pipeline's patterns and dictionary find."""
    return cast("Entities", nlp._component("entities")).rule_labels()


def _length(item: str | Doc) -> int:
    return len(checked(item.text if isinstance(item, Doc) else item))


def _run(plan: _Plan, items: Sequence[str | Doc], options: Options, lang: Lang | None) -> list[Doc]:
    batch = Batch(items, options, lang)
    found = batch.found
    for name, component in paced(plan.steps):
        found[name] = component(batch)
    return [
        filled(item, {name: tuple(found[name][number]) for name in plan.kept})
        for number, item in enumerate(items)
    ]

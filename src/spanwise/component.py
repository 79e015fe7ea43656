"""What a component is made from, and what it is given to work on. Each fills one layer of `layers.py`."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import TYPE_CHECKING, Any, ClassVar

from spanwise.doc import Doc, Span
from spanwise.options import Options
from spanwise.text.language import Lang
from spanwise.text.stretches import Stretch, stretches_of

if TYPE_CHECKING:
    from spanwise.entities.patterns import Patterns
    from spanwise.words.dictionary import Dictionary

Spans = Sequence[Span]


@dataclass(frozen=True)
class Resources:
    """What `spanwise.load` was given, opened."""

    lang: Lang | None = None  # None: by each sentence
    threads: int = 1
    dictionary: "Dictionary | None" = None
    # By task, the user's `Segmenter` or `Tagger`s. A language in their place stands for its bundled model.
    models: Mapping[str, tuple[Any, ...]] = field(default_factory=dict)
    patterns: "Patterns | None" = None
    keep_longer: bool = False  # whether a rule's match gives way to a model's entity around it


class Batch:
    """Texts that go through the components together.

    `found` holds the layers that have been filled so far: by each one's name, the spans of each text.
    """

    __slots__ = ("_items", "_sentences", "_stretches", "found", "lang", "options", "texts")

    def __init__(self, items: Sequence[str | Doc], options: Options, lang: Lang | None) -> None:
        self.texts = [item if isinstance(item, str) else item.text for item in items]
        self.options, self.lang = options, lang
        self.found: dict[str, Sequence[Spans]] = {}
        self._items = items
        self._sentences: dict[int, list[tuple[int, int]]] = {}
        self._stretches: list[list[Stretch]] | None = None

    def reference(self, number: int) -> datetime | None:
        """Tell when a text was written: by its `Doc`, or else by the options."""
        item = self._items[number]
        return (isinstance(item, Doc) and item.reference) or self.options.reference

    def sentences(self, number: int) -> list[tuple[int, int]]:
        """Give the start and end of each sentence of a text. It is split once, however many ask."""
        if number not in self._sentences:
            from spanwise.text.sentences import split_sentences

            self._sentences[number] = split_sentences(self.texts[number])
        return self._sentences[number]

    @property
    def stretches(self) -> list[list[Stretch]]:
        """Give each text's stretches of one language. Most texts have one."""
        if self._stretches is None:
            self._stretches = [stretches_of(text, self.lang) for text in self.texts]
        return self._stretches

    def by_language(self, find: Callable[[list[str], Lang, bool], Sequence[Spans]]) -> Sequence[Spans]:
        """Give each text's spans, from `find(pieces, lang, mixed)` on the stretches of each kind."""
        stretches = self.stretches
        if len(stretches) == 1 == len(stretches[0]):
            return find(self.texts, stretches[0][0].lang, stretches[0][0].mixed)
        pieces: dict[tuple[Lang, bool], list[str]] = {}
        for text, parts in zip(self.texts, stretches, strict=True):
            for start, end, lang, mixed in parts:
                pieces.setdefault((lang, mixed), []).append(text[start:end])
        found = {kind: iter(find(texts, *kind)) for kind, texts in pieces.items()}
        return [
            next(found[parts[0].lang, parts[0].mixed])
            if len(parts) == 1
            else [span for part in parts for span in moved(next(found[part.lang, part.mixed]), part.start)]
            for parts in stretches
        ]


class Component:
    """Fills one layer. It keeps nothing of a call, so threads may share it."""

    layer: ClassVar[str]
    needs: ClassVar[tuple[str, ...]] = ()  # layers that are filled for it, whether asked for or not
    after: ClassVar[tuple[str, ...]] = ()  # layers that are filled before it, if they are filled at all

    def __init__(self, resources: Resources) -> None:
        self.resources = resources

    def __repr__(self) -> str:
        return f"<Component {self.layer}>"

    def validate(self, options: Options) -> None:
        """Refuse options that only the component can judge, before any text is read."""

    def __call__(self, batch: Batch) -> Sequence[Spans]:
        """Find each text's spans, sorted by start and then by end. Nothing checks them afterwards."""
        raise NotImplementedError


def moved(spans: Spans, by: int) -> list[Span]:
    """Shift spans that were found in a piece of a text, by where that piece starts."""
    return [
        Span(span.start + by, span.end + by, span.text, span.label, span.score)
        if type(span) is Span  # several times quicker than `replace`
        else replace(span, start=span.start + by, end=span.end + by)
        for span in spans
    ]

"""The table of layers. `Doc`, its files, the commands, the service, the pictures and scoring all read it.

To add a layer, write a package with its component (see `component.py`), and give it a row here.
"""

from typing import Literal, NamedTuple

from spanwise.spans import Amount, Span, Time, Word


class Layer(NamedTuple):
    name: str
    component: str  # "module:class", imported when the layer is first asked for
    span: type[Span] = Span
    # Any other layer is filled only if `also` or `only` names it, and leaves its name free for users' fields.
    default: bool = False
    # Its spans stand out from the text: pictures mark them, and spaCy and `csv-spans` list them.
    marked: bool = True
    scorer: Literal["spans", "words", "times"] | None = "spans"
    # For a layer with no spans of its own, such as parts of speech: the layer to whose spans it adds fields.
    annotates: str | None = None

    @property
    def field(self) -> str:
        """Name the attribute of a `Doc`, and the JSON key, that holds this layer's spans."""
        return self.annotates or self.name


# In the order of their JSON keys.
LAYERS = [
    Layer("sentences", "spanwise.pipeline.sentences:Sentences", default=True, marked=False, scorer=None),
    Layer("words", "spanwise.words.component:Words", default=True, marked=False, scorer="words"),
    Layer("entities", "spanwise.entities.component:Entities", default=True),
    Layer("times", "spanwise.times.component:Times", Time, default=True, scorer="times"),
    Layer("amounts", "spanwise.amounts.component:Amounts", Amount),
    Layer("identifiers", "spanwise.identifiers.component:Identifiers"),
    Layer("pos", "spanwise.tags.component:PartsOfSpeech", Word, marked=False, annotates="words"),
]

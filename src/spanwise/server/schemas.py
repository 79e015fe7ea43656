"""What requests may hold, and what replies do. No field names a file or a model."""

from datetime import datetime
from decimal import Decimal
from functools import reduce
from operator import or_
from typing import TYPE_CHECKING, Annotated, Any, Literal, cast, get_args, get_type_hints

from pydantic import BaseModel, ConfigDict, Discriminator, Field, Tag, create_model

from spanwise import spans
from spanwise.doc import SPAN_LAYERS
from spanwise.layers import LAYERS
from spanwise.options import DEFAULTS, LAYER_NAMES, OPTIONS

_LONGEST = 64  # characters in an option, or items in a list of names


def _field(name: str) -> Any:
    """Make the type of a request's field for one of `Options`."""
    option = OPTIONS[name]
    kind: Any = cast(Any, Literal)[option.choices] if option.choices else option.kind
    if option.kind is list:
        kind = list[kind] if option.choices else list[str]
        kind = Annotated[kind, Field(max_length=len(option.choices) or _LONGEST)]
        kind = kind | Literal["all"] if option.takes_all else kind
    elif kind is str:
        kind = Annotated[str, Field(max_length=_LONGEST)]
    elif option.bounds:
        kind = Annotated[kind, Field(ge=option.bounds[0], le=option.bounds[1])]
    kind = kind | None if getattr(DEFAULTS, name) is None else kind
    return Annotated[kind, Field(description=option.help)]


if TYPE_CHECKING:
    Lang = str | None
    Threshold = float | None
    Reference = str | None
    Labels = list[str] | None
else:
    Lang, Threshold, Reference, Labels = map(_field, ("lang", "threshold", "reference", "labels"))


class Request(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


def _example(**fields: Any) -> ConfigDict:
    return ConfigDict(json_schema_extra={"examples": [fields]})


class Text(BaseModel):
    """A text with its own time. Any other fields come back as they are."""

    model_config = ConfigDict(extra="allow", strict=True)
    text: str
    reference: Reference = None


TextOrObject = Annotated[
    Annotated[str, Tag("text")] | Annotated[Text, Tag("object")],
    Discriminator(lambda value: "object" if isinstance(value, dict) else "text"),
]


class Texts(Request):
    model_config = _example(texts=["我们明天去成都", "Lena Voss flies to Oslo on Friday."])
    texts: Annotated[list[TextOrObject], Field(fail_fast=True)]


_OPTIONS: dict[str, Any] = {name: (_field(name), getattr(DEFAULTS, name)) for name in OPTIONS}
AnalyzeRequest = create_model("AnalyzeRequest", __base__=Texts, **_OPTIONS)


class KeywordsRequest(Request):
    model_config = _example(texts=["The new sea wall protects the harbour from storm surges."])
    texts: Annotated[list[str], Field(fail_fast=True)]
    top: Annotated[int, Field(ge=1, le=1000, description="The most keywords for a text.")] = 10
    lang: Lang = None


class SummarizeRequest(Request):
    model_config = _example(texts=["The council, which met late on Monday, has approved a new bridge."])
    texts: Annotated[list[str], Field(fail_fast=True)]
    max_words: Annotated[int | None, Field(ge=1, description="Punctuation does not count.")] = None
    method: Literal["compress", "extract"] = "compress"
    faithful: Annotated[bool, Field(description="Keep each verb, and what governs its claim.")] = True
    lang: Lang = None


class AnswerRequest(Request):
    model_config = _example(question="Who flies to Oslo?", texts=["Lena Voss flies to Oslo on Friday."])
    question: str
    texts: Annotated[list[str], Field(fail_fast=True, description="Each is a context.")]
    top: Annotated[int, Field(ge=1, le=100, description="The most answers from a context.")] = 3
    threshold: Threshold = None


class RedactRequest(Request):
    model_config = _example(texts=["Write to Lena Voss at lena@example.com."])
    texts: Annotated[list[str], Field(fail_fast=True, description="Each has placeholders of its own.")]
    labels: Annotated[Labels, Field(description="What to hide. By default PER and the identifiers.")] = None
    style: Literal["placeholder", "mask"] = "placeholder"
    threshold: Threshold = None
    lang: Lang = None


class RestoreRequest(Request):
    model_config = _example(texts=["Dear [PER_1],"], mapping={"[PER_1]": "Lena Voss"})
    texts: Annotated[list[str], Field(fail_fast=True)]
    mapping: Annotated[dict[str, str], Field(description="As /redact gave it.")]


class PageRequest(Request):
    text: str
    question: str = ""
    # Layers, and the page's other switches. By default, the pipeline's own layers.
    show: Annotated[list[str] | None, Field(max_length=_LONGEST)] = None
    lang: Lang = None
    threshold: Threshold = None
    reference: Reference = None


class Span(BaseModel):
    """Offsets count code points, and the end is exclusive."""

    start: int
    end: int
    text: str
    label: str | None = None
    score: float | None = None


class Entity(Span):
    """It has an `id` only if it comes from a dictionary entry with one."""

    id: str | None = None


def _span_model(kind: type[spans.Span]) -> type[Span]:
    """Describe a type of span as JSON holds it."""
    hints = get_type_hints(kind)
    absent = None if kind is spans.Word else ...  # a word leaves out a tag that it lacks
    fields: dict[str, Any] = {name: (_in_json(hints[name]), absent) for name in spans.own_fields(kind)}
    return create_model(kind.__name__, __base__=Span, __doc__=kind.__doc__, **fields) if fields else Span


def _in_json(hint: Any) -> Any:
    kinds = {datetime: str, Decimal: float | str}  # A number too long for 64 bits comes as its digits.
    return reduce(or_, (kinds.get(each, each) for each in get_args(hint) or [hint]))


_SPAN_MODELS = {layer.span: _span_model(layer.span) for layer in LAYERS}


def _layer(name: str) -> Any:
    kind: Any = reduce(or_, (_SPAN_MODELS[layer.span] for layer in LAYERS if layer.field == name))
    kind = Entity if name == "entities" else kind
    return list[kind], []


_LAYERS: dict[str, Any] = {name: _layer(name) for name in SPAN_LAYERS}
Doc = create_model(
    "Doc",
    __config__=ConfigDict(extra="allow"),
    __doc__="A layer that was not asked for is left out.",
    text=(str, ...),
    **_LAYERS,
)


class Docs(BaseModel):
    docs: list[Doc]  # type: ignore[valid-type]


class Keywords(BaseModel):
    """For each text, its keywords, best first."""

    keywords: list[list[Span]]


class Summary(BaseModel):
    text: str
    spans: list[Span]


class Summaries(BaseModel):
    summaries: list[Summary]


class Answers(BaseModel):
    """For each context, its answers, best first."""

    answers: list[list[Span]]


class Redaction(BaseModel):
    """The spans are those of the source. They and the mapping hold what the text hides."""

    text: str
    spans: list[Span]
    mapping: dict[str, str]


class Redactions(BaseModel):
    redactions: list[Redaction]


class Restored(BaseModel):
    texts: list[str]


class Health(BaseModel):
    status: Literal["ok"]
    layers: list[Literal[LAYER_NAMES]]  # type: ignore[valid-type]


class Problem(BaseModel):
    """One line: the cause, then the remedy."""

    detail: str

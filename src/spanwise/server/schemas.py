"""What requests may hold, and what replies do. No field names a file or a model."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Discriminator, Field, Tag

Layer = Literal["sentences", "words", "entities", "times"]
Weekday = Literal["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]
Lang = Annotated[Literal["zh", "en"] | None, Field(description="By default it is told from each text.")]
Threshold = Annotated[float | None, Field(ge=0, le=1, description="The least score that a span needs.")]
Reference = Annotated[
    str | None, Field(max_length=64, description="When the text was written, in ISO 8601. By default, now.")
]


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


class AnalyzeRequest(Request):
    model_config = _example(texts=["我们明天去成都", "Lena Voss flies to Oslo on Friday."])
    texts: Annotated[list[TextOrObject], Field(fail_fast=True)]
    only: Annotated[list[Layer] | None, Field(max_length=4, description="The layers to find.")] = None
    lang: Lang = None
    standard: Annotated[Literal["pku"] | None, Field(description="pku: family and given name apart.")] = None
    threshold: Threshold = None
    reference: Reference = None
    prefer: Annotated[
        Literal["nearest", "past", "future"], Field(description='Which Friday "Friday" is.')
    ] = "nearest"
    ranges: Annotated[bool, Field(description="If false, a range comes as its two ends.")] = True
    zone: Annotated[str | None, Field(max_length=64, description="As Asia/Shanghai or +08:00.")] = None
    week_start: Weekday = "monday"
    day_first: Annotated[bool, Field(description="Read 3/4 as 3 April.")] = False


class SummarizeRequest(Request):
    model_config = _example(texts=["The council, which met late on Monday, has approved a new bridge."])
    texts: Annotated[list[str], Field(fail_fast=True)]
    max_words: Annotated[int | None, Field(ge=1, description="Punctuation does not count.")] = None
    method: Literal["compress"] = "compress"
    lang: Lang = None


class AnswerRequest(Request):
    model_config = _example(question="Who flies to Oslo?", texts=["Lena Voss flies to Oslo on Friday."])
    question: str
    texts: Annotated[list[str], Field(fail_fast=True, description="Each is a context.")]
    top: Annotated[int, Field(ge=1, le=100, description="The most answers from a context.")] = 3
    threshold: Threshold = None


class PageRequest(Request):
    text: str
    question: str = ""
    reference: Reference = None


class Span(BaseModel):
    """Offsets count code points, and the end is exclusive."""

    start: int
    end: int
    text: str
    label: str | None = None
    score: float | None = None


class Time(Span):
    """A TIMEX3 value, and the half-open interval from `begin` to `until`."""

    value: str | None
    mod: str | None
    grain: str | None
    rrule: str | None
    begin: str | None
    until: str | None


class Doc(BaseModel):
    """A layer that was not asked for is left out."""

    model_config = ConfigDict(extra="allow")
    text: str
    sentences: list[Span] = []
    words: list[Span] = []
    entities: list[Span] = []
    times: list[Time] = []


class Docs(BaseModel):
    docs: list[Doc]


class Summary(BaseModel):
    text: str
    spans: list[Span]


class Summaries(BaseModel):
    summaries: list[Summary]


class Answers(BaseModel):
    """For each context, its answers, best first."""

    answers: list[list[Span]]


class Health(BaseModel):
    status: Literal["ok"]
    layers: list[Layer]


class Problem(BaseModel):
    """One line: the cause, then the remedy."""

    detail: str

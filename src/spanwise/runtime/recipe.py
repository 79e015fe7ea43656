"""What a recipe may say. A model file holds its recipe in full, with nothing left to the data."""

from math import lcm
from typing import Annotated, Any, Literal, Self

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    NonNegativeFloat,
    NonNegativeInt,
    PositiveFloat,
    PositiveInt,
)
from pydantic import model_validator as validator

from spanwise.text.folding import Codes, folding_table
from spanwise.text.language import Lang

Task = Literal["words", "entities", "times", "answers", "pos"]
Share = Annotated[float, Field(ge=0, lt=1)]


class Growing(BaseModel):
    """A record that later releases add fields to. Unpickled from an earlier one, it gets their defaults."""

    def __setstate__(self, state: dict[Any, Any]) -> None:
        fields = type(self).model_fields.items()
        defaults = {
            name: field.get_default(call_default_factory=True)
            for name, field in fields
            if not field.is_required()
        }
        super().__setstate__(state | {"__dict__": defaults | state["__dict__"]})


class Section(Growing):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True, allow_inf_nan=False)


class Text(Section):
    fold_case: bool = True
    fold_digits: bool = True
    fold_script: bool = True
    window: Annotated[int, Field(ge=16, le=4096)] = 256
    overlap: NonNegativeInt | None = None
    blocks: bool | None = None  # absent from format version 1, whose models read a text whole

    @property
    def folding(self) -> Codes:
        return folding_table(case=self.fold_case, digits=self.fold_digits, script=self.fold_script)

    @validator(mode="after")
    def _advances(self) -> Self:
        if self.overlap is not None and self.overlap > self.window // 2:
            raise ValueError("text.overlap may be at most half of text.window")
        return self


class Feature(Section):
    """A table of vectors. A size of 0 leaves the feature out."""

    size: NonNegativeInt = 0
    dropout: Share = 0.0


class Counted(Feature):
    min_count: PositiveInt = 1


class Placed(Counted):
    """`offsets` are the neighbours whose vectors are joined to make a position's."""

    offsets: Annotated[tuple[Annotated[int, Field(ge=-3, le=1)], ...], Field(min_length=1)] = (0,)


class Lexicon(Counted):
    path: str | None = None
    places: Literal["edges", "gaps"] = "edges"


class Lattice(Counted):
    path: str | None = None
    vectors: str | None = None


class Transformer(Section):
    name: str | None = None
    layers: NonNegativeInt = 0
    trained: NonNegativeInt = 0


class Spelling(Feature):
    type: Literal["lstm", "cnn"] = "lstm"
    hidden: PositiveInt = 25


class Embeddings(Section):
    units: Placed = Placed(size=64)
    shapes: Feature = Feature()
    bigrams: Placed = Placed()
    lexicon: Lexicon = Lexicon()
    affixes: Counted = Counted()
    spelling: Spelling = Spelling()
    lattice: Lattice = Lattice()
    transformer: Transformer = Transformer()
    vectors: str | None = None
    singletons: Share = 0.0
    dropout: Share = 0.0
    init: Literal["xavier", "lecun", "word2vec", "fasttext"] = "lecun"


class Encoder(Section):
    type: Literal["lstm", "gru", "idcnn", "flat", "pcnn", "dense", "window", "none"] = "lstm"
    size: PositiveInt = 100
    layers: PositiveInt = 1
    projection: NonNegativeInt = 0
    dropout: Share = 0.0
    heads: PositiveInt = 8
    window: Literal[3, 5, 7] = 7
    channels: tuple[PositiveInt, PositiveInt] = (4, 64)
    pooling: Literal["none", "max", "average", "kmax"] = "none"


class Head(Section):
    type: Literal["globalpointer", "crf", "softmax", "gaps"] = "globalpointer"
    scheme: Literal["bioes", "bio", "bmes", "bi"] = "bioes"
    size: Annotated[int, Field(gt=0, multiple_of=2)] = 64
    efficient: bool = True
    rope: bool = True
    additive: bool = False
    objective: Literal["multilabel", "softmax", "f1"] = "multilabel"
    entropy: NonNegativeFloat = 0.1
    abstain: bool | None = None
    max_width: PositiveInt | None = None
    nested: bool | None = None
    pool: bool = False
    repeats: bool = False


class Training(Section):
    optimizer: Literal["adam", "sgd"] = "adam"
    rate: PositiveFloat = 2e-3
    embedding_rate: PositiveFloat | None = None
    transformer_rate: PositiveFloat = 5e-5
    schedule: Literal["linear", "inverse", "constant"] = "linear"
    decay: NonNegativeFloat = 0.05
    warmup: Share = 0.03
    momentum: Share = 0.9
    weight_decay: NonNegativeFloat = 0.0
    clip: NonNegativeFloat = 5.0
    batch_units: PositiveInt = 1000
    join: Share = 0.0
    recase: Share = 0.0
    skip_empty: Share = 0.0
    epochs: PositiveInt = 30
    min_steps: NonNegativeInt = 0
    checks: PositiveInt = 12
    dev_characters: NonNegativeInt = 0
    patience: PositiveInt = 6
    seed: Annotated[int, Field(ge=0, lt=2**32)] = 0
    int8: bool = True


class Recipe(Section):
    """Embeddings x encoder x head, and how to train them. `docs/recipes.md` explains each setting."""

    task: Task
    lang: Lang
    text: Text = Text()
    embeddings: Embeddings = Embeddings()
    encoder: Encoder = Encoder()
    head: Head = Head()
    training: Training = Training()

    @property
    def by_character(self) -> bool:
        return reads_characters(self.task, self.lang)

    @property
    def layer(self) -> str:
        """The layer of a gold `Doc` that holds this task's spans."""
        return {"answers": "entities", "pos": "words"}.get(self.task, self.task)

    @property
    def attends(self) -> bool:
        return bool(self.embeddings.transformer.name) or self.encoder.type == "flat"

    @property
    def tabular(self) -> bool:
        """Whether the network folds into look-up tables, and so needs no graph."""
        return (self.encoder.type, self.encoder.layers, self.head.type) == (
            "dense",
            1,
            "gaps",
        ) and not self.attends

    @property
    def has_graph(self) -> bool:
        return not self.tabular and self.task != "pos"

    @validator(mode="after")
    def _fits_together(self) -> Self:
        embeddings = self.embeddings
        if (self.task == "pos") != (self.encoder.type == "window"):
            raise ValueError("parts of speech, and only they, take encoder.type=window: use the recipe pos")
        if self.task == "pos" and (self.head.type != "softmax" or self.attends or self.text != Text()):
            raise ValueError("parts of speech take head.type=softmax, no transformer and no `text` settings")
        for name in ("affixes", "spelling") if self.by_character else ("bigrams", "lexicon", "lattice"):
            if getattr(embeddings, name).size:
                unit = "characters" if self.by_character else "tokens"
                raise ValueError(f"this model reads {unit}, so embeddings.{name}.size must be 0")
        if not embeddings.units.size and (embeddings.vectors or not embeddings.transformer.name):
            raise ValueError("embeddings.units.size must be above 0")
        if embeddings.lattice.size and self.encoder.type != "flat":
            raise ValueError("only encoder.type=flat reads a lattice, so embeddings.lattice.size must be 0")
        if self.encoder.type == "flat" and (
            self.encoder.size < 4 or self.encoder.size % lcm(2, self.encoder.heads)
        ):
            raise ValueError("encoder.size must be even, and a multiple of encoder.heads")
        picks_one = self.head.type == "globalpointer" and self.head.objective != "multilabel"
        if (self.task == "answers") != picks_one:
            raise ValueError(
                "answers, and only they, take a globalpointer whose head.objective is softmax or f1"
            )
        if not self.by_character and embeddings.units.offsets != (0,):
            raise ValueError("this model reads tokens, so embeddings.units.offsets must be [0]")
        if self.head.type == "gaps" and self.task != "words":
            raise ValueError("head.type=gaps finds only words")
        if self.head.nested and (self.head.type != "globalpointer" or self.task == "words"):
            raise ValueError("head.nested needs entities and head.type=globalpointer")
        if (self.head.pool or self.head.repeats) and (
            self.head.type != "globalpointer" or self.head.nested or self.task != "entities"
        ):
            raise ValueError("head.pool and head.repeats need flat entities and head.type=globalpointer")
        if self.text.blocks and self.task != "entities":
            raise ValueError("only a model of entities reads blocks, so text.blocks must be false")
        return self


def reads_characters(task: str, lang: str) -> bool:
    return task == "words" or (lang == "zh" and task != "pos")

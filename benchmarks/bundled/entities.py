"""The two models of people, organisations, places and products."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from benchmarks.accuracy import GLOVE
from benchmarks.bundled import raw
from benchmarks.bundled.cards import RAW_CHINESE, WORD_LISTS
from benchmarks.bundled.corpora import LABELS, SOURCES, converted
from benchmarks.bundled.swapping import Swapper
from benchmarks.bundled.teachers import entity_teacher, with_new_names
from benchmarks.common import finished
from benchmarks.everyday import everyday, names
from benchmarks.wordlists import word_classes
from spanwise import Doc
from spanwise.runtime.modelfile import ModelFile
from spanwise.training.cache import Cache
from spanwise.training.examples import GOLD, Example, Lessons, as_rows, completed, likely, size_of
from spanwise.training.export import in_int8
from spanwise.training.job import Job
from spanwise.training.settings import resolve
from spanwise.training.teacher import Teacher

# Characters of each kind of raw text that the teacher labels.
RAW = {
    "zh": {
        "news_titles": 130_000, "wiki": 70_000, "paragraphs": 70_000, "news_xwlb": 120_000,
        "chat": 30_000, "reviews": 60_000, "read_aloud": 25_000, "laws": 10_000,
    },
    "en": {
        "news": 1_050_000, "titles": 120_000, "reuters": 750_000, "wikipedia": 400_000,
        "speeches": 100_000, "judgements": 50_000, "genres": 100_000, "read_aloud": 50_000,
    },
}  # fmt: skip
# Corpora that leave names of every label unmarked, and how many characters of each the teacher completes.
COMPLETED = {"zh": {"cluener": 160_000}, "en": {"few-nerd": 150_000}}
# The other corpora, and how often each is read in an epoch.
CORPORA = {
    "zh": {"msra": 1, "gsd": 1, "weibo": 2, "resume": 1},
    "en": {"ewt": 1, "wnut": 1, "btc": 1, "wikigold": 1, "sec-fin": 1, "multiconer": 1},
}
DEV = {
    "zh": {"gsd": "uner-zh-gsdsimp/dev.iob2", "weibo": "weibo-ner/dev.conll"},
    "en": {"ewt": "uner-ewt/dev.iob2", "wnut": "wnut17/dev.conll"},
}
NEWS_DEV = 600  # the last sentences of MSRA's training set
# An epoch reads the everyday text so many times with other names, and every text so many times as it is.
SWAPS, READINGS = 7, 2
STUDENT = {
    "task": "entities",
    "text.blocks": True,
    "head.nested": False,
    "head.pool": True,
    "head.repeats": True,
    "training.batch_units": 2000,
    "training.join": 0.1,
    "training.checks": 3,
}
SETTINGS = {
    "zh": {
        "head.max_width": 24,
        "embeddings.shapes.size": 8,
        "embeddings.lexicon.size": 8,
        "embeddings.bigrams.min_count": 6,
        "embeddings.dropout": 0.15,
        "encoder.dropout": 0.15,
        "training.epochs": 3,
    },
    "en": {
        "head.max_width": 12,
        "encoder.size": 112,
        "encoder.dropout": 0.2,
        "embeddings.dropout": 0.2,
        "embeddings.units.min_count": 2,
        "embeddings.units.dropout": 0.15,
        "embeddings.affixes.size": 40,
        "embeddings.affixes.min_count": 8,
        "training.embedding_rate": 3e-3,
        "training.recase": 0.15,
        "training.epochs": 4,
    },
}
CREDITS = {
    "zh": ("everyday", "msra", "gsd", "weibo", "resume", "cluener", *RAW_CHINESE, "open-zh", *WORD_LISTS),
    "en": (
        "everyday", "ewt", "wnut", "btc", "wikigold", "sec-fin", "multiconer", "few-nerd", "roberta",
        "reuters", "squad", "google-text", "open-en", "tab", "gum", "glove",
    ),
}  # fmt: skip


@dataclass(frozen=True)
class EntityPlan:
    lang: str
    data: Path
    runs: Path

    @property
    def sources(self) -> tuple[str, ...]:
        return CREDITS[self.lang]

    def student(self, output: Path, settings: dict | None = None, deadline: float | None = None) -> None:
        lessons = self.lessons()
        given = STUDENT | SETTINGS[self.lang] | self._pretrained() | {"lang": self.lang} | (settings or {})
        job = Job(lessons, self.dev(), resolve("fast", given, []), None, optional_labels=["PRODUCT"])
        job.run(name="fast", deadline=deadline, output=output, resume=True)
        finished(output)

    def lessons(self) -> Lessons:
        own, taught = examples_of(everyday(self.lang, "train")), self.taught()
        public = [
            example
            for name, times in CORPORA[self.lang].items()
            for example in times * examples_of(self._training_part(name), SOURCES[name].unknown)
        ]
        swap = Swapper(self.data, LABELS, _mentions([*own, *examples_of(self._well_named())]))
        swapped = [swap(example) for example in own * SWAPS if len(example.spans)]
        # Real sentences give the listed names more varied contexts than the written ones do.
        swapped += [each for example in taught if (each := swap(example)).text != example.text]
        nameless = [example for example in own if not len(example.spans)]
        examples = READINGS * (own + nameless + public + taught) + swapped
        teacher = {
            "sha256": self._cache.teacher.fingerprint,
            "texts": len(taught),
            "characters": size_of(taught),
        }
        train = {"documents": len(examples), "characters": size_of(examples)}
        return Lessons(list(LABELS), examples, {"train": train, "teacher": teacher})

    def taught(self) -> list[Example]:
        """Have the teacher label the raw text, and complete the corpora that are marked only in part."""
        examples, is_held_out = [], raw.held_out(self.data, self.lang)
        for name, size in COMPLETED[self.lang].items():
            docs = [
                doc for doc in with_new_names(converted(self.data, name), size) if not is_held_out(doc.text)
            ]
            examples += self._completed(docs, LABELS)
        return examples + self._cache.examples(raw.chosen(self.data, self.lang, RAW[self.lang]))

    def dev(self) -> list[Doc]:
        """Gather dev from every domain. The teacher marks the products where a corpus does not."""
        parts = {name: converted(self.data, name, file)[:300] for name, file in DEV[self.lang].items()}
        if self.lang == "zh":
            parts["msra"] = converted(self.data, "msra")[-NEWS_DEV::2]
        public = [
            each for name, docs in parts.items() for each in self._completed(docs, SOURCES[name].unknown)
        ]
        return everyday(self.lang, "dev") + [
            likely(each, LABELS, self._cache.teacher.recipe) for each in public
        ]

    def _completed(self, docs: list[Doc], unknown: Sequence[str]) -> list[Example]:
        pairs = zip(examples_of(docs), self._cache.examples([doc.text for doc in docs]), strict=True)
        numbers = [*map(LABELS.index, unknown)]
        return [completed(gold, taught.spans, numbers, nested=False) for gold, taught in pairs]

    def _training_part(self, name: str) -> list[Doc]:
        docs = converted(self.data, name)
        if name == "msra":  # half of its sentences name nothing, and teach little
            return [doc for number, doc in enumerate(docs[:-NEWS_DEV]) if doc.entities or number % 2]
        return docs

    def _well_named(self) -> list[Doc]:
        """Give a corpus whose names are worth swapping in: companies in full, or people of many countries."""
        docs = converted(self.data, "resume" if self.lang == "zh" else "few-nerd")
        wanted = "ORG" if self.lang == "zh" else "PER"
        return [
            Doc(doc.text, entities=[e for e in doc.entities if e.label == wanted and len(e.text) > 7])
            for doc in docs
        ]

    @cached_property
    def _cache(self) -> Cache:
        teacher = Teacher(in_int8(ModelFile.load(entity_teacher(self.lang, self.data, self.runs))))
        assert tuple(teacher.labels) == LABELS
        return Cache(teacher, self.runs / f"{self.lang}-entities-scores.sqlite")

    def _pretrained(self) -> dict[str, Path]:
        if self.lang == "en":
            return {"embeddings.vectors": self.data / GLOVE}
        vectors, lexicon = self.runs / "zh-teacher-vectors.txt", self.runs / "entity-word-classes.txt"
        vectors.write_text(_character_vectors(self._cache.teacher.model, 64), "utf-8")
        lexicon.write_text("".join(f"{word} {kind}\n" for word, kind in _classes(self.data).items()), "utf-8")
        return {"embeddings.vectors": vectors, "embeddings.lexicon.path": lexicon}


def examples_of(docs: list[Doc], unknown: Sequence[str] = ()) -> list[Example]:
    numbers = tuple(map(LABELS.index, unknown))
    return [
        Example(
            doc.text, as_rows([(e.start, e.end, LABELS.index(e.label), GOLD) for e in doc.entities]), numbers
        )
        for doc in docs
    ]


def _mentions(examples: list[Example]) -> list[tuple[str, str]]:
    rows = ((text, row) for text, spans, _ in examples for row in spans.astype(int).tolist())
    return [(text[start:end], LABELS[label]) for text, (start, end, label, _) in rows]


def _classes(data: Path) -> dict[str, str]:
    """Class each short word by the word lists or by our lists of names, noting if it is common too."""
    classes = word_classes(data)
    for kind in ("products", "places", "bodies", "companies"):
        for name in names("zh", kind):
            if not name.isascii() and " " not in name:
                classes[name] = kind + "+common" * classes.get(name, "").endswith("+common")
    return classes


def _character_vectors(teacher: ModelFile, size: int) -> str:
    """Write out the first principal components of the teacher's table of characters."""
    from tokenizers import Tokenizer

    pieces = Tokenizer.from_str(teacher.vocabularies["transformer"]["tokenizer"]).get_vocab()
    characters = sorted(piece for piece in pieces if len(piece) == 1 and piece.strip())
    [name] = (name for name in teacher.weights if name.endswith("word_embeddings.weight"))
    table = teacher.weight(name)[[pieces[each] for each in characters]]
    vectors = np.linalg.svd(table - table.mean(axis=0), full_matrices=False)[0][:, :size]
    vectors *= 0.3 / vectors.std()
    return "\n".join(
        " ".join([each, *map("{:.4f}".format, row)]) for each, row in zip(characters, vectors, strict=True)
    )

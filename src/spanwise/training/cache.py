"""A teacher's spans, kept on disk. The file holds hashes of the texts, not the texts."""

import hashlib
import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import numpy as np

from spanwise.doc import Doc
from spanwise.errors import SpanwiseError
from spanwise.runtime.chain import Floats
from spanwise.training.examples import Example, Lessons, completed, lessons_of, likely
from spanwise.training.progress import Reporter
from spanwise.training.teacher import Teacher

CHUNK = 5000  # characters between commits


@dataclass(frozen=True)
class Cache:
    teacher: Teacher
    path: Path | None  # None: nothing is kept

    def examples(self, texts: Sequence[str], deadline: float | None = None) -> list[Example]:
        """The texts with the teacher's spans, in order, less any that it had no time for."""
        with self._opened() as table:
            found = {text: spans for text in texts if (spans := self._stored(table, text)) is not None}
            missing = [text for text in dict.fromkeys(texts) if text not in found]
            total, done = sum(map(len, missing)), 0
            with Reporter("labelling") as report:
                for chunk in _chunks(missing):
                    if deadline is not None and time.monotonic() > deadline:
                        break
                    fresh = dict(zip(chunk, self.teacher.every_label(chunk), strict=True))
                    rows = [(self._key(text), spans.astype("<f4").tobytes()) for text, spans in fresh.items()]
                    with table:
                        table.executemany("INSERT OR REPLACE INTO spans_v1 VALUES (?, ?)", rows)
                    found |= fresh
                    done += sum(map(len, chunk))
                    report.advance(done / max(total, 1))
        return [Example(text, self.teacher.narrowed(found[text])) for text in texts if text in found]

    def completed(self, docs: Sequence[Doc], unknown: Sequence[str]) -> Lessons:
        """Gold documents, with the teacher's spans of the labels that are `unknown` in them."""
        recipe = self.teacher.recipe
        lessons = lessons_of(docs, recipe, self.teacher.labels)
        if not unknown:
            return lessons
        numbers, nested = [lessons.labels.index(label) for label in unknown], bool(recipe.head.nested)
        pairs = zip(lessons.examples, self.examples([doc.text for doc in docs]), strict=True)
        return lessons._replace(
            examples=[completed(gold, taught.spans, numbers, nested=nested) for gold, taught in pairs]
        )

    def completed_dev(self, docs: list[Doc], unknown: Sequence[str]) -> list[Doc]:
        """The same as Docs, so that a student's spans of those labels do not count as errors."""
        if not unknown:
            return docs
        labels, examples, _ = self.completed(docs, unknown)
        return [likely(each, labels, self.teacher.recipe) for each in examples]

    def _stored(self, table: sqlite3.Connection, text: str) -> Floats | None:
        row = table.execute("SELECT spans FROM spans_v1 WHERE key = ?", [self._key(text)]).fetchone()
        return row and np.frombuffer(row[0], "<f4").reshape(-1, 4)

    def _key(self, text: str) -> bytes:
        return hashlib.sha256(f"{self.teacher.fingerprint}{text}".encode(errors="surrogatepass")).digest()[
            :16
        ]

    @contextmanager
    def _opened(self) -> Iterator[sqlite3.Connection]:
        try:
            with closing(sqlite3.connect(self.path or ":memory:", timeout=60)) as table:
                table.execute("CREATE TABLE IF NOT EXISTS spans_v1 (key BLOB PRIMARY KEY, spans BLOB)")
                yield table
        except sqlite3.Error as error:
            raise SpanwiseError(
                f"{self.path} cannot hold the teacher's scores ({error}). Name another file with --cache."
            ) from error


def _chunks(texts: Sequence[str]) -> Iterator[Sequence[str]]:
    parts = np.cumsum([len(text) for text in texts]) // CHUNK
    bounds = [0, *(np.flatnonzero(np.diff(parts)) + 1).tolist(), len(texts)]
    return (texts[start:stop] for start, stop in pairwise(bounds) if start < stop)

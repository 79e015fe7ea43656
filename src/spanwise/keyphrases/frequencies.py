"""In how many documents each word stands: the bundled tables, and those of a user's own corpus."""

import os
import re
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cache
from math import log
from pathlib import Path
from typing import TYPE_CHECKING, Self

from spanwise.errors import SpanwiseError
from spanwise.keyphrases.terms import term_of
from spanwise.text.chunks import checked, chunks
from spanwise.text.files import PathLike, name_of, read_lines
from spanwise.text.language import Lang, language_of

if TYPE_CHECKING:
    from spanwise.pipeline import Pipeline

UNSEEN = 1e-4  # added to each word's share of documents: below it, a corpus says little about a word
_PRIOR = 10  # beside a user's documents, the bundled frequencies count as so many more
_HEADING = re.compile(r'"?# documents"?\t(\d{1,15})\s*')
_ROW = re.compile(r"([^\t]+)\t(\d{1,15})\s*")


class Frequencies:
    """Of a corpus's `documents`, the `counts` that hold each word. Make them with `count` or `load`."""

    def __init__(self, counts: Mapping[str, int], documents: int) -> None:
        self.counts, self.documents = dict(counts), documents

    def __repr__(self) -> str:
        return f"<Frequencies of {len(self.counts):,} words in {self.documents:,} documents>"

    @classmethod
    def count(cls, texts: Iterable[str], *, model: "Pipeline | PathLike | None" = None) -> Self:
        """Count the texts that hold each word. `model` cuts them: give the one that `keywords` will get."""
        from spanwise.pipeline import Pipeline, load

        nlp = model if isinstance(model, Pipeline) else load(model)
        counts: Counter[str] = Counter()
        documents = 0
        for batch in chunks(texts, lambda text: len(checked(text))):
            for words in nlp.cut_many(filter(str.strip, batch)):
                counts.update(set(map(term_of, set(words))))
                documents += 1
        if not documents:
            raise SpanwiseError("There are no texts to count. Check that the corpus is the right one.")
        return cls({term: count for term, count in counts.items() if _is_word(term)}, documents)

    @classmethod
    def load(cls, path: PathLike) -> Self:
        """Read a file that `save` or `spanwise frequencies` wrote."""
        if not isinstance(path, str | os.PathLike):
            raise SpanwiseError(
                f"frequencies must be Frequencies or their file, not {type(path).__name__}. "
                "Make them with spanwise.Frequencies.count(texts)."
            )
        lines = read_lines(path, encoding=None)
        if not (heading := _HEADING.fullmatch(next(lines, (1, ""))[1])):
            raise SpanwiseError(
                f'{name_of(path)}, line 1: this is not "# documents", a tab and their number. '
                "Make the file with `spanwise frequencies`."
            )
        counts: dict[str, int] = {}
        documents = int(heading[1])
        for number, line in lines:
            if (row := _ROW.fullmatch(line)) and int(row[2]) <= documents:
                term = term_of(row[1].strip())
                counts[term] = max(int(row[2]), counts.get(term, 0))
            elif line.strip():
                raise SpanwiseError(
                    f"{name_of(path)}, line {number}: {line[:40]!r} is not a word, a tab and a count of up "
                    f"to {documents}. Mend the line, or remove it."
                )
        return cls(counts, documents)

    def save(self, path: PathLike) -> None:
        """Write a line for each word, the commonest first. A name that ends in .gz or .xz is compressed."""
        from spanwise.formats.output import emit

        rows = sorted(self.counts.items(), key=lambda row: (-row[1], row[0]))
        emit((f"{term}\t{count}\n" for term, count in [("# documents", self.documents), *rows]), Path(path))


def _is_word(term: str) -> bool:
    """Tell whether a term can be in a keyword. None that passes could be a formula in a spreadsheet."""
    return term[0].isalnum() and term.isprintable() and any(map(str.isalpha, term))


def bundled_path(lang: Lang) -> Path:
    return Path(__file__).with_name(f"{lang}-frequencies.tsv.xz")


@cache
def _bundled_shares(lang: Lang) -> dict[str, float]:
    """Read a bundled table, several times faster than `load`, as it needs no checks."""
    import lzma

    _, documents, *cells = re.split("[\t\n]", lzma.decompress(bundled_path(lang).read_bytes()).decode())
    total = int(documents)
    return {term: int(count) / total for term, count in zip(cells[::2], cells[1::2], strict=False)}


def inverse_frequency(term: str, own: Frequencies | None = None) -> float:
    """Give -log of the share of documents that hold a term: near 0 for "the", and 9.2 for an unknown word."""
    share = _bundled_shares(language_of(term)).get(term, 0.0)
    if own is not None:
        share = (own.counts.get(term, 0) + _PRIOR * share) / (own.documents + _PRIOR)
    return -log(min(share + UNSEEN, 0.99))

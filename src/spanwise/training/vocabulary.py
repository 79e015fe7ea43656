"""The vocabularies of a new model, counted from its corpus."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from operator import add
from pathlib import Path
from typing import Any

from spanwise.errors import SpanwiseError
from spanwise.runtime.bundled import bundled_path
from spanwise.runtime.lattice import matcher_of, matches
from spanwise.runtime.modelfile import ModelFile, Vocabularies
from spanwise.runtime.ngrams import LENGTHS, MOST_BIGRAMS, words_of
from spanwise.runtime.recipe import Recipe
from spanwise.runtime.token_features import TokenForms
from spanwise.text.files import read_lines
from spanwise.text.folding import fold
from spanwise.training.corpus import Corpus

_USE = "|"  # a lexicon class is the word list's class, this mark, and how the corpus uses the word


def count_vocabularies(
    corpus: Corpus, recipe: Recipe, lattice_vectors: Collection[str]
) -> tuple[Vocabularies, range]:
    """The vocabularies, most frequent entry first, and the ids of the units that occur once."""
    settings = recipe.embeddings
    counts = _counts(corpus, recipe)
    vocabularies: Vocabularies = {
        name: _frequent(counter, getattr(getattr(settings, name), "min_count", 1))
        for name, counter in counts.items()
        if getattr(settings, name).size or name == "units"
    }
    if settings.bigrams.size:
        vocabularies["bigrams"] = "".join(vocabularies["bigrams"][:MOST_BIGRAMS])
    if settings.lexicon.size:
        vocabularies["lexicon"] = _lexicon(fold(str(corpus.items), recipe.text.folding), corpus, recipe)
    if settings.lattice.size:
        vocabularies["lattice"] = _lattice(
            fold(str(corpus.items), recipe.text.folding), recipe, lattice_vectors
        )
    repeated = sum(counts["units"][unit] > 1 for unit in vocabularies["units"])
    return vocabularies, range(repeated + 1, len(vocabularies["units"]) + 1)


def extended(vocabularies: Vocabularies, corpus: Corpus, recipe: Recipe) -> Vocabularies:
    """A base model's vocabularies, followed by the units that it lacks and the corpus repeats."""
    known = set(vocabularies["units"])
    repeated = _frequent(_counts(corpus, recipe)["units"], max(recipe.embeddings.units.min_count, 2))
    new = [unit for unit in repeated if unit not in known and unit.lower() not in known]
    return vocabularies | {"units": [*vocabularies["units"], *new]}


def _counts(corpus: Corpus, recipe: Recipe) -> dict[str, Counter[str]]:
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    if recipe.by_character:
        text = fold(str(corpus.items), recipe.text.folding)
        counts["units"].update(text)
        if recipe.embeddings.bigrams.size:
            counts["bigrams"].update(map(add, text, text[1:]))
    else:
        forms_of = TokenForms(recipe)
        for token, count in Counter(corpus.items).items():
            for name, forms in forms_of(token).items():
                for form in forms:
                    counts[name][form] += count
    return counts


def _frequent(counter: Counter[str], least: int) -> list[str]:
    return [form for form, count in counter.most_common() if count >= least]


def _lexicon(text: str, corpus: Corpus, recipe: Recipe) -> dict[str, list[str]]:
    """For each class, its words of each length, run together."""
    classes = word_classes(recipe.embeddings.lexicon.path, recipe, LENGTHS)
    uses = _uses(text, corpus, classes, recipe.embeddings.lexicon.min_count) if recipe.task == "words" else {}
    groups = defaultdict(list)
    for word in sorted(classes | uses):
        groups[f"{classes.get(word, '')}{_USE}{uses.get(word, '')}"].append(word)
    # In a collision the later class wins, so words that the corpus uses come last.
    order = sorted(groups, key=lambda name: (not name.endswith(_USE), -len(groups[name]), name))
    return {
        name: ["".join(word for word in groups[name] if len(word) == n) for n in LENGTHS] for name in order
    }


def _lattice(text: str, recipe: Recipe, with_vectors: Collection[str]) -> dict[str, Any]:
    """The words that match often enough to learn a vector, or have one, and then the others."""
    settings = recipe.embeddings.lattice
    listed = dict.fromkeys(with_vectors, "word")
    if settings.path or not listed:
        listed = word_classes(settings.path, recipe, range(2, recipe.text.window + 1))
    words = list(listed)
    counts = Counter(words[number] for number, _, _ in matches(matcher_of(words), text))
    learned = dict.fromkeys(
        [*_frequent(counts, settings.min_count), *(word for word in words if word in with_vectors)]
    )
    words = list(learned | listed)
    numbers = {name: number for number, name in enumerate(sorted(set(listed.values())), 1)}
    return {"words": words, "classes": [numbers[listed[word]] for word in words], "learned": len(learned)}


def _uses(text: str, corpus: Corpus, listed: Iterable[str], least: int) -> dict[str, str]:
    """Whether each string is never, sometimes or mostly a word in the corpus.

    Strings rarer than `least` are left out: their counts would give away the answer during training.
    """
    spans = zip(*corpus.spans[corpus.chances > 0.5, :2].T.tolist(), strict=True)
    words = Counter(text[start:stop] for start, stop in spans if stop - start in LENGTHS)
    wanted = {*listed, *words}
    grams = (text[start : start + length] for length in LENGTHS for start in range(len(text) - length + 1))
    seen = Counter(filter(wanted.__contains__, grams))
    return {
        word: "never" if not words[word] else "mostly" if words[word] > 0.7 * count else "sometimes"
        for word, count in seen.items()
        if count >= least
    }


def _bundled_words() -> dict[str, str]:
    lexicon = ModelFile.load(bundled_path("zh", "words")).vocabularies["lexicon"]
    listed = {name: name.rpartition(_USE)[0] for name in lexicon}
    return {word: listed[name] for name, runs in lexicon.items() if listed[name] for word in words_of(runs)}


def word_classes(path: str | None, recipe: Recipe, lengths: Sequence[int]) -> dict[str, str]:
    """Each folded word's class: from the bundled lists, our time words or lines of `word` or `word class`."""
    if path is None:
        listed = _bundled_words()
    else:
        lines = read_lines(
            Path(__file__).with_name("time_words.txt") if path == "times" else path, encoding=None
        )
        rows = [line.split(maxsplit=1) for _, line in lines if line.strip()]
        listed = {word: rest[0].strip() if rest else "word" for word, *rest in rows if len(word) in lengths}
        if not listed:
            raise SpanwiseError(
                f"{path} has no word of {lengths[0]} to {lengths[-1]} characters. Put a word on each line."
            )
    folded = fold(" ".join(listed), recipe.text.folding).split(" ")
    return dict(zip(folded, listed.values(), strict=True))

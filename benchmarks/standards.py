"""Segmented corpora, marked with where our two standards differ: in names, and in dates."""

from collections import Counter
from itertools import groupby

from benchmarks.words import DATE, doc_of
from spanwise import Doc
from spanwise.runtime.decoding import DEFAULT_ONLY, PKU_ONLY, WORD_LABELS
from spanwise.text.folding import fold, folding_table

FOLDING = folding_table(case=True, digits=True, script=True)


def in_both_standards(doc: Doc) -> Doc:
    """The corpus's words, marked where the default standard differs.

    The corpus tags both parts of a name `nr`: in a run of those, a family name takes the word after it.
    """
    marked = []
    for is_name, run in groupby(doc.words, lambda word: word.label == "nr"):
        words, after_family = [word.text for word in run], False
        for word in words:
            marked += date_apart(word) or [(word, WORD_LABELS[PKU_ONLY] if after_family else None)]
            is_family = len(word) == 1 or (len(word) == 2 and len(words) == 2)
            after_family = is_name and is_family and not after_family
    return doc_of(*zip(*marked, strict=True))


def date_apart(word: str) -> list[tuple[str, str | None]]:
    """The corpus joins digits to the unit of a date or a time, though to no other unit."""
    match = DATE.fullmatch(word)
    return [(match[1], None), (match[2], WORD_LABELS[DEFAULT_ONLY])] if match else []


def usual_words(docs: list[Doc]) -> set[str]:
    counts = Counter(fold(word.text, FOLDING) for doc in docs for word in doc.words)
    return {word for word, count in counts.items() if count >= 3}


def harmonised(doc: Doc, usual: set[str]) -> Doc:
    """GSD cuts finer, so its words are joined again where they make a name or one of the `usual` words."""
    people = {entity.start: entity for entity in doc.entities if entity.label == "PER"}
    words, marked = list(doc.words), []
    while words:
        texts, person = [word.text for word in words], people.get(words[0].start)
        count = sum(word.end <= person.end for word in words) if person else 0
        if count == 2 and len(texts[0]) == 1 and len(texts[1]) <= 2:
            marked += [(texts[0], None), (texts[1], WORD_LABELS[PKU_ONLY])]
        else:
            if not (count and "·" in fold(person.text, FOLDING)):
                count = next((n for n in (4, 3, 2) if fold("".join(texts[:n]), FOLDING) in usual), 1)
            word = "".join(texts[:count])
            marked += date_apart(word) or [(word, None)]
        words = words[count:]
    return doc_of(*zip(*marked, strict=True))

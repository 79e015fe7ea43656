"""The segmenter's gold text: news, Wikipedia, today's text, and sentences with today's words put in."""

import random
import re
import string
from collections import Counter, defaultdict
from itertools import islice
from pathlib import Path

import spanwise
from benchmarks.bundled.tags import NAME_LISTS, listed_words
from benchmarks.everyday import names
from benchmarks.standards import date_apart, harmonised, in_both_standards, usual_words
from benchmarks.words import TODAY, doc_of, today
from spanwise import Doc
from spanwise.runtime.decoding import PKU_ONLY, WORD_LABELS
from spanwise.tags import tag_words
from spanwise.text.language import HAN

Marked = list[tuple[str, str | None]]  # words, each with its label of WORD_LABELS

PLACINGS = {"word": 6, "name": 3}  # how often each listed one is put into a sentence
PEOPLE, LATIN_WORDS = 4000, 12_000
_HAN_WORD = re.compile(f"[{HAN}]{{2,4}}")


def new_words(known: dict[str, str]) -> dict[str, str]:
    """Give today's words and names of 2 to 4 characters, each with its kind: "word", or a name's tag."""
    named = {name: tag for kind, tag in NAME_LISTS.items() for name in names("zh", kind)}
    endings = Counter(name[-2:] for name in named if len(name) > 3)

    def is_phrase(name: str) -> bool:
        """The standard cuts 腾讯 控股 and 北京 奔驰, but not 海康威视."""
        first, last = known.get(name[:2], ""), known.get(name[2:], "")
        is_placed = first.startswith("place3") and named[name] != "ns"
        return name[1:] in known or is_placed or bool(last and (endings[name[2:]] > 1 or "3" in last))

    named = {name: tag for name, tag in named.items() if len(name) < 4 or not is_phrase(name)}
    listed = [word for word, tags in listed_words().items() if tags[0] in ("n", "v", "a", "z", "j", "nz")]
    words = dict.fromkeys([*listed, *(TODAY / "vocabulary.txt").read_text("utf-8").split()], "word")
    return {word: kind for word, kind in (words | named).items() if _HAN_WORD.fullmatch(word)}


def in_both_standards_by_tags(doc: Doc, surnames: set[str]) -> Doc:
    """Mark where the standards differ in today's text, which has neither marks nor tags."""
    marked: Marked = []
    words = [word.text for word in doc.words]
    for word, (_, tag) in zip(words, tag_words(words), strict=True):
        family = next((word[:n] for n in (2, 1) if 0 < len(word) - n <= 2 and word[:n] in surnames), None)
        if tag == "nr" and family:
            marked += [(family, None), (word[len(family) :], WORD_LABELS[PKU_ONLY])]
        else:
            marked += date_apart(word) or [(word, None)]
    return doc_of(*zip(*marked, strict=True))


def gold(data: Path, new: dict[str, str]) -> tuple[list[Doc], list[Doc], list[Doc]]:
    """Give today's text, all the other training text, and the news for dev."""
    corpus, surnames = spanwise.read(data / "pd199801/train.txt"), set(names("zh", "surnames"))
    news, usual = [in_both_standards(doc) for doc in corpus], usual_words(corpus)
    news, dev = news[:-300], news[-300:]
    wikipedia = [harmonised(doc, usual) for doc in spanwise.read(data / "uner-zh-gsdsimp/train.iob2")]
    recent = [in_both_standards_by_tags(doc, surnames) for doc in today("train")]
    return recent, news + wikipedia + with_new_words(recent, news, new), dev


def with_new_words(recent: list[Doc], news: list[Doc], new: dict[str, str]) -> list[Doc]:
    """Put each new word, and made-up people and Latin words, in the places of words with the same tag."""
    chance, waiting = random.Random(0), defaultdict(list)
    for word, kind in new.items():
        tag = tag_words([word])[0][1] if kind == "word" else kind
        waiting[_slot(tag) or "n"] += [[(word, None)]] * PLACINGS["word" if kind == "word" else "name"]
    surnames, given = names("zh", "surnames"), names("zh", "given")
    for _ in range(PEOPLE):
        family = surnames[int(len(surnames) * chance.random() ** 2)]  # the list begins with the commonest
        waiting["nr"].append([(family, None), (chance.choice(given), WORD_LABELS[PKU_ONLY])])
    for _ in range(LATIN_WORDS):
        letters = "".join(chance.choices(string.ascii_lowercase, k=chance.randint(2, 8)))
        waiting[chance.choice(["n", "nr"])].append(
            [(letters + str(chance.randrange(20)) * (chance.random() < 0.15), None)]
        )
    for fillers in waiting.values():
        chance.shuffle(fillers)

    docs = []
    while any(waiting.values()):
        host = chance.choice(recent if chance.random() < 0.6 else news).words
        words = list(islice(host, 30))
        marked, left = [], sum(map(len, waiting.values()))
        for number, (word, (_, tag)) in enumerate(
            zip(words, tag_words([w.text for w in words]), strict=True)
        ):
            # A name may take a noun's place too. A word that one standard joins to another keeps its own.
            slot = _slot(tag)
            if slot == "n" and (chance.random() < 0.3 or not waiting["n"]):
                slot = chance.choice(["name", "nr"])
            is_free = len(word.text) > 1 and not any(each.label for each in host[number : number + 2])
            if is_free and waiting.get(slot) and chance.random() < 0.5:
                marked += waiting[slot].pop()
            else:
                marked.append((word.text, word.label))
        if sum(map(len, waiting.values())) < left:
            docs.append(doc_of(*zip(*marked, strict=True)))
    return docs


def _slot(tag: str | None) -> str | None:
    """Name the kind of place that a word with this tag fills, if it is an open class."""
    if tag in ("nr", "ns", "nt", "nz", "j"):
        return "nr" if tag == "nr" else "name"
    return {"n": "n", "vn": "n", "v": "v", "i": "v", "l": "v", "a": "a", "z": "a", "b": "a"}.get(tag or "")

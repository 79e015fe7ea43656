"""The two taggers of parts of speech."""

import random
import re
import string
from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import groupby, pairwise
from pathlib import Path

import spanwise
from benchmarks.bundled.cards import WORD_LISTS
from benchmarks.common import ROOT, finished
from benchmarks.everyday import everyday, names
from benchmarks.standards import date_apart, in_both_standards
from benchmarks.tags import peoples_daily, spaced, treebank
from benchmarks.wordlists import tag_classes
from benchmarks.words import doc_of
from spanwise import Doc
from spanwise.kernel.spans import spans_of_pieces
from spanwise.runtime.decoding import PKU_ONLY, WORD_LABELS
from spanwise.words.aligning import aligned

FOLDER = ROOT / "data" / "tags"
SLIPS = {"vvn": "vn", "na": "n", "Yg": "y"}  # in People's Daily, once each
ENTITIES = {"PER": "nr", "LOC": "ns", "ORG": "nt", "PRODUCT": "nz"}
NAME_LISTS = {"companies": "nt", "bodies": "nt", "places": "ns", "products": "nz"}
SYMBOLS = ["~", "@", "#", "*", "|", "...", '"', "'", "_", "【", "】", "「", "」", "😀", "👍", "🙏", "❤", "✅"]

Tagged = list[tuple[str, str | None]]


@dataclass(frozen=True)
class TagPlan:
    gold: list[Doc]
    dev: list[Doc]
    settings: dict
    sources: tuple[str, ...]

    def student(self, output: Path) -> None:
        spanwise.train(
            self.gold, dev=self.dev, recipe="pos", settings=self.settings, output=output, resume=True
        )
        finished(output)


def chinese(data: Path, runs: Path) -> TagPlan:
    chance, listed = random.Random(0), listed_words()
    named = {name: [tag] for kind, tag in NAME_LISTS.items() for name in names("zh", kind) if len(name) <= 5}
    classes = tag_classes(data) | {word: f"today {','.join(tags)}" for word, tags in (named | listed).items()}
    lexicon = runs / "zh-tag-classes.txt"
    lexicon.write_text(
        "".join(f"{word} {kind}\n" for word, kind in classes.items() if " " not in word), "utf-8"
    )

    corpus = peoples_daily(data)[0]
    corpus, dev = corpus[:-500], corpus[-500:]
    news = [in_default_standard(doc) if number % 2 else pairs(doc) for number, doc in enumerate(corpus)]
    written = [pairs(doc) for doc in spanwise.read(FOLDER / "zh-sentences.txt", format="segmented")]
    sure = sure_tags(news) | {word: tags[0] if len(tags) == 1 else None for word, tags in listed.items()}
    today = [partly_tagged(doc, sure) for doc in everyday("zh", "train")]
    fillers = defaultdict(list)
    for word, tags in [*named.items(), *listed.items()] + [*listed.items()] * 2:
        for tag in tags:
            fillers[tag].append(word)
    short = [part for words in chance.sample(news, len(news) // 6) + written * 10 for part in clauses(words)]
    gold = news + written * 8 + today + [modernised(words, fillers, chance) for words in short]
    docs = [doc_of(*zip(*words, strict=True)) for words in gold if words]
    return TagPlan(
        docs, dev, {"embeddings.lexicon.path": lexicon}, ("pd199801", "today", "everyday", *WORD_LISTS)
    )


def listed_words() -> dict[str, list[str]]:
    rows = [line.split() for line in (FOLDER / "zh-words.txt").read_text("utf-8").splitlines()]
    return {word: tags.split(",") for tags, *words in rows for word in words}


def pairs(doc: Doc) -> Tagged:
    return [(word.text, SLIPS.get(word.label, word.label)) for word in doc.words]


def in_default_standard(doc: Doc) -> Tagged:
    """Make a person's name one word, and put a date's digits apart from their unit."""
    joined = {word.start for word in in_both_standards(doc).words if word.label == WORD_LABELS[PKU_ONLY]}
    words, start = [], 0
    for word, tag in pairs(doc):
        if start in joined:
            words.append((words.pop()[0] + word, tag))
        elif parts := date_apart(word):
            words += [(parts[0][0], "m"), (parts[1][0], "q")]
        else:
            words.append((word, tag))
        start += len(word)
    return words


def sure_tags(corpus: list[Tagged]) -> dict[str, str]:
    """Find the words that nearly always have one tag."""
    counts = Counter(pair for words in corpus for pair in words)
    totals = Counter(word for words in corpus for word, _ in words)
    return {word: tag for (word, tag), count in counts.items() if count >= max(3, 0.97 * totals[word])}


def partly_tagged(doc: Doc, sure: dict[str, str | None]) -> Tagged:
    """Tag the words that are a whole entity, or sure. The others are context, and teach nothing."""
    words = aligned(spans_of_pieces(spanwise.cut(doc.text)), doc.entities, (), joins=True)
    entities = {(entity.start, entity.end): ENTITIES[entity.label] for entity in doc.entities}
    inside = {place for start, end in entities for place in range(start, end)}
    tagged = []
    for word in words:
        if word.text.isascii() and re.search("[A-Za-z]{2}", word.text) and not word.text.islower():
            tag = "nx"
        elif word.text.isascii() and re.fullmatch(r"\d[\d.,%]*", word.text):
            tag = "m"
        else:
            tag = entities.get((word.start, word.end)) or (
                None if word.start in inside else sure.get(word.text)
            )
        tagged.append((word.text, "j" if tag == "nt" and sure.get(word.text) == "j" else tag))
    # A pronoun's UPOS depends on the tag after it.
    return [
        (word, tag if tag != "r" or after else None)
        for (word, tag), (_, after) in pairwise([*tagged, ("", "w")])
    ]


def clauses(words: Tagged) -> list[Tagged]:
    """Cut at full stops, and leave them out, as messages and titles do."""
    return [list(part) for is_stop, part in groupby(words, lambda pair: pair[0] == "。") if not is_stop]


def modernised(words: Tagged, fillers: dict[str, list[str]], chance: random.Random) -> Tagged:
    """Put today's words, Latin words and symbols in the places of some words of the same kind."""
    changed = []
    for word, tag in words:
        if tag in ("n", "nz", "nt") and chance.random() < 0.03:
            letters = "".join(chance.choices(string.ascii_lowercase, k=chance.randint(2, 9)))
            word, tag = chance.choice([str.lower, str.upper, str.title])(letters), "nx"
        elif tag == "w" and chance.random() < 0.08:
            word = chance.choice(SYMBOLS)
        elif tag in fillers and (len(word) > 1 or tag in ("a", "e", "o", "y")) and chance.random() < 0.2:
            word = chance.choice(fillers[tag])
        changed.append((word, tag))
    return changed


def english(data: Path, runs: Path) -> TagPlan:
    chance = random.Random(0)
    gold = treebank(data / "ud-en-ewt/train.conllu") + treebank(data / "ud-en-gum/train.conllu")
    dev = treebank(data / "ud-en-ewt/dev.conllu") + treebank(data / "ud-en-gum/dev.conllu")
    han = names("zh", "companies") + names("zh", "places")
    gold += [with_other_scripts(doc, han, chance) for doc in chance.sample(gold, 400)]
    settings = {"embeddings.vectors": data / "vectors/glove.100d.txt.xz"}
    return TagPlan(gold, dev, settings, ("ud-ewt", "ud-gum", "glove", "everyday"))


def with_other_scripts(doc: Doc, han: list[str], chance: random.Random) -> Doc:
    """The treebanks have no Han names, and no emoji."""
    words = [
        (chance.choice(han) if w.label == "PROPN" and chance.random() < 0.4 else w.text, w.label)
        for w in doc.words
    ]
    words += [(chr(chance.randrange(0x1F600, 0x1F650)), "SYM")] * (chance.random() < 0.3)
    return spaced(words)

"""Raw text for a teacher: chosen for variety, and without any sentence of a dev or test set."""

import json
import random
import re
import tarfile
from collections.abc import Callable, Iterable
from operator import add
from pathlib import Path

import spanwise
from benchmarks.summaries_data import articles, lines_of, without_tickers
from spanwise.text.folding import fold, folding_table
from spanwise.text.sentences import split_sentences

FOLDING = folding_table(case=True, digits=True, script=True)
HELD_OUT = {
    "zh": (
        "msra-ner/test.txt", "uner-zh-gsdsimp/dev.iob2", "uner-zh-gsdsimp/test.iob2", "weibo-ner/dev.conll",
        "weibo-ner/test.conll", "cluener/dev.json", "pku/test.txt", "msr/test.txt",
    ),
    "en": (
        "conll2003/dev.conll", "conll2003/test.conll", "uner-ewt/dev.iob2", "uner-ewt/test.iob2",
        "wnut17/test.conll", "btc/test.conll", "wikigold/all.conll",
    ),
}  # fmt: skip
SHARED = {"zh": 15, "en": 50}  # a sentence that has so many letters in a row of a held-out one is dropped
PACKED = {"zh": 110, "en": 450}  # a teacher is slow on short texts, so they are joined up to this length


def chinese(data: Path) -> dict[str, list[str]]:
    """The sentences of each kind of text."""
    names = ("wiki", "travel_kb", "news_titles", "news_xwlb", "reviews", "chat")
    kinds = {name: lines_of(data / f"raw-zh/{name}.txt.xz") for name in names}
    kinds["paragraphs"] = paragraphs(data, "drcd/dev.json", "drcd/test.json", "cmrc2018/trial.json")
    kinds["read_aloud"] = lines_of(data / "raw-zh-open/common_voice.txt.xz")
    kinds["laws"] = [line for line in lines_of(data / "raw-zh-open/laws_local.md.xz") if line.endswith("。")]
    # A review is often one sentence of many short ones with no stop.
    return {kind: [each for each in sentences(texts) if len(each) < 190] for kind, texts in kinds.items()}


def english(data: Path) -> dict[str, list[str]]:
    stories = list(articles(data))
    return {
        "titles": [title for title, _ in stories],
        "reuters": [without_tickers(sentence) for _, story in stories for sentence in story],
        "wikipedia": sentences(paragraphs(data, "squad/train.json.xz")),
        "news": lines_of(data / "google-sc/train.src"),
        "speeches": sentences(speeches(data)),
        "read_aloud": lines_of(data / "raw-en-open/common_voice.txt.xz"),
        "judgements": sentences(json.loads(line)["text"] for line in lines_of(data / "tab/train.jsonl")),
        "genres": [doc.text for doc in spanwise.read(data / "ud-en-gum/train.conllu")],
    }


def speeches(data: Path) -> list[str]:
    with tarfile.open(data / "raw-en-open/un_debates.tar.xz") as archive:
        files = [archive.extractfile(member).read() for member in archive if member.isfile()]
    return [" ".join(file.decode("utf-8-sig").split()) for file in files[::4]]


def paragraphs(data: Path, *names: str) -> list[str]:
    return list(dict.fromkeys(doc.text for name in names for doc in spanwise.read(data / name)))


def sentences(texts: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(text[start:end] for text in texts for start, end in split_sentences(text)))


def chosen(data: Path, lang: str, sizes: dict[str, int]) -> list[str]:
    """So many characters of each kind."""
    kinds, features = (chinese(data), _bigrams) if lang == "zh" else (english(data), _capitalised)
    is_held_out, seen, texts = held_out(data, lang), set(), []
    for kind, size in sizes.items():
        kept = {each for each in _most_novel(kinds[kind], size, features, seen) if not is_held_out(each)}
        in_order = [each for each in dict.fromkeys(kinds[kind]) if each in kept]
        texts += _packed(in_order, lang)
    return texts


def _bigrams(text: str) -> set[str]:
    return {pair for pair in map(add, text, text[1:]) if pair.isalpha() and min(pair) > "\u3400"}


def _capitalised(text: str) -> set[str]:
    return set(re.findall(r"\b[A-Z][a-z]+\b", text))


def _most_novel(
    texts: list[str], size: int, features: Callable[[str], set[str]], seen: set[str]
) -> list[str]:
    """Read in random order, the texts that bring the most new features for their length."""
    met, novelty = set(seen), {}
    for text in random.Random(0).sample(texts, len(texts)):
        new = features(text) - met
        novelty.setdefault(text, len(new) / (len(text) + 30))
        met |= new
    best = []
    for text in sorted(novelty, key=novelty.get, reverse=True):
        if (size := size - len(text)) < 0:
            break
        best.append(text)
        seen |= features(text)
    return best


def held_out(data: Path, lang: str) -> Callable[[str], bool]:
    """Make a test of whether a text shares a long run of letters with a dev or test set."""

    def runs(text: str) -> set[str]:
        letters, length = re.sub(r"\W", "", fold(text, FOLDING)), SHARED[lang]
        return {letters[start : start + length] for start in range(max(len(letters) - length, 0) + 1)}

    texts = [doc.text for name in HELD_OUT[lang] for doc in spanwise.read(data / name)]
    held = set().union(*map(runs, [*texts, *sentences(texts)]))
    return lambda text: not held.isdisjoint(runs(text))


def _packed(texts: list[str], lang: str) -> list[str]:
    """Chinese with no full stop is set off by a space. In English that would not show, so it stands alone."""
    packs = []
    for text in texts:
        ended = bool(packs) and packs[-1][-1] in '。！？”.!?"'
        if packs and len(packs[-1]) + len(text) < PACKED[lang] and (ended or lang == "zh"):
            packs[-1] += text if ended and lang == "zh" else f" {text}"
        else:
            packs.append(text)
    return packs

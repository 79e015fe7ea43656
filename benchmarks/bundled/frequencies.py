"""Rebuild the document frequencies that keywords use: `python -m benchmarks.bundled.frequencies`.

Each kind of text is cut into passages of one length. A word's frequency is its mean share of passages over
the kinds, so a large corpus weighs no more than a small one.
"""

import json
import random
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

import spanwise
from benchmarks.bundled.raw import paragraphs, speeches
from benchmarks.common import parser
from benchmarks.everyday import everyday
from benchmarks.keywords import CSL_TUNING
from benchmarks.summaries_data import HELD_OUT, lines_of
from spanwise.keyphrases.frequencies import Frequencies, bundled_path
from spanwise.text.language import language_of

PASSAGE = {"zh": 300, "en": 1000}  # characters, or about 170 words
MOST_PASSAGES = 8000  # of one kind
SCALE = 100_000  # the tables give a count in so many documents
LEAST = 2  # a word in fewer passages, or with a lower count, is left out


def chinese(data: Path) -> dict[str, list[str]]:
    def raw(*names: str) -> list[str]:
        return [line for name in names for line in lines_of(data / name)]

    return {
        "news": raw("raw-zh/news_xwlb.txt.xz", "raw-zh/news_titles.txt.xz"),
        "newspaper": ["".join(line.split()) for line in raw("pku/train.txt")],
        "reviews": raw("raw-zh/reviews.txt.xz"),
        "chat": raw("raw-zh/chat.txt.xz", "raw-zh-open/common_voice.txt.xz"),
        "wikipedia": raw("raw-zh/wiki.txt.xz") + paragraphs(data, "drcd/dev.json", "drcd/test.json"),
        "laws": raw("raw-zh-open/laws_national.md.xz", "raw-zh-open/laws_local.md.xz"),
        "abstracts": [line.split("\t")[1] for line in raw("csl/sample.tsv")[CSL_TUNING:]],
        "everyday": [doc.text for doc in everyday("zh", "train")],
    }


def english(data: Path) -> dict[str, list[str]]:
    def texts(*names: str) -> list[str]:
        return [doc.text for name in names for doc in spanwise.read(data / name)]

    reuters = lines_of(data / "raw-en/reuters.jsonl.xz")
    stories = random.Random(0).sample(reuters, len(reuters))[HELD_OUT:]
    return {
        "reuters": [json.loads(row)["text"][-PASSAGE["en"] :] for row in stories[::2]]
        + [json.loads(row)["text"][: PASSAGE["en"]] for row in stories[1::2]],
        "news": lines_of(data / "google-sc/train.src"),
        "wikipedia": paragraphs(data, "squad/train.json.xz"),
        "speeches": [line + ". " for speech in speeches(data) for line in speech.split(". ")],
        "web": texts("uner-ewt/train.iob2"),
        "genres": texts("ud-en-gum/train.conllu"),
        "abstracts": texts("genia/train.jsonl"),
        "everyday": [doc.text for doc in everyday("en", "train")],
    }


def passages(texts: Iterable[str], length: int) -> Iterator[str]:
    passage = ""
    for text in texts:
        passage += f"{text}\n"
        if len(passage) >= length:
            yield passage[: 2 * length]
            passage = ""


def table(kinds: dict[str, list[str]], lang: str) -> Frequencies:
    shares, seen = Counter(), Counter()
    for texts in kinds.values():
        found = list(passages(texts, PASSAGE[lang]))
        chosen = random.Random(0).sample(found, min(len(found), MOST_PASSAGES))
        for term, count in Frequencies.count(chosen, model=lang).counts.items():
            seen[term] += count
            shares[term] += count / len(chosen) / len(kinds)
    # Two digits are as good as five, and compress better.
    counts = {term: int(float(f"{share * SCALE:.2g}")) for term, share in shares.items()}
    own = (term for term in counts if language_of(term) == lang and min(seen[term], counts[term]) >= LEAST)
    return Frequencies({term: counts[term] for term in own}, SCALE)


if __name__ == "__main__":
    arguments = parser(__doc__)
    arguments.add_argument("--langs", nargs="+", choices=("zh", "en"), default=["zh", "en"])
    options = arguments.parse_args()
    for lang in options.langs:
        made = table({"zh": chinese, "en": english}[lang](options.data), lang)
        made.save(bundled_path(lang))
        print(bundled_path(lang).name, made)

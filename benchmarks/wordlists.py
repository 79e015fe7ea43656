"""What the bundled Chinese models take from the word lists. Run alone, it rewrites the folding table."""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from pathlib import Path

from benchmarks.common import ROOT, parser
from spanwise.text.folding import fold, folding_table
from spanwise.text.language import HAN

_ENTRY = re.compile(r"(\S+) (\S+) \[(.)")
_WORD = re.compile(f"[{HAN}]{{2,4}}")
_PARTS_OF_SPEECH = {
    "nr": "person", "nrfg": "person", "nrt": "foreign", "ns": "place", "nt": "body", "nz": "name",
    "j": "short", "n": "noun", "v": "verb", "vn": "verb", "a": "adjective", "b": "adjective",
    "z": "adjective", "i": "idiom", "l": "phrase", "m": "number", "q": "number", "mq": "number", "t": "time",
}  # fmt: skip
_GLOSSES = {
    "idiom": r"\(idiom",
    "verb": r"^(\(.*?\) )?to ",
    "noun": r"^CL:|\(CL:|^\w+(tion|ment|ness|ity|ism|ist|er)$",
    "adverb": r"^\w+ly$",
    "adjective": r"^\w+(ful|ous|ive|less|ble|al|ic|ed|y)$",
}
_TOPICS = {"diming": "place", "lishimingren": "person", "chengyu": "idiom"}


def _cedict(data: Path) -> list[tuple[str, str, str]]:
    """The traditional form, the simplified form, and the first letter of the pinyin."""
    lines = (data / "wordlists-zh" / "cedict.txt").read_text("utf-8").split("\n")
    return [match.groups() for line in lines if not line.startswith("#") and (match := _ENTRY.match(line))]


def simplified_pairs(data: Path) -> dict[str, str]:
    """Each traditional character's usual simplified form, unless simplified text uses it widely too."""
    forms, kept = defaultdict(Counter), Counter()
    for traditional, simplified, _ in _cedict(data):
        kept.update(simplified)
        for old, new in zip(traditional, simplified, strict=False):
            forms[old][new] += 1
    usual = {old: counts.most_common(1)[0] for old, counts in forms.items()}
    pairs = {old: new for old, (new, count) in usual.items() if new != old and count > 3 * kept[old]}
    return {old: pairs.get(new, new) for old, new in sorted(pairs.items()) if pairs.get(new) != old}


def place_names(data: Path) -> set[str]:
    """Collect the places of jieba's dictionary that CC-CEDICT also knows as proper names."""
    proper = {simplified for _, simplified, letter in _cedict(data) if letter.isupper()}
    return proper & {word for word, _, tag in _jieba(data) if tag == "ns"}


def listed_places(data: Path) -> list[str]:
    lines = (data / "wordlists-zh" / "THUOCL_diming.txt").read_text("utf-8-sig").splitlines()
    return [line.split()[0] for line in lines if line.strip()]


def _jieba(data: Path) -> list[list[str]]:
    """Read each word with its count and its tag."""
    return [
        line.split() for line in (data / "wordlists-zh" / "jieba_dict.txt").read_text("utf-8").splitlines()
    ]


def word_classes(data: Path) -> dict[str, str]:
    """A class for each word of 2 to 4 characters: its kind and frequency band, and what CC-CEDICT says."""
    folder, table = data / "wordlists-zh", folding_table(case=True, digits=True, script=True)
    kinds = {}
    for path in sorted(folder.glob("THUOCL_*.txt")):
        topic = _TOPICS.get(path.stem.removeprefix("THUOCL_"), "term")
        lines = path.read_text("utf-8-sig").splitlines()
        kinds |= {fold(line.split()[0], table): topic for line in lines if line.strip()}
    for word, count, tag in sorted(_jieba(data), key=lambda row: int(row[1])):
        kinds[fold(word, table)] = (
            f"{_PARTS_OF_SPEECH.get(tag, 'other')}{bisect_left((4, 40, 600), int(count))}"
        )
    marks = {}
    for traditional, simplified, letter in _cedict(data):
        for word in (fold(simplified, table), fold(traditional, table)):
            marks[word] = "+proper" if letter.isupper() and marks.get(word) != "+common" else "+common"
    return {
        word: kinds.get(word, "") + marks.get(word, "")
        for word in sorted(kinds | marks)
        if _WORD.fullmatch(word)
    }


def tag_classes(data: Path) -> dict[str, str]:
    """Give each listed word a class that hints at its part of speech, by jieba's tag and CC-CEDICT."""
    folder, hints = data / "wordlists-zh", defaultdict(set)
    for line in (folder / "cedict.txt").read_text("utf-8").split("\n"):
        if not line.startswith("#") and (match := _ENTRY.match(line)):
            glosses = line.rstrip().split("/")[1:-1]
            hints[match[2]] |= {"proper"} if match[3].isupper() else set(map(_hint, glosses))
    classes = {}
    for path in sorted(folder.glob("THUOCL_*.txt")):
        topic = _TOPICS.get(path.stem.removeprefix("THUOCL_"), "term")
        words = (line.split()[0] for line in path.read_text("utf-8-sig").splitlines() if line.strip())
        classes |= {word: topic for word in words if len(word) <= 4 and "poem" not in path.stem}
    for word, count, tag in _jieba(data):
        # A long word that is this rare is a phrase, which the segmenter cuts.
        if len(word) <= (5 if int(count) > 3 else 3) or word in hints:
            classes[word] = tag + "?" * (int(count) <= 3)
    classes = {
        word: "+".join([classes.get(word, ""), *sorted(hints.get(word, ()))]) for word in classes | hints
    }
    sizes = Counter(classes.values())
    return {
        word: kind if sizes[kind] >= 30 else kind.partition("+")[0] + "+" for word, kind in classes.items()
    }


def _hint(gloss: str) -> str:
    return next((name for name, pattern in _GLOSSES.items() if re.search(pattern, gloss)), "other")


if __name__ == "__main__":
    pairs = [old + new for old, new in simplified_pairs(parser(__doc__).parse_args().data).items()]
    lines = [" ".join(pairs[start : start + 24]) for start in range(0, len(pairs), 24)]
    header = "# Traditional characters, each with its simplified form. From CC-CEDICT (MDBG), CC BY-SA 4.0."
    (ROOT / "src/spanwise/text/simplified.txt").write_text("\n".join([header, *lines, ""]), "utf-8")

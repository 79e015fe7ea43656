"""More labelled text from the same sentences: each name is swapped for another of its label and form.

A form is what the context expects, such as a surname alone, a road, or a company with its legal suffix. Some
new names are made up from parts, so that a model cannot lean on a word list or on its memory alone.
"""

import random
import re
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from benchmarks.everyday import names
from benchmarks.wordlists import listed_places
from spanwise.text.language import has_han
from spanwise.training.examples import CHANCE, Example

SWAPPED = 0.8  # of the names that are nearly certain
SURE = 0.9
MADE_UP = 0.35  # of the new names

_LEGAL = re.compile(
    r"(?i),? (?:(?:Holdings|Group|Pty|Pvt\.?) )?"
    r"(?:Inc|Corp|Corporation|Co|Company|Ltd|Limited|LLC|LLP|L\.P|plc|GmbH|AG|S\.A|N\.V|B\.V|SE|AB|Holdings|Group)\.?$"
)
_STREET = re.compile(
    r"(?i) (?:Street|St|Road|Rd|Avenue|Ave|Lane|Drive|Way|Close|Boulevard|Blvd|County|Park|House)\.?$"
)
_BODY = re.compile(
    r"(?i)\b(?:universit|college|school|hospital|clinic|ministry|department|court|council|commi|party|police|"
    r"agency|authority|association|institute|union|office|service|bank|united|fc)"
)
_CHINESE_ENDINGS = {
    "LOC": re.compile(
        r"(?:街道|大道|大厦|大廈|广场|小区|花园|公园|机场|中心|[省市区區县縣镇鎮乡鄉村路街巷站园苑楼山湖河江])$"
    ),
    "ORG": re.compile(
        r"(?:公司|大学|大學|学院|医院|醫院|法院|[局部委会會队隊所校院厅店馆处党社报厂]|[分支]行|政府|中心|[中小]学)$"
    ),
}
_NICKNAME = re.compile(r"([小老阿]).|.(某某?[甲乙丙\d]?|[*×＊X]+.?)")


class Swapper:
    def __init__(self, data: Path, labels: tuple[str, ...], mentions: Iterable[tuple[str, str]]) -> None:
        """Pool the name lists and `mentions`, which are names with their labels, by label and form."""
        self._labels, self._chance = labels, random.Random(0)
        self._given, self._surnames = (
            {lang: names(lang, kind) for lang in ("zh", "en")} for kind in ("given", "surnames")
        )
        self._is_given = set(self._given["en"]).__contains__
        self._is_surname = set(self._surnames["zh"]).__contains__
        self._brands = [name for name in names("zh", "companies") if len(name) == 4 and has_han(name[0])]
        lists = {"companies": "ORG", "bodies": "ORG", "products": "PRODUCT", "places": "LOC"}
        listed = [
            (name, label)
            for lang in ("zh", "en")
            for kind, label in lists.items()
            for name in names(lang, kind)
        ]
        # People often leave out the suffix of a city or a county.
        listed += [
            (name[:-1], "LOC") for name in names("zh", "places") if len(name) == 3 and name[-1] in "省市县"
        ]
        listed += [
            (name, "LOC") for name in listed_places(data) if len(name) < 6 and name[-1] in "镇乡村路街道"
        ]
        self._pools = defaultdict(list)
        for name, label in dict.fromkeys([*listed, *mentions]):
            if name.isprintable() and not name.islower():
                self._pools[_form(name, label)].append(name)

    def __call__(self, example: Example) -> Example:
        """Swap the sure names. The other spans move with the text, unless they overlap a swapped name."""
        text, rows, parts, done = example.text, example.spans[example.spans[:, 0].argsort()], [], 0
        places = np.arange(len(text) + 1)  # where each offset moves to
        kept, chosen = np.ones(len(rows), bool), {}
        for number, (start, end, label) in enumerate(rows[:, :CHANCE].astype(int).tolist()):
            name = text[start:end]
            if rows[number, CHANCE] < SURE or start < done or self._chance.random() > SWAPPED:
                continue
            other = chosen.setdefault(name, self._other(name, self._labels[label]))
            parts += [text[done:start], other]
            places[end:] += len(other) - len(name)
            kept &= (rows[:, 1] <= start) | (rows[:, 0] >= end)
            kept[number], done = True, end
        rows[:, :2] = places[rows[:, :2].astype(int)]
        return Example("".join([*parts, text[done:]]), rows[kept], example.unknown)

    def _other(self, name: str, label: str) -> str:
        if has_han(name):
            return self._chinese(name, label) or self._pooled(name, label)
        other = self._english(name, label) or self._pooled(name, label)
        return (
            other.lower() if name.islower() else other.upper() if name.isupper() and len(name) > 5 else other
        )

    def _pooled(self, name: str, label: str) -> str:
        return self._chance.choice(self._pools[_form(name, label)] or [name])

    def _english(self, name: str, label: str) -> str | None:
        pick, makes_up = self._chance.choice, self._chance.random() < MADE_UP
        if label == "PER":
            return self._english_person(name.split())
        if label == "LOC" and (street := _STREET.search(name)):
            return pick(self._surnames["en"]) + street[0]
        legal = label == "ORG" and _LEGAL.search(name)
        stem = name[: legal.start()] if legal else name
        if _form(stem, label)[1] == "acronym":
            other = (
                "".join(self._chance.choices("AABCCDEFGIKLMNNOPRSSTU", k=len(stem)))
                if makes_up and label == "ORG"
                else None
            )
        else:
            other = self._blend(self._pooled(stem, label), self._pooled(stem, label)) if makes_up else None
        return (other or self._pooled(stem, label)) + (legal[0] if legal else "")

    def _english_person(self, words: list[str]) -> str | None:
        pick = self._chance.choice
        given, surname = pick(self._given["en"]), pick(self._surnames["en"])
        if self._chance.random() < MADE_UP:
            surname = self._blend(surname, pick(self._surnames["en"]))
        if len(words) == 1:
            return given if self._is_given(words[0].title()) or self._chance.random() < 0.2 else surname
        if self._chance.random() < 0.25:
            return None
        first = words[0] if len(words[0].rstrip(".,")) == 1 else given + "," * words[0].endswith(",")
        return " ".join([first, *words[1:-1], surname])

    def _blend(self, first: str, second: str) -> str:
        """Make up a name: the first word of one before the rest of another, or half a word of each."""
        if " " in second:
            return first.split()[0] + second[second.index(" ") :] if not _BODY.search(second) else second
        head = first.split()[0]
        return head[: (len(head) + 1) // 2] + second[len(second) // 2 :].lower()

    def _chinese(self, name: str, label: str) -> str | None:
        pick, makes_up = self._chance.choice, self._chance.random() < MADE_UP
        if label == "PER":
            return self._chinese_person(name)
        ending = _form(name, label)[1]
        if label == "ORG" and ending == "公司" and len(name) >= 8 and self._chance.random() < 0.6:
            place = pick(["", self._pooled("某地", "LOC"), self._pooled("某某市", "LOC")])
            legal = re.search(r"(?:集[团團])?(?:股份)?(?:有限)?(?:[责責]任)?公司$", name)
            return place[:4] + self._brand() + legal[0]
        if label == "ORG" and ending == "long" and makes_up:
            return self._brand()
        if label == "LOC" and ending not in ("short", "long", "省", "initial") and makes_up:
            return self._pooled("某地", "LOC")[0] + self._pooled("某地", "LOC")[1] + ending
        return None

    def _brand(self) -> str:
        """Make up a company's short name: two characters that begin others, then a line of business."""
        first, second, trade = self._chance.choices(self._brands, k=3)
        return first[0] + second[1] + trade[2:]

    def _chinese_person(self, name: str) -> str | None:
        surnames, pick = self._surnames["zh"], self._chance.choice
        surname = surnames[int(len(surnames) * self._chance.random() ** 2)]  # the commonest stand first
        given = pick(self._given["zh"])
        if self._chance.random() < MADE_UP:
            given = pick(self._given["zh"])[0] + given[-1]
        if nickname := _NICKNAME.fullmatch(name):
            return f"{nickname[1] or ''}{surname[0]}{nickname[2] or ''}"
        if len(name) == 1 or self._is_surname(name):
            return surname
        if (len(name) <= 3 and self._is_surname(name[0])) or (len(name) <= 4 and self._is_surname(name[:2])):
            return surname + (given[-1] if self._chance.random() < 0.2 else given)
        return given if len(name) == len(given) == 2 else None


def _form(name: str, label: str) -> tuple[str, str]:
    if has_han(name):
        if len(name) > 2 and label in _CHINESE_ENDINGS and (ending := _CHINESE_ENDINGS[label].search(name)):
            return label, ending[0]
        if label == "PER":
            return label, "dotted" if "·" in name else "foreign" if len(name) > 3 else "any"
        return label, {1: "initial", 2: "short"}.get(len(name), "long")
    if name.replace(".", "").isupper() and len(name.replace(".", "")) <= 4:
        return label, "acronym"
    if label == "ORG" and (body := _BODY.search(name)):
        return label, body[0].lower()
    if label == "PER":
        return label, "full" if " " in name else "single"
    return label, "suffixed" if (_LEGAL if label == "ORG" else _STREET).search(name) else "plain"

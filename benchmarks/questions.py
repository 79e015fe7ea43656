"""Train, dev and test questions for `bert-qa`. Training contexts are cut short, to read more questions."""

import random
from pathlib import Path

import spanwise
from spanwise import Doc
from spanwise.text.sentences import split_sentences


def shuffled(path: Path) -> list[Doc]:
    docs = spanwise.read(path)
    return random.Random(0).sample(docs, len(docs))


def shortened(docs: list[Doc], characters: int) -> list[Doc]:
    """Each answer's sentence, and sentences on either side of it, at random, for as long as they fit."""
    chance, result = random.Random(0), []
    for doc in docs:
        answer, sentences = doc.entities[0], split_sentences(doc.text)
        starts = [0, *(start for start, _ in sentences if 0 < start <= answer.start)]
        ends = [len(doc.text), *(end for _, end in sentences[::-1] if answer.end <= end < len(doc.text))]
        start, end = starts.pop(), ends.pop()
        while choices := [
            *([(starts[-1], end, starts)] if starts and end - starts[-1] <= characters else []),
            *([(start, ends[-1], ends)] if ends and ends[-1] - start <= characters else []),
        ]:
            start, end, side = chance.choice(choices)
            side.pop()
        span = (answer.start - start, answer.end - start, answer.label)
        result.append(Doc(doc.text[start:end], entities=[span], meta=doc.meta))
    return result


def squad(data: Path, count: int = 12_000) -> tuple:
    docs = shuffled(data / "squad/train.json.xz")
    return shortened(docs[:count], 450), docs[-60:], shuffled(data / "squad/dev.json")[:1000]


def cmrc(data: Path) -> tuple:
    """The trial set is read twice. Its whole contexts teach that a window may not hold the answer."""
    trial, drcd = shuffled(data / "cmrc2018/trial.json"), shuffled(data / "drcd/dev.json")
    train = trial[20:] + shortened(trial[20:] + drcd[:2800], 150)
    return train, trial[:20], shuffled(data / "cmrc2018/dev.json")[:400]

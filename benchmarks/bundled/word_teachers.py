"""Two segmenters label raw text together, with the probability of a cut at each gap."""

import re
from collections.abc import Callable, Collection, Sequence
from pathlib import Path

import numpy as np
from ahocorasick_rs import AhoCorasick

from spanwise import Doc
from spanwise.runtime.decoding import BOTH, DEFAULT_ONLY, PKU_ONLY
from spanwise.runtime.features import Features
from spanwise.runtime.modelfile import ModelFile
from spanwise.runtime.tagger import Tagger, batches_by_length
from spanwise.text.boundaries import CHINESE
from spanwise.text.folding import to_codes
from spanwise.text.language import HAN
from spanwise.training.examples import Example
from spanwise.training.teacher import LEAST, MOST

SURE = 12.0  # the logit of a gap that is not in doubt
JOIN, CUT = 0, 2  # the rules' actions
_LATIN_EDGE = re.compile(f"(?<=[A-Za-z]{{2}})(?=[{HAN}])|(?<=[{HAN}])(?=[A-Za-z]{{2}})(?!(?<=卡拉)OK)")


def gap_logits(path: Path, texts: Sequence[str]) -> np.ndarray:
    """Score a cut before each character of the texts, run together: (characters, the two standards)."""
    model = ModelFile.load(path)
    features = Features(model.manifest.recipe, model.vocabularies)
    network = _dense(model, features) if model.graph is None else Tagger.from_file(model).network
    lengths = np.array([len(text) for text in texts])
    logits, ends = np.zeros((lengths.sum(), 2), np.float32), lengths.cumsum()
    for batch in batches_by_length(lengths, 4096):
        for number, row in zip(batch, network(features.inputs([texts[each] for each in batch])), strict=True):
            logits[ends[number] - lengths[number] : ends[number]] = row[: lengths[number]]
    return logits


def _dense(model: ModelFile, features: Features) -> Callable[[dict], np.ndarray]:
    """A segmenter that folds into tables has no graph, and its tables give only verdicts."""
    weights = {name: model.weight(name) for name in model.weights}
    tables = [weights[f"embeddings.tables.{column.table}.weight"] for column in features.columns.columns]

    def network(inputs: dict) -> np.ndarray:
        vectors = np.concatenate([table[inputs["ids"][:, :, n]] for n, table in enumerate(tables)], axis=2)
        hidden = vectors @ weights["encoder.layers.0.weight"].T + weights["encoder.layers.0.bias"]
        return hidden.clip(min=0) @ weights["head.emit.weight"].T + weights["head.emit.bias"]

    return network


def agreed(
    docs: Sequence[Doc], new: np.ndarray, old: np.ndarray, words: Collection[str], share: float
) -> np.ndarray:
    """Give the probability of each cut, by the mean of the logits, of which `new` has that `share`.

    Around `words`, which the old model never saw, the new one decides alone. The rules, the edges of Latin
    words and the documents' entities overrule both.
    """
    text = "".join(doc.text for doc in docs)
    shares = np.full((len(text) + 1, 1), share, np.float32)
    matches = AhoCorasick(list(words)).find_matches_as_indexes(text, overlapping=True)
    for _, start, end in matches:
        shares[start : end + 1] = 1
    logits = np.pad(shares[:-1] * new + (1 - shares[:-1]) * old, ((0, 1), (0, 0)))
    for _, start, end in matches:
        if end - start >= 4:  # too long to be chance
            logits[start + 1 : end] = -SURE
    logits[[edge.start() for edge in _LATIN_EDGE.finditer(text)]] = SURE
    starts = np.cumsum([0, *(len(doc.text) for doc in docs)])
    for doc, start in zip(docs, starts, strict=False):
        for entity in doc.entities or ():
            inside = slice(start + entity.start + 1, start + entity.end)
            if re.fullmatch(f"[{HAN}]{{2,3}}", entity.text):
                logits[inside, : 1 if entity.label == "PER" else 2] = -SURE  # PKU cuts after a surname
            logits[[start + entity.start, start + entity.end]] = SURE
    actions = CHINESE.actions(to_codes(text))
    logits[actions == JOIN], logits[actions == CUT], logits[starts] = -SURE, SURE, SURE
    return 1 / (1 + np.exp(-logits.clip(-SURE, SURE)))


def as_examples(texts: Sequence[str], cuts: np.ndarray) -> list[Example]:
    """Turn the probabilities of cuts into those of words: a cut at each end, and none between."""
    either, both = cuts.max(axis=1), cuts.min(axis=1)
    shares = {BOTH: both, DEFAULT_ONLY: cuts[:, 0] - both, PKU_ONLY: cuts[:, 1] - both}
    rows = []
    for label, share in shares.items():
        starts = np.flatnonzero(share[:-1] >= LEAST)
        ends, alive = starts + 1, share[starts]
        while len(starts):
            chances = np.minimum(alive * either[ends], MOST)
            rows.append(
                np.column_stack([starts, ends, np.full(len(starts), label), chances])[chances >= LEAST]
            )
            alive = alive * (1 - either[ends])
            starts, ends, alive = starts[alive >= LEAST], ends[alive >= LEAST] + 1, alive[alive >= LEAST]
    spans = np.concatenate(rows)
    spans = spans[np.argsort(spans[:, 0], kind="stable")]
    offsets = np.cumsum([0, *map(len, texts)])
    parts = np.split(spans, spans[:, 0].searchsorted(offsets[1:-1]))
    return [
        Example(text, (part - [offset, offset, 0, 0]).astype(np.float32))
        for text, part, offset in zip(texts, parts, offsets, strict=False)
    ]

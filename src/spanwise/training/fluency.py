"""`spanwise fluency`: train the word-level LSTM of contextual matching on lines of text."""

import math
import random
import time
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, chain, groupby, pairwise

import numpy as np
import torch
from torch import Tensor

from spanwise.errors import SpanwiseError
from spanwise.nn.language_model import LanguageModel
from spanwise.summary.match.lstm import UNKNOWN, Lstm, forms_of
from spanwise.summary.match.models import END, Vectors
from spanwise.summary.sentences import MOST_WORDS, words_of
from spanwise.text.chunks import checked, chunks
from spanwise.text.language import language_of
from spanwise.training.progress import Reporter

MOST_ENTRIES, LEAST_COUNT, LEAST_ENDING_COUNT = 20_000, 3, 20
SAMPLED = 600  # about this many entries stand for the vocabulary in a step's softmax
HELD_OUT = 1000  # lines at most, or a twentieth
LEAST_SHARE = 3e-5  # added to both shares of a word, so that a rare one is neither preferred nor shunned
RATE, WARMUP = 1e-2, 0.03


def train_fluency(
    lines: Iterable[str],
    *,
    against: Iterable[str] | None = None,
    size: int = 192,
    layers: int = 1,
    epochs: int | None = None,
    max_minutes: float | None = None,
    seed: int = 0,
) -> Lstm:
    """By default a small file gets 8 epochs, and one of a million words or more gets 2.

    `against` is text of the kind that will be summarized. It need not be the sources of these lines.
    """
    deadline = time.monotonic() + 60 * (math.inf if max_minutes is None else max_minutes)
    texts = list(_words(lines))
    if not texts:
        raise SpanwiseError("There are no words to learn from. Give a file with a summary on each line.")
    vocabulary, rows = _vocabulary(Counter(chain.from_iterable(texts)))
    extras = {} if against is None else {"preferences": _preferences(vocabulary, texts, _words(against))}
    # END is entry 0. A line of more than a sentence's words is read in parts.
    encoded = [
        ids[start : start + MOST_WORDS + 1]
        for ids in ([0, *map(rows.__getitem__, text), 0] for text in texts)
        for start in range(0, len(ids) - 1, MOST_WORDS)
    ]
    chance = random.Random(seed)
    chance.shuffle(encoded)
    held = min(len(encoded) // 20, HELD_OUT)
    train, dev = encoded[held:], encoded[:held] or encoded
    targets = torch.tensor([each for ids in train for each in ids[1:]])
    counts = targets.bincount(minlength=len(vocabulary)) + 1.0
    epochs = epochs or min(max(round(2e6 / len(targets)), 2), 8)

    torch.manual_seed(seed)
    network = LanguageModel(counts, size=size, layers=layers, dropout=0.3 if epochs > 3 else 0.0)
    width = min(max(len(targets) // 200, 32), 1500)
    plan = [batch for _ in range(epochs) for batch in _batches(train, width, chance)]
    with Reporter() as report:
        report.say(f"Training on {len(targets):,} words, with a vocabulary of {len(vocabulary):,}.")
        done = epochs * _fit(network, plan, counts, deadline, report, epochs) / len(plan)
        perplexity = _perplexity(network, dev, chance)
        report.say(
            f"{done:.1f} epochs. Perplexity {perplexity:.1f} on {'held-out' if held else 'the'} lines."
        )
    run = {"words": len(targets), "epochs": round(done, 1), "seed": seed, "perplexity": round(perplexity, 1)}
    weights = {name: weight.numpy() for name, weight in network.state_dict().items()}
    return Lstm({"layers": layers, "run": run, "vocabulary": vocabulary}, weights | extras)


def _words(lines: Iterable[str]) -> Iterator[list[str]]:
    """The words of each line that has any. Lines are cut many at a time, which is several times faster."""
    for chunk in chunks(lines, lambda line: len(checked(line))):
        for lang, run in groupby(chunk, language_of):
            group = list(run)
            words = words_of("\n".join(group), lang)
            starts = [word.start for word in words]
            edges = accumulate((len(line) + 1 for line in group), initial=0)
            for first, stop in pairwise(bisect_left(starts, edge) for edge in edges):
                if first < stop:
                    yield [word.text for word in words[first:stop]]


def _vocabulary(counts: Counter[str]) -> tuple[list[str], dict[str, int]]:
    """The entries, most frequent first, and each word's row. Rare words go by their endings."""
    forms = {word: forms_of(word) for word in counts}
    whole, endings = Counter[str](), Counter[str]()
    for word, count in counts.items():
        whole[forms[word][0]] += count
    known = {form: count for form, count in whole.most_common(MOST_ENTRIES) if count >= LEAST_COUNT}
    for word, count in counts.items():
        if forms[word][0] not in known:
            endings[forms[word][1]] += count
    frequent = (
        form for form, count in endings.most_common(MOST_ENTRIES // 20) if count >= LEAST_ENDING_COUNT
    )
    vocabulary = list(dict.fromkeys([END, UNKNOWN, *known, *frequent]))
    rows = {form: row for row, form in enumerate(vocabulary)}
    return vocabulary, {word: next(rows[form] for form in forms[word] if form in rows) for word in counts}


def _preferences(
    vocabulary: list[str], summaries: Iterable[list[str]], sources: Iterable[list[str]]
) -> Vectors:
    """Give the log of each entry's share of the summaries' words over its share of the sources'."""
    rows = {form: row for row, form in enumerate(vocabulary)}
    counts = np.zeros((2, len(rows)))
    for side, texts in enumerate((summaries, sources)):
        for word, count in Counter(chain.from_iterable(texts)).items():
            counts[side, next(rows[form] for form in forms_of(word) if form in rows)] += count
    totals = counts.sum(axis=1, keepdims=True)
    if not totals.all():
        raise SpanwiseError(
            "The text to train against has no words. Give sentences like those to be summarized."
        )
    ours, theirs = counts / totals + max(LEAST_SHARE, LEAST_COUNT / totals.min())
    preferences: Vectors = np.log(ours / theirs).astype(np.float32)
    return preferences


def _batches(texts: Sequence[list[int]], width: int, chance: random.Random) -> list[list[list[int]]]:
    """Batches of about `width` words, in random order. A batch's lines are equally long."""
    batches = []
    for length, run in groupby(sorted(chance.sample(texts, len(texts)), key=len), len):
        alike, rows = list(run), max(width // length, 1)
        batches += [alike[start : start + rows] for start in range(0, len(alike), rows)]
    return chance.sample(batches, len(batches))


def _fit(
    network: LanguageModel,
    plan: Sequence[list[list[int]]],
    counts: Tensor,
    deadline: float,
    report: Reporter,
    epochs: int,
) -> int:
    """Train until the plan or the time runs out, or Ctrl-C. It gives the number of steps taken."""
    optimiser = torch.optim.AdamW(network.parameters(), betas=(0.9, 0.99), weight_decay=0.02, fused=True)
    chances = (SAMPLED * counts**0.75 / (counts**0.75).sum()).clamp(max=1)
    mean_words = sum(len(batch) * len(batch[0]) for batch in plan) / len(plan)
    began, step = time.monotonic(), 0
    try:
        for batch in plan:
            progress = max(step / len(plan), (time.monotonic() - began) / max(deadline - began, 1e-3))
            if progress >= 1:
                break
            optimiser.param_groups[0]["lr"] = RATE * min((progress + 1e-3) / WARMUP, 1 - progress)
            ids = torch.tensor(batch)
            loss = network.sampled_loss(network(ids[:, :-1]).flatten(0, 1), ids[:, 1:].flatten(), chances)
            optimiser.zero_grad()
            (loss * ids.numel() / mean_words).backward()
            torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
            optimiser.step()
            step += 1
            report.step(progress, epochs * step / len(plan), loss.item())
    except KeyboardInterrupt:
        report.say("Interrupted.")
    return step


@torch.no_grad()
def _perplexity(network: LanguageModel, texts: Sequence[list[int]], chance: random.Random) -> float:
    network.eval()
    total = 0.0
    for ids in map(torch.tensor, _batches(texts, 500, chance)):
        targets = ids[:, 1:].flatten()
        total += network.loss(network(ids[:, :-1]).flatten(0, 1), targets).item() * len(targets)
    return math.exp(total / sum(len(ids) - 1 for ids in texts))

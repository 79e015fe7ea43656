"""Examples divided into blocks, as the model will divide the texts that it is given."""

from collections.abc import Sequence

import numpy as np

from spanwise.text.blocks import is_one_block, passages
from spanwise.training.examples import CHANCE, END, GOLD, START, Example


def divided(examples: Sequence[Example]) -> tuple[list[Example], list[str]]:
    """Make an example of each block. Also give the texts of the gold spans that lie across two blocks."""
    parts, crossing = [], []
    for example in examples:
        if is_one_block(example.text):
            parts.append(example)
            continue
        spans = example.spans[example.spans[:, START].argsort(kind="stable")]
        starts = spans[:, START].copy()
        for text, places in passages(example.text):
            low, high = starts.searchsorted([places[0], places[-1] + 1])
            own = spans[low:high].copy()
            inside = own[:, END] <= places[-1] + 1
            lost = own[~inside & (own[:, CHANCE] == GOLD)].astype(np.int64)
            crossing += [example.text[start:end] for start, end, _, _ in lost]
            own[:, : END + 1] = np.searchsorted(places, own[:, : END + 1])
            parts.append(Example(text, own[inside], example.unknown))
    return parts, crossing

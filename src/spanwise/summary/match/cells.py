"""The fluency model's distribution over a few candidates."""

from collections.abc import Sequence

import numpy as np

from spanwise.summary.match.models import Fluency, Vectors, unit


def cells_of(fluency: Fluency, candidates: Sequence[str], *, voronoi: bool = True) -> Vectors:
    """(entries, candidates): how much of each entry's probability goes to each candidate.

    Each entry goes to the candidate whose output embedding is nearest by cosine, so a word is fluent
    wherever words like it are. Candidates that the model cannot tell apart, such as two unknown names,
    have one cell, and each counts all of it. Without `voronoi`, a candidate has only its own entry.
    """
    spellings = [fluency.entries(word) for word in candidates]
    distinct = {spelling: cell for cell, spelling in enumerate(dict.fromkeys(spellings))}
    table = fluency.table
    shares = np.zeros((len(table), len(distinct)), np.float32)
    if voronoi:
        centres = unit(np.stack([table[list(spelling)].mean(axis=0) for spelling in distinct]))
        shares[np.arange(len(table)), (table @ centres.T).argmax(axis=1)] = 1
    # A word's first piece is always its own, so no cell is empty.
    firsts = [spelling[0] for spelling in distinct]
    shares[firsts] = 0
    shares[firsts, np.arange(len(firsts))] = 1
    shares[firsts] /= shares[firsts].sum(axis=1, keepdims=True)
    return shares[:, [distinct[spelling] for spelling in spellings]]

"""Decoding a linear-chain CRF: the best tags, and the probability of each span among them.

A path scores the sum of its emissions and transitions. Transitions are (tags + 1, tags + 1), from and to,
with the edge of the text last and minus infinity where a step is forbidden.
"""

import numpy as np
from numpy.typing import NDArray

from spanwise.runtime.tags import BEGIN, END, INSIDE, SINGLE, TagSet
from spanwise.text.tokens import Ints

Floats = NDArray[np.floating]


def viterbi(emissions: Floats, transitions: Floats, lengths: Ints) -> Ints:
    """The best path (rows, length) through emissions (rows, length, tags)."""
    rows, length, tags = emissions.shape
    steps, every = transitions[:-1, :-1], np.arange(rows)
    best = np.empty((length, tags, rows), emissions.dtype)  # rows last, for long inner loops
    emitted = emissions.transpose(1, 2, 0)
    best[0] = transitions[-1, :-1, None] + emitted[0]
    for t in range(1, length):
        best[t] = (best[t - 1][:, None] + steps[:, :, None]).max(axis=0) + emitted[t]
    path = np.empty((length, rows), np.int64)
    following = np.full(rows, tags)
    for t in reversed(range(length)):
        following[every[lengths == t + 1]] = tags
        following = (best[t] + transitions[:-1, following]).argmax(axis=0)
        path[t] = following
    return path.T


def _forward_backward(
    emissions: Floats, transitions: Floats, lengths: Ints
) -> tuple[Floats, Floats, Floats, Floats]:
    """Forward, backward, and the weights of emissions and steps.

    They are rescaled at each position, so that forward * backward is a tag's marginal, and
    p(tags i..j) = forward[i] * (the product of each later step's transition and emission) * backward[j].
    """
    rows, length, _ = emissions.shape
    weights = np.exp(transitions.astype(np.float64))
    steps, first, last = weights[:-1, :-1], weights[-1, :-1], weights[:-1, -1]
    shifted = emissions.astype(np.float64) - emissions.max(axis=2, keepdims=True)
    emitted = np.exp(shifted.clip(min=-200))
    forward, backward = np.empty_like(emitted), np.empty_like(emitted)
    for t in range(length):
        reached = (forward[:, t - 1] @ steps if t else first) * emitted[:, t]
        scale = reached.sum(axis=1, keepdims=True)
        forward[:, t] = reached / scale
        emitted[:, t] /= scale
    closing = last / (forward[np.arange(rows), lengths - 1] @ last)[:, None]
    backward[:, -1] = closing
    for t in reversed(range(length - 1)):
        onward = (emitted[:, t + 1] * backward[:, t + 1]) @ steps.T
        backward[:, t] = np.where((lengths > t + 1)[:, None], onward, closing)
    return forward, backward, emitted, steps


def span_marginals(
    emissions: Floats, transitions: Floats, lengths: Ints, path: Ints, spans: Ints, tagset: TagSet
) -> Floats:
    """For each span of `path`, the share of all paths' probability held by those with exactly that span."""
    forward, backward, emitted, steps = _forward_backward(emissions, transitions, lengths)
    length = emissions.shape[1]
    taken = np.take_along_axis(emitted, path[:, :, None], axis=2)[:, :, 0]
    taken[:, 1:] *= steps[path[:, :-1], path[:, 1:]]
    total = np.log(np.where(np.arange(length) < lengths[:, None], taken, 1)).cumsum(axis=1)
    row, start, stop, label = spans.T
    end_tag = path[row, stop - 1]
    # Without end tags, paths in which the span runs on must be taken away.
    inside, after = label * tagset.roles + INSIDE, np.minimum(stop, length - 1)
    runs_on = steps[end_tag, inside] * emitted[row, after, inside] * backward[row, after, inside]
    ending = backward[row, stop - 1, end_tag] - runs_on * (stop < lengths[row])
    within = np.exp(total[row, stop - 1] - total[row, start])
    marginals: Floats = forward[row, start, path[row, start]] * within * ending
    return marginals.clip(0, 1)


def likely_spans(
    emissions: Floats, transitions: Floats, lengths: Ints, tagset: TagSet, least: float
) -> tuple[Ints, Floats]:
    """Every span (row, start, stop, label) whose probability is at least `least`, and that probability.

    Runs of tags grow a position at a time, until they are less likely than that.
    """
    forward, backward, emitted, steps = _forward_backward(emissions, transitions, lengths)
    inside = (np.arange(emissions.shape[1]) < lengths[:, None])[:, :, None]
    row, start, tag = np.nonzero(
        inside & np.isin(tagset.role, (BEGIN, SINGLE)) & (forward * backward >= least)
    )
    weight, stop = forward[row, start, tag], start + 1
    roles = [INSIDE, END] if tagset.roles == 4 else [INSIDE]
    spans, chances = [np.empty((0, 4), np.int64)], [np.empty(0)]
    while len(row):
        label = tagset.label[tag]
        onward = (
            row[:, None],
            np.minimum(stop, lengths[row] - 1)[:, None],
            label[:, None] * tagset.roles + roles,
        )
        grown = (weight * (stop < lengths[row]))[:, None] * steps[tag[:, None], onward[2]] * emitted[onward]
        goes_on = grown * backward[onward]
        ends = weight * backward[row, stop - 1, tag] - goes_on.sum(axis=1)
        spans.append(np.column_stack([row, start, stop, label])[ends >= least])
        chances.append(ends[ends >= least])
        alive = np.nonzero(goes_on >= least)
        row, start, stop, tag, weight = (
            row[alive[0]],
            start[alive[0]],
            stop[alive[0]] + 1,
            onward[2][alive],
            grown[alive],
        )
    return np.concatenate(spans), np.concatenate(chances).clip(max=1)

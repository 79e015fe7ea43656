"""The CRF's loss, best path and span probabilities, against enumeration of every tag sequence."""

from collections import defaultdict
from itertools import pairwise, product

import numpy as np
import pytest
import torch
from seqeval.scheme import IOB2, IOBES, Entities

from spanwise.nn.heads.tags import CrfHead
from spanwise.runtime.decoding import TagDecoder
from spanwise.runtime.tags import TagSet

LENGTHS = np.array([4, 1, 3, 2])


def valid_paths(tagset, length):
    """Each tag sequence in which seqeval's strict reading accounts for every tag, with its spans."""
    names = [
        "O" if role == 4 else f"{'BIES'[role]}-{label}"
        for role, label in zip(tagset.role, tagset.label, strict=True)
    ]
    for path in product(range(tagset.size), repeat=length):
        tags = [names[tag] for tag in path]
        [entities] = Entities([tags], IOBES if tagset.roles == 4 else IOB2).entities
        if sum(each.end - each.start for each in entities) == length - tags.count("O"):
            yield path, [(each.start, each.end, int(each.tag)) for each in entities]


def path_score(path, emissions, transitions):
    steps = sum(transitions[a, b] for a, b in pairwise([-1, *path, -1]))
    return float(steps + sum(emissions[place, tag] for place, tag in enumerate(path)))


@pytest.fixture(params=[*product([True, False], repeat=2)], ids=["bioes", "bmes", "bio", "bi"])
def case(request):
    tagset = TagSet(2, marks_ends=request.param[0], outside=request.param[1])
    random = np.random.default_rng(3)
    emissions = random.normal(size=(len(LENGTHS), 4, tagset.size)).astype(np.float32)
    transitions = random.normal(size=(tagset.size + 1,) * 2).astype(np.float32)
    scored = [
        [
            (path_score(path, emissions[row], transitions), spans)
            for path, spans in valid_paths(tagset, length)
        ]
        for row, length in enumerate(LENGTHS)
    ]
    return tagset, emissions, transitions, scored


def test_loss_is_the_negative_log_likelihood(case):
    tagset, emissions, transitions, scored = case
    head = CrfHead(tagset, 1)
    head.transitions.data = torch.from_numpy(transitions)
    gold = [paths[len(paths) // 2] for paths in scored]
    spans = np.array([(row, *span) for row, (_, spans) in enumerate(gold) for span in spans])
    expected = sum(np.logaddexp.reduce([score for score, _ in paths]) for paths in scored) - sum(
        s for s, _ in gold
    )
    loss = head.loss(torch.from_numpy(emissions), torch.from_numpy(LENGTHS), spans, np.ones(len(spans)))
    assert loss.item() == pytest.approx(expected, rel=1e-5)


def masses(scored):
    """The probability of every (row, start, stop, label)."""
    mass = defaultdict(float)
    for row, paths in enumerate(scored):
        total = sum(np.exp(score) for score, _ in paths)
        for score, spans in paths:
            for span in spans:
                mass[row, *span] += np.exp(score) / total
    return mass


def test_a_teacher_gets_every_span_above_the_floor(case):
    tagset, emissions, transitions, scored = case
    spans, chances = TagDecoder(tagset, transitions).every_span(emissions, LENGTHS, 0.02)
    expected = {span: mass for span, mass in masses(scored).items() if mass >= 0.02}
    assert dict(zip(map(tuple, spans.tolist()), chances, strict=True)) == pytest.approx(expected, rel=1e-4)


def test_soft_spans_give_back_the_marginal_of_each_tag(case):
    tagset, emissions, transitions, scored = case
    mass = masses(scored)
    shares = tagset.shares(np.array([*mass]), np.array([*mass.values()]), (len(LENGTHS), 4))
    for row, length in enumerate(LENGTHS):
        expected = np.zeros((length, tagset.size))
        for path, _ in valid_paths(tagset, length):
            expected[range(length), path] += np.exp(path_score(path, emissions[row], transitions))
        assert shares[row, :length] == pytest.approx(expected / expected[0].sum(), abs=1e-5)


def test_decoding_gives_the_best_spans_with_their_marginals(case):
    tagset, emissions, transitions, scored = case
    mass = masses(scored)
    expected = {(row, *span): mass[row, *span] for row, paths in enumerate(scored) for span in max(paths)[1]}
    spans, marginals = TagDecoder(tagset, transitions)(emissions, LENGTHS, None)
    assert dict(zip(map(tuple, spans.tolist()), marginals, strict=True)) == pytest.approx(expected, rel=1e-4)


def test_extreme_emissions_still_give_a_valid_path():
    tagset = TagSet(1, marks_ends=True, outside=True)
    emissions = np.zeros((1, 300, 5), np.float32)
    emissions[:, :, 1] = 900  # inside, everywhere
    spans, marginals = TagDecoder(tagset, None)(emissions, np.array([300]), None)
    assert spans.tolist() == [[0, 0, 300, 0]]
    assert marginals.tolist() == pytest.approx([1])

"""Each layer against the plain form of its formula."""

import cmath
import math
from itertools import product

import numpy as np
import pytest
import torch
from torch import nn
from torch.nn.functional import conv1d, conv2d, pad

from spanwise.nn.dropout import Dropout
from spanwise.nn.embeddings import Embeddings
from spanwise.nn.encoders.idcnn import IdcnnEncoder
from spanwise.nn.encoders.pcnn import PcnnEncoder
from spanwise.nn.encoders.recurrent import Bidirectional
from spanwise.nn.heads.globalpointer import GlobalPointerHead
from spanwise.runtime import recipe


@pytest.fixture(autouse=True)
def seeded():
    torch.manual_seed(0)
    with torch.no_grad():
        yield


def test_bilstm_equals_a_packed_one():
    ours, theirs = Bidirectional(nn.LSTM, 3, 4), nn.LSTM(3, 4, bidirectional=True, batch_first=True)
    theirs.load_state_dict(
        ours.onward.state_dict() | {f"{k}_reverse": v for k, v in ours.back.state_dict().items()}
    )
    vectors, lengths = torch.randn(3, 6, 3), torch.tensor([6, 4, 1])
    packed = theirs(nn.utils.rnn.pack_padded_sequence(vectors, lengths, batch_first=True))[0]
    inside = (torch.arange(6) < lengths[:, None])[:, :, None]
    torch.testing.assert_close(
        ours(vectors, lengths) * inside, nn.utils.rnn.pad_packed_sequence(packed, True)[0]
    )


@pytest.mark.parametrize("window", [3, 5, 7])
def test_pcnn_equals_two_convolutions_over_each_window(window):
    encoder = PcnnEncoder(recipe.Encoder(window=window, channels=(3, 5), size=6), 4)
    encoder.kernel_bias.normal_()
    vectors = torch.randn(1, 9, 4)
    matrices = pad(vectors[0], (0, 0, window // 2, window // 2)).unfold(0, window, 1).transpose(1, 2)[:, None]
    kernel = encoder.kernel.permute(1, 0, 2)[:, None]
    first = conv2d(pad(matrices, (0, 0, 0, 1)), kernel, encoder.kernel_bias[:, 0]).relu()
    second = conv2d(first, encoder.across.weight.view(5, 3, 1, 4), encoder.across.bias).relu()
    expected = encoder.dense(second[..., 0].transpose(1, 2).flatten(1))
    torch.testing.assert_close(encoder(vectors, torch.tensor([9]))[0], expected)


def turned(vector, position):
    pairs = [complex(*pair) for pair in vector.view(-1, 2).tolist()]
    return np.array(
        [z * cmath.exp(1j * position * 10000 ** (-2 * t / len(vector))) for t, z in enumerate(pairs)]
    )


@pytest.mark.parametrize(("efficient", "rope"), [*product([True, False], repeat=2)])
def test_globalpointer_scores_each_span_by_the_formula(efficient, rope):
    head = GlobalPointerHead(recipe.Head(size=4, efficient=efficient, rope=rope), 5, labels=2, width=3)
    states = torch.randn(1, 6, 5)
    scores, projected = head(states)[0], head.project(states)[0]
    assert scores.shape == (2, 3, 6)
    for label, i, j in product(range(2), range(6), range(6)):
        if 0 <= j - i < 3:
            block = 0 if efficient else label * 8
            query, key = projected[i, block : block + 4], projected[j, block + 4 : block + 8]
            expected = np.vdot(turned(query, i * rope), turned(key, j * rope)).real / 2
            if efficient:
                expected += (head.ends(projected[i])[label] + head.ends(projected[j])[2 + label]).item() / 2
            assert scores[label, j - i, i].item() == pytest.approx(expected, abs=1e-5)


def test_globalpointer_loss_is_the_multi_label_loss():
    head = GlobalPointerHead(recipe.Head(size=4), 5, labels=2, width=3)
    scores, lengths = 3 * torch.randn(2, 2, 3, 5), [5, 2]
    gold = {(0, 0, 3, 1), (0, 1, 2, 1), (0, 1, 2, 0), (1, 1, 2, 0)}
    expected = 0
    for row, label in product(range(2), range(2)):
        positive = negative = 1
        for start, stop in product(range(lengths[row] + 1), repeat=2):
            if 0 < stop - start <= 3:
                score = scores[row, label, stop - start - 1, start].item()
                if (row, start, stop, label) in gold:
                    positive += math.exp(-score)
                else:
                    negative += math.exp(score)
        expected += math.log(positive * negative) / 2
    assert head.loss(
        scores, torch.tensor(lengths), np.array(sorted(gold)), np.ones(len(gold), np.float32)
    ).item() == pytest.approx(expected)


@pytest.mark.parametrize(
    ("init", "bound"),
    [("xavier", (6 / 1048) ** 0.5), ("lecun", 0.25), ("word2vec", 1 / 96), ("fasttext", 1 / 48)],
)
def test_initialisations_fill_their_range(init, bound):
    settings = recipe.Embeddings(units=recipe.Placed(size=48), init=init)
    weight = Embeddings(settings, {"units": (1000, 1)}).tables["units"].weight
    assert (weight.min().item(), weight.max().item()) == pytest.approx((-bound, bound), rel=1e-3)


def test_dropout_drops_its_share_at_every_place_and_keeps_the_mean():
    dropped = Dropout(0.25)(torch.ones(20_000, 8))
    assert (dropped == 0).float().mean(dim=0).tolist() == pytest.approx([0.25] * 8, abs=0.015)
    assert dropped.mean().item() == pytest.approx(1, abs=0.01)
    assert Dropout(0.25).eval()(torch.ones(9)).tolist() == [1] * 9


def test_idcnn_equals_dilated_convolutions_with_a_shared_block():
    encoder = IdcnnEncoder(recipe.Encoder(size=5, layers=2), 4)
    for layer in encoder.block:
        layer.weight.normal_()
    vectors = torch.randn(1, 11, 4)
    states = vectors.transpose(1, 2)
    for layer, step in zip(
        [encoder.first, *encoder.block, *encoder.block], [1, 1, 2, 1, 1, 2, 1], strict=True
    ):
        kernel = layer.weight.view(5, 3, -1).transpose(1, 2)
        states = conv1d(states, kernel, layer.bias, padding=step, dilation=step).relu()
    torch.testing.assert_close(
        encoder(vectors, torch.tensor([11])), states.transpose(1, 2), rtol=1e-4, atol=1e-4
    )


def test_the_additive_score_is_a_layer_over_both_ends():
    head = GlobalPointerHead(recipe.Head(size=4, additive=True), 5, labels=2, width=3)
    states = torch.randn(1, 6, 5)
    projected = head.project(states)[0]
    expected = head.classify((projected[1, :4] + projected[3, 4:]).tanh())
    torch.testing.assert_close(head(states)[0, :, 2, 1], expected)


@pytest.mark.parametrize("objective", ["softmax", "f1"])
def test_answer_losses_by_enumeration(objective):
    head = GlobalPointerHead(recipe.Head(size=4, objective=objective, entropy=0.3), 5, labels=1, width=3)
    scores, gold = torch.randn(1, 1, 3, 6), {2, 3}
    odds = {range(i, i + w + 1): scores[0, 0, w, i].exp().item() for w in range(3) for i in range(5 - w)}
    chances = {span: each / sum(odds.values()) for span, each in odds.items()}
    expected = {
        "softmax": -math.log(chances[range(2, 4)]),
        "f1": sum(
            p * (0.3 * math.log(p) - 2 * len(gold & {*span}) / (len(span) + 2)) for span, p in chances.items()
        ),
    }
    assert head.loss(scores, torch.tensor([5]), np.array([[0, 2, 4, 0]]), np.ones(1)).item() == pytest.approx(
        expected[objective], rel=1e-5
    )

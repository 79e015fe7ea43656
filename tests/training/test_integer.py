"""Training in 8-bit integers, against PyTorch's own linear layer."""

import copy

import pytest
import torch
from torch import nn

import spanwise
from spanwise.nn import integer, integer_products
from spanwise.nn.integer import IntegerLinear
from spanwise.training import precision


def through(layer, states, gradient):
    states = states.clone().requires_grad_()
    result = layer(states)
    result.backward(gradient)
    return [result, states.grad, *(each.grad for each in layer.parameters() if each.requires_grad)]


@pytest.fixture(params=[True, False], ids=["vnni", "avx2"])
def either_library(request, monkeypatch):
    monkeypatch.setattr(integer_products, "cpu_has_vnni", lambda: request.param)


@pytest.mark.parametrize("narrow_left", [True, False])
@pytest.mark.parametrize("flips", [(0, 0), (0, 1), (1, 0)])
def test_a_product_is_exact_at_the_limits(narrow_left, flips, monkeypatch):
    monkeypatch.setattr(integer_products, "cpu_has_vnni", lambda: False)
    torch.manual_seed(0)
    limits = (63, 127) if narrow_left else (127, 63)
    left, right = ((torch.randint(-1, 2, (70, 70)) * limit).to(torch.int8) for limit in limits)
    left, right = left.T if flips[0] else left, right.T if flips[1] else right
    assert torch.equal(integer_products.product(left, right, limits[0]), (left.long() @ right.long()).float())


@pytest.mark.usefixtures("either_library")
@pytest.mark.parametrize("bias", [True, False])
@pytest.mark.parametrize("learns", [True, False])
def test_results_and_gradients_are_near_the_exact_ones(bias, learns):
    torch.manual_seed(0)
    exact = nn.Linear(37, 50, bias).requires_grad_(learns)
    rounded = IntegerLinear(copy.deepcopy(exact))
    states = torch.randn(3, 9, 37) * torch.logspace(-2, 2, 9)[:, None]
    gradient = torch.randn(3, 9, 50) * 1e-6
    states[0, 0] = gradient[1, 4] = 0  # as in padding
    for ours, theirs in zip(
        through(rounded, states, gradient), through(exact, states, gradient), strict=True
    ):
        assert (ours - theirs).norm() < 0.025 * theirs.norm()


def test_a_row_does_not_depend_on_its_batch():
    torch.manual_seed(0)
    layer, states = IntegerLinear(nn.Linear(16, 8)), torch.randn(2, 16) * torch.tensor([[1], [1000]])
    assert torch.equal(layer(states)[:1], layer(states[:1]))


@pytest.mark.parametrize(("avx2", "int8"), [(True, True), (True, False), (False, True)])
def test_a_transformer_learns_in_integers_where_it_may(avx2, int8, entity_docs, tiny_bert, monkeypatch):
    products, product = [], integer.product
    monkeypatch.setattr(integer, "product", lambda *both: products.append(1) or product(*both))
    monkeypatch.setattr(precision, "cpu_has_bfloat16", lambda: False)
    monkeypatch.setattr(precision, "cpu_has_avx2", lambda: avx2)
    monkeypatch.setattr(precision, "INTEGER_SIZE", 0)
    length = {} if avx2 and int8 else {"training.epochs": 1, "training.min_steps": 0}
    settings = tiny_bert | length | {"training.int8": int8}
    nlp = spanwise.train(entity_docs("zh"), recipe="bert-globalpointer", settings=settings)
    assert bool(products) == (avx2 and int8)
    if products:
        assert spanwise.evaluate(nlp, entity_docs("zh", seed=2))["f1"] > 0.9

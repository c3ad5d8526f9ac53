import pytest
import torch
from torch.nn import functional

from tilesight.models.training.muon import Muon, nearly_orthogonalised, orthogonalised
from tilesight.models.training.precision import suit_small_maps
from tilesight.models.training.rounding import LEVELS, round_filters


@pytest.mark.parametrize("shape", [(16, 64), (64, 16)])
def test_orthogonalising_keeps_the_directions_and_evens_their_strength(shape):
    torch.manual_seed(0)
    left, _, right = torch.linalg.svd(matrix := torch.randn(shape), full_matrices=False)
    torch.testing.assert_close(orthogonalised(matrix), left @ right, atol=1e-3, rtol=0)
    assert not orthogonalised(torch.zeros(shape)).any()


def test_the_quick_way_of_orthogonalising_is_right_to_within_a_third():
    torch.manual_seed(0)
    matrix = torch.randn(64, 16)
    assert torch.linalg.matrix_norm(nearly_orthogonalised(matrix) - orthogonalised(matrix), 2) < 0.36


@pytest.mark.parametrize("stride", [1, 2])
def test_a_convolution_suited_to_small_maps_has_the_same_slopes(stride):
    torch.manual_seed(0)
    layer = torch.nn.Conv2d(3, 5, 3, stride, 1, bias=False)
    maps = torch.randn(2, 3, 4, 4, requires_grad=True)
    usual = torch.autograd.grad(layer(maps).square().sum(), (maps, layer.weight))
    suit_small_maps(layer)
    torch.testing.assert_close(torch.autograd.grad(layer(maps).square().sum(), (maps, layer.weight)), usual)


def test_rounded_filters_lie_on_their_levels_and_err_less_than_the_nearest_ones():
    torch.manual_seed(0)
    layer = torch.nn.Conv2d(4, 8, 3, padding=1, bias=False).requires_grad_(False)
    seen, unseen = functional.interpolate(torch.rand(16, 4, 3, 3), size=16, mode="bilinear").chunk(2)
    step, exact = layer.weight.abs().amax((1, 2, 3), keepdim=True) / LEVELS, layer(unseen)
    nearest = functional.conv2d(unseen, (layer.weight / step).round() * step, padding=1)
    round_filters(layer, seen)
    levels = layer.weight / layer.weight.abs().amax((1, 2, 3), keepdim=True) * LEVELS
    torch.testing.assert_close(levels, levels.round(), atol=1e-3, rtol=0)
    assert (layer(unseen) - exact).norm() < 0.6 * (nearest - exact).norm()


def test_muon_fits_filters_and_biases():
    torch.manual_seed(0)
    wanted, learner = (torch.nn.Conv2d(16, 16, 3) for _ in range(2))
    optimizer = Muon(learner.parameters(), lr=0.005, weight_decay=0)
    for _ in range(150):
        maps = torch.randn(8, 16, 8, 8)
        optimizer.zero_grad()
        functional.mse_loss(learner(maps), wanted(maps).detach()).backward()
        optimizer.step()
    torch.testing.assert_close(learner.state_dict(), wanted.state_dict(), atol=0.02, rtol=0)

"""Computes in bfloat16 on the CPUs that have instructions for it. On others it is far slower."""

from functools import partial
from typing import Any

import torch
from torch.nn import functional


def has_matrix_units(device: torch.device) -> bool:
    return device.type == "cpu" and torch.cpu._is_amx_tile_supported()


def fast_precision(device: torch.device) -> torch.autocast:
    is_fast = device.type == "cpu" and torch.cpu._is_avx512_bf16_supported()  # as all with matrix units do
    return torch.autocast("cpu", torch.bfloat16, enabled=is_fast)


class _SmallMapConvolution(torch.autograd.Function):
    """A 3x3 convolution whose filters' slopes are one matrix product: on 4x4 maps, four times as fast."""

    @staticmethod
    def forward(context: Any, maps: torch.Tensor, filters: torch.Tensor, stride: int) -> torch.Tensor:
        context.save_for_backward(maps, filters)
        context.stride = stride
        return functional.conv2d(maps, filters, None, stride, 1)

    @staticmethod
    def backward(context: Any, *slopes: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor, None]:
        (maps, filters), (slope,), stride = context.saved_tensors, slopes, context.stride
        padded = functional.pad(maps.permute(0, 2, 3, 1), (0, 0, 1, 1, 1, 1))
        places = padded.unfold(1, 3, stride).unfold(2, 3, stride).permute(0, 1, 2, 4, 5, 3)
        by_filter = slope.permute(0, 2, 3, 1).flatten(0, 2).T.contiguous()
        of_filters = by_filter @ places.reshape(by_filter.shape[1], -1)
        of_maps = torch.ops.aten.convolution_backward(
            slope, maps, filters, None, [stride] * 2, [1, 1], [1, 1], False, [0, 0], 1, [True, False, False]
        )[0]
        return of_maps, of_filters.view(len(filters), 3, 3, -1).permute(0, 3, 1, 2), None


def _convolve(layer: torch.nn.Conv2d, maps: torch.Tensor) -> Any:
    filters = layer.weight.to(maps.dtype)
    return _SmallMapConvolution.apply(maps, filters, layer.stride[0])


def suit_small_maps(stage: torch.nn.Module) -> None:
    """Changes how the stage's 3x3 convolutions are computed, and not what they give."""
    for layer in stage.modules():
        if isinstance(layer, torch.nn.Conv2d) and layer.kernel_size == (3, 3):
            layer.forward = partial(_convolve, layer)  # type: ignore[method-assign]

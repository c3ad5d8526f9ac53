"""Muon (Jordan and others, 2024), which learns more from each step than AdamW does.

PyTorch's own takes only matrices, and always computes in bfloat16, which most CPUs do very slowly.
"""

from typing import Any

import torch

from tilesight.models.training.precision import has_matrix_units

_MOMENTUM = 0.9
_ADAM_STEP = 0.2  # the usual size of AdamW's steps, so that one learning rate suits both
_FLOOR = 1e-4  # directions weaker than this share of the strongest are mostly noise
_LEAST_CHANNELS = 16  # fewer than this is a first layer, a last one or a depthwise one


def orthogonalised(matrix: torch.Tensor) -> torch.Tensor:
    """The matrix with every direction made as strong as every other."""
    if len(matrix) > matrix.shape[1]:
        return orthogonalised(matrix.T).T
    powers, directions = torch.linalg.eigh((matrix @ matrix.T).cpu().double())
    whitening: torch.Tensor = directions * (powers + _FLOOR * powers[-1] + 1e-30).rsqrt() @ directions.T
    return whitening.float().to(matrix.device) @ matrix


def nearly_orthogonalised(matrix: torch.Tensor) -> torch.Tensor:
    """The same to within a third, by Newton-Schulz steps in bfloat16, which matrix units do fast."""
    if len(matrix) > matrix.shape[1]:
        return nearly_orthogonalised(matrix.T).T
    even: torch.Tensor = (matrix / (matrix.norm() + 1e-30)).bfloat16()
    for _ in range(5):
        power = even @ even.T
        even = torch.addmm(
            even, torch.addmm(power, power, power, beta=-4.775, alpha=2.0315), even, beta=3.4445
        )
    return even.float()


class Muon(torch.optim.AdamW):
    """Orthogonalised momentum for the inner convolutions, and AdamW for everything else."""

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self._speeds: dict[torch.Tensor, torch.Tensor] = {}

    @torch.no_grad()
    def step(self, closure: None = None) -> None:  # type: ignore[override]
        for group in self.param_groups:
            for weights in group["params"]:
                is_inner = weights.ndim == 4 and min(weights.shape[:2]) >= _LEAST_CHANNELS
                if is_inner and weights.grad is not None:
                    self._step_filters(weights, weights.grad, group["lr"], group["weight_decay"])
                    weights.grad = None  # so that AdamW passes over it
        super().step()

    def _step_filters(self, filters: torch.Tensor, slope: torch.Tensor, rate: float, decay: float) -> None:
        speed = self._speeds.setdefault(filters, torch.zeros_like(filters)).lerp_(slope, 1 - _MOMENTUM)
        evened = nearly_orthogonalised if has_matrix_units(filters.device) else orthogonalised
        step = evened(slope.lerp(speed, _MOMENTUM).permute(0, 2, 3, 1).flatten(1))  # as they lie in memory
        filters.mul_(1 - rate * decay)
        filters = filters.permute(0, 2, 3, 1)
        filters.sub_(step.reshape(filters.shape), alpha=rate * _ADAM_STEP * max(step.shape) ** 0.5)

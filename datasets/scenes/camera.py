"""A pinhole camera aimed so that chosen bodies are all in the picture."""

import math
import random
from collections.abc import Sequence

import cv2
import numpy as np

from tilesight.datasets.scenes.bodies import Body
from tilesight.imaging.crops import Matrix


def _about_z(degrees: float) -> Matrix:
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return np.array([[cos, -sin, 0], [sin, cos, 0], [0, 0, 1]])


class Camera:
    def __init__(
        self,
        subject: Sequence[Body],
        size: tuple[int, int],
        rng: random.Random,
        *,
        tilt: float,
        yaw: float,
        fill: float,
        nearness: float = 1,
    ) -> None:
        """`tilt` is degrees from straight down, and the subject spans `fill` of the picture.

        A `nearness` above 1 deepens the perspective.
        """
        self.size = size
        reach = max(math.hypot(*body.size[:2]) for body in subject) * 0.55
        steps = ((-reach, -reach), (reach, -reach), (reach, reach), (-reach, reach))
        corners = np.array([[b.x + x, b.y + y, z] for b in subject for x, y in steps for z in (0, b.top)])
        target = (corners.min(axis=0) + corners.max(axis=0)) / 2
        distance = max(9.0, float(np.ptp(corners, axis=0).max())) * rng.uniform(1.0, 2.2) / nearness
        cos, sin = math.cos(math.radians(tilt)), math.sin(math.radians(tilt))
        pitch = np.array([[1, 0, 0], [0, cos, -sin], [0, -sin, -cos]])
        rotation = _about_z(rng.gauss(0, 3)) @ pitch @ _about_z(yaw)
        self.position = target - rotation[2] * distance
        self.matrix = np.column_stack([rotation, -rotation @ self.position])
        seen = self.project(corners)
        low, extent = seen.min(axis=0), np.ptp(seen, axis=0)
        scale = fill * float((size / extent).min())
        shift = (size - extent * scale) * [rng.uniform(0.2, 0.8), rng.uniform(0.3, 0.92)] - low * scale
        self.matrix = np.array([[scale, 0, shift[0]], [0, scale, shift[1]], [0, 0, 1]]) @ self.matrix

    def project(self, points: Matrix) -> Matrix:
        seen = points @ self.matrix[:, :3].T + self.matrix[:, 3]
        return np.asarray(seen[..., :2] / np.maximum(seen[..., 2:], 0.1))

    def sees(self, body: Body) -> bool:
        x, y, depth = self.matrix @ [body.x, body.y, body.top, 1]
        margin = max(self.size) * 0.12
        return bool(
            depth > 3
            and -margin < x / depth < self.size[0] + margin
            and -margin < y / depth < self.size[1] + margin
        )

    def on_table(self, texture: cv2.typing.MatLike, pixels_per_unit: float) -> cv2.typing.MatLike:
        """The table, covered with repeats of `texture`, as the camera sees it."""
        plane = self.matrix[:, [0, 1, 3]] @ np.diag([1 / pixels_per_unit, 1 / pixels_per_unit, 1])
        half = (self.size[0] // 2, self.size[1] // 2)  # four times as fast, and a table has little detail
        top = cv2.warpPerspective(texture, np.diag([0.5, 0.5, 1]) @ plane, half, borderMode=cv2.BORDER_WRAP)
        return cv2.resize(top, self.size)

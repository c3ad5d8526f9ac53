"""Paints bodies on a picture, and boxes the faces that can be seen."""

import math
import random
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

import cv2
import numpy as np

from tilesight.datasets.faces.ink import Mask
from tilesight.datasets.faces.xiangqi import CARD_HEAD
from tilesight.datasets.labelled import LabelledBox
from tilesight.datasets.scenes.bodies import Body, outline
from tilesight.datasets.scenes.camera import Camera
from tilesight.imaging.crops import Matrix, Pixels
from tilesight.imaging.kinds import BACK, BLANK, FIVES, NOT_A_TILE

MIN_VISIBLE = 0.55
_IVORY = 0.65  # in every channel: a back so pale cannot be told from a blank
_SUBPIXEL_BITS = 4
_CORNERS = np.array([[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]])


def _fill(picture: Pixels, points: Matrix, colour: Sequence[float]) -> None:
    cv2.fillConvexPoly(
        picture, (points * 2**_SUBPIXEL_BITS).astype(np.int32), colour, cv2.LINE_AA, _SUBPIXEL_BITS
    )


def _hull(points: Matrix) -> Matrix:
    return np.asarray(cv2.convexHull(points.astype(np.float32))[:, 0], np.float64)


class Painter:
    def __init__(self, picture: Pixels, camera: Camera, rng: random.Random) -> None:
        self.picture, self.camera, self.rng = picture, camera, rng
        light = np.array([rng.gauss(0, 0.5), rng.gauss(0.1, 0.5), 1])
        self.light = light / np.linalg.norm(light)
        self.ambient, self.seam = rng.uniform(0.55, 0.85), rng.uniform(0.55, 0.97)
        self._owners = np.full(picture.shape[:2], -1, np.int16)  # which face each pixel shows
        self._faces: list[tuple[LabelledBox, Body, float]] = []

    def paint(self, bodies: Sequence[Body]) -> None:
        seen = [body for body in bodies if self.camera.sees(body)]
        self._cast_shadows(seen)
        seen.sort(key=lambda b: (round(b.top, 3), -math.dist((b.x, b.y), self.camera.position[:2])))
        # Fronts at one height cannot hide one another, so they all go on after their sides.
        for _, level in groupby(seen, key=lambda body: round(body.top, 3)):
            same_height = list(level)
            for body in same_height:
                self._paint_sides(body)
            for body in same_height:
                self._paint_front(body)

    def print_flat(self, mask: Mask, colour: Sequence[float], body: Body) -> None:
        """Prints on the table where `body` would lie, and boxes the print as no tile."""
        if self.camera.sees(body):
            self._lay(np.full((*mask.shape, 3), colour, np.uint8), mask, self._quad(body))
            self.box_as_no_tile(body)

    def lay_flat(self, body: Body) -> None:
        """Puts the front of `body` on the table, with no box."""
        self._lay(body.front, np.full(body.front.shape[:2], 255, np.uint8), self._quad(body))

    def box_as_no_tile(self, body: Body) -> None:
        self._label(body, NOT_A_TILE, *body.frame())

    def hide(self, body: Body, colour: Sequence[float]) -> None:
        """Covers a face with a flat patch, which is boxed as no tile."""
        centre, axes = body.frame()
        patch = replace(body, size=(body.size[0] * 1.05, body.size[1] * 1.05, 0), corner=0)
        middle = centre + axes[2] * body.size[2] / 2
        ring = self.camera.project(middle + _CORNERS * patch.size[:2] @ axes[:2])
        self.cover(_hull(ring), colour)
        self._label(patch, NOT_A_TILE, middle, axes)

    def _quad(self, body: Body) -> Matrix:
        centre, axes = body.frame()
        return self.camera.project(centre + _CORNERS * body.size[:2] @ axes[:2])

    def _lay(self, texture: Pixels, mask: Mask, quad: Matrix) -> None:
        left, top = np.floor(quad.min(axis=0)).clip(0).astype(int)
        right, bottom = np.ceil(quad.max(axis=0) + 1).clip(0).astype(int)
        if (under := self.picture[top:bottom, left:right]).size:
            source = ((_CORNERS + 0.5) * mask.shape[::-1] - 0.5).astype(np.float32)
            matrix = cv2.getPerspectiveTransform(source, (quad - [left, top]).astype(np.float32))
            front = cv2.warpPerspective(texture, matrix, under.shape[1::-1], borderMode=cv2.BORDER_REPLICATE)
            share = cv2.warpPerspective(mask.astype(np.float32) / 255, matrix, under.shape[1::-1])
            under[:] = cv2.blendLinear(front, under, share, 1 - share)

    def cover(self, points: Matrix, colour: Sequence[float]) -> None:
        _fill(self.picture, points, colour)
        cv2.fillConvexPoly(self._owners, points.astype(np.int32), -1)

    def labels(self) -> dict[LabelledBox, Body]:
        """The boxes of what can be seen, each with its body."""
        shown = np.bincount(self._owners[self._owners >= 0], minlength=len(self._faces))
        faces = zip(self._faces, shown, strict=True)
        return {face: body for (face, body, area), count in faces if count > area * MIN_VISIBLE}

    def _brightness(self, normal: Matrix) -> Matrix:
        return np.asarray(self.ambient + (1 - self.ambient) * (normal @ self.light).clip(0, 1))

    def _cast_shadows(self, bodies: Sequence[Body]) -> None:
        shade = np.zeros(self.picture.shape[:2], np.uint8)
        for body in bodies:
            centre, axes = body.frame()
            ring = centre + outline(*body.size[:2], body.corner) @ axes[:2] * 1.04
            points = np.concatenate([ring + axes[2] * body.size[2] * side for side in (-0.5, 0.5)])
            _fill(
                shade, _hull(self.camera.project(points - points[:, 2:] * self.light / self.light[2])), [255]
            )
        softness = self.rng.randrange(3, 19, 2)
        kept = 255 - cv2.convertScaleAbs(
            cv2.blur(shade, (softness, softness)), alpha=self.rng.uniform(0.15, 0.65)
        )
        cv2.multiply(self.picture, cv2.merge([kept] * 3), self.picture, 1 / 255)

    def _facing(self, body: Body) -> tuple[Matrix, Matrix, bool]:
        """Its frame, turned round if it shows its back; and whether it does."""
        centre, axes = body.frame()
        is_away = bool(axes[2] @ (self.camera.position - centre) < 0)
        return centre, axes * [[-1], [1], [-1]] if is_away else axes, is_away

    def _paint_sides(self, body: Body) -> None:
        centre, axes, is_away = self._facing(body)
        ring = centre + outline(*body.size[:2], body.corner) @ axes[:2]
        share = 1 - body.front_share if is_away else body.front_share
        depths = np.array([-0.5, 0.5 - share, 0.5]) * body.size[2]
        far, seam, near = self.camera.project(ring + depths[:, None, None] * axes[2])
        colours = np.array(body.colours if is_away else body.colours[::-1]) * 255
        self.cover(_hull(np.concatenate([far, near])), (colours[1] * self.ambient * self.seam).tolist())
        edges = np.roll(ring, -1, axis=0) - ring
        normals = np.cross(edges, np.cross(axes[0], axes[1]))
        normals /= np.linalg.norm(normals, axis=1, keepdims=True) + 1e-9
        brightness = self._brightness(normals) * np.where(
            np.linalg.norm(edges, axis=1) < 0.13, self.seam**0.5, 1
        )
        for i in np.flatnonzero((normals * (self.camera.position - ring)).sum(axis=1) > 0):
            j = (i + 1) % len(ring)
            for (a, b), colour in zip(((far, seam), (seam, near)), colours * brightness[i], strict=True):
                _fill(self.picture, np.array([a[i], a[j], b[j], b[i]]), colour.tolist())

    def _paint_front(self, body: Body) -> None:
        centre, axes, is_away = self._facing(body)
        centre = centre + axes[2] * body.size[2] / 2
        texture = body.back if is_away and body.back is not None else body.front
        quad = self.camera.project(centre + _CORNERS * body.size[:2] @ axes[:2])
        if cv2.contourArea(quad.astype(np.float32)) < 20:
            return
        size = [int(min(math.dist(quad[0], quad[i]) * 1.3 + 2, texture.shape[i == 1])) for i in (1, 3)]
        small = cv2.resize(texture, size, interpolation=cv2.INTER_AREA)
        small = cv2.convertScaleAbs(
            small, alpha=float(self._brightness(axes[2])) * self.rng.uniform(0.96, 1.02)
        )
        mask = np.zeros(small.shape[:2], np.uint8)
        _fill(mask, (outline(*body.size[:2], body.corner) * 0.975 / body.size[:2] + 0.5) * size - 0.5, [255])
        self._lay(np.asarray(small, np.uint8), mask, quad)
        towards_camera = (self.camera.position - centre) / np.linalg.norm(self.camera.position - centre)
        if axes[2] @ towards_camera > 0.25:
            self._label(body, BACK if is_away else body.kind, centre, axes)
        if body.standing and towards_camera[2] > 0.25:
            self._label_top(body)

    def _label_top(self, body: Body) -> None:
        """A standing tile's top is as blank as a white dragon, and is boxed as no tile."""
        top = replace(body, standing=False, size=(body.size[0], body.size[2], 0), lift=body.top)
        self.box_as_no_tile(top)

    def _label(self, body: Body, kind: str, centre: Matrix, axes: Matrix) -> None:
        width, length = body.size[:2]
        parts = [(centre, 1)]
        if body.form == "card" and kind != BACK:
            # A fan shows only the cards' ends, so it is the ends that are boxed.
            parts = [(centre - axes[1] * way * (length - CARD_HEAD) / 2, way) for way in (1, -1)]
            length = CARD_HEAD
        for middle, way in parts:
            ring = self.camera.project(middle + outline(width, length, body.corner) @ axes[:2])
            foot, head = self.camera.project(np.array([middle, middle - axes[1] * way * 0.3]))
            angle = math.degrees(math.atan2(head[0] - foot[0], foot[1] - head[1])) % 360
            left, top, right, bottom = np.clip(
                [*ring.min(axis=0), *ring.max(axis=0)], 0, self.camera.size * 2
            ).tolist()
            is_face = kind not in (BACK, NOT_A_TILE)
            is_ivory = min(*body.colours[0], *body.colours[1]) > _IVORY
            label = LabelledBox(
                (left, top, right, bottom),
                kind,
                BACK if kind == BACK else body.form,
                angle if is_face else None,
                either=BLANK if kind == BACK and body.form == "tile" and is_ivory else None,
                red=body.is_red if kind in FIVES else None,
            )
            cv2.fillConvexPoly(self._owners, ring.astype(np.int32), len(self._faces))
            self._faces.append((label, body, cv2.contourArea(ring.astype(np.float32))))

"""Changes of light and camera that leave a face's name as it was."""

import random

import cv2
import numpy as np

from tilesight.imaging.crops import Pixels

_LEVELS = np.linspace(0, 1, 256, dtype=np.float32)[:, None]
_LUMA = np.array([0.299, 0.587, 0.114])
_NOISE = np.random.default_rng(0).normal(size=(384, 384, 3)).astype(np.float32)


def darkened(pixels: Pixels) -> Pixels:
    """Light and dark exchanged with each hue kept, which makes black tiles of white ones."""
    levels = pixels.astype(np.int16)
    shift = 255 - levels.max(axis=2, keepdims=True) - levels.min(axis=2, keepdims=True)
    return np.asarray(levels + shift, np.uint8)


def yellowed(pixels: Pixels, rng: random.Random) -> Pixels:
    """As old plastic turns, from cream to amber."""
    age = rng.uniform(0.3, 1)
    return np.asarray(cv2.transform(pixels, np.diag([1, 1 - 0.3 * age, 1 - 0.8 * age])), np.uint8)


def _glaring(pixels: Pixels, rng: random.Random) -> Pixels:
    """Under an uneven white veil."""
    strength = rng.uniform(0.3, 0.75)
    knots = np.array([[strength * rng.random() ** 0.7 for _ in range(3)] for _ in range(3)], np.float32)
    veil = cv2.resize(knots, pixels.shape[1::-1])
    return np.asarray(cv2.blendLinear(pixels, np.full_like(pixels, 255), 1 - veil, veil), np.uint8)


def recolour(pixels: Pixels, rng: random.Random, *, colour_matters: bool) -> Pixels:
    """With `colour_matters`, red stays red: it is all that tells the Xiangqi sides apart."""
    saturation = rng.uniform(0.55, 1.35)
    if not colour_matters and rng.random() < 0.07:
        saturation = 0
    mix = saturation * np.eye(3) + (1 - saturation) * _LUMA
    if not colour_matters and rng.random() < 0.12:
        mix = mix[[0, 2, 1]]  # makers swap green and blue inks freely
    changed = cv2.transform(pixels, mix)

    gain = rng.uniform(0.3, 0.7) if rng.random() < 0.15 else rng.uniform(0.75, 1.2)
    warmth = rng.gauss(0, 0.08)
    tint = np.array([1 + warmth, 1 + rng.gauss(0, 0.03), 1 - warmth])
    haze = rng.uniform(0, 0.35) if rng.random() < 0.2 else 0
    curve = (haze + (1 - haze) * _LEVELS ** rng.uniform(0.7, 1.45)) * gain * tint
    changed = cv2.LUT(changed, (curve * 255).clip(0, 255).astype(np.uint8)[None])

    if rng.random() < 0.1:
        changed = _glaring(np.asarray(changed, np.uint8), rng)
    if rng.random() < 0.25:
        changed = cv2.GaussianBlur(changed, (0, 0), rng.triangular(0.4, 1.7, 0.6))
    if rng.random() < 0.2:
        height, width = changed.shape[:2]
        y, x = rng.randrange(len(_NOISE) - height), rng.randrange(len(_NOISE) - width)
        noise = _NOISE[y : y + height, x : x + width] * rng.uniform(2, 9) * gain
        changed = (changed + noise).clip(0, 255)
    return np.asarray(changed, np.uint8)

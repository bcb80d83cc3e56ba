"""Flat pictures that face the eye: signs, the tapes' figures, the caption and the keys."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any

import numpy as np
from PIL import Image

from jackhigh.scene import SIDE_COLOURS, Scene, View
from jackhigh.values import Point3
from jackhigh_viewer3d import gpu, lettering, meshes
from jackhigh_viewer3d.cameras import NEAR, Lens

SIGN_PIXELS = 48


@dataclass(frozen=True)
class Card:
    texture: Any
    width: int
    height: int


@lru_cache(maxsize=64)
def card(make: Callable[..., Image.Image], *arguments: object) -> Card:
    picture = make(*arguments)
    return Card(gpu.texture(picture, mipmaps=True), *picture.size)


@cache
def _quad() -> gpu.Shape:
    return gpu.Shape(meshes.lattice(2, 2), corner=[(0, 0), (0, 1), (1, 0), (1, 1)])


def paste(
    card: Card, size: tuple[int, int], left: float, top: float, zoom: float = 1, depth: float = -1
) -> None:
    """Draw a card on a picture of some size. A negative height turns it over."""
    frame = np.array([left, top, card.width * zoom, card.height * zoom]).reshape(2, 2)
    clip = frame / size * (2, -2) + ((-1, 1), (0, 0))
    gpu.shader("card").draw(_quad(), texture=card.texture, frame=clip.ravel(), depth=depth)


def draw_signs(scene: Scene, lens: Lens) -> None:
    """To scale, and hidden by whatever stands in front."""
    for sign in scene.markers:
        x, y, ahead = lens.locate(sign.at)
        radius = sign.radius or 0.1
        if sign.kind == "sign" and sign.text and ahead > 2 * radius + NEAR:
            plate = card(lettering.tag, sign.text, SIGN_PIXELS, sign.colour, "#20282c", 0.12)
            zoom = 2 * radius / (lens.pixel * ahead) / plate.height
            depth = (
                lens.matrix[:, 2] @ (*lens.axes[2] * (ahead - 2 * radius), 1) / (ahead - 2 * radius)
            )
            left, top = x - plate.width * zoom / 2, y - plate.height * zoom / 2
            paste(plate, lens.size, left, top, zoom, depth)


def draw_labels(view: View, lens: Lens, scale: float) -> None:
    """The figure of each tape above its ball, and the name of each aid to aiming."""
    markers = (*view.scene.markers, *(view.preview.markers if view.preview else ()))
    labels: list[tuple[Point3, float, str, str]] = [
        (m.at, m.radius or 0.08, m.text, "#20282c") for m in markers if m.text and m.kind == "aim"
    ]
    for tape in view.tapes:
        nearest = min(
            view.scene.bodies,
            key=lambda b: abs(np.linalg.norm(np.subtract(b.at, tape.end)) - b.radius),
            default=None,
        )
        at, radius = (nearest.at, nearest.radius) if nearest else (tape.end, 0)
        labels.append((at, radius, tape.text, SIDE_COLOURS[tape.side] if tape.side else "#20282c"))
    taken: list[tuple[float, float, Card]] = []
    for at, radius, text, fill in sorted(labels, key=lambda label: -lens.locate(label[0])[1]):
        x, y, ahead = lens.locate(at)
        if ahead < NEAR or not (0 < x < lens.size[0] and 0 < y < lens.size[1]):
            continue
        label = card(lettering.tag, text, round(12.5 * scale), fill, "#ffffff", 0.75)
        top = y - radius / (lens.pixel * ahead) - label.height - 5 * scale
        for other_x, other_top, other in taken:
            if (
                abs(x - other_x) < (label.width + other.width) / 2
                and top > other_top - label.height
            ):
                top = other_top - label.height - 2 * scale
        taken.append((x, top, label))
        paste(label, lens.size, round(x - label.width / 2), round(top))

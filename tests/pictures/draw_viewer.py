"""The 3D pictures in docs/images: a head in each sport, from where the mouse might put you."""

from dataclasses import replace
from pathlib import Path

import numpy as np
from PIL import Image

from jackhigh import Choice, Registry, position
from jackhigh.scene import Camera
from jackhigh_play import roster
from jackhigh_play.protocol.overlays import View
from jackhigh_play.showing.narration import score_words, tapes
from jackhigh_tui.viewer import draw

IMAGES = Path(__file__).parents[2] / "docs" / "images"
SIZE = (1152, 648)
LIMIT = 400_000


def balls(*places):
    return [{"side": side, "at": [x, y], **dict(traits)} for side, x, y, *traits in places]


def picture(name, fields, last, camera, title=""):
    """Play one more ball into a position, with a perfect hand."""
    registry = Registry()
    game, state = position({"sport": name, "to_play": "a", **fields}, registry)
    delivery = game.aim(state, last)
    head = game.deliver(state, delivery, np.random.default_rng(0)).head
    trace = tuple(map(tuple, game.motion(state, delivery).centres[:, -1].tolist()))
    names = {"a": "You", "b": roster.regular(registry, name, 6).name}
    caption = f"{score_words(names, head.score)} · {game.status(head).title}"
    scene = replace(game.scene(head), cameras=(camera,))
    path = IMAGES / f"3d-{title or name}.png"
    draw(View(scene, caption, trace=trace, tapes=tapes(game, head)), path, camera.name, SIZE)

    with Image.open(path) as drawn:
        palette = drawn.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=2)
        drawn.quantize(palette=palette).save(path, optimize=True)
    print(f"{path.name}: {path.stat().st_size // 1000} kB")
    assert path.stat().st_size < LIMIT


picture(
    "bowls",
    {
        "jack": [0.0, 29.0],
        "score": {"a": 14, "b": 17},
        "ball": balls(
            ("a", 0.5, 29.35, ("toucher", True)),
            ("b", 0.26, 28.9),
            ("a", 0.95, 28.1),
            ("b", -0.75, 28.6),
            ("b", -0.2, 29.55),
        ),
    },
    Choice("draw", (-0.2, 28.9), {"hand": "backhand"}),
    Camera("head", (0.42, 30.35, 0.36), (0.0, 28.6, 0.1), 38),
)
picture(
    "petanque",
    {
        "jack": [0.0, 8.5],
        "score": {"a": 11, "b": 9},
        "settings": {"format": "doubles"},
        "ball": balls(
            ("a", -0.4, 8.56),
            ("b", -0.14, 8.47),
            ("b", 0.2, 8.95),
            ("a", -0.14, 8.16),
            ("b", -0.42, 9.2),
        ),
    },
    Choice("demi-portee", (0.11, 8.52)),
    Camera("head", (0.2, 7.66, 0.25), (-0.04, 8.6, 0.15), 46),
)
picture(
    "petanque",
    {
        "jack": [0.2, 8.0],
        "score": {"a": 6, "b": 8},
        "settings": {"venue": "village", "layout": 7, "wind": 2.5},
        "ball": balls(("b", 0.45, 8.1), ("a", -0.3, 8.5)),
    },
    Choice("demi-portee", (0.1, 7.9)),
    Camera("ground", (1.5, 2.6, 1.35), (-0.4, 8.0, 0.6), 42),
    "ground",
)

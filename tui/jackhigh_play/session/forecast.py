"""What a shot would do, as far as the player may know it beforehand."""

import math
from dataclasses import dataclass, replace

import numpy as np

from jackhigh import Floats, JackhighError, distance
from jackhigh.errors import blame
from jackhigh.messages import msg
from jackhigh.scene import Preview, Scene
from jackhigh.values import Ability
from jackhigh_play.protocol.views import Oval
from jackhigh_play.protocol.wire import PLACES
from jackhigh_play.session.aim import Aim

TRIES = 80


def holding_half(points: Floats) -> Oval:
    """Sized by medians, so that a few balls that were knocked away do not stretch it."""
    centre = np.median(points, axis=0)
    offsets = points - centre
    distances = np.linalg.norm(offsets, axis=1)
    ways = np.linalg.svd(offsets[distances <= np.quantile(distances, 0.8)])[2]
    along = offsets @ ways.T
    sizes = np.maximum(np.median(np.abs(along), axis=0), 1e-3)
    growth = max(np.median(np.linalg.norm(along / sizes, axis=1)), 1.0)
    return Oval(centre, ways * sizes[:, None] * growth)


@dataclass(frozen=True)
class Forecast:
    """What is known of a shot before it is played."""

    preview: Preview | None = None
    scatter: Oval | None = None
    odds: tuple[tuple[str, str], ...] = ()
    scene: Scene | None = None
    """The scene after a placing."""
    objection: str = ""


def forecast(aim: Aim, skill: Ability) -> Forecast:
    """Its own generator keeps the forecast from telling, or changing, the luck to come."""
    rng = np.random.default_rng(0)
    try:
        with blame(f"sport '{aim.game.sport.name}'"):
            if aim.by_hand:
                return Forecast(_line(aim))
            if aim.shot.thrown:
                return _thrown(aim, skill, rng)
            if aim.shot.style == "place" and not aim.holes:
                placed = aim.game.decide(aim.state, aim.choice, rng).head
                return Forecast(scene=aim.game.scene(placed))
    except JackhighError as error:
        return Forecast(objection=error.message)
    return Forecast()


def _line(aim: Aim) -> Preview:
    """The way the arm points, which is all that a manual delivery shows."""
    (x, y), angle = aim.state.origin, math.radians(aim.choice.controls["angle"])
    run = aim.scene.high[1] - y
    return Preview(((x, y, 0.0), (x + run * math.sin(angle), y + run * math.cos(angle), 0.0)))


def _thrown(aim: Aim, skill: Ability, rng: np.random.Generator) -> Forecast:
    game, state = aim.game, aim.state
    delivery = aim.delivery
    preview = game.preview(state, delivery)
    preview = replace(preview, path=tuple(map(tuple, np.round(preview.path, PLACES).tolist())))
    if state.phase != "play":
        return Forecast(preview)
    tries = game.scatter(state, delivery, skill, rng, TRIES)
    share = (game.batch(state, tries).contacts > 0).mean()
    contact = msg("hits something"), msg("{share:.0%}", share=share)
    if aim.shot.style == "strike":
        return Forecast(preview, odds=(contact,))
    # The scatter is the hand's and the surface's, so it is found with no ball in the way.
    heads = game.batch(replace(state, balls=()), tries)
    rests = heads.balls[:, -1, :2]
    misses = np.nan_to_num(np.linalg.norm(rests - np.array(aim.choice.at), axis=1), nan=np.inf)
    if (half := np.median(misses)) == np.inf:
        return Forecast(preview, odds=((msg("likely to be"), msg("dead")),))
    oval = holding_half(rests[misses < np.inf])
    return Forecast(preview, oval, ((msg("half within"), distance(half)), contact))

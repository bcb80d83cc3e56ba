"""How near a pointing shot stops to its target, in a real hand."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from jackhigh import Ball, Delivery, IllegalChoice, Shot
from jackhigh.values import Frozen
from jackhigh_mechanisms.living.site import LEVEL, SiteTables
from jackhigh_mechanisms.spheres.aiming import speed_for
from jackhigh_mechanisms.spheres.simulator import BallSpec, Simulator

TRIALS, FAN = 512, 10.0
"""A shot is tried so many times, on lines up to so many degrees to either side."""


class Accuracy(NamedTuple):
    """How a pointing shot does at one length, in metres."""

    miss: float
    """The mean distance from its target."""
    run: float
    """How far it rolls after it first lands."""


@dataclass(frozen=True)
class StonyGround:
    """Level ground with stones in it. Two with the same stones are equal."""

    stones: bytes
    site: SiteTables = field(compare=False)


@lru_cache(maxsize=768)
def usual_delivery(
    simulator: Simulator, spec: BallSpec, height: float, shot: Shot, length: float
) -> Delivery | None:
    """Straight ahead, with the shot's usual controls. None if it cannot stop at that length."""
    values = {control.name: control.default for control in shot.controls}
    try:
        speed = speed_for(simulator, spec.at_height(height), shot, length, values)
    except IllegalChoice:
        return None
    return Delivery(shot.name, {**values, "speed": speed, "angle": 0.0})


def tried(
    simulator: Simulator,
    ball: Ball,
    meant: Delivery,
    length: float,
    spread: Mapping[str, float],
    site: SiteTables,
) -> Accuracy:
    """Of the site, only its stones count."""
    level = site._replace(relief=LEVEL.relief, wind=LEVEL.wind, drag=1.0)
    ground = StonyGround(site.stones.tobytes(), level if len(site.stones) else LEVEL)
    ball = BallSpec.of(ball).at_height(ball.z)
    return _tried(simulator, ball, meant, length, Frozen(spread), ground)


@lru_cache(maxsize=768)
def _tried(
    simulator: Simulator,
    ball: Ball,
    meant: Delivery,
    length: float,
    spread: Frozen,
    ground: StonyGround,
) -> Accuracy:
    rng = np.random.default_rng(0)
    errors, luck = rng.standard_normal((2, TRIALS)), rng.integers(1, 2**31, TRIALS)
    lines = np.linspace(-FAN, FAN, TRIALS)
    real = {
        **meant.values,
        "speed": meant.values["speed"] + spread.get("speed", 0.0) * errors[0],
        "angle": lines + spread.get("angle", 0.0) * errors[1],
    }
    rests, _ = simulator.throw_many([ball], real, luck, ground.site, lines=False)
    stops = (rests[:, 0, 1] + 1j * rests[:, 0, 0]) * np.exp(-1j * np.radians(lines))
    # An aim makes up for what stones take off the usual throw.
    miss = length * abs(stops / np.median(stops.real) - 1).mean()
    landing = simulator.throw([ball], meant.values, lines=False).landing
    return Accuracy(float(miss), length if landing is None else length - float(landing.y))

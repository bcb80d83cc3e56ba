"""Measurements of the engine, for the lab."""

import math
from dataclasses import replace

import numpy as np

from jackhigh import Ball, Choice, Game, Skill, Values
from jackhigh_petanque import hand
from jackhigh_petanque.ateliers import ROUND
from jackhigh_petanque.engine.bodies import CONTACT
from jackhigh_petanque.lane import Lane
from jackhigh_petanque.physics import Throw
from jackhigh_petanque.shooting import Shooting
from jackhigh_petanque.shots import RELEASE_HEIGHTS, TIR, defaults

OPEN_GROUND = {"length": 30, "width": 10}
"""Settings under which no experiment reaches a line."""


def boule(lane: Lane, y: float = 0.0, x: float = 0.0, **traits: float) -> Ball:
    return lane.boule_at((x, y), f"{x} {y}", "a", traits)


def lob(lane: Lane, shot: str, donnee: float, loft: float, backspin: float = 0.0) -> Throw:
    """A lone boule thrown from y = 0 to land at a given distance."""
    ball = replace(boule(lane), z=RELEASE_HEIGHTS[shot])
    speed = hand.speed_to_land(donnee, ball.z - ball.radius, loft)
    return lane.physics.throw([ball], _straight(speed, loft, backspin))


def run_out(lane: Lane, shot: str, donnee: float, loft: float, backspin: float = 0.0) -> float:
    return float(lob(lane, shot, donnee, loft, backspin).centres[0, 1] - donnee)


def crater_depth(throw: Throw) -> float:
    assert throw.donnee is not None
    return float(throw.donnee.dent)


def head_on(lane: Lane, speed: float, striker: Values, struck: Values) -> tuple[float, float]:
    """The shares of its speed that a level striker keeps and passes on, in mid-air."""
    target = replace(boule(lane, 1.1, **struck), z=1.0)
    shooter = replace(boule(lane, 1.0, **striker), z=1.0)
    after = _just_after(lane.physics.throw([target, shooter], _straight(speed, 0.0, 0.0)))
    return after[1][1] / speed, after[0][1] / speed


def tir(
    lane: Lane,
    distance: float,
    striker: Values,
    struck: Values,
    offset: float = 0.0,
    backspin: float = 0.0,
) -> Throw:
    """A perfect tir from y = 0, at a boule that lies `offset` to its right."""
    target = boule(lane, distance, offset, **struck)
    shooter = replace(boule(lane, **striker), z=RELEASE_HEIGHTS[TIR.name])
    loft = defaults(TIR)["loft"]
    speed = hand.speed_to_land(distance, shooter.z - shooter.radius, loft)
    return lane.physics.throw([target, shooter], _straight(speed, loft, backspin))


def stray(throw: Throw) -> float:
    """How far the shooter's boule stops from where its target stood."""
    return math.dist(throw.centres[-1, :2], throw.balls[0].at)


def deflection(throw: Throw) -> float:
    """The angle, seen from above, through which its first contact turns the shooter's boule."""
    across, ahead = _just_after(throw)[1]
    return abs(math.degrees(math.atan2(across, ahead)))


def _just_after(throw: Throw) -> dict[int, tuple[float, float]]:
    """Each of two balls' level velocity as they part."""
    first = int((throw.log["event"] == CONTACT).argmax())
    return {int(b["number"]): (b["vx"], b["vy"]) for b in throw.log[first + 1 : first + 3]}


def _straight(speed: float, loft: float, backspin: float) -> Values:
    return {"speed": speed, "angle": 0.0, "loft": loft, "backspin": backspin}


def hit_rate(game: Game, skill: Skill, tries: int = 2000) -> float:
    """The share of tirs on the full that touch a lone boule 7 to 8 m from the circle."""
    hits = []
    for length in (7.0, 7.5, 8.0):
        jack, target = game.ball("jack", None, (1.0, 6.0), {}), (0.0, 1.25 + length)
        state = game.arrange(
            jack,
            (game.ball("b1", "b", target, {}),),
            origin=(0.0, 1.0),
            to_play="a",
            in_hand={"a": 1, "b": 1},
            score={"a": 0, "b": 0},
        )
        meant, rng = (
            game.aim(state, Choice(TIR.name, target)),
            np.random.default_rng(int(length * 2)),
        )
        hits.append(game.batch(state, game.scatter(state, meant, skill, rng, tries)).contacts > 0)
    return float(np.mean(hits))


def precision_average(game: Shooting, skill: Skill, rounds: int = 100) -> float:
    """The mean total of a lone shooter who always takes the plainest way."""
    rng, total = np.random.default_rng(0), 0.0
    state = game.start(rng)
    for _ in range(ROUND):
        meant = game.aim(state, game.candidates(state)[0].choice)
        total += game.batch(state, game.scatter(state, meant, skill, rng, rounds)).lead.mean()
        state = game.deliver(state, meant, rng).state
    return total

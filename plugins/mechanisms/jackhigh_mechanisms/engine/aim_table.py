"""Aiming one shot at many targets: solve it at the nodes of a grid, and read between them."""

import cmath
import math
from contextlib import suppress
from dataclasses import replace

import numpy as np

from jackhigh import Choice, Delivery, Floats, Game, IllegalChoice, State
from jackhigh.values import Ability

OUTWARDS = np.array([1.0, 2.2, 4.0, 7.0, 12.0, 20.0])
KNOTS = np.concatenate([-OUTWARDS[::-1], [0.0], OUTWARDS])
"""Where the nodes are, across and along, roughly in metres from the jack."""
JACK = len(OUTWARDS)
CORNERS = np.array([[0, 0, 1, 1], [0, 1, 0, 1]])[..., None]
ONE_EACH_WAY = np.array([[-1.0, 1.0]] * 2), np.zeros(2, np.int64)


class AimTable:
    """The grid is in bearing and the logarithm of distance, in which an aim is nearly linear.

    The jack is a node, so a shot at a jack that has not moved is exact. A node is solved when it
    is first needed.
    """

    def __init__(self, game: Game, state: State, choice: Choice, skill: Ability) -> None:
        assert state.jack is not None
        self._game, self._state, self._skill = game, state, skill
        self._choice = game.checked(state, replace(choice, at=state.jack.at))
        shot = game.shot(state, choice.shot)
        if not shot.thrown:
            raise IllegalChoice(f"'{shot.name}' is not thrown")
        launch = {value.name: value for value in shot.launch}
        self._speed, self._angle = launch["speed"], launch["angle"]
        self._origin = complex(*state.origin)
        self._to_jack = complex(*state.jack.at) - self._origin
        self._step = 1 / abs(self._to_jack)
        self._nodes = np.zeros((len(KNOTS) + 1, len(KNOTS) + 1, 4))
        self._solved = np.zeros(self._nodes.shape[:2], dtype=np.bool_)

    def launches(self, targets: Floats, errors: Floats) -> Floats:
        """(2, n) speeds and angles, for (n, 2) targets and (2, n) errors in standard deviations."""
        way = (targets[:, 0] + 1j * targets[:, 1] - self._origin) / self._to_jack
        place = np.array([np.log(np.abs(way) + 1e-300), np.angle(way)]) / self._step
        place = np.interp(place.round(9), KNOTS, range(len(KNOTS)))
        low = place.astype(np.int64)
        share = (place - low)[:, None]
        weights = np.where(CORNERS, share, 1 - share).prod(axis=0)
        i, j = low[:, None] + CORNERS
        if (needed := (weights > 0) & ~self._solved[i, j]).any():
            for node in set(zip(i[needed].tolist(), j[needed].tolist(), strict=True)):
                self._nodes[node], self._solved[node] = self._solve(*node), True
        aims = np.einsum("cn,cnv->vn", weights, self._nodes[i, j])
        speeds = np.exp(aims[0]) * (1 + aims[2] * errors[0])
        angles = aims[1] + aims[3] * errors[1]
        return np.array(
            [
                speeds.clip(self._speed.low, self._speed.high),
                angles.clip(self._angle.low, self._angle.high),
            ]
        )

    def _solve(self, i: int, j: int) -> tuple[float, float, float, float]:
        """The speed's logarithm, the angle, and the hand's spread in each."""
        place = complex(KNOTS[i], KNOTS[j]) * self._step
        at = self._origin + self._to_jack * cmath.exp(place)
        with suppress(IllegalChoice):
            choice = replace(self._choice, at=(at.real, at.imag))
            return self._node(self._game.aim(self._state, choice))
        if (i, j) == (JACK, JACK):
            usual = {value.name: value.default for value in (self._speed, self._angle)}
            return self._node(Delivery(self._choice.shot, {**usual, **self._choice.controls}))
        # Out of reach. Length goes as the square of speed, which serves the targets short of here.
        speed, angle, *spread = self._solve(JACK, JACK)
        return speed + place.real / 2, angle - math.degrees(place.imag), spread[0], spread[1]

    def _node(self, meant: Delivery) -> tuple[float, float, float, float]:
        tries = self._game.astray(self._state, meant, self._skill, *ONE_EACH_WAY)
        under, over = tries[0].values, tries[1].values
        speed, angle = meant.values["speed"], meant.values["angle"]
        # A try that was stopped at the launch's lower limit hides part of the spread.
        weight = (under if under["speed"] > self._speed.low else over)["speed"]
        line = (under if under["angle"] > self._angle.low else over)["angle"]
        return math.log(speed), angle, abs(1 - weight / speed), abs(angle - line)

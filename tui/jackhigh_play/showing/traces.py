"""What the ground did to earlier balls: where each ran, against where it was expected to."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from jackhigh import Action, Choice, Floats, Game, JackhighError, Match, Shot, State
from jackhigh.messages import joined
from jackhigh.scene import Motion
from jackhigh_play.protocol.views import Trace
from jackhigh_play.showing.narration import in_words

KEPT = 3
"""How many traces of each track are remembered."""
STRAIGHT = 0.1
"""A ball that is sent within this many degrees of its target has no bias."""


def style_of(shot: Shot, choice: Choice) -> tuple[str, ...]:
    """The controls that are set by name, such as the hand."""
    return tuple(in_words(choice.controls[s.name]) for s in shot.controls if s.choices)


def bend_of(level: Game, state: State, choice: Choice) -> int:
    """On level ground, 1 for a ball that goes out to the right and comes back, -1 or else 0."""
    shot = level.shot(state, choice.shot)
    controls = {s.name: choice.controls[s.name] for s in shot.controls}
    (x, y), at = state.origin, choice.at or state.origin
    try:
        angle = level.aim(state, replace(choice, controls=controls)).values["angle"]
    except JackhighError:
        return 0
    out = angle - math.degrees(math.atan2(at[0] - x, at[1] - y))
    return int(math.copysign(1, out)) if abs(out) > STRAIGHT else 0


class Track(NamedTuple):
    """What balls that meet the same ground have in common, whoever plays them."""

    direction: str
    phase: str
    style: str
    hand: str
    """The controls that are set by name, if the shot has any."""


def track_of(game: Game, state: State, choice: Choice) -> Track:
    shot = game.shot(state, choice.shot)
    return Track(state.direction, state.phase, shot.style, joined(" ", style_of(shot, choice)))


class Traces:
    """They come from the match's actions alone, so an undo or a resumed game needs nothing more."""

    def __init__(self, match: Match) -> None:
        self._match = match
        self._known: dict[int, tuple[Action, Trace]] = {}

    def latest(self, motion: Motion) -> Trace | None:
        """The trace of the last action, given its motion. None on level, still ground."""
        match = self._match
        return self._of(len(match.actions) - 1, motion) if match.game.living_ground else None

    def by_track(self) -> dict[Track, list[Trace]]:
        """The last few on each track, newest first. After a resume it plays them again."""
        match, kept = self._match, dict[Track, list[int]]()
        states = match.states
        for index in reversed(range(len(match.actions) if match.game.living_ground else 0)):
            if (action := match.actions[index]).delivery:
                track = track_of(match.game, states[index], action.choice)
                if len(kept.setdefault(track, [])) < KEPT:
                    kept[track].append(index)
        found = {track: [self._of(index) for index in indices] for track, indices in kept.items()}
        self._known = {index: self._known[index] for each in kept.values() for index in each}
        return found

    def _of(self, index: int, motion: Motion | None = None) -> Trace:
        match, action = self._match, self._match.actions[index]
        if index not in self._known or self._known[index][0] is not action:
            self._known[index] = action, _traced(match, match.states[index], action, motion)
        return self._known[index][1]


def _traced(match: Match, before: State, action: Action, motion: Motion | None) -> Trace:
    assert action.delivery
    motion = motion or match.game.motion(before, action.delivery)
    ball, events = motion.bodies[-1], action.outcome.events
    met = min((e.t for e in events if e.kind == "contact" and ball.id in e.balls), default=math.inf)
    shown = motion.visible[:, -1] & (motion.times <= met)
    ran = motion.centres[: max(int(shown.sum()), 1), -1]
    expected = np.array(match.reading("sees").preview(_cleared(before), action.delivery).path)
    scene = match.game.scene(before)
    ends = np.array([ran[-1], expected[-1]])
    on_surface = (ends[:, :2] > scene.low).all() and (ends[:, :2] < scene.high).all()
    free = shown.all() and on_surface and (ends[:, 2] > 0.9 * ball.radius).all()
    if free and match.game.shot(before, action.choice.shot).style == "point":
        right, further = (ends[0, :2] - ends[1, :2]).tolist()
    else:
        y, further = ends[:, 1].min(), None
        right = _x_at(ran, y) - _x_at(expected, y)
    bend = bend_of(match.reading("blind"), before, action.choice)
    return Trace(action.side, ran[:, :2].copy(), expected[:, :2], right, further, bend)


def _cleared(state: State) -> State:
    """With nothing in the way. The jack goes behind the player, or it would be the next thrown."""
    x, y = state.origin
    return replace(state, balls=(), jack=state.jack and replace(state.jack, x=x, y=y - 1))


def _x_at(path: Floats, y: float) -> float:
    return float(np.interp(y, np.maximum.accumulate(path[:, 1]), path[:, 0]))

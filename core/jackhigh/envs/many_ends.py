"""Many ends that go on from one opening, played a ball at a time by `Game.batch_across`."""

import math
from dataclasses import replace

import numpy as np

from jackhigh.envs.acting import Policy
from jackhigh.envs.task import MOST_OPENINGS, Task
from jackhigh.errors import IllegalChoice, JackhighError, within
from jackhigh.positions import bare_head
from jackhigh.scene import Scene
from jackhigh.shots import Choice
from jackhigh.state import State
from jackhigh.states import States
from jackhigh.values import SIDES, Floats, Ints, Side


class OpenedEnd:
    """One ground, with the jack set. Side a is the agent's."""

    def __init__(
        self, task: Task, opponent: Policy | None, rng: np.random.Generator, start: State | None
    ) -> None:
        self._menu, self._observer = task.menu, task.observer
        self._opponent, self._rng = opponent, rng
        match = task.begin(rng, start).match
        self._match, self._game, state = match, match.game, match.state
        self._skills = {side: player.ability for side, player in task.players.items()}
        readings = {s: match.reading(p.reading, level=p.level) for s, p in task.players.items()}
        # States are aimed on the game that made them, and keep the aims that it has solved.
        made = {id(reading): reading.as_states(state) for reading in readings.values()}
        self._first = {side: made[id(reading)] for side, reading in readings.items()}
        plainest = readings["b"].candidates(state)[0].choice
        if not self._game.shot(state, plainest.shot).thrown:
            plainest = task.menu.moves[0].choice
        self._plainest = replace(plainest, at=None)
        self._errors = max(len(shot.launch) for shot in self._game.sport.shots)

    def begin(self, n: int) -> States:
        """n ends in which side a is up. One that the opponent finishes first is played again."""
        parts = []
        for _ in range(MOST_OPENINGS):
            states = self._answered(self._first["a"][np.zeros(n, np.int64)])
            parts.append(states[~states.over])
            if not (n := int(states.over.sum())):
                return States.joined(parts)
        raise JackhighError(f"in {MOST_OPENINGS} tries, no agent had a ball to play")

    def step(self, states: States, actions: Floats) -> States:
        return self._answered(self._played(states, "a", actions))

    def scene(self, states: States, row: int) -> Scene:
        """One of the ends, with what can be seen of the ground."""
        game, first = self._match.reading("sees"), states.first
        usual_jack = bare_head(game).jack
        assert first.jack
        assert usual_jack
        # Each ball in hand is made where a ball is sure to be live, and then moved.
        to_come = [
            game.ball(f"{side}{game.balls_each - left + 1}", side, usual_jack.at, {})
            for side in SIDES
            for left in range(first.in_hand[side], 0, -1)
        ]
        centres = (states.jack[row].tolist(), *states.balls[row].tolist())
        jack, *balls = (
            None if math.isnan(x) else replace(ball, x=x, y=y, z=z)
            for ball, (x, y, z) in zip((first.jack, *first.balls, *to_come), centres, strict=True)
        )
        origin = tuple(states.origin[row].tolist())
        head = replace(first, origin=origin, jack=jack, balls=tuple(filter(None, balls)))
        return game.scene(head)

    def _answered(self, states: States) -> States:
        """The opponent plays until side a is up in each end, or it is over."""
        while (up := ~states.over & (states.to_play == SIDES.index("b"))).any():
            theirs = states[up]
            if self._opponent:
                with within("opponent"):
                    actions = self._opponent(self._observer.heads(theirs, "b"))
                    theirs = self._played(theirs, "b", self._menu.checked(actions, len(theirs)))
            else:
                theirs = self._thrown(theirs, "b", self._plainest, theirs.jack[:, :2])
            states = _in_order([theirs, states[~up]], [np.flatnonzero(up), np.flatnonzero(~up)])
        return states

    def _played(self, states: States, side: Side, actions: Floats) -> States:
        moves, targets = self._menu.read(states, actions)
        choices = [move.choice for move in self._menu.moves]
        # Moves that differ only in what they measure from share one batch.
        kinds = np.array([choices.index(choice) for choice in choices])[moves]
        groups = {kind: np.flatnonzero(kinds == kind) for kind in np.unique(kinds).tolist()}
        parts = [self._thrown(states[r], side, choices[k], targets[r]) for k, r in groups.items()]
        return _in_order(parts, list(groups.values()))

    def _thrown(self, states: States, side: Side, choice: Choice, targets: Floats) -> States:
        states, n = replace(states, shared=self._first[side].shared), len(states)
        hand = self._rng.standard_normal((self._errors, n)), self._rng.integers(1, 2**31, n)
        try:
            return self._game.batch_across(states, choice, targets, self._skills, *hand)
        except IllegalChoice:
            if choice == self._plainest:
                raise
        # The rules forbid this shot in some of these states. Those get the plainest.
        if n == 1:
            return self._thrown(states, side, self._plainest, states.jack[:, :2])
        rows = np.arange(n)[:, None]
        return States.joined([self._thrown(states[r], side, choice, targets[r]) for r in rows])


def _in_order(parts: list[States], rows: list[Ints]) -> States:
    return States.joined(parts)[np.concatenate(rows).argsort()]
